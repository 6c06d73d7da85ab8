use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Event, Headless, Key, MouseButton};

/// Down, pressed and released, after one more step.
fn space(game: &mut Headless) -> [bool; 3] {
    game.step(0.0).unwrap();
    let cx = game.cx();
    [cx.key_down(Key::Space), cx.key_pressed(Key::Space), cx.key_released(Key::Space)]
}

#[test]
fn a_key_is_pressed_for_one_frame_and_down_until_it_is_released() {
    let mut game = empty_game();
    game.press(Key::Space);
    assert_eq!(space(&mut game), [true, true, false]);
    game.send(Event::KeyRepeat(Key::Space));
    assert_eq!(space(&mut game), [true, false, false]);
    game.release(Key::Space);
    assert_eq!(space(&mut game), [false, false, true]);
    assert_eq!(space(&mut game), [false; 3]);
}

#[test]
fn a_tap_and_the_wheel_within_one_frame_are_not_lost() {
    let mut game = empty_game();
    game.tap([3.0, 4.0]);
    [1.0, 2.0].into_iter().for_each(|notches| game.send(Event::Wheel(Vec2::Y * notches)));
    game.step(0.0).unwrap();
    let (cx, left) = (game.cx(), MouseButton::Left);
    assert_eq!([cx.mouse_down(left), cx.mouse_pressed(left), cx.mouse_released(left)], [false, true, true]);
    assert_eq!((cx.pointer(), cx.wheel()), (Some(Vec2::new(3.0, 4.0)), Vec2::Y * 3.0));
    game.send(Event::PointerLeft);
    game.step(0.0).unwrap();
    assert_eq!((game.cx().pointer(), game.cx().wheel()), (None, Vec2::ZERO));
}

#[test]
fn losing_the_focus_lets_go() {
    let mut game = empty_game();
    game.press(Key::Space);
    game.step(0.0).unwrap();
    game.send(Event::Focused(false));
    assert_eq!(space(&mut game), [false, false, true]);
}

#[test]
fn a_swallowed_press_is_unseen_but_a_swallowed_release_still_lets_go() {
    let mut game = empty_game();
    game.press(Key::Space);
    game.step(0.0).unwrap();
    game.cx_mut().on_event(|_: &mut (), cx, _| cx.swallow_event());
    game.cx_mut().on_event(|_: &mut (), cx, _| cx.quit());
    game.release(Key::Space);
    game.press(Key::Space);
    assert_eq!(space(&mut game), [false, false, true]);
    assert!(!game.cx().is_quitting());
}
