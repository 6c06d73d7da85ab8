use crate::support::*;
use husk2d::{Action, Headless, Key, Node, limits};

fn counting() -> Headless {
    Headless::new(config(), |_| Ok(0_u32)).unwrap()
}

fn count_at(game: &mut Headless, time: f64) -> u32 {
    game.advance_to(time).unwrap();
    *game.state()
}

#[test]
fn a_timer_fires_on_the_step_that_reaches_its_time() {
    let mut game = counting();
    let once = game.cx_mut().after(0.1, |count: &mut u32, _| *count += 1000);
    game.cx_mut().every(0.05, |count: &mut u32, _| *count += 1);
    assert_eq!([0.04, 0.05, 0.099, 0.1, 10.0].map(|time| count_at(&mut game, time)), [0, 1, 1, 1002, 1200]);
    assert!(!once.is_running(game.cx()));
}

#[test]
fn a_timer_catches_up_until_it_is_stopped_or_reaches_the_limit() {
    let mut game = counting();
    let node = Node::new(game.cx_mut());
    node.every(game.cx_mut(), 0.1, move |count: &mut u32, cx| {
        *count += 1;
        if *count == 7 {
            node.stop_timers(cx);
        }
    });
    game.step(5.0).unwrap();
    assert_eq!(*game.state::<u32>(), 7);
    game.cx_mut().every(1e-20, |count: &mut u32, _| *count += 1);
    game.cx_mut().every(0.0, |count: &mut u32, _| *count += 1);
    game.step(0.01).unwrap();
    assert_eq!(*game.state::<u32>(), 7 + limits::REPEATS_PER_FRAME + 1);
}

#[test]
fn pausing_goes_down_the_tree_but_for_what_opts_out() {
    let mut game = counting();
    let cx = game.cx_mut();
    let [parent, child, menu] = [(); 3].map(|()| Node::new(cx));
    parent.add_child(cx, child);
    menu.set_inherits_pause(cx, false);
    child.run(cx, Action::call(|count: &mut u32, _| *count += 1).repeat_forever());
    child.every(cx, 0.0, |count: &mut u32, _| *count += 10);
    menu.on_update(cx, |count: &mut u32, _| *count += 100);
    cx.on_update(|count: &mut u32, _| *count += 1000);
    cx.on_event(|_: &mut (), cx, _| cx.resume());
    let frame = |game: &mut Headless| {
        game.step(0.1).unwrap();
        std::mem::take(game.state_mut::<u32>())
    };
    assert_eq!(frame(&mut game), 1111);
    game.cx_mut().pause();
    assert_eq!(frame(&mut game), 100);
    parent.pause(game.cx_mut());
    game.press(Key::P);
    assert_eq!(frame(&mut game), 1100);
    parent.resume(game.cx_mut());
    assert_eq!(frame(&mut game), 1111);
    game.cx_mut().stop_actions();
    assert_eq!(frame(&mut game), 1110);
}

#[test]
fn a_nodes_callbacks_end_with_it_and_are_dropped() {
    let (mut game, kept) = (counting(), std::rc::Rc::new(()));
    let (node, held) = (Node::new(game.cx_mut()), kept.clone());
    game.cx_mut().on_update(move |_: &mut (), cx| node.remove(cx));
    let task =
        node.on_update(game.cx_mut(), move |count: &mut u32, _| *count += std::rc::Rc::strong_count(&held) as u32);
    assert_eq!(count_at(&mut game, 0.1), 0);
    assert_eq!((task.is_running(game.cx()), std::rc::Rc::strong_count(&kept)), (false, 1));
}
