//! Rooms on the scene stack: the right arrow pushes a room, the left arrow pops it, and Space replaces it.
//! F11 toggles full screen. Resize the window to see the design resolution at work.

use husk2d::{Align, Color, Config, Ctx, Edge, Event, Key, Label, ResolutionPolicy, Result, Transition};

const WALLS: [Color; 3] = [Color::hex(0x2b3042), Color::hex(0x5a2f45), Color::hex(0x1f4d48)];

fn room(cx: &mut Ctx, number: usize) -> Result {
    cx.camera().set_clear_color(cx, WALLS[number % WALLS.len()]);
    let label = Label::new(cx, format!("Room {number}\n← pop    Space: replace    push →"));
    label.set_align(cx, Align::Center);
    label.set_position(cx, cx.screen_size() / 2.0);

    let next = move |cx: &mut Ctx| room(cx, number + 1);
    cx.on_event(move |_: &mut (), cx, event| match event {
        Event::KeyDown(Key::Right) => cx.with_transition(Transition::slide(0.5, Edge::Right)).push_scene(next),
        Event::KeyDown(Key::Left) => cx.with_transition(Transition::slide(0.5, Edge::Left)).pop_scene(),
        Event::KeyDown(Key::Space) => cx.with_transition(Transition::fade(0.6)).replace_scene(next),
        Event::KeyDown(Key::F11) => cx.set_fullscreen(!cx.is_fullscreen()),
        _ => {}
    });
    cx.on_exit(move |_: &mut (), _| println!("leaving room {number}"));
    Ok(())
}

fn main() -> Result {
    let config = Config::new("Scenes", 640, 360).with_design_resolution(640, 360, ResolutionPolicy::ShowAll);
    husk2d::run(config, |cx| room(cx, 0))
}
