//! The game under test. It prints a line for each thing that happens to it.

use husk2d::{Color, Config, Ctx, Error, Event, Key, LayerColor, ResolutionPolicy, Result};

/// The environment variable that makes this program the game. It holds words, such as `fullscreen`.
pub const OPTIONS: &str = "HUSK2D_TEST_GAME";
pub const TITLE: &str = "husk2d-test";

#[derive(Default)]
struct Counts {
    updates: u32,
    draws: u32,
    was_fullscreen: bool,
}

pub fn play(options: &str) -> Result {
    let mut config = Config::new(TITLE, 200, 100).with_fullscreen(options.contains("fullscreen"));
    if options.contains("tall") {
        config = config.with_design_resolution(2, 200, ResolutionPolicy::NoBorder);
    }
    husk2d::run(config, |cx| {
        let left_half = LayerColor::new(cx, Color::RED);
        left_half.set_size(cx, cx.screen_size() * husk2d::Vec2::new(0.5, 1.0));
        cx.camera().set_clear_color(cx, Color::BLUE);
        cx.on_event(on_event);
        cx.on_update(|counts: &mut Counts, cx| {
            counts.updates += 1;
            if std::mem::replace(&mut counts.was_fullscreen, cx.is_fullscreen()) != cx.is_fullscreen() {
                println!("fullscreen {}", cx.is_fullscreen());
            }
        });
        cx.on_overlay(|counts: &mut Counts, _, _| {
            counts.draws += 1;
            if counts.draws == 1 {
                println!("drawn");
            }
        });
        let fails_to_exit = options.contains("bad-exit");
        cx.on_exit(move |_: &mut (), _| {
            println!("on_exit");
            if fails_to_exit { Err(Error::other("the exit failed")) } else { Ok(()) }
        });
        cx.game_wide().on_quit(|_| println!("on_quit"));
        Ok(Counts::default())
    })
}

fn on_event(counts: &mut Counts, cx: &mut Ctx, event: &Event) -> Result {
    println!("{event:?} after {} updates, {} draws, {} s", counts.updates, counts.draws, cx.time());
    match event {
        Event::Resized => println!("size {}", cx.screen_size()),
        Event::KeyDown(Key::F1) => return Err(Error::other("the callback failed")),
        Event::KeyDown(Key::F2) => cx.replace_scene(|_| Err::<(), _>(Error::other("the scene failed"))),
        Event::KeyDown(Key::F11) => cx.set_fullscreen(!cx.is_fullscreen()),
        Event::KeyDown(Key::Escape) => cx.quit(),
        _ => {}
    }
    Ok(())
}
