use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{
    Camera, Circle, Color, Ctx, DragPhase, Event, Finger, GamepadButton, GamepadId, Headless, HitArea, Image,
};
use husk2d::{LayerColor, MouseButton, Node, RenderTexture, Shape, Sprite, Stick};
use proptest::prelude::*;

type Log = Vec<String>;

const DOWN: Event = Event::MouseDown(MouseButton::Left);
const UP: Event = Event::MouseUp(MouseButton::Left);

fn logging() -> Headless {
    Headless::new(config(), |_| Ok(Log::new())).unwrap()
}

fn to(x: f32, y: f32) -> Event {
    Event::PointerMoved(Vec2::new(x, y))
}

fn after(game: &mut Headless, events: impl IntoIterator<Item = Event>) -> String {
    events.into_iter().for_each(|event| game.send(event));
    game.step(0.0).unwrap();
    std::mem::take(game.state_mut::<Log>()).join(", ")
}

fn tapped(game: &mut Headless, x: f32, y: f32) -> String {
    after(game, [to(x, y), DOWN, UP])
}

fn log_taps(cx: &mut Ctx, node: Node, name: &'static str) {
    node.on_tap(cx, move |log: &mut Log, _, _| log.push(name.into()));
}

/// A square of 10 that logs its taps.
fn square(cx: &mut Ctx, name: &'static str, x: f32, y: f32) -> Node {
    let node = Node::new(cx);
    node.set_size(cx, [10.0, 10.0]);
    node.set_position(cx, [x, y]);
    log_taps(cx, node, name);
    node
}

#[test]
fn a_node_with_no_size_is_hit_by_what_it_and_its_descendants_show() {
    let mut game = logging();
    let cx = game.cx_mut();
    let group = Node::new(cx);
    let disc = husk2d::Shape::new(cx).add_to(cx, group);
    disc.fill(cx, Circle::new([0.0, 0.0], 6.0), Color::RED.with_alpha(0.2));
    disc.set_position(cx, [10.0, 10.0]);
    let sprite = place(cx, &noise(8, 8, 1), 30, 6).add_to(cx, group);
    assert!(group.children(cx)[1] == sprite && disc != group);
    log_taps(cx, group, "group");
    assert_eq!([6.0, 20.0, 33.0].map(|x| tapped(&mut game, x, 8.0)), ["group", "", "group"]);
    let cx = game.cx_mut();
    Node::screen_sized(cx).add_to(cx, group);
    sprite.set_layer(cx, cx.layer("UNSEEN").unwrap());
    cx.camera().set_visibility(cx, husk2d::Layer::DEFAULT);
    log_taps(game.cx_mut(), *disc, "disc");
    assert_eq!([6.0, 15.9, 33.0].map(|x| tapped(&mut game, x, 6.0)), ["disc", "", ""]);
}

#[test]
fn a_press_is_a_tap_within_the_threshold_and_a_drag_sums_its_way() {
    let mut game = logging();
    let card = square(game.cx_mut(), "tap", 0.0, 0.0);
    card.set_size(game.cx_mut(), [40.0, 30.0]);
    card.on_drag(game.cx_mut(), |log: &mut Log, _, drag| log.push(drag.total.x.to_string()));
    game.drag([2.0, 2.0], [7.0, 2.0]);
    assert_eq!(after(&mut game, []), "tap");
    assert_eq!(after(&mut game, [to(0.0, 2.0), DOWN, to(12.0, 2.0), to(24.0, 2.0), UP]), "12, 24, 24");
    let swipe =
        [Event::TouchDown(Finger::new(1), Vec2::new(0.0, 2.0)), Event::TouchUp(Finger::new(1), Vec2::new(12.0, 2.0))];
    assert_eq!(after(&mut game, swipe.clone()), "tap");
    game.cx_mut().set_drag_threshold(11.0);
    assert_eq!(after(&mut game, swipe), "12, 12");
}

#[test]
fn the_front_node_swallows_the_press_unless_told_not_to() {
    let mut game = logging();
    let (back, front) = (square(game.cx_mut(), "back", 0.0, 0.0), square(game.cx_mut(), "front", 5.0, 0.0));
    game.cx_mut().on_event(|log: &mut Log, _, event| log.extend((*event == DOWN).then(|| "scene".into())));
    assert_eq!([2.0, 7.0, 30.0].map(|x| tapped(&mut game, x, 5.0)), ["back", "front", "scene"]);
    assert!(game.cx().mouse_pressed(MouseButton::Left));
    front.set_swallows_pointer(game.cx_mut(), false);
    assert_eq!([7.0, 12.0].map(|x| tapped(&mut game, x, 5.0)), ["front, back", "scene, front"]);
    back.set_z(game.cx_mut(), 1);
    assert_eq!(tapped(&mut game, 7.0, 5.0), "back");
    assert!(!game.cx().mouse_pressed(MouseButton::Left));
    back.pause(game.cx_mut());
    front.set_visible(game.cx_mut(), false);
    assert_eq!(tapped(&mut game, 7.0, 5.0), "scene");
    Node::screen_sized(game.cx_mut()).set_blocks_pointer(game.cx_mut(), true);
    assert_eq!(tapped(&mut game, 7.0, 5.0), "");
}

#[test]
fn an_early_callback_can_keep_a_press_from_the_nodes() {
    let mut game = logging();
    square(game.cx_mut(), "square", 0.0, 0.0);
    game.cx_mut().on_early_event(|_: &mut (), cx, _| cx.swallow_event());
    assert_eq!(tapped(&mut game, 5.0, 5.0), "");
}

#[test]
fn a_press_that_ends_elsewhere_or_is_cancelled_is_no_tap() {
    let mut game = logging();
    let node = square(game.cx_mut(), "tap", 10.0, 10.0);
    node.on_press(game.cx_mut(), |log: &mut Log, _, pointer| log.push(format!("press {}", pointer.local.round())));
    node.on_release(game.cx_mut(), |log: &mut Log, _, pointer| log.push(format!("release {}", pointer.is_over)));
    assert_eq!(after(&mut game, [to(12.0, 13.0), DOWN, to(19.0, 19.0), UP]), "press [2, 3], release true, tap");
    assert_eq!(after(&mut game, [DOWN, to(30.0, 19.0), UP]), "press [9, 9], release false");
    assert_eq!(after(&mut game, [DOWN, to(15.0, 15.0), UP]), "");
    assert_eq!(after(&mut game, [DOWN, Event::Focused(false), UP]), "press [5, 5], release false");
    node.on_press(game.cx_mut(), move |_: &mut (), cx, _| node.remove(cx));
    assert_eq!([after(&mut game, [DOWN]), after(&mut game, [UP])], ["press [5, 5]", ""]);
}

#[test]
fn a_dragged_node_stays_under_the_pointer_through_any_transform() {
    let mut game = logging();
    let cx = game.cx_mut();
    let (parent, card, camera) = (Node::new(cx), square(cx, "tap", -5.0, -5.0), cx.camera());
    parent.add_child(cx, card);
    parent.set_position(cx, [24.0, 16.0]);
    parent.set_rotation(cx, 70.0);
    parent.set_scale(cx, [2.0, -0.5]);
    camera.set_zoom(cx, 3.0);
    card.on_drag(cx, move |log: &mut Log, cx, drag| {
        card.set_position(cx, card.position(cx) + drag.delta);
        log.extend((drag.phase != DragPhase::Moved).then(|| format!("{:?}", drag.phase)));
    });
    let middle = |cx: &Ctx| camera.world_to_screen(cx, card.node_to_world(cx, [5.0, 5.0]));
    assert_eq!(after(&mut game, [to(24.0, 16.0), DOWN, to(25.0, 16.0), UP]), "tap");
    assert_eq!(after(&mut game, [to(24.0, 16.0), DOWN, to(26.0, 16.0), to(35.0, 5.0)]), "Began");
    assert!(middle(game.cx()).abs_diff_eq(Vec2::new(35.0, 5.0), 1e-3));
    camera.set_position(game.cx_mut(), [100.0, 0.0]);
    after(&mut game, []);
    assert!(middle(game.cx()).abs_diff_eq(Vec2::new(35.0, 5.0), 1e-2));
    assert_eq!(game.cx().nodes_at([35.0, 5.0]), [card]);
    after(&mut game, [Event::PointerLeft]);
    assert!(game.cx().pointer().is_some());
    assert_eq!(after(&mut game, [UP]), "Ended");
    assert_eq!(after(&mut game, [DOWN, to(20.0, 5.0), Event::Focused(false)]), "Began, Cancelled");
}

#[test]
fn a_drag_that_pans_the_camera_keeps_the_world_under_the_pointer() {
    let mut game = logging();
    let (ground, camera) = (Node::screen_sized(game.cx_mut()), game.cx().camera());
    ground
        .on_drag(game.cx_mut(), move |_: &mut (), cx, drag| camera.set_position(cx, camera.position(cx) - drag.delta));
    after(&mut game, [to(10.0, 10.0), DOWN, to(20.0, 10.0), to(25.0, 12.0)]);
    after(&mut game, []);
    assert!(camera.screen_to_world(game.cx(), [25.0, 12.0]).abs_diff_eq(Vec2::splat(10.0), 1e-3));
}

#[test]
fn hover_follows_a_node_that_moves_under_a_still_mouse() {
    let mut game = logging();
    let nodes = [("a", 0.0), ("b", 20.0)].map(|(name, x)| {
        let node = square(game.cx_mut(), name, x, 0.0);
        node.on_hover(game.cx_mut(), move |log: &mut Log, _, is_over| log.push(format!("{name} {is_over}")));
        node
    });
    assert_eq!([after(&mut game, [to(5.0, 5.0)]), after(&mut game, [to(6.0, 5.0)])], ["a true", ""]);
    nodes[1].set_x(game.cx_mut(), 2.0);
    assert_eq!(after(&mut game, []), "a false, b true");
    assert_eq!(nodes.map(|node| node.is_hovered(game.cx())), [false, true]);
    assert_eq!(after(&mut game, [Event::PointerLeft]), "b false");
}

#[test]
fn hover_follows_a_parent_a_turn_a_resize_and_the_camera() {
    let mut game = logging();
    let cx = game.cx_mut();
    let (parent, camera) = (Node::new(cx), cx.camera());
    let node = square(cx, "", 20.0, 20.0).add_to(cx, parent);
    node.on_hover(cx, |log: &mut Log, _, is_over| log.push(is_over.to_string()));
    assert_eq!(after(&mut game, [to(15.0, 15.0)]), "");
    let changes: [&dyn Fn(&mut Ctx); 6] = [
        &|cx| node.set_rotation(cx, 180.0),
        &|cx| parent.set_x(cx, 10.0),
        &|cx| node.set_size(cx, [20.0, 10.0]),
        &|cx| camera.set_y(cx, 60.0),
        &|cx| parent.set_scale(cx, [1.0, 4.0]),
        &|cx| parent.set_visible(cx, false),
    ];
    for (change, is_over) in changes.into_iter().zip([true, false].into_iter().cycle()) {
        change(game.cx_mut());
        assert_eq!([after(&mut game, []), after(&mut game, [])], [is_over.to_string(), String::new()]);
    }
}

#[test]
fn hover_follows_a_new_hit_area_parent_figure_or_child() {
    let mut game = logging();
    let cx = game.cx_mut();
    let (shape, elsewhere) = (Shape::new(cx), Node::new(cx));
    elsewhere.set_x(cx, 30.0);
    shape.fill(cx, Circle::new([0.0, 0.0], 1.0), Color::RED);
    shape.on_hover(cx, |log: &mut Log, _, is_over| log.push(is_over.to_string()));
    assert_eq!([after(&mut game, [to(35.0, 5.0)]), after(&mut game, [])], ["", ""]);
    let changes: [&dyn Fn(&mut Ctx); 11] = [
        &|cx| shape.set_hit_area(cx, HitArea::Circle(Circle::new([35.0, 5.0], 2.0))),
        &|cx| shape.set_hit_area(cx, HitArea::ContentBox),
        &|cx| shape.fill(cx, Circle::new([35.0, 5.0], 2.0), Color::RED),
        &|cx| shape.clear(cx),
        &|cx| {
            let child = LayerColor::new(cx, Color::RED).add_to(cx, shape);
            child.set_size(cx, [10.0, 10.0]);
            child.set_x(cx, 30.0);
        },
        &|cx| shape.set_size(cx, [6.0, 6.0]),
        &|cx| elsewhere.add_child(cx, shape),
        &|cx| shape.set_x(cx, 50.0),
        &|cx| shape.set_x(cx, 1.0),
        &|cx| shape.set_scale(cx, 0.01),
        &|cx| shape.set_scale(cx, 1.0),
    ];
    for (change, is_over) in changes.into_iter().zip([true, false].into_iter().cycle()) {
        change(game.cx_mut());
        assert_eq!([after(&mut game, []), after(&mut game, [])], [is_over.to_string(), String::new()]);
    }
}

#[test]
fn the_nodes_at_a_point_are_those_that_contain_it_under_any_transforms() {
    let (mut game, mut random) = (logging(), fastrand::Rng::with_seed(5));
    let cx = game.cx_mut();
    let mut pair = |least: f32, most: f32| least + Vec2::new(random.f32(), random.f32()) * (most - least);
    let mut nodes = Vec::new();
    for index in 0..200 {
        let node = square(cx, "", 0.0, 0.0);
        if index >= 20 {
            node.add_to(cx, nodes[index / 4]);
        }
        node.set_position(cx, pair(-10.0, 40.0));
        node.set_size(cx, pair(1.0, 20.0));
        node.set_anchor(cx, pair(-1.0, 2.0));
        node.set_scale(cx, pair(0.4, 1.6) * pair(-1.0, 3.0).signum());
        node.set_rotation(cx, pair(0.0, 360.0).x);
        node.set_skew(cx, if index % 5 == 0 { pair(-70.0, 70.0) } else { Vec2::ZERO });
        node.set_ignores_anchor_for_position(cx, index % 3 == 0);
        nodes.push(node);
    }
    let mut hits = 0;
    for point in (0..100).map(|_| pair(0.0, 32.0)) {
        let found = cx.nodes_at(point);
        assert!(nodes.iter().all(|node| found.contains(node) == node.contains(cx, point)), "at {point}");
        hits += found.len();
    }
    assert!(hits > 100);
}

#[test]
fn a_node_that_a_click_makes_under_the_mouse_hears_that_it_is_hovered() {
    let mut game = logging();
    let first = square(game.cx_mut(), "first", 0.0, 0.0);
    first.on_hover(game.cx_mut(), |_: &mut (), _, _| {});
    first.on_tap(game.cx_mut(), |_: &mut (), cx, _| {
        square(cx, "second", 0.0, 0.0).on_hover(cx, |log: &mut Log, _, is_over| log.push(is_over.to_string()))
    });
    assert_eq!([tapped(&mut game, 5.0, 5.0), after(&mut game, [])], ["first", "true"]);
    assert_eq!((game.cx().nodes_at([5.0, 5.0]).len(), game.cx().nodes_at([5.0, 5.0])[1]), (2, first));
}

#[test]
fn a_paused_listener_and_a_clipped_part_let_the_pointer_through() {
    let mut game = logging();
    let cx = game.cx_mut();
    square(cx, "back", 0.0, 0.0);
    let (clip, front) = (husk2d::ClippingNode::new(cx, [5.0, 10.0]), square(cx, "front", 0.0, 0.0));
    clip.set_anchor(cx, Vec2::ZERO);
    clip.add_child(cx, front);
    Node::screen_sized(cx).on_tap(cx, |_: &mut (), _, _| {}).pause(cx);
    assert_eq!([2.0, 7.0].map(|x| tapped(&mut game, x, 5.0)), ["front", "back"]);
}

#[test]
fn each_finger_has_its_own_press() {
    let mut game = logging();
    square(game.cx_mut(), "left", 0.0, 0.0);
    square(game.cx_mut(), "right", 20.0, 0.0);
    let [left, right, free] = [5.0, 25.0, 40.0].map(|x| Vec2::new(x, 5.0));
    let landings = [left, right, free].into_iter().zip(0..).map(|(point, id)| Event::TouchDown(Finger::new(id), point));
    assert_eq!(after(&mut game, landings.chain([Event::TouchMoved(Finger::new(2), left)])), "");
    assert_eq!(game.cx().touches().collect::<Vec<_>>(), [(Finger::new(2), left)]);
    let ends = [
        Event::TouchUp(Finger::new(1), right),
        Event::TouchCancelled(Finger::new(0)),
        Event::TouchUp(Finger::new(2), left),
    ];
    assert_eq!((after(&mut game, ends), game.cx().touches().len()), ("right".into(), 0));
}

#[test]
fn a_hit_area_can_be_the_art_or_a_shape() {
    let mut game = logging();
    let art = Image::from_fn(8, 8, |x, y| Color::RED.with_alpha(if x < 4 && y < 4 { 0.6 } else { 0.4 })).unwrap();
    let sprite = place(game.cx_mut(), &art, 0, 0);
    log_taps(game.cx_mut(), *sprite, "hit");
    let quarters =
        |game: &mut Headless| [(2.0, 6.0), (6.0, 6.0), (2.0, 2.0), (9.0, 2.0)].map(|(x, y)| tapped(game, x, y));
    assert_eq!(quarters(&mut game), ["hit", "hit", "hit", ""]);
    sprite.set_hit_area(game.cx_mut(), HitArea::Pixels);
    sprite.set_color(game.cx_mut(), Color::TRANSPARENT);
    assert_eq!(quarters(&mut game), ["hit", "", "", ""]);
    sprite.set_flipped_x(game.cx_mut(), true);
    assert_eq!(quarters(&mut game), ["", "hit", "", ""]);
    sprite.set_hit_area(game.cx_mut(), HitArea::Circle(Circle::new([8.0, 0.0], 3.0)));
    assert_eq!(quarters(&mut game), ["", "", "", "hit"]);
}

#[test]
fn later_cameras_come_first_and_one_that_clears_hides_the_rest() {
    let mut game = logging();
    let cx = game.cx_mut();
    let (hud_layer, hud) = (cx.layer("HUD").unwrap(), Camera::new(cx));
    let (icon, ground) = (square(cx, "icon", 100.0, 100.0), Node::screen_sized(cx));
    log_taps(cx, ground, "ground");
    icon.set_layer(cx, hud_layer);
    hud.set_visibility(cx, hud_layer);
    hud.set_viewport(cx, [0.5, 0.0, 0.5, 1.0]);
    hud.set_position(cx, [100.0, 100.0]);
    assert_eq!([10.0, 30.0, 40.0].map(|x| tapped(&mut game, x, 20.0)), ["ground", "ground", "icon"]);
    hud.set_clear_color(game.cx_mut(), Color::BLACK);
    assert_eq!([10.0, 30.0, 40.0].map(|x| tapped(&mut game, x, 20.0)), ["ground", "", "icon"]);
}

#[test]
fn the_pointer_goes_through_a_sprite_of_a_render_texture() {
    let mut game = logging();
    let cx = game.cx_mut();
    let (inner, camera, picture) =
        (cx.layer("INNER").unwrap(), Camera::new(cx), RenderTexture::with_size(cx, [12, 8]).unwrap());
    square(cx, "corner", 0.0, 22.0).set_layer(cx, inner);
    camera.set_visibility(cx, inner);
    camera.set_target(cx, &picture);
    camera.set_priority(cx, -1);
    cx.camera().set_visibility(cx, husk2d::Layer::DEFAULT);
    Sprite::new(cx, &picture).set_position(cx, [30.0, 10.0]);
    assert_eq!([(5.0, 27.0), (25.0, 13.0), (25.0, 7.0)].map(|(x, y)| tapped(&mut game, x, y)), ["", "corner", ""]);
}

#[test]
fn a_gamepad_is_polled_like_the_keys_and_its_stick_has_a_dead_zone() {
    let (mut game, id) = (logging(), GamepadId::new(3));
    let tilt = |x| Event::StickMoved(id, Stick::Left, Vec2::new(x, 0.0));
    after(&mut game, [Event::GamepadConnected(id), Event::GamepadDown(id, GamepadButton::South), tilt(0.1)]);
    let pad = game.cx().gamepads().next().unwrap();
    assert_eq!((pad.pressed(GamepadButton::South), pad.stick(Stick::Left)), (true, Vec2::ZERO));
    after(&mut game, [tilt(-1.0)]);
    let pad = game.cx().gamepads().next().unwrap();
    assert_eq!([pad.down(GamepadButton::South), pad.pressed(GamepadButton::South)], [true, false]);
    assert_eq!(pad.stick(Stick::Left), Vec2::NEG_X);
    after(&mut game, [Event::GamepadDisconnected(id)]);
    assert_eq!(game.cx().gamepads().len(), 0);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_node_at_a_point_is_the_one_that_is_drawn_there(
        plans in prop::collection::vec((any::<prop::sample::Index>(), -2..2, [-6..12, -6..12]), 1..12),
    ) {
        let mut game = logging();
        let (cx, mut nodes) = (game.cx_mut(), Vec::<Node>::new());
        for (number, (parent, z, [x, y])) in (1..).zip(plans) {
            let node = *LayerColor::new(cx, Color::from_bytes([number, 0, 0, 255]));
            nodes.get(parent.index(nodes.len() + 1)).inspect(|parent| parent.add_child(cx, node));
            node.set_size(cx, [14.0, 12.0]);
            node.set_position(cx, [x as f32, y as f32]);
            node.set_z(cx, z);
            node.set_blocks_pointer(cx, true);
            nodes.push(node);
        }
        let picture = game.capture().unwrap();
        for (column, row) in (0..WIDTH as u32).flat_map(|column| (0..HEIGHT as u32).map(move |row| (column, row))) {
            let drawn = usize::from(picture.pixel(column, row).unwrap().to_bytes()[0]).checked_sub(1);
            let found = game.cx().node_at([column as f32 + 0.5, HEIGHT as f32 - row as f32 - 0.5]);
            prop_assert_eq!(found, drawn.map(|index| nodes[index]));
        }
    }
}
