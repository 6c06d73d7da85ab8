//! Typed data, messages, and the callbacks that outlive scenes.

use crate::support::{config, empty_game};
use husk2d::{Ctx, Event, Headless, Key, Node, Transition};
use std::cell::Cell;
use std::rc::Rc;

#[derive(Default, Debug, PartialEq)]
struct Log(Vec<String>);

fn log(cx: &mut Ctx, entry: impl ToString) {
    cx.data_or_default::<Log>().0.push(entry.to_string());
}

fn take_log(game: &mut Headless) -> String {
    game.cx_mut().remove_data::<Log>().unwrap_or_default().0.join(" ")
}

#[test]
fn the_games_data_outlives_scenes_and_is_one_value_for_each_type() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    assert_eq!(cx.data::<u32>(), None);
    cx.set_data(1u32);
    cx.set_data(2u32);
    cx.set_data("name");
    cx.shared::<Cell<u8>>().set(9);
    cx.replace_scene(|cx| Ok(cx.data_mut::<u32>().map(|score| *score += 1)));
    game.step(0.0).unwrap();
    let cx = game.cx_mut();
    assert_eq!((cx.data(), cx.data(), cx.shared::<Cell<u8>>().get()), (Some(&3u32), Some(&"name"), 9));
    assert_eq!((cx.remove_data(), cx.remove_data::<u32>()), (Some(3u32), None));
}

#[test]
fn a_nodes_data_goes_with_it_and_is_found_only_in_its_own_scene() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (token, [kept, removed]) = (Rc::new(()), [Node::new(cx), Node::new(cx)]);
    kept.set_data(cx, token.clone());
    kept.set_data(cx, 5u8);
    removed.set_data(cx, token.clone());
    *kept.data_mut::<u8>(cx).unwrap() += 1;
    assert_eq!((kept.data(cx), removed.data::<u8>(cx)), (Some(&6u8), None));
    removed.remove(cx);
    assert_eq!(cx.nodes_with::<Rc<()>>(), [kept]);

    cx.push_scene(|cx| Ok(Node::new(cx)));
    game.step(0.0).unwrap();
    assert_eq!(Rc::strong_count(&token), 2);
    assert!(game.cx().nodes_with::<Rc<()>>().is_empty());
    assert_eq!(game.state::<Node>().data::<Rc<()>>(game.cx()), None);
    assert_eq!(kept.remove_data(game.cx_mut()), Some(6u8));
}

#[test]
fn game_wide_callbacks_run_in_every_scene_until_cancelled() {
    let mut game = Headless::new(config(), |cx| {
        cx.game_wide().on_enter(|cx| log(cx, "enter"));
        cx.game_wide().on_exit(|cx| log(cx, "exit"));
        cx.game_wide().on_late_update(|cx| log(cx, "late"));
        cx.game_wide().on_overlay(|cx, _| log(cx, "overlay"));
        cx.game_wide().on_event(|cx, event| log(cx, format!("{event:?}")));
        cx.game_wide().on_early_event(|cx, event| {
            if *event == Event::KeyDown(Key::B) {
                cx.swallow_event();
            }
        });
        cx.on_update(|(), cx| log(cx, "scene"));
        Ok(cx.game_wide().on_update(|cx| log(cx, "update")))
    })
    .unwrap();
    let update: husk2d::Task = *game.state();
    game.cx_mut().replace_scene(|_| Ok("another state"));
    game.step(0.1).unwrap();
    assert_eq!(take_log(&mut game), "enter scene update late exit enter");
    game.press(Key::A);
    game.press(Key::B);
    game.step(0.1).unwrap();
    game.draw().unwrap();
    assert_eq!(take_log(&mut game), "KeyDown(A) update late overlay");
    assert!(update.is_running(game.cx()));
    update.cancel(game.cx_mut());
    game.step(0.1).unwrap();
    assert_eq!(take_log(&mut game), "late");
}

#[test]
fn game_wide_time_ignores_the_scenes_pause_and_scale() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    cx.game_wide().every(0.5, |cx| log(cx, cx.dt()));
    cx.game_wide().after(1.0, |cx| log(cx, "once"));
    cx.set_time_scale(0.0);
    cx.pause();
    (0..6).for_each(|_| game.step(0.25).unwrap());
    assert_eq!((take_log(&mut game).as_str(), game.cx().dt()), ("0.25 0.25 once 0.25", 0.0));
}

#[test]
fn a_message_reaches_its_own_nodes_listeners_of_its_type_and_an_echo_waits_a_frame() {
    struct Hurt(u32);
    let mut game = Headless::new(config(), |cx| {
        let [hero, slime] = [Node::new(cx), Node::new(cx)];
        hero.on_message(cx, move |health: &mut u32, cx, Hurt(amount)| {
            *health -= amount;
            hero.emit(cx, Hurt(1));
        });
        hero.on_message(cx, |(), cx, text: &&str| log(cx, text));
        slime.on_message(cx, |(), cx, _: &Hurt| log(cx, "slime"));
        hero.emit(cx, Hurt(10));
        hero.emit(cx, "ouch");
        Ok(100u32)
    })
    .unwrap();
    game.step(0.0).unwrap();
    assert_eq!((*game.state::<u32>(), take_log(&mut game).as_str()), (90, "ouch"));
    game.step(0.0).unwrap();
    assert_eq!(*game.state::<u32>(), 89);
}

#[test]
fn a_listener_that_is_added_during_an_event_gets_that_events_message() {
    let mut game = empty_game();
    game.cx_mut().on_early_event(|(), cx, _| {
        let node = Node::new(cx);
        node.on_message(cx, |(), cx, text: &&str| log(cx, text));
        node.emit(cx, "born");
    });
    game.press(Key::A);
    game.step(0.0).unwrap();
    assert_eq!(take_log(&mut game), "born");
}

#[test]
fn each_nodes_listeners_keep_their_order_among_those_of_other_nodes() {
    let mut game = empty_game();
    let nodes = [(); 3].map(|()| Node::new(game.cx_mut()));
    for (name, index) in "abcdefg".chars().zip([2, 0, 1, 2, 0, 2, 1]) {
        nodes[index].on_message(game.cx_mut(), move |(), cx, (): &()| log(cx, name));
        game.step(0.0).unwrap();
    }
    [1, 2, 0].into_iter().for_each(|index| nodes[index].emit(game.cx_mut(), ()));
    game.step(0.0).unwrap();
    assert_eq!(take_log(&mut game), "c g a d f b e");
}

#[test]
fn a_message_arrives_before_its_scene_is_left() {
    let changes: [fn(&mut Ctx); 2] = [|cx| cx.push_scene(|_| Ok(())), |cx| cx.replace_scene(|_| Ok(()))];
    for (change, is_from_event) in changes.into_iter().flat_map(|change| [(change, false), (change, true)]) {
        let mut game = empty_game();
        let cx = game.cx_mut();
        let root = cx.root();
        root.on_message(cx, |(), cx, text: &&str| log(cx, text));
        cx.on_exit(|(), cx| log(cx, "exit"));
        let die = move |cx: &mut Ctx| {
            root.emit(cx, "died");
            change(cx);
        };
        if is_from_event {
            cx.on_event(move |(), cx, _| die(cx))
        } else {
            cx.on_update(move |(), cx| die(cx))
        };
        game.press(Key::A);
        game.step(0.0).unwrap();
        assert_eq!(take_log(&mut game), "died exit");
    }
}

#[test]
fn a_listener_cannot_swallow_the_event_after_the_one_that_caused_its_message() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let root = cx.root();
    root.on_message(cx, |(), cx, text: &&str| {
        log(cx, text);
        cx.swallow_event();
    });
    cx.on_event(move |(), cx, event| {
        log(cx, format!("{event:?}"));
        root.emit(cx, "message");
    });
    game.press(Key::A);
    game.press(Key::B);
    game.step(0.0).unwrap();
    assert_eq!(take_log(&mut game), "KeyDown(A) message KeyDown(B) message");
    assert!(game.cx().key_down(Key::B));
}

#[test]
fn only_game_wide_callbacks_get_a_press_during_a_transition() {
    let mut game = empty_game();
    game.cx_mut().game_wide().on_early_event(|cx, _| log(cx, "early"));
    game.cx_mut().game_wide().on_event(|cx, event| log(cx, format!("{event:?}")));
    game.cx_mut()
        .with_transition(Transition::fade(1.0))
        .replace_scene(|cx| Ok(cx.on_event(|(), cx, _| log(cx, "scene"))));
    game.step(0.0).unwrap();
    game.press(Key::F11);
    game.step(0.1).unwrap();
    assert_eq!(take_log(&mut game), "early KeyDown(F11)");
    assert!(game.cx().key_down(Key::F11) && !game.cx().key_pressed(Key::F11));
}

#[test]
fn a_nodes_hooks_come_in_the_frames_order() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let node = Node::new(cx);
    node.on_post_update(cx, |(), cx| log(cx, "post"));
    node.on_late_update(cx, |(), cx| log(cx, "late"));
    node.on_update(cx, |(), cx| log(cx, "update"));
    node.on_fixed_update(cx, |(), cx| log(cx, "fixed"));
    node.on_event(cx, |(), cx, _| log(cx, "event"));
    node.on_child_added(cx, move |cx, child| log(cx, child.parent(cx) == Some(node)));
    Node::new(cx).add_to(cx, node);
    game.press(Key::A);
    game.step(1.0 / 60.0).unwrap();
    assert_eq!(take_log(&mut game), "true event fixed update late post");
}
