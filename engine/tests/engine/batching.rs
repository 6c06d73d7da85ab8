//! Which sprites share a draw call.

use crate::picture::{Picture, premultiplied};
use crate::support::*;
use husk2d::{Color, Filter, Material, Node};
use proptest::prelude::*;
use std::cell::RefCell;

#[test]
fn five_hundred_sprites_with_equal_materials_are_one_draw_call() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let dot = texture(cx, &solid(1, 1, Color::WHITE));
    let program = material(cx, "uniform vec4 ink;", "ink").program().clone();
    for index in 0..500 {
        let own = Material::new(&program);
        own.set("ink", Color::RED);
        place_frame(cx, &dot, index % 25, index / 25).set_material(cx, &own);
    }
    black().paste(&Picture::filled(25, 20, Color::RED), 0, 0).assert_is(&game.capture().unwrap());
    assert_eq!((game.cx().stats().draw_calls, game.cx().stats().quads), (1, 500));
}

#[test]
fn a_batch_too_large_for_16_bit_indices_is_split_and_loses_no_quad() {
    let mut game = empty_game();
    game.resize(200, 200).unwrap();
    let (cx, half_red) = (game.cx_mut(), Color::RED.with_alpha(0.5));
    let dot = texture(cx, &solid(1, 1, half_red));
    for index in 0..40_000 {
        place_frame(cx, &dot, index % 200, index / 200);
    }
    Picture::filled(200, 200, Color::new(0.5, 0.0, 0.0, 1.0)).assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().stats().draw_calls, 3);
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    art: usize,
    tint: Option<Color>,
    filter: Filter,
}

#[test]
fn batches_break_exactly_where_the_state_changes_and_nothing_is_reordered() {
    let game = RefCell::new(empty_game());
    let arts = [noise(16, 16, 1), noise(16, 16, 2)];
    let tint = prop::sample::select(vec![None, None, Some(Color::YELLOW), Some(Color::BLUE)]);
    let filter = prop_oneof![5 => Just(Filter::Linear), 1 => Just(Filter::Nearest)];
    let state = (0..2usize, tint, filter).prop_map(|(art, tint, filter)| State { art, tint, filter });
    proptest!(seeded(64), |(sprites in prop::collection::vec((state, 0..32, 0..16), 1..10))| {
        let mut game = game.borrow_mut();
        let cx = game.cx_mut();
        let (group, textures) = (Node::new(cx), arts.each_ref().map(|art| texture(cx, art)));
        let mut expected = black();
        for &(State { art, tint, filter }, x, y) in &sprites {
            let sprite = place_frame(cx, &textures[art], x, y);
            group.add_child(cx, sprite);
            sprite.set_filter(cx, filter);
            if let Some(tint) = tint {
                let tinted = material(cx, "uniform vec4 tint;", "texture2D(CC_Texture0, v_texCoord) * tint");
                tinted.set("tint", tint);
                sprite.set_material(cx, &tinted);
            }
            let tint = premultiplied(tint.unwrap_or(Color::WHITE));
            expected = expected.paste(&Picture::of(&arts[art]).map(|texel| texel * tint), x, y);
        }
        expected.assert_is(&game.capture().unwrap());
        // Without a material, both images are read from one page.
        let shares = |a: State, b: State| {
            a.filter == b.filter && a.tint.is_some() == b.tint.is_some() && (a.tint.is_none() || a.art == b.art)
        };
        prop_assert_eq!(game.cx().stats().draw_calls, sprites.chunk_by(|a, b| shares(a.0, b.0)).count());
        group.remove(game.cx_mut());
    });
}
