//! A still scene with a node of every kind, and a witness in front of them.

use super::dice::Dice;
use super::knobs::{self, Knob};
use crate::picture::Picture;
use crate::support::*;
use husk2d::*;

pub type Maker = fn(&mut Ctx) -> Node;

pub const ACTORS: [(&str, Maker); 16] = [
    ("sprite", sprite),
    ("outlined sprite", |cx| outlined(sprite(cx), cx, Outline::new(2.0, Color::RED))),
    ("pixel-art sprite", |cx| {
        outlined(sprite(cx), cx, Outline::new(1.0, Color::RED).with_pixel_art(PixelArt::Diamond))
    }),
    ("shaded sprite", |cx| {
        let node = sprite(cx);
        node.set_material(cx, &Material::new(&Program::builtin(cx, "ring-outline").unwrap()));
        node
    }),
    ("gradient", |cx| sized(*LayerGradient::new(cx, Color::RED, Color::BLUE), cx)),
    ("label", |cx| *Label::new(cx, "a b")),
    ("shape", |cx| {
        let shape = Shape::new(cx);
        shape.fill(cx, Figure::rounded_rect([0.0, 0.0, 9.0, 7.0], 2.0), Color::BLUE);
        let zigzag = Figure::line([0.0, 0.0], [8.0, 2.0]).quadratic_to([0.0, 9.0], [9.0, 9.0]);
        shape.stroke(cx, zigzag, Stroke::new(2.0, Color::YELLOW).with_join(LineJoin::Round).with_cap(LineCap::Round));
        *shape
    }),
    ("nine-slice", |cx| sized(*NineSlice::new(cx, art(cx), Insets::all(2.0)), cx)),
    ("dial", |cx| {
        let dial = ProgressBar::new(cx, art(cx));
        dial.set_style(cx, ProgressStyle::Clockwise);
        dial.set_progress(cx, 0.7);
        *dial
    }),
    ("tile map", |cx| {
        let map = TileMap::new(cx, &art(cx), [3, 3], [3, 2]).unwrap();
        let layer = map.add_tile_layer(cx, "ground");
        (0..3).for_each(|column| layer.set_tile(cx, [column, column % 2], Tile::new(2)));
        *map
    }),
    ("particles", |cx| {
        let emitter = Emitter::new().with_frame(art(cx)).with_position_type(PositionType::Grouped);
        let particles = Particles::new(cx, &emitter.with_start_size(4.0, 0.0).with_position_variance([4.0; 2]));
        particles.burst(cx, 3);
        particles.pause(cx);
        *particles
    }),
    ("menu", |cx| {
        let menu = Menu::row(cx);
        menu.set_takes_keys(cx, false);
        for _ in 0..2 {
            let button = Button::with_style(cx, "", &ButtonStyle::new(art(cx), Insets::all(1.0)));
            menu.add_child(cx, button);
        }
        *menu
    }),
    ("clip", |cx| holding_a_sprite(*ClippingNode::new(cx, [2.0, 9.0]), cx)),
    ("stencilled clip", |cx| {
        let stencil = sprite(cx);
        holding_a_sprite(*ClippingNode::from_stencil(cx, stencil), cx)
    }),
    ("outlined group", |cx| outlined(holding_a_sprite(Node::new(cx), cx), cx, Outline::new(1.5, Color::GREEN))),
    ("pixel-art group", |cx| {
        let outline = Outline::new(1.0, Color::GREEN).with_pixel_art(PixelArt::Square).with_units(OutlineUnits::Screen);
        outlined(holding_a_sprite(Node::new(cx), cx), cx, outline)
    }),
];

pub fn art(cx: &Ctx) -> Texture {
    texture(cx, &noise(6, 6, 1))
}

pub fn sprite(cx: &mut Ctx) -> Node {
    *Sprite::new(cx, art(cx))
}

pub fn outlined(node: Node, cx: &mut Ctx, outline: Outline) -> Node {
    node.set_outline(cx, outline);
    node
}

fn sized(node: Node, cx: &mut Ctx) -> Node {
    node.set_size(cx, [9.0, 7.0]);
    node
}

fn holding_a_sprite(node: Node, cx: &mut Ctx) -> Node {
    let member = sprite(cx);
    node.add_child(cx, member);
    node
}

pub struct Stage {
    pub game: Headless,
    pub cast: Node,
    pub knobs: Vec<Knob>,
    as_new: Picture,
}

impl Stage {
    pub fn new() -> Self {
        let mut game = empty_game();
        let cx = game.cx_mut();
        let cast = Node::new(cx);
        let mut knobs = knobs::of_node(cx, "cast", cast);
        for (place, (name, make)) in (0..).zip(ACTORS) {
            let actor = make(cx);
            cast.add_child(cx, actor);
            actor.set_position(cx, [(place % 4 * 11 + 6) as f32, (place / 4 * 7 + 5) as f32]);
            actor.set_hit_area(cx, HitArea::Pixels);
            actor.set_swallows_pointer(cx, false);
            actor.on_drag(cx, |_: &mut (), _, drag| assert!(drag.delta.is_finite()));
            knobs.extend(knobs::of_node(cx, name, actor));
        }

        // A second camera shows the cast again, by way of a texture, with one of them outlined.
        let (camera, film) = (Camera::new(cx), RenderTexture::with_size(cx, [12, 8]).unwrap());
        let (monitor, unfilmed) = (place_frame(cx, &film, 36, 0), cx.layer("unfilmed").unwrap());
        let recipe = CameraOutline::new(cx, camera, 3.0, Color::WHITE).unwrap();
        cast.children(cx)[0].set_layer(cx, recipe.layer());
        camera.set_target(cx, &film);
        camera.set_priority(cx, -1);
        camera.set_visibility(cx, Layers::from(Layer::DEFAULT) | recipe.layer());
        monitor.set_layer(cx, unfilmed);
        knobs.extend(knobs::of_node(cx, "camera", *camera));
        knobs.extend(knobs::of_scene(cx, recipe, film));

        place(cx, &Self::witness(), 22, 14).set_z(cx, 1);
        let as_new = Picture::of(&game.capture().unwrap());
        Self { game, cast, knobs, as_new }
    }

    fn witness() -> Image {
        let colors = noise(4, 4, 7);
        Image::from_fn(4, 4, |x, y| colors.pixel(x, y).unwrap().with_alpha(1.0)).unwrap()
    }

    /// A frame, with a drag in it. A failing test shows its `story` last.
    pub fn play(&mut self, dice: &mut Dice, story: &str) {
        println!("{story}");
        let (finger, game) = (Finger::new(1), &mut self.game);
        game.send(Event::TouchDown(finger, dice.point()));
        game.send(Event::TouchMoved(finger, dice.wild_point()));
        game.send(Event::TouchUp(finger, dice.point()));
        game.step(1.0 / 60.0).unwrap();
        let picture = game.capture().unwrap();
        Picture::of(&picture).paste(&Picture::of(&Self::witness()), 22, 14).assert_is(&picture);
        assert!(game.cx().texture_memory() < 256 << 20 && game.cx().stats().quads < 100_000, "{:?}", game.cx().stats());
    }

    pub fn assert_is_as_new(&mut self, story: &str) {
        println!("{story}, mended");
        self.game.step(1.0 / 60.0).unwrap();
        let picture = self.game.capture().unwrap();
        self.as_new.assert_is(&picture);
    }
}
