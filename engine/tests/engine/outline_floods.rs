//! Flooded outlines share their passes, and are not flooded again when they have only moved.

use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{
    Blend, ClippingNode, Color, Config, Ctx, Filter, Headless, Image, LayerColor, Material, Node, Outline,
    OutlinePlacement, OutlineUnits, PixelArt, RenderTexture, Sprite, SpriteFrame, Texture,
};
use proptest::prelude::*;

const SPRITE_SAMPLER: &str = "uniform sampler2D cc_spriteTexture; uniform Ink { vec4 ink; };";

fn disc(side: u32) -> Image {
    let radius = side as f32 / 2.0;
    let cover = |x: u32, y: u32| radius - 1.0 - (Vec2::new(x as f32, y as f32) + 0.5 - radius).length();
    Image::from_fn(side, side, |x, y| Color::RED.with_alpha(cover(x, y).clamp(0.0, 1.0))).unwrap()
}

fn stage(width: u32, height: u32) -> Headless {
    let mut game = Headless::new(Config::new("", width, height), |_| Ok(())).unwrap();
    let cx = game.cx_mut();
    cx.camera().set_clear_color(cx, Color::TRANSPARENT);
    game
}

fn inked(cx: &Ctx) -> Material {
    let material = from_text(cx, &effect(ALPHA_BLEND, SPRITE_SAMPLER, "texture(cc_spriteTexture, uv) * tint * ink"));
    material.set("ink", Color::WHITE);
    material
}

/// Two discs in one outline.
#[derive(Clone)]
struct Pair {
    node: Node,
    members: [Sprite; 2],
    art: Texture,
}

impl Pair {
    fn new(cx: &mut Ctx, art: &Texture, position: Vec2, outline: Outline) -> Self {
        let node = Node::new(cx);
        let members = [place_frame(cx, art, 0, 0), place_frame(cx, art, 6, 3)];
        members.iter().for_each(|member| node.add_child(cx, *member));
        node.set_position(cx, position);
        node.set_outline(cx, outline);
        Self { node, members, art: art.clone() }
    }

    fn staged(outline: Outline) -> (Headless, Self) {
        let mut game = stage(48, 40);
        let art = texture(game.cx(), &disc(14));
        let pair = Self::new(game.cx_mut(), &art, Vec2::new(12.0, 10.0), outline);
        (game, pair)
    }
}

fn green(width: f32) -> Outline {
    Outline::new(width, Color::GREEN)
}

/// Draws a frame, and returns how many groups it flooded.
fn floods_in_frame(game: &mut Headless) -> u64 {
    let before = game.cx().outline_cache().floods;
    game.draw().unwrap();
    game.cx().outline_cache().floods - before
}

#[test]
fn animated_groups_and_effects_among_plain_sprites_take_a_dozen_draw_calls() {
    for (count, has_effect) in [(150, false), (150, true), (1000, false)] {
        let mut game = stage(320, 200);
        let cx = game.cx_mut();
        let (art, material) = (texture(cx, &disc(8)), inked(cx));
        let mut add = |index: i32| {
            place_frame(cx, &art, index * 7 % 300, index * 13 % 180);
            let outline = Outline::new(1.0 + (index % 6) as f32, Color::hex(index as u32 * 9973));
            let pair = Pair::new(cx, &art, Vec2::new((index * 7 % 300) as f32, (index * 13 % 180) as f32), outline);
            let own = material.duplicate();
            own.set("ink", Color::hex(index as u32));
            pair.members[1].set_material(cx, has_effect.then_some(&own));
            pair
        };
        let pairs = Vec::from_iter((0..count).map(&mut add));
        for frame in 0..4 {
            pairs.iter().for_each(|pair| pair.members[1].set_x(game.cx_mut(), frame as f32));
            assert_eq!(floods_in_frame(&mut game), count as u64);
            let calls = game.cx().stats().draw_calls;
            assert!(calls <= 14, "{count} groups take {calls} draw calls in frame {frame}");
        }
        floods_in_frame(&mut game);
        assert_eq!(floods_in_frame(&mut game), 0);
        assert!(game.cx().stats().draw_calls <= 6, "{:?}", game.cx().stats());
    }
}

/// One of every kind of group that is drawn in its own way.
fn add_kind(cx: &mut Ctx, kind: u32, position: Vec2, width: f32) -> Node {
    let art = texture(cx, &disc(12));
    let outline = Outline::new(width, Color::hex(0x1380ff * (kind + 1)).with_alpha(0.8));
    let Pair { node, members: [first, second], .. } = Pair::new(cx, &art, position, outline.clone());
    match kind {
        0 => node.set_opacity(cx, 0.5),
        1 => node.set_outline(cx, outline.with_pixel_art(PixelArt::Diamond)),
        2 => second.set_material(cx, &inked(cx)),
        3 => first.set_material(cx, &material(cx, "", "vec4(fract(gl_FragCoord.xy / 8.0), 0, 1)")),
        4 => second.set_outline(cx, Outline::new(2.0, Color::WHITE).with_group(true)),
        5 => second.set_outline(cx, Outline::new(2.0, Color::WHITE)),
        6 => {
            let clip = ClippingNode::new(cx, [12.0, 11.0]);
            node.add_child(cx, clip);
            clip.add_child(cx, second);
        }
        7 => {
            let bar = place(cx, &solid(900, 2, Color::BLUE), -450, 0);
            node.add_child(cx, bar);
            bar.set_scale(cx, [9.0, 1.0]);
        }
        8 => node.set_outlines(cx, [green(1.0).with_threshold(0.9), outline.with_offset([3.0, -2.5])]),
        9 => node.set_outlines(cx, [outline.with_material(&material(cx, "", "vec4(v_texCoord, 0, 1)"))]),
        10 => second.set_frame(cx, SpriteFrame::new(&art, [2.0, 2.0, 6.0, 8.0]).unwrap()),
        _ => node.set_rotation(cx, 30.0),
    }
    node
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn groups_that_share_passes_look_as_they_do_alone(
        groups in prop::collection::vec((-8.0..56.0f32, -8.0..40.0f32, 0.5..9.0f32), 18),
    ) {
        let mut game = stage(64, 48);
        let add = |(kind, &(x, y, width)): (u32, _)| add_kind(game.cx_mut(), kind % 12, Vec2::new(x, y), width);
        let nodes = Vec::from_iter((0u32..).zip(&groups).map(add));
        let together = Picture::of(&game.capture().unwrap());
        let mut wanted = Picture::filled(64, 48, Color::TRANSPARENT);
        for shown in &nodes {
            nodes.iter().for_each(|node| node.set_visible(game.cx_mut(), node == shown));
            wanted = wanted.paste(&Picture::of(&game.capture().unwrap()), 0, 0);
        }
        prop_assert!(largest_difference(&together, &wanted) < 6.0 / 255.0, "{}", largest_difference(&together, &wanted));
    }
}

fn largest_difference(a: &Picture, b: &Picture) -> f32 {
    let places = (0..a.height).flat_map(|y| (0..a.width).map(move |x| (x, y)));
    places.map(|(x, y)| (a.at(x, y) - b.at(x, y)).abs().max_element()).fold(0.0, f32::max)
}

#[test]
fn groups_too_large_for_one_target_keep_their_order_within_a_clip_and_a_group() {
    let mut game = stage(1100, 24);
    let cx = game.cx_mut();
    let (outer, clip) = (Node::new(cx), ClippingNode::new(cx, [1100.0, 24.0]));
    outer.add_child(cx, clip);
    outer.set_outline(cx, green(0.0));
    // Each takes a whole row of a target, so there are more than one target can hold.
    let rows = (0..300).map(|index| (index * 7 % 20, Color::hex(index as u32 * 54_321)));
    let mut wanted = Picture::filled(1100, 24, Color::TRANSPARENT);
    for (y, color) in rows {
        let bar = place(cx, &solid(1, 1, color), 0, y + 1);
        bar.set_size(cx, [1100.0, 2.0]);
        bar.set_outline(cx, green(0.0).with_group(true).with_pixel_art(PixelArt::Square));
        clip.add_child(cx, bar);
        wanted = wanted.paste(&Picture::filled(1100, 2, color), 0, y + 1);
    }
    wanted.assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().outline_cache().floods, 301);
}

#[test]
fn a_group_that_moves_fades_or_changes_colour_is_not_flooded_again() {
    let changes: [fn(&mut Ctx, &Pair); 7] = [
        |cx, pair| pair.node.set_position(cx, [15.0, 8.0]),
        |cx, pair| pair.node.set_position(cx, [12.3, 10.6]),
        |cx, pair| pair.node.set_position(cx, [-5.5, 28.25]),
        |cx, _| cx.camera().set_position(cx, [21.4, 23.1]),
        |cx, pair| pair.node.set_opacity(cx, 0.37),
        |cx, pair| pair.members[0].set_color(cx, Color::BLUE),
        |cx, pair| pair.node.set_outline(cx, pair.node.outline(cx).map(|it| it.with_color(Color::WHITE))),
    ];
    let setups: [fn(&mut Ctx, &Pair); 5] = [
        |_, _| {},
        |cx, pair| pair.node.set_outline(cx, green(5.0).with_placement(OutlinePlacement::Center).with_knockout(true)),
        |cx, pair| pair.members[1].set_material(cx, &inked(cx)),
        |cx, pair| pair.members[1].set_outline(cx, green(1.5).with_group(true)),
        |cx, pair| {
            pair.node.set_rotation(cx, 20.0);
            pair.members[1].set_opacity(cx, 0.9);
        },
    ];
    for (index, setup) in setups.into_iter().enumerate() {
        let (mut game, pair) = Pair::staged(green(4.0));
        setup(game.cx_mut(), &pair);
        assert!(floods_in_frame(&mut game) > 0);
        let mut pictures = Vec::new();
        for change in changes {
            change(game.cx_mut(), &pair);
            assert_eq!(floods_in_frame(&mut game), 0, "setup {index}, change {}", pictures.len());
            pictures.push(Picture::of(&game.capture().unwrap()));
        }

        let (mut game, pair) = Pair::staged(green(4.0));
        setup(game.cx_mut(), &pair);
        for (step, (change, reused)) in changes.into_iter().zip(pictures).enumerate() {
            change(game.cx_mut(), &pair);
            let error = largest_difference(&reused, &freshly_flooded(&mut game, pair.node));
            // At a crease, a flood is itself right only to a fraction of a pixel.
            assert!(error < if step == 0 { 0.005 } else { 0.4 }, "setup {index}, change {step}: {error}");
        }
    }
}

/// A group that misses a frame is forgotten.
fn freshly_flooded(game: &mut Headless, node: Node) -> Picture {
    node.set_visible(game.cx_mut(), false);
    game.draw().unwrap();
    node.set_visible(game.cx_mut(), true);
    let before = game.cx().outline_cache().floods;
    let picture = Picture::of(&game.capture().unwrap());
    assert!(game.cx().outline_cache().floods > before);
    picture
}

#[test]
fn a_reused_flood_follows_a_disc_between_pixels_and_leaves_its_art_sharp() {
    let mut game = stage(48, 48);
    let art = texture(game.cx(), &disc(16));
    let sprite = Sprite::new(game.cx_mut(), &art);
    sprite.set_outline(game.cx_mut(), green(6.3).with_group(true));
    for step in 0..12 {
        let centre = Vec2::splat(24.0) + Vec2::new(0.37, -0.21) * step as f32;
        sprite.set_position(game.cx_mut(), centre);
        let found = Picture::of(&game.capture().unwrap());
        let art = Picture::of(&disc(16));
        for (x, y) in (0..48).flat_map(|y| (0..48).map(move |x| (x, y))) {
            let from_centre = Vec2::new(x as f32, y as f32) + 0.5 - centre;
            let wanted = (6.5 + 6.3 - from_centre.length() + 0.5).clamp(0.0, 1.0);
            assert!((found.at(x, y).w - wanted).abs() < 0.16, "step {step}: ({x}, {y}) is {}", found.at(x, y).w);
            assert!((found.at(x, y).x - art.sample(from_centre + 8.0).x).abs() < 0.02, "step {step}: ({x}, {y})");
        }
    }
    assert_eq!(game.cx().outline_cache().floods, 1);
}

#[test]
fn a_reused_flood_moves_by_whole_pixels_when_its_art_does() {
    let staged = |position: Vec2| {
        let (mut game, pair) = Pair::staged(green(1.5));
        pair.members.iter().for_each(|member| member.set_filter(game.cx_mut(), Filter::Nearest));
        pair.node.set_position(game.cx_mut(), position);
        (game, pair)
    };
    let (mut game, pair) = staged(Vec2::new(12.4, 9.6));
    game.draw().unwrap();
    for position in [[12.6, 9.4], [14.3, 11.9]].map(Vec2::from) {
        pair.node.set_position(game.cx_mut(), position);
        Picture::of(&staged(position).0.capture().unwrap()).assert_is(&game.capture().unwrap());
    }
    assert_eq!(game.cx().outline_cache().floods, 1);
}

#[test]
fn like_outlined_sprites_look_the_same_inside_and_outside_groups() {
    let scene = |is_grouped: bool| {
        let mut game = stage(120, 20);
        let cx = game.cx_mut();
        let art = texture(cx, &disc(10));
        for index in 0..6 {
            let (holder, sprite) = (Node::new(cx), place_frame(cx, &art, 5 + index * 19, 5));
            holder.add_child(cx, sprite);
            sprite.set_outline(cx, green(2.0 + (index / 4) as f32));
            holder.set_outline(cx, (is_grouped && index % 3 > 0).then(|| green(0.0)));
        }
        game.draw().unwrap();
        game.capture().unwrap()
    };
    Picture::of(&scene(false)).assert_is(&scene(true));
}

#[test]
fn a_group_that_stops_between_pixels_settles_into_the_picture_that_it_would_have_had() {
    for outline in [green(1.0), green(2.0).with_pixel_art(PixelArt::Square)] {
        let (mut game, pair) = Pair::staged(outline);
        pair.members.iter().for_each(|member| member.set_filter(game.cx_mut(), Filter::Nearest));
        game.draw().unwrap();
        pair.node.set_position(game.cx_mut(), [13.3, 10.4]);
        let floods = Vec::from_iter((0..20).map(|_| floods_in_frame(&mut game)));
        assert!(floods[..8] == [0; 8] && floods.iter().sum::<u64>() == 1, "{floods:?}");
        let settled = game.capture().unwrap();
        freshly_flooded(&mut game, pair.node).assert_is(&settled);
    }
}

#[test]
fn whatever_changes_the_silhouette_floods_it_again() {
    let (mut game, pair) = Pair::staged(green(3.0));
    let Pair { node, members: [first, second], art } = pair;
    let material = inked(game.cx());
    let inner = Node::new(game.cx_mut());
    let changes: [&dyn Fn(&mut Ctx); 19] = [
        &|cx| second.set_x(cx, 9.0),
        &|cx| second.set_opacity(cx, 0.3),
        &|cx| second.set_opacity(cx, 1.0),
        &|cx| node.set_rotation(cx, 5.0),
        &|cx| cx.camera().set_zoom(cx, 1.1),
        &|cx| node.set_outline(cx, green(7.0)),
        &|cx| node.set_outline(cx, green(7.0).with_threshold(0.9)),
        &|cx| node.set_outline(cx, green(3.0).with_units(OutlineUnits::Screen)),
        &|cx| first.set_filter(cx, Filter::Nearest),
        &|_| art.set_pixels_in([0, 0], [1, 1], &[255; 4]).unwrap(),
        &|_| art.set_pixels_in([13, 0], [1, 1], &[255; 4]).unwrap(),
        &|cx| first.set_flipped_y(cx, true),
        &|cx| second.set_material(cx, &material),
        &|_| material.set("ink", Color::TRANSPARENT),
        &|cx| {
            node.add_child(cx, inner);
            inner.add_child(cx, first);
            inner.set_outline(cx, green(4.0));
        },
        &|cx| inner.set_outline(cx, green(3.6)),
        &|cx| inner.set_outline(cx, green(3.6).with_color(Color::TRANSPARENT)),
        &|cx| first.set_flipped_y(cx, false),
        &|cx| first.set_blend(cx, Blend::Add),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        game.draw().unwrap();
        assert_eq!(floods_in_frame(&mut game), 0, "before change {index}");
        change(game.cx_mut());
        let before = game.cx().outline_cache().floods;
        let changed = Picture::of(&game.capture().unwrap());
        assert!(game.cx().outline_cache().floods > before, "change {index}");
        assert!(largest_difference(&changed, &freshly_flooded(&mut game, node)) < 0.02, "change {index}");
    }
}

#[test]
fn slow_changes_add_up_and_an_image_in_the_place_of_another_is_noticed() {
    let (mut game, pair) = Pair::staged(green(3.0));
    for step in 0..100 {
        pair.members[1].set_x(game.cx_mut(), 6.0 + step as f32 * 0.01);
        game.draw().unwrap();
    }
    let crept = Picture::of(&game.capture().unwrap());
    assert!(largest_difference(&crept, &freshly_flooded(&mut game, pair.node)) < 0.1);

    for side in [3, 5, 7, 9] {
        let corner = Image::from_fn(12, 12, |x, y| Color::RED.with_alpha(f32::from(x < side && y < side))).unwrap();
        let art = texture(game.cx(), &corner);
        pair.members[0].set_frame(game.cx_mut(), art);
        assert_eq!(floods_in_frame(&mut game), 1);
    }
}

#[test]
fn a_group_is_always_flooded_if_it_may_change_unseen() {
    let setups: [fn(&mut Ctx, Sprite); 3] = [
        |cx, sprite| sprite.set_material(cx, &material(cx, "", "vec4(CC_SinTime.w)")),
        |cx, sprite| {
            let text = effect(ALPHA_BLEND, "", "vec4(uv, 0, 1)").replace("uv = a_texCoord", "uv = a_position.xy");
            sprite.set_material(cx, &from_text(cx, &text));
        },
        |cx, sprite| sprite.set_frame(cx, RenderTexture::new(cx)),
    ];
    for setup in setups {
        let (mut game, pair) = Pair::staged(green(3.0));
        setup(game.cx_mut(), pair.members[1]);
        assert_eq!([0; 3].map(|_| floods_in_frame(&mut game)), [1; 3]);
    }
}

#[test]
fn kept_floods_have_a_limit_and_are_freed_when_unused() {
    let mut game = stage(1030, 1030);
    let layers = [0; 4].map(|_| LayerColor::new(game.cx_mut(), Color::RED));
    // Sides just over half a page's, so that each takes a page of its own.
    let outline = green(1.0).with_pixel_art(PixelArt::Square).with_placement(OutlinePlacement::Inner);
    for layer in layers {
        layer.set_outline(game.cx_mut(), outline.clone());
    }
    assert_eq!([0; 2].map(|_| floods_in_frame(&mut game)), [4, 2]);
    assert_eq!(game.cx().outline_cache().flood_bytes, 32 << 20);
    let picture = Picture::of(&game.capture().unwrap());
    assert_eq!([picture.at(0, 500), picture.at(1, 500)], [Vec4::Y + Vec4::W, Vec4::X + Vec4::W]);

    layers.into_iter().for_each(|layer| layer.remove(game.cx_mut()));
    (0..64).for_each(|_| game.draw().unwrap());
    assert_eq!(game.cx().outline_cache().flood_bytes, 0);
}
