//! Many actions at once, and the shortcut that they take between the moments at which their parts begin and end.

use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Action, Color, Ctx, Ease, Headless, Node};
use proptest::prelude::*;
use std::rc::Rc;

type Log = Vec<u32>;

fn logging() -> Headless {
    Headless::new(config(), |_| Ok(Log::new())).unwrap()
}

fn any_action() -> impl Strategy<Value = Action> {
    // Tenths end exactly on frames, and the rest between them.
    let seconds = prop_oneof![(0..5_u8).prop_map(|tenths| f32::from(tenths) / 10.0), 0.01..0.5_f32];
    let leaf = (0..9, seconds, [-50.0..50.0_f32, -50.0..50.0]).prop_map(|(kind, seconds, pair)| match kind {
        0 => Action::move_by(seconds, pair),
        1 => Action::move_to(seconds, pair),
        2 => Action::jump_by(seconds, pair, 9.0, 2),
        3 => Action::rotate_by(seconds, pair[0]),
        4 => Action::scale_to(seconds, pair),
        5 => Action::fade_to(seconds, pair[0].abs() / 50.0),
        6 => Action::tint_to(seconds, Color::BLACK.lerp(Color::RED, pair[0].abs() / 50.0)),
        7 => Action::call_with_node(|_: &mut (), cx, node| *node.data_mut::<u32>(cx).unwrap() += 1),
        _ => Action::delay(seconds),
    });
    leaf.prop_recursive(4, 16, 3, |inner| {
        let eases = prop::sample::select(vec![Ease::SineIn, Ease::BounceOut, Ease::BackInOut, Ease::QuinticOut]);
        prop_oneof![
            prop::collection::vec(inner.clone(), 1..4).prop_map(Action::sequence),
            prop::collection::vec(inner.clone(), 1..4).prop_map(Action::spawn),
            (inner.clone(), 0..4_u32).prop_map(|(action, times)| action.repeat(times)),
            (inner.clone(), eases).prop_map(|(action, ease)| action.ease(ease)),
            (inner.clone(), 0.5..3.0_f32).prop_map(|(action, factor)| action.speed(factor)),
            inner.clone().prop_map(Action::there_and_back),
            inner.prop_map(|action| action.reversed().unwrap_or(action)),
        ]
    })
}

fn state(cx: &Ctx, node: Node) -> [f32; 8] {
    let (Vec2 { x, y }, scale) = (node.position(cx), node.scale(cx));
    let calls = *node.data::<u32>(cx).unwrap() as f32;
    [x, y, scale.x, scale.y, node.rotation(cx), node.opacity(cx), node.color(cx).r, calls]
}

proptest! {
    #![proptest_config(seeded(4))]

    /// While a tween's callback runs beside it, an action has no shortcut.
    #[test]
    fn a_callback_beside_an_action_changes_nothing(pairs in prop::collection::vec([any_action(), any_action()], 150)) {
        let mut game = logging();
        let idle = Action::tween(99.0, 0.0, 1.0, |_: &mut (), _, _: f32| {});
        let twins = pairs.into_iter().map(|[first, second]| {
            let cx = game.cx_mut();
            let [plain, accompanied] = [(); 2].map(|()| Node::new(cx));
            for action in [first.repeat_forever(), second] {
                plain.run(cx, action.clone());
                accompanied.run(cx, Action::spawn([action, idle.clone()]));
            }
            [plain, accompanied].map(|node| { node.set_data(cx, 0_u32); node })
        });
        let twins: Vec<_> = twins.collect();
        for frame in 0..120 {
            game.step(1.0 / 60.0).unwrap();
            let cx = game.cx_mut();
            for (index, pair) in twins.iter().enumerate() {
                let [plain, accompanied] = pair.map(|node| state(cx, node));
                let is_same = plain.iter().zip(accompanied).all(|(a, b)| (a - b).abs() <= 1e-4 * a.abs().max(1.0));
                prop_assert!(is_same, "pair {index} at frame {frame}: {plain:?} and {accompanied:?}");
                if frame % 37 == index % 50 {
                    pair.iter().for_each(|node| node.set_x(cx, 7.0));
                }
            }
        }
    }
}

#[test]
fn actions_keep_their_order_and_their_handles_while_others_end() {
    let mut game = logging();
    let cx = game.cx_mut();
    let mut survivors = Vec::new();
    for index in 0..100 {
        let node = Node::new(cx);
        if index % 10 == 0 {
            let note = Action::delay(1.0).then(Action::call(move |log: &mut Log, _| log.push(index)));
            survivors.push((node, node.run(cx, Action::move_by(2.0, [20.0, 0.0]).with(note))));
        } else {
            node.run(cx, Action::move_by(index as f32 / 250.0, [1.0, 0.0]).then(Action::remove_self()));
        }
    }
    game.advance_to(0.5).unwrap();
    survivors[1].1.cancel(game.cx_mut());
    survivors[2].1.pause(game.cx_mut());
    survivors[3].1.set_speed(game.cx_mut(), 0.5);
    survivors[4].0.pause(game.cx_mut());
    game.advance_to(1.0).unwrap();
    assert_eq!(game.state::<Log>(), &[0, 50, 60, 70, 80, 90]);
    for ((node, _), x) in survivors.iter().zip([10.0, 5.0, 5.0, 7.5, 5.0, 10.0]) {
        assert!((node.position(game.cx()).x - x).abs() < 1e-3, "{} is not {x}", node.position(game.cx()));
    }
    assert_eq!(game.cx().root().children(game.cx()).len(), survivors.len() + 1);
}

#[test]
fn a_callback_sees_earlier_actions_advanced_and_can_hold_later_ones() {
    let mut game = logging();
    let cx = game.cx_mut();
    let [before, after] = [(); 2].map(|()| Node::new(cx));
    before.run(cx, Action::move_by(2.0, [20.0, 0.0]));
    let look = Action::call(move |log: &mut Log, cx| {
        log.extend([before, after].map(|node| node.position(cx).x.round() as u32));
        after.pause(cx);
    });
    cx.root().run(cx, Action::delay(0.3).then(look));
    after.run(cx, Action::move_by(2.0, [20.0, 0.0]));
    (0..5).for_each(|_| game.step(0.1).unwrap());
    assert_eq!(game.state::<Log>(), &[3, 2]);
    assert_eq!(after.position(game.cx()).x.round(), 2.0);
}

#[test]
fn moves_that_wait_out_a_pause_still_start_together() {
    let mut game = logging();
    let node = Node::new(game.cx_mut());
    node.pause(game.cx_mut());
    for goal in [[60.0, 0.0], [0.0, 60.0]] {
        node.run(game.cx_mut(), Action::move_to(1.0, goal));
    }
    game.advance_to(0.5).unwrap();
    node.resume(game.cx_mut());
    game.advance_to(2.0).unwrap();
    assert!(node.position(game.cx()).abs_diff_eq(Vec2::splat(60.0), 1e-4));
}

#[test]
fn what_a_callback_holds_is_dropped_in_the_frame_in_which_it_or_its_node_ends() {
    let (mut game, held) = (logging(), Rc::new(()));
    let start = |cx: &mut Ctx| {
        let node = Node::new(cx);
        let [a, b, c, d] = [(); 4].map(|()| held.clone());
        let tasks = [
            node.run(cx, Action::delay(9.0).then(Action::call(move |_: &mut (), _| drop(a.clone())))),
            node.after(cx, 9.0, move |_: &mut (), _| drop(b)),
            node.on_update(cx, move |_: &mut (), _| drop(c.clone())),
            node.on_tap(cx, move |_: &mut (), _, _| drop(d.clone())),
        ];
        (node, tasks)
    };
    let [(_, cancelled), (removed, _), _] = [(); 3].map(|()| start(game.cx_mut()));
    game.step(0.1).unwrap();
    cancelled.iter().for_each(|task| task.cancel(game.cx_mut()));
    removed.remove(game.cx_mut());
    let (unadmitted, _) = start(game.cx_mut());
    unadmitted.remove(game.cx_mut());
    assert_eq!(Rc::strong_count(&held), 17);
    game.step(0.1).unwrap();
    assert_eq!(Rc::strong_count(&held), 5);
}
