//! A game whose window is hidden.

use crate::support::*;
use husk2d::*;

const FRAME: f32 = 1.0 / 60.0;

fn hidden(mut game: Headless) -> Headless {
    game.send(Event::Hidden(true));
    game.step(0.0).unwrap();
    game
}

#[test]
fn the_clock_and_all_that_runs_by_it_wait_for_the_window() {
    let mut game = hidden(empty_game());
    let cx = game.cx_mut();
    let node = Node::new(cx);
    node.run(cx, Action::move_by(1.0, [60.0, 0.0]));
    cx.after(0.75, |_: &mut (), cx| cx.quit());
    cx.game_wide().after(0.75, |cx| cx.quit());
    cx.on_update(|_: &mut (), cx| *cx.data_or_default::<u32>() += 1);
    cx.on_fixed_update(|_: &mut (), cx| *cx.data_or_default::<u32>() += 100);

    game.advance_by(10.0).unwrap();
    game.step(3600.0).unwrap();
    let cx = game.cx();
    assert!(cx.is_window_hidden() && !cx.is_quitting());
    assert_eq!((cx.time(), node.position(cx).x, cx.data::<u32>()), (0.0, 0.0, None));

    game.send(Event::Hidden(false));
    game.advance_by(0.5).unwrap();
    let cx = game.cx();
    assert!(!cx.is_window_hidden() && !cx.is_quitting());
    assert!((cx.time() - 0.5).abs() < 1e-9 && (node.position(cx).x - 30.0).abs() < 1e-3);
    assert_eq!(cx.data::<u32>(), Some(&3030));
}

#[test]
fn the_frames_that_hide_and_show_the_window_are_short() {
    let mut game = empty_game();
    for is_hidden in [true, false] {
        game.send(Event::Hidden(is_hidden));
        game.step(3600.0).unwrap();
        assert_eq!(game.cx().dt(), FRAME);
    }
    game.step(0.5).unwrap();
    assert!((game.cx().time() - (0.5 + 2.0 / 60.0)).abs() < 1e-9);
}

#[test]
fn events_and_messages_arrive_and_may_change_the_scene() {
    struct Paused;
    let mut game = hidden(empty_game());
    let cx = game.cx_mut();
    let root = cx.root();
    cx.on_event(move |_: &mut (), cx, event| root.emit(cx, event.clone()));
    root.on_message(cx, |_: &mut (), cx, event: &Event| {
        assert_eq!((event, cx.dt()), (&Event::Focused(false), 0.0));
        cx.with_transition(Transition::fade(0.5)).push_scene(|_| Ok(Paused));
    });
    game.send(Event::Focused(false));
    game.advance_by(1.0).unwrap();
    assert!(game.is_in::<Paused>() && game.cx().is_in_transition());
}

#[test]
fn hiding_lets_go_of_keys_and_presses_in_sight_of_an_update() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    LayerColor::new(cx, Color::RED).on_release(cx, |_: &mut (), cx, pointer| {
        assert!(!pointer.is_over);
        cx.data_or_default::<String>().push_str("cancelled, ");
    });
    cx.on_update(|_: &mut (), cx| {
        if cx.key_released(Key::Space) && cx.is_window_hidden() {
            cx.data_or_default::<String>().push_str("released");
        }
    });
    game.press(Key::Space);
    game.send(Event::TouchDown(Finger::new(1), Vec2::ONE));
    game.step(FRAME).unwrap();
    let game = hidden(game);
    assert_eq!(game.cx().data::<String>().unwrap(), "cancelled, released");
    assert!(!game.cx().key_down(Key::Space));
}

#[test]
fn a_press_while_hidden_is_only_a_held_button_afterwards() {
    let pad = GamepadId::new(1);
    let mut game = hidden(empty_game());
    game.cx_mut().on_event(|_: &mut (), _, event| assert!(!matches!(event, Event::GamepadDown(..))));
    game.cx_mut().on_fixed_update(|_: &mut (), cx| {
        let pad = cx.gamepads().next().unwrap();
        let down = [cx.key_down(Key::A), pad.down(GamepadButton::South)];
        let pressed = [cx.key_pressed(Key::A), pad.pressed(GamepadButton::South)];
        cx.set_data([down, pressed]);
    });
    game.press(Key::A);
    game.send(Event::GamepadDown(pad, GamepadButton::South));
    game.step(FRAME).unwrap();
    game.send(Event::Hidden(false));
    game.step(FRAME).unwrap();
    assert_eq!(game.cx().data(), Some(&[[true; 2], [false; 2]]));
}
