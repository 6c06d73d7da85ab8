//! Music that cross-fades, and an effect whose pan and pitch follow the pointer. Run it from the repository's root.

use husk2d::{Align, Config, Ctx, Key, Label, MouseButton, PlayOptions, Result, Sound, SoundGroup};

const HELP: &str = "Click anywhere for a sound\n1 and 2 choose the music\nM turns it off and on";
const FADE: f32 = 1.5;

struct Jukebox {
    title: Sound,
    wood: Sound,
    berry: Sound,
}

impl Jukebox {
    fn new(cx: &mut Ctx) -> Result<Self> {
        let help = Label::new(cx, HELP);
        help.set_align(cx, Align::Center);
        help.set_position(cx, cx.screen_size() / 2.0);

        let load = |name| Sound::load(cx, format!("assets/game/sounds/{name}.ogg"));
        let jukebox = Self { title: load("title")?, wood: load("wood")?, berry: load("berry")? };
        cx.play_music(&jukebox.title, FADE);
        cx.on_update(Self::update);
        Ok(jukebox)
    }

    fn update(&mut self, cx: &mut Ctx) {
        if let Some(pointer) = cx.pointer().filter(|_| cx.mouse_pressed(MouseButton::Left)) {
            let offset = pointer / cx.screen_size() * 2.0 - 1.0;
            self.berry.play_with(cx, PlayOptions::new().with_pan(offset.x).with_pitch(offset.y.exp2()));
        }
        for (key, music) in [(Key::Digit1, &self.title), (Key::Digit2, &self.wood)] {
            if cx.key_pressed(key) {
                cx.play_music(music, FADE);
            }
        }
        if cx.key_pressed(Key::M) {
            cx.set_volume(SoundGroup::Music, 1.0 - cx.volume(SoundGroup::Music));
        }
    }
}

fn main() -> Result {
    husk2d::run(Config::new("Sound", 640, 360), Jukebox::new)
}
