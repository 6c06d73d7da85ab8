use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Color, Ctx, Layer, LayerColor, Node};
use proptest::prelude::*;

const DEEP: usize = 100_000;

fn square(cx: &mut Ctx, color: Color) -> Node {
    *place(cx, &solid(2, 2, color), 0, 0)
}

#[test]
fn a_tree_100_000_deep_is_built_drawn_moved_searched_and_freed_on_a_small_stack() {
    let test = || {
        let mut game = empty_game();
        let cx = game.cx_mut();
        let top = Node::new(cx);
        let mut bottom = top;
        for _ in 0..DEEP {
            let child = Node::new(cx);
            bottom.add_child(cx, child);
            bottom = child;
        }
        let leaf = square(cx, Color::RED);
        leaf.set_name(cx, "leaf");
        bottom.add_child(cx, leaf);
        assert_eq!(top.find(cx, "leaf"), Some(leaf));
        for x in [3, 9] {
            top.set_x(game.cx_mut(), x as f32);
            black().paste(&Picture::filled(2, 2, Color::RED), x, 0).assert_is(&game.capture().unwrap());
        }
        top.remove(game.cx_mut());
        game.step(0.0).unwrap();
        assert!(!leaf.exists(game.cx()));
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_deep_tree_can_be_built_from_the_leaf_up() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let leaf = Node::new(cx);
    (0..DEEP).fold(leaf, |child, _| {
        let parent = Node::new(cx);
        parent.set_x(cx, 1.0);
        parent.add_child(cx, child);
        parent
    });
    assert_eq!(leaf.world_position(cx), Vec2::new(DEEP as f32, 0.0));
}

#[test]
fn children_below_zero_come_before_their_parent_and_ties_go_by_arrival() {
    let arts = [1, 2, 3, 4, 5].map(|seed| noise(12, 12, seed));
    let picture = draw(|cx| {
        let parent = place(cx, &arts[0], 4, 4);
        for (index, z) in [(1, 1), (2, -1), (3, 0), (4, 0)] {
            let child = place(cx, &arts[index], index as i32, index as i32);
            parent.add_child(cx, child);
            child.set_z(cx, z);
        }
        Ok(())
    });
    let in_order = [2, 0, 3, 4, 1].into_iter();
    in_order
        .fold(black(), |under, i| under.paste(&Picture::of(&arts[i]), 4 + i as i32, 4 + i as i32))
        .assert_is(&picture);
}

#[test]
fn set_z_counts_as_arriving_only_when_it_changes() {
    let mut game = empty_game();
    let (red, _blue) = (square(game.cx_mut(), Color::RED), square(game.cx_mut(), Color::BLUE));
    for (steps, on_top) in [(&[0][..], Color::BLUE), (&[-1, 0], Color::RED)] {
        steps.iter().for_each(|z| red.set_z(game.cx_mut(), *z));
        assert_eq!(game.capture().unwrap().pixel(0, 31), Some(on_top));
    }
}

#[test]
fn child_looks_one_level_down_and_find_looks_all_the_way() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let [arm, hand, other_hand] = [(); 3].map(|()| Node::new(cx));
    arm.add_child(cx, hand);
    [hand, other_hand].iter().for_each(|node| node.set_name(cx, "hand"));
    assert_eq!(cx.root().child(cx, "hand"), Some(other_hand));
    assert_eq!(cx.root().find(cx, "hand"), Some(hand));
    assert_eq!(hand.find(cx, "hand"), None);
}

#[test]
fn a_removed_node_stops_drawing_at_once_and_its_handle_lasts_the_frame() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (parent, child) = (Node::new(cx), square(cx, Color::RED));
    parent.add_child(cx, child);
    parent.remove(cx);
    assert_eq!((child.parent(cx), parent.parent(cx), child.is_shown(cx)), (Some(parent), None, false));
    black().assert_is(&game.capture().unwrap());
    game.step(0.0).unwrap();
    let cx = game.cx_mut();
    let newcomers = [Node::new(cx), Node::new(cx)];
    parent.remove(cx);
    assert!(!parent.exists(cx) && !child.exists(cx));
    assert!(newcomers.iter().all(|node| node.parent(cx) == Some(cx.root())));
}

#[test]
fn adding_a_removed_node_back_keeps_it() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let node = square(cx, Color::RED);
    node.remove(cx);
    cx.root().add_child(cx, node);
    game.step(0.0).unwrap();
    assert!(node.is_shown(game.cx()));
}

#[test]
fn the_default_camera_outlives_remove_children() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let carrier = Node::new(cx);
    carrier.add_child(cx, cx.camera());
    cx.root().remove_children(cx);
    LayerColor::new(cx, Color::BLUE);
    for _before_and_after_a_step in 0..2 {
        Picture::filled(WIDTH, HEIGHT, Color::BLUE).assert_is(&game.capture().unwrap());
        game.step(0.0).unwrap();
    }
}

#[test]
#[should_panic(expected = "removed in an earlier frame")]
fn a_stale_handle_panics() {
    let mut game = empty_game();
    let node = Node::new(game.cx_mut());
    node.remove(game.cx_mut());
    game.step(0.0).unwrap();
    node.position(game.cx());
}

#[test]
#[should_panic(expected = "one of its descendants")]
fn add_child_refuses_a_cycle() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let [a, b, c] = [(); 3].map(|()| Node::new(cx));
    a.add_child(cx, b);
    b.add_child(cx, c);
    c.add_child(cx, a);
}

#[test]
fn opacity_visibility_and_layer_pass_down_and_follow_later_changes() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let ([top, middle, bottom], ui) = ([(); 3].map(|()| Node::new(cx)), cx.layer("UI").unwrap());
    top.add_child(cx, middle);
    middle.add_child(cx, bottom);
    let inherited = |cx: &Ctx| (bottom.displayed_opacity(cx), bottom.is_shown(cx), bottom.displayed_layer(cx));
    assert_eq!(inherited(cx), (1.0, true, Layer::DEFAULT));
    [top, middle, bottom].iter().for_each(|node| node.set_opacity(cx, 0.5));
    top.set_visible(cx, false);
    top.set_layer(cx, ui);
    assert_eq!(inherited(cx), (0.125, false, ui));
    middle.set_cascades_opacity(cx, false);
    middle.set_layer(cx, Layer::DEFAULT);
    assert_eq!(inherited(cx), (0.5, false, Layer::DEFAULT));
    cx.root().add_child(cx, bottom);
    assert_eq!(inherited(cx), (0.5, true, Layer::DEFAULT));
}

#[test]
fn any_moves_leave_the_same_family_as_a_plain_list_of_lists() {
    let game = std::cell::RefCell::new(empty_game());
    proptest!(seeded(128), |(moves in prop::collection::vec((0..8usize, 1..8usize), 0..40))| {
        let mut game = game.borrow_mut();
        let cx = game.cx_mut();
        let nodes = [(); 8].map(|()| Node::new(cx));
        let mut children: [Vec<usize>; 8] = Default::default();
        for (parent, child) in (1..8).map(|child| (0, child)).chain(moves) {
            let parent_of = |node: &usize| children.iter().position(|list| list.contains(node));
            if std::iter::successors(Some(parent), parent_of).all(|ancestor| ancestor != child) {
                children.iter_mut().for_each(|list| list.retain(|known| *known != child));
                children[parent].push(child);
                nodes[parent].add_child(cx, nodes[child]);
            }
        }
        for (node, list) in nodes.iter().zip(&children) {
            prop_assert_eq!(node.children(cx), list.iter().map(|index| nodes[*index]).collect::<Vec<_>>());
        }
        prop_assert_eq!(nodes[0].descendants(cx).len(), 7);
    });
}

#[test]
fn resetting_a_camera_leaves_it_paused() {
    let mut game = crate::support::empty_game();
    let cx = game.cx_mut();
    let camera = husk2d::Camera::new(cx);
    camera.pause(cx);
    camera.set_inherits_pause(cx, false);
    camera.reset(cx);
    assert!(camera.is_paused(cx) && !camera.inherits_pause(cx));
}
