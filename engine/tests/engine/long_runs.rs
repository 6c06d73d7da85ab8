//! Loops that have run for eight hours, and actions that nest very deeply.

use crate::support::*;
use husk2d::{Action, Animation, Color, Ease, Headless, Node, Vec2};

const START: Vec2 = Vec2::new(1000.3, 500.7);

/// Each loop in these tests takes a time that divides eight hours. The frames are long, to keep the tests quick.
fn run_eight_hours(game: &mut Headless) {
    (0..20_000).for_each(|_| game.step(1.44).unwrap());
}

fn looping(game: &mut Headless, laps: impl IntoIterator<Item = Action>) -> Node {
    let cx = game.cx_mut();
    let node = Node::new(cx);
    node.set_position(cx, START);
    node.set_scale(cx, 0.7);
    node.set_skew(cx, [3.3, 0.0]);
    node.set_size(cx, START);
    laps.into_iter().for_each(|lap| _ = node.run(cx, lap.repeat_forever()));
    node
}

fn and_back(action: Action) -> Action {
    action.clone().then(action.reversed().unwrap())
}

#[track_caller]
fn assert_near(found: Vec2, wanted: impl Into<Vec2>, slack: f32) {
    let wanted = wanted.into();
    assert!(found.abs_diff_eq(wanted, slack), "{found} is not {wanted}");
}

#[test]
fn a_scaling_and_its_reverse_do_not_drift() {
    let mut game = empty_game();
    let nodes = [
        and_back(Action::scale_by(0.3, [1.1, 1.37])),
        and_back(Action::scale_by(0.3, std::f32::consts::E).ease(Ease::SineIn)),
        Action::scale_by(0.3, [1.25, 1.1]).then(Action::scale_by(0.3, [0.8, 1.0 / 1.1])),
    ]
    .map(|lap| looping(&mut game, [lap]));
    run_eight_hours(&mut game);
    nodes.into_iter().for_each(|node| assert_near(node.scale(game.cx()), [0.7; 2], 1e-5));
}

#[test]
fn moves_that_add_up_do_not_drift() {
    let mut game = empty_game();
    let hop = Action::jump_by(0.6, [0.0, 0.0], 41.3, 1);
    let pace = and_back(Action::move_by(0.9, [133.3, 17.9]));
    let curve = and_back(Action::bezier_by(0.4, [70.1, 30.3], [[5.0, 90.0], [60.0, -9.0]]));
    let triangle = Action::sequence([[24.1, 12.1], [24.1, 12.1], [-48.2, -24.2]].map(|by| Action::move_by(0.2, by)));
    let nodes = [
        looping(&mut game, [hop.clone(), pace.clone()]),
        looping(&mut game, [hop.with(pace), curve]),
        looping(&mut game, [triangle]),
    ];
    run_eight_hours(&mut game);
    nodes.into_iter().for_each(|node| assert_near(node.position(game.cx()), START, 0.01));
}

#[test]
fn a_spin_keeps_its_exact_angle_and_skews_and_sizes_come_back() {
    let mut game = empty_game();
    let spinner = looping(&mut game, [Action::rotate_by(0.6, 333.0 + 1.0 / 64.0)]);
    let by = Vec2::new(24.1, 12.1);
    let both = |by: Vec2| Action::skew_by(0.2, by).with(Action::resize_by(0.2, by));
    let wobbler = looping(&mut game, [Action::sequence([by, by, -2.0 * by].map(both))]);
    run_eight_hours(&mut game);
    // 48,000 laps make 44,402 turns and 30 degrees.
    assert_near(spinner.transform(game.cx()).x_axis, Vec2::from_angle(-30_f32.to_radians()) * 0.7, 1e-4);
    assert_eq!(spinner.rotation(game.cx()), 15_984_750.0);
    assert_near(wobbler.skew(game.cx()), [3.3, 0.0], 0.002);
    assert_near(wobbler.size(game.cx()), START, 0.002);
}

#[test]
fn loops_and_timers_keep_to_the_clock() {
    let mut game = Headless::new(config(), |_| Ok(0_u32)).unwrap();
    game.cx_mut().every(0.3, |calls: &mut u32, _| *calls += 1);
    let lap = Action::move_by(0.3, [30.0, 0.0]).there_and_back();
    let nodes = [lap.clone(), Action::move_by(0.09, [30.0, 0.0]).there_and_back().speed(0.3), and_back(lap)]
        .map(|lap| looping(&mut game, [lap]));
    run_eight_hours(&mut game);
    assert_eq!(*game.state::<u32>(), 96_000);
    game.step(0.299).unwrap();
    assert_eq!(*game.state::<u32>(), 96_000);
    nodes.into_iter().for_each(|node| assert_near(node.position(game.cx()), START + Vec2::X * 29.9, 0.002));
}

#[test]
fn an_animation_keeps_its_time_and_a_sprites_stretch() {
    let mut game = empty_game();
    let frames = [[7, 3], [11, 19], [13, 23]].map(|[x, y]| texture(game.cx(), &solid(x, y, Color::RED)));
    let sprite = place_frame(game.cx_mut(), &frames[0], 0, 0);
    sprite.set_size(game.cx_mut(), [100.1, 33.3]);
    sprite.run(game.cx_mut(), Action::animate(&Animation::new(&frames, 0.3)).repeat_forever());
    run_eight_hours(&mut game);
    game.step(0.299).unwrap();
    assert_eq!(sprite.frame(game.cx()).texture(), &frames[0]);
    assert_near(sprite.size(game.cx()), [100.1, 33.3], 1e-3);
}

#[test]
fn actions_nest_to_any_depth() {
    const DEPTH: usize = 20_000;
    type Wrapper = fn(Action, Node) -> Action;
    fn nudge() -> Action {
        Action::move_by(0.0, [1.0, 0.0])
    }
    // Each is a way to wrap an action, and the number of nudges that it adds.
    let wrappers: [(Wrapper, usize); 6] = [
        (|inner, _| inner.then(nudge()).with(nudge()), 2),
        (|inner, _| nudge().then(inner), 1),
        (|inner, _| nudge().with(inner), 1),
        (|inner, _| inner.repeat(1).ease(Ease::Linear), 0),
        (|inner, _| inner.speed(2.0).speed(0.5), 0),
        (|inner, node| inner.on(node), 0),
    ];
    let mut game = empty_game();
    for (wrap, nudges) in wrappers {
        let node = Node::new(game.cx_mut());
        let action = (0..DEPTH).fold(Action::move_by(1.0, [0.0, 8.0]), |inner, _| wrap(inner, node));
        assert!(format!("{action:?}").contains("duration: 1.0"));
        let task = node.run(game.cx_mut(), action.clone());
        game.step(0.5).unwrap();
        assert!((node.position(game.cx()).y - 4.0).abs() < 1e-4);
        game.step(0.5).unwrap();
        assert_eq!(node.position(game.cx()), Vec2::new((nudges * DEPTH) as f32, 8.0));
        assert!(!task.is_running(game.cx()));

        node.run(game.cx_mut(), action.reversed().unwrap().repeat_forever());
        game.step(1.5).unwrap();
        assert!((node.position(game.cx()).y + 4.0).abs() < 1e-4);
        node.remove(game.cx_mut());
    }
}
