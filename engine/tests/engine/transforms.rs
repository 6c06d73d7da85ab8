use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Ctx, Node, Rect};
use proptest::prelude::*;
use std::cell::RefCell;

#[derive(Clone, Debug)]
struct Pose {
    position: Vec2,
    rotation: f32,
    scale: Vec2,
    skew: Vec2,
    anchor: Vec2,
    size: Vec2,
    ignores_anchor: bool,
}

fn pair(low: f32, high: f32) -> impl Strategy<Value = Vec2> {
    (low..high, low..high).prop_map(Vec2::from)
}

prop_compose! {
    fn pose()(
        position in pair(-90.0, 90.0), rotation in -720.0f32..720.0, scale in pair(0.5, 1.5), mirrored: bool,
        skew in pair(-25.0, 25.0), anchor in pair(-0.5, 1.5), size in pair(1.0, 60.0), ignores_anchor: bool,
    ) -> Pose {
        let scale = if mirrored { scale.with_x(-scale.x) } else { scale };
        Pose { position, rotation, scale, skew, anchor, size, ignores_anchor }
    }
}

impl Pose {
    fn give_to(&self, cx: &mut Ctx, node: Node) {
        node.set_position(cx, self.position);
        node.set_rotation(cx, self.rotation);
        node.set_scale(cx, self.scale);
        node.set_skew(cx, self.skew);
        node.set_anchor(cx, self.anchor);
        node.set_size(cx, self.size);
        node.set_ignores_anchor_for_position(cx, self.ignores_anchor);
    }

    /// One step at a time, with no matrix.
    fn to_parent(&self, point: Vec2) -> Vec2 {
        let pivot = self.anchor * self.size;
        let (x, y) = (point - pivot).into();
        let (x, y) = (x + y * self.skew.x.to_radians().tan(), y + x * self.skew.y.to_radians().tan());
        let (x, y) = (x * self.scale.x, y * self.scale.y);
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        Vec2::new(x * cos + y * sin, y * cos - x * sin) + self.position + pivot * f32::from(self.ignores_anchor)
    }
}

#[test]
fn cached_world_transforms_equal_the_arithmetic_after_any_edits() {
    let game = RefCell::new(empty_game());
    let edits = prop::collection::vec((0..4usize, pose(), 0..4usize), 1..8);
    proptest!(seeded(256), |(mut poses in prop::array::uniform4(pose()), edits in edits, point in pair(-20.0, 20.0))| {
        let mut game = game.borrow_mut();
        let cx = game.cx_mut();
        let chain = [(); 4].map(|()| Node::new(cx));
        chain.array_windows().for_each(|[parent, child]| parent.add_child(cx, *child));
        chain.iter().zip(&poses).for_each(|(node, pose)| pose.give_to(cx, *node));
        for (edited, pose, asked) in edits {
            pose.give_to(cx, chain[edited]);
            poses[edited] = pose;
            let wanted = poses[..=asked].iter().rev().fold(point, |point, pose| pose.to_parent(point));
            prop_assert!(chain[asked].node_to_world(cx, point).abs_diff_eq(wanted, 0.02));
            prop_assert!(chain[asked].world_to_node(cx, wanted).abs_diff_eq(point, 0.05));
        }
    });
}

#[test]
fn bounding_box_is_in_the_parents_space_and_contains_follows_the_turn() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (parent, node) = (Node::new(cx), Node::new(cx));
    parent.add_child(cx, node);
    parent.set_position(cx, [100.0, 0.0]);
    node.set_size(cx, [10.0, 10.0]);
    node.set_anchor(cx, [0.5, 0.5]);
    node.set_rotation(cx, 45.0);
    let half = 50f32.sqrt();
    let near = |rect: Rect, x: f32| {
        rect.origin.abs_diff_eq(Vec2::new(x - half, -half), 1e-4)
            && rect.size.abs_diff_eq(Vec2::splat(2.0 * half), 1e-4)
    };
    assert!(near(node.bounding_box(cx), 0.0) && near(node.world_bounding_box(cx), 100.0));
    assert!(node.contains(cx, [106.5, 0.0]) && !node.contains(cx, [104.5, 4.5]));
}

#[test]
fn set_world_position_undoes_the_parents_transform() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (parent, node) = (Node::new(cx), Node::new(cx));
    parent.add_child(cx, node);
    parent.set_scale(cx, 2.0);
    parent.set_rotation(cx, 90.0);
    node.set_world_position(cx, [0.0, -8.0]);
    assert!(node.position(cx).abs_diff_eq(Vec2::new(4.0, 0.0), 1e-4));
    parent.set_scale(cx, 0.0);
    node.set_world_position(cx, [5.0, 5.0]);
    assert!(node.position(cx).is_finite() && !node.contains(cx, Vec2::ZERO));
}

#[test]
fn a_screen_sized_node_turns_about_its_centre_and_follows_resizes() {
    let mut game = empty_game();
    let layer = Node::screen_sized(game.cx_mut());
    layer.set_scale(game.cx_mut(), 0.5);
    assert_eq!(layer.world_bounding_box(game.cx()), Rect::new(12.0, 8.0, 24.0, 16.0));
    game.resize(80, 40).unwrap();
    assert_eq!(layer.world_bounding_box(game.cx()), Rect::new(20.0, 10.0, 40.0, 20.0));
}
