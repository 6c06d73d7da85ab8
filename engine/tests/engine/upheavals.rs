//! Callbacks that take away the ground that they stand on.

use crate::picture::Picture;
use crate::support::*;
use fastrand::Rng;
use husk2d::glam::Vec2;
use husk2d::*;
use std::cell::Cell;
use std::rc::Rc;

const POINT: Vec2 = Vec2::new(24.0, 16.0);

type Deed = Rc<dyn Fn(&mut Ctx)>;
type Hook = fn(&mut Ctx, Button, Deed) -> Task;

const HOOKS: [(&str, Hook); 14] = [
    ("tap", |cx, it, deed| it.on_tap(cx, move |_: &mut (), cx, _| deed(cx))),
    ("press", |cx, it, deed| it.on_press(cx, move |_: &mut (), cx, _| deed(cx))),
    ("release", |cx, it, deed| it.on_release(cx, move |_: &mut (), cx, _| deed(cx))),
    ("drag", |cx, it, deed| it.on_drag(cx, move |_: &mut (), cx, _| deed(cx))),
    ("hover", |cx, it, deed| it.on_hover(cx, move |_: &mut (), cx, _| deed(cx))),
    ("click", |cx, it, deed| it.on_click(cx, move |_: &mut (), cx| deed(cx))),
    ("update", |cx, it, deed| it.on_update(cx, move |_: &mut (), cx| deed(cx))),
    ("after", |cx, it, deed| it.after(cx, 0.0, move |_: &mut (), cx| deed(cx))),
    ("every", |cx, it, deed| it.every(cx, 0.001, move |_: &mut (), cx| deed(cx))),
    ("call", |cx, it, deed| it.run(cx, Action::call(move |_: &mut (), cx| deed(cx)).then(Action::blink(0.1, 2)))),
    ("tween", |cx, it, deed| {
        it.run(cx, Action::blink(1.0, 1).with(Action::tween(1.0, 0.0, 1.0, move |_: &mut (), cx, _| deed(cx))))
    }),
    ("early event", |cx, _, deed| cx.on_early_event(move |_: &mut (), cx, _| deed(cx))),
    ("enter", |cx, _, deed| cx.on_enter(move |_: &mut (), cx| deed(cx))),
    ("overlay", |cx, _, deed| cx.on_overlay(move |_: &mut (), cx, _| deed(cx))),
];

fn blank(_: &mut Ctx) -> Result {
    Ok(())
}

type Upheaval = fn(&mut Ctx, Button, Menu);

/// Each leaves nothing to see.
const UPHEAVALS: [(&str, Upheaval); 8] = [
    ("remove it", |cx, button, _| button.remove(cx)),
    ("remove its label, then it", |cx, button, _| {
        button.remove_children(cx);
        button.after(cx, 0.02, move |_: &mut (), cx| {
            button.set_text(cx, "gone");
            button.remove(cx);
        });
    }),
    ("remove its parent", |cx, _, menu| menu.remove(cx)),
    ("remove all", |cx, _, _| cx.root().remove_children(cx)),
    ("move it under what is removed", |cx, button, _| {
        let bin = Node::new(cx);
        bin.remove(cx);
        bin.add_child(cx, button);
        bin.add_child(cx, cx.camera());
    }),
    ("replace the scene", |cx, _, _| cx.replace_scene(blank)),
    ("replace it twice, fading", |cx, button, _| {
        button.remove(cx);
        cx.with_transition(Transition::fade(0.02)).replace_scene(blank);
        cx.replace_scene(blank);
    }),
    ("cover it, and remove it from there", |cx, button, _| {
        cx.push_scene(move |cx| {
            button.remove(cx);
            cx.pop_scene();
            Ok(())
        });
    }),
];

#[test]
fn any_callback_may_remove_its_node_or_its_parent_or_its_scene() {
    let mut game = empty_game();
    for ((hook_name, hook), (name, upheaval)) in HOOKS.into_iter().flat_map(|hook| UPHEAVALS.map(|it| (hook, it))) {
        println!("{hook_name}: {name}");
        let has_happened = Rc::new(Cell::new(false));
        let flag = has_happened.clone();
        game.cx_mut().replace_scene(move |cx| {
            let (menu, button) = (Menu::column(cx), Button::new(cx, "Go"));
            menu.add_child(cx, button);
            menu.set_position(cx, POINT);
            menu.set_outline(cx, Outline::new(1.0, Color::RED));
            let once = move |cx: &mut Ctx| {
                if !flag.replace(true) {
                    upheaval(cx, button, menu);
                }
            };
            hook(cx, button, Rc::new(once));
            Ok(button)
        });
        game.step(0.0).unwrap();
        let button = *game.state::<Button>();
        let (down, up) = (Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left));
        let frames = [
            vec![Event::PointerMoved(POINT), down.clone(), up.clone(), down],
            vec![Event::PointerMoved(POINT + 6.0), Event::KeyDown(Key::Down), Event::KeyDown(Key::Enter)],
            vec![up, Event::KeyUp(Key::Enter), Event::KeyUp(Key::Down)],
            vec![Event::PointerLeft],
            vec![],
            vec![],
        ];
        for events in frames {
            events.into_iter().for_each(|event| game.send(event));
            game.step(1.0 / 60.0).unwrap();
            game.draw().unwrap();
        }
        assert!(has_happened.get() && !button.exists(game.cx()));
        black().assert_is(&game.last_frame().unwrap());
    }
}

#[test]
fn a_refused_cycle_leaves_the_tree_as_it_was() {
    let (mut game, art) = (empty_game(), noise(8, 8, 1));
    let cx = game.cx_mut();
    let (top, clip, sprite, root) = (Node::new(cx), ClippingNode::new(cx, [40.0; 2]), place(cx, &art, 0, 0), cx.root());
    top.add_child(cx, clip);
    clip.add_child(cx, sprite);
    let attempts: [&dyn Fn(&mut Ctx); 6] = [
        &|cx| top.add_child(cx, top),
        &|cx| sprite.add_child(cx, sprite),
        &|cx| sprite.add_child(cx, top),
        &|cx| sprite.add_child(cx, root),
        &|cx| clip.set_stencil(cx, clip),
        &|cx| clip.set_stencil(cx, top),
    ];
    for attempt in attempts {
        let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| attempt(game.cx_mut()))).unwrap_err();
        assert!(panic.downcast_ref::<&str>().unwrap().contains("cannot become a child"));
        black().paste(&Picture::of(&art), 0, 0).assert_is(&game.capture().unwrap());
    }
}

/// Any handle that still works is fair game: a removed node's, a covered scene's, a camera's or a stencil's.
fn meddle(cx: &mut Ctx, nodes: &mut Vec<Node>, random: &mut Rng) {
    nodes.retain(|node| node.exists(cx));
    let [node, other] = [(); 2].map(|()| random.choice(nodes.iter().copied()).unwrap_or(*cx.camera()));
    let may_adopt = !std::iter::successors(Some(node), |it| it.parent(cx)).any(|it| it == other);
    match random.u32(..40) {
        0..5 => nodes.push(*place(cx, &noise(8, 8, 1), random.i32(0..20), random.i32(0..20))),
        5..7 => nodes.push(*ClippingNode::new(cx, [20.0, 20.0])),
        7 => nodes.extend([*Camera::new(cx), *cx.camera()]),
        8 => nodes.extend([*Menu::row(cx), *Button::new(cx, "a")]),
        9..19 if may_adopt => node.add_child(cx, other),
        19..25 if may_adopt => _ = node.as_clipping_node(cx).inspect(|clip| clip.set_stencil(cx, other)),
        25 => node.remove(cx),
        26 => node.remove_children(cx),
        27..30 => node.set_outline(cx, random.bool().then(|| Outline::new(1.0, Color::RED).with_group(random.bool()))),
        30 => node.set_z(cx, random.i32(-1..2)),
        31 => node.set_rotation(cx, random.f32() * 90.0),
        32 => _ = node.run(cx, Action::blink(0.03, 2).on(other).then(Action::remove_self().on(other))),
        33 => _ = node.on_release(cx, move |_: &mut (), cx, _| other.remove(cx)),
        34 => _ = node.as_camera(cx).map(|camera| camera.follow(cx, other)),
        35 => _ = node.as_camera(cx).inspect(|camera| camera.reset(cx)),
        36 => nodes.extend(node.children(cx)),
        37 if random.u32(..3) == 0 => cx.push_scene(blank),
        38 => cx.pop_scene(),
        39 if random.u32(..9) == 0 => cx.replace_scene(blank),
        _ => {}
    }
}

#[test]
fn no_meddling_with_the_tree_and_the_scenes_outlasts_them() {
    let (mut game, mut nodes, art) = (empty_game(), Vec::new(), noise(8, 8, 2));
    for seed in 0..10 {
        let random = &mut Rng::with_seed(seed);
        for _ in 0..40 {
            for _ in 0..2 {
                (0..3).for_each(|_| meddle(game.cx_mut(), &mut nodes, random));
                game.draw().unwrap();
            }
            game.tap([random.f32() * 30.0, random.f32() * 30.0]);
            game.press(Key::Enter);
            game.step(1.0 / 60.0).unwrap();
        }
        let copy = art.clone();
        game.cx_mut().pop_to_first_scene();
        game.cx_mut().replace_scene(move |cx| Ok(place(cx, &copy, 0, 0)));
        game.step(0.0).unwrap();
        black().paste(&Picture::of(&art), 0, 0).assert_is(&game.capture().unwrap());
        assert!(nodes.iter().all(|node| !node.exists(game.cx())), "seed {seed}");
    }
}
