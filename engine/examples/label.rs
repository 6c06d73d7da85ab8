//! Labels: an outlined title, a wrapped paragraph, a counter, and text that stays sharp as it grows.
//! Give it the path of a TTF, OTF or `.fnt` file to see that font.

use husk2d::{Align, Color, Config, Ctx, Font, Label, Outline, Result};

const STORY: &str = "The lanterns of the old wood have gone out, one by one. Gather their embers before nightfall.";

struct Sign {
    clock: Label,
    prompt: Label,
}

impl Sign {
    fn new(cx: &mut Ctx) -> Result<Self> {
        let font = std::env::args_os().nth(1).map_or(Ok(Font::builtin(cx)), |path| Font::load(cx, path))?;
        cx.camera().set_clear_color(cx, Color::hex(0x1d2b3a));

        let title = Label::with_font(cx, "Emberwood", &font);
        title.set_position(cx, [320.0, 265.0]);
        title.set_font_size(cx, 72.0);
        title.set_color(cx, Color::hex(0xffd873));
        title.set_outline(cx, Outline::new(5.0, Color::hex(0x9c3d1e)));

        let story = Label::with_font(cx, STORY, &font);
        story.set_position(cx, [320.0, 170.0]);
        story.set_font_size(cx, 18.0);
        story.set_wrap_width(cx, 440.0);
        story.set_line_height(cx, 26.0);
        story.set_align(cx, Align::Center);

        let prompt = Label::with_font(cx, "Play · Παίξε · Играть", &font);
        prompt.set_position(cx, [320.0, 80.0]);
        prompt.set_color(cx, Color::hex(0x8fd6a8));

        let clock = Label::with_font(cx, "", &font);
        clock.set_anchor(cx, [0.0, 1.0]);
        clock.set_position(cx, [14.0, 350.0]);
        clock.set_font_size(cx, 14.0);

        cx.on_update(Self::update);
        Ok(Self { clock, prompt })
    }

    fn update(&mut self, cx: &mut Ctx) {
        self.clock.set_text(cx, format!("Time {:.0}", cx.time()));
        self.prompt.set_scale(cx, 1.2 + 0.2 * (cx.time() as f32 * 2.0).sin());
    }
}

fn main() -> Result {
    husk2d::run(Config::new("Labels", 640, 360).with_resizable(false), Sign::new)
}
