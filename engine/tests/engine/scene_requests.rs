//! Several callbacks ask for a change of scene in one frame.

use crate::support::*;
use husk2d::{Action, Ctx, Event, Headless, Key, Node, Result, Transition};

type Request = fn(&mut Ctx);
type Repeater = fn(&mut Ctx, Request);

/// A scene whose state is its name.
fn named(name: &'static str) -> impl FnOnce(&mut Ctx) -> Result<&'static str> {
    move |_| Ok(name)
}

fn stack_of(names: &[&'static str]) -> Headless {
    let mut game = Headless::new(config(), named(names[0])).unwrap();
    names[1..].iter().for_each(|name| game.cx_mut().push_scene(named(name)));
    game.step(0.0).unwrap();
    game
}

/// Pops every scene, and returns their names from the bottom up. No time passes, so no timer is due.
fn unstack(mut game: Headless) -> String {
    let mut names = Vec::new();
    while !game.cx().is_quitting() {
        names.insert(0, *game.state::<&str>());
        game.cx_mut().pop_scene();
        game.step(0.0).unwrap();
    }
    names.join(" ")
}

/// Each makes the request several times, within a frame of 0.1 s that has two taps and two key releases.
const REPEATERS: [(&str, Repeater); 12] = [
    ("two timers", |cx, ask| _ = [0.03, 0.06].map(|seconds| cx.after(seconds, move |(), cx| ask(cx)))),
    ("a timer that catches up", |cx, ask| _ = cx.every(0.02, move |(), cx| ask(cx))),
    ("a game-wide timer", |cx, ask| _ = cx.game_wide().every(0.02, ask)),
    ("fixed steps", |cx, ask| _ = [(); 2].map(|()| cx.on_fixed_update(move |(), cx| ask(cx)))),
    ("updates", |cx, ask| _ = [cx.on_update(move |(), cx| ask(cx)), cx.on_late_update(move |(), cx| ask(cx))]),
    ("two actions", |cx, ask| _ = [(); 2].map(|()| cx.root().run(cx, Action::call(move |(), cx| ask(cx))))),
    ("an action that catches up", |cx, ask| {
        cx.root().run(cx, Action::delay(0.02).then(Action::call(move |(), cx| ask(cx))).repeat_forever());
    }),
    ("an action whose target is gone", |cx, ask| {
        let gone = Node::new(cx);
        let lap = Action::move_by(0.02, [1.0, 0.0]).on(gone).then(Action::call(move |(), cx| ask(cx)));
        cx.on_event(move |(), cx, _| {
            if gone.exists(cx) {
                gone.remove(cx)
            }
        });
        cx.root().run(cx, lap.repeat_forever());
    }),
    ("key releases", |cx, ask| {
        cx.on_event(move |(), cx, event| {
            if let Event::KeyUp(_) = event {
                ask(cx);
            }
        });
    }),
    ("two listeners of a tap", |cx, ask| _ = [(); 2].map(|()| cx.root().on_tap(cx, move |(), cx, _| ask(cx)))),
    ("two listeners of a message", |cx, ask| {
        _ = [(); 2].map(|()| cx.root().on_message(cx, move |(), cx, (): &()| ask(cx)));
        cx.root().emit(cx, ());
    }),
    ("a timer and the listener of its message", |cx, ask| {
        cx.root().on_message(cx, move |(), cx, (): &()| ask(cx));
        cx.after(0.05, move |(), cx| {
            cx.root().emit(cx, ());
            ask(cx);
        });
    }),
];

#[test]
fn only_the_first_callback_that_asks_changes_the_scene() {
    let requests: [(Request, &str); 2] = [(Ctx::pop_scene, "a b"), (|cx| cx.push_scene(named("d")), "a b c d")];
    for (name, repeat) in REPEATERS {
        for (request, wanted) in requests {
            let mut game = stack_of(&["a", "b", "c"]);
            repeat(game.cx_mut(), request);
            for key in [Key::A, Key::B] {
                game.tap([5.0, 5.0]);
                game.release(key);
            }
            game.step(0.1).unwrap();
            assert_eq!(unstack(game), wanted, "{name}");
        }
    }
}

#[test]
fn one_callback_may_ask_for_several_changes() {
    let requests: [(Request, &str); 2] = [(Ctx::pop_scene, "a"), (|cx| cx.push_scene(named("d")), "a b d")];
    for (second, wanted) in requests {
        let mut game = stack_of(&["a", "b", "c"]);
        game.cx_mut().every(0.02, move |(), cx| {
            cx.pop_scene();
            second(cx);
        });
        game.step(0.1).unwrap();
        assert_eq!(unstack(game), wanted);
    }
}

#[test]
fn an_actions_calls_ask_together_unless_time_lies_between_them() {
    for (gap, wanted) in [(0.0, "a d"), (0.01, "a")] {
        let mut game = stack_of(&["a", "b"]);
        let pop = Action::call(|(), cx| cx.pop_scene());
        let push = Action::call(|(), cx| cx.push_scene(named("d")));
        let root = game.cx().root();
        root.run(game.cx_mut(), Action::sequence([Action::delay(0.02), pop, Action::delay(gap), push]));
        game.step(0.1).unwrap();
        assert_eq!(unstack(game), wanted);
    }
}

#[test]
fn a_request_that_is_ignored_brings_no_transition() {
    let mut game = stack_of(&["a", "b"]);
    game.cx_mut().on_update(|(), cx| cx.pop_scene());
    game.cx_mut().on_update(|(), cx| cx.with_transition(Transition::fade(1.0)).replace_scene(named("c")));
    game.step(0.1).unwrap();
    assert!(!game.cx().is_in_transition());
    assert_eq!(unstack(game), "a");
}

#[test]
fn a_request_that_changes_nothing_does_not_block_the_next() {
    let mut game = stack_of(&["a"]);
    game.cx_mut().after(0.1, |(), cx| cx.pop_to_first_scene());
    game.cx_mut().after(0.1, |(), cx| cx.push_scene(named("b")));
    game.step(0.1).unwrap();
    assert_eq!(unstack(game), "a b");
}

#[test]
fn a_timer_stops_catching_up_once_it_has_asked_but_the_others_lose_no_call() {
    let mut game = stack_of(&["a"]);
    game.cx_mut().every(0.02, |(), cx| {
        *cx.data_or_default::<u32>() += 100;
        cx.push_scene(named("b"));
    });
    game.cx_mut().every(0.02, |(), cx| *cx.data_or_default::<u32>() += 1);
    game.step(0.1).unwrap();
    assert_eq!(game.cx().data(), Some(&105_u32));
}

#[test]
fn a_press_that_is_cancelled_because_its_scene_ends_does_not_end_the_next() {
    let mut game = stack_of(&["a", "b", "c"]);
    let cx = game.cx_mut();
    cx.root().on_release(cx, |(), cx, _| cx.pop_scene());
    cx.after(0.1, |(), cx| cx.pop_scene());
    game.send(Event::PointerMoved([5.0, 5.0].into()));
    game.send(Event::MouseDown(husk2d::MouseButton::Left));
    game.advance_by(0.5).unwrap();
    assert_eq!(unstack(game), "a b");
}

#[test]
fn a_scene_that_is_only_passed_through_does_not_end_the_next() {
    let mut game = stack_of(&["a", "b", "c"]);
    game.cx_mut().push_scene(named("d"));
    game.cx_mut().on_enter(|(), cx| cx.pop_scene());
    game.step(0.0).unwrap();
    game.cx_mut().after(0.1, |(), cx| (0..2).for_each(|_| cx.pop_scene()));
    game.advance_by(0.5).unwrap();
    assert_eq!(unstack(game), "a b");
}

#[test]
fn a_scene_may_ask_as_it_enters_or_exits() {
    let mut game = stack_of(&["a"]);
    game.cx_mut().push_scene(|cx| {
        cx.on_enter(|(), cx| cx.replace_scene(named("c")));
        cx.on_exit(|(), cx| cx.push_scene(named("d")));
        Ok("b")
    });
    game.advance_by(0.5).unwrap();
    assert_eq!(unstack(game), "a c d");
}

#[test]
fn a_second_press_does_not_change_the_scene_during_the_transition() {
    let mut game = stack_of(&["a", "b", "c"]);
    game.cx_mut().game_wide().on_event(|cx, event| {
        if let Event::KeyDown(_) = event {
            cx.with_transition(Transition::fade(1.0)).pop_scene();
        }
    });
    for key in [Key::Escape, Key::Backspace] {
        game.press(key);
        game.step(0.1).unwrap();
    }
    assert_eq!(unstack(game), "a b");
}
