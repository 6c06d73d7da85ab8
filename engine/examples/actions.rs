//! Actions: a race between eases, a hop with a squash, and a tween of an outline's width. Space pauses.
//! Run it from the repository's root.

use husk2d::{Action, Color, Config, Ctx, Ease, Event, Key, Label, Outline, Result, Sprite, SpriteSheet};

fn scene(cx: &mut Ctx) -> Result {
    cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
    let sheet = SpriteSheet::load(cx, "assets/game/sprites.plist")?;

    for (ease, y) in
        [(Ease::SineInOut, 300.0), (Ease::BackOut, 220.0), (Ease::ElasticOut, 140.0), (Ease::BounceOut, 60.0)]
    {
        Label::new(cx, format!("{ease:?}")).set_position(cx, [85.0, y]);
        let star = Sprite::new(cx, sheet.frame("star")?);
        star.set_position(cx, [200.0, y]);
        let roll = |direction: f32| {
            Action::move_by(1.5, [180.0 * direction, 0.0]).with(Action::rotate_by(1.5, 360.0 * direction)).ease(ease)
        };
        star.run(
            cx,
            Action::sequence([roll(1.0), Action::delay(0.4), roll(-1.0), Action::delay(0.4)]).repeat_forever(),
        );
    }

    let slime = Sprite::new(cx, sheet.frame("slime_idle_0")?);
    slime.set_anchor(cx, [0.5, 0.1]);
    slime.set_position(cx, [550.0, 60.0]);
    let squash = Action::scale_to(0.12, [1.3, 0.7]).there_and_back();
    slime.run(cx, squash.then(Action::jump_by(0.8, [0.0, 0.0], 200.0, 1)).repeat_forever());
    let swell = Action::tween(0.5, 2.0, 9.0, move |_: &mut (), cx, width| {
        slime.set_outline(cx, Outline::new(width, Color::YELLOW));
    });
    slime.run(cx, swell.there_and_back().repeat_forever());

    cx.on_event(|_: &mut (), cx, event| match event {
        Event::KeyDown(Key::Space) if cx.is_paused() => cx.resume(),
        Event::KeyDown(Key::Space) => cx.pause(),
        _ => {}
    });
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Actions", 640, 360).with_resizable(false), scene)
}
