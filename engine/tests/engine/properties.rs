//! A value that is set can be read back, and changes what is drawn.

use crate::support::*;
use husk2d::{Assets, Button, ButtonState, ButtonStyle, Color, HitArea, Insets, Label, LayerGradient, Menu, NineSlice};
use husk2d::{Node, ProgramSource, Rect, Tile, Vec2};

#[test]
fn each_getter_starts_at_its_default_and_follows_its_setter() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (node, menu) = (Node::new(cx), Menu::row(cx));
    let task = cx.every(1.0, |_: &mut (), _| {});
    macro_rules! check {
        ($($it:ident.$getter:ident, $setter:ident: $default:expr => $value:expr;)+) => {$(
            assert_eq!($it.$getter(cx), $default, stringify!($getter));
            $it.$setter(cx, $value);
            assert_eq!($it.$getter(cx), $value, stringify!($setter));
        )+};
    }
    check! {
        node.hit_area, set_hit_area: HitArea::ContentBox => HitArea::Rect(Rect::UNIT);
        node.swallows_pointer, set_swallows_pointer: true => false;
        node.blocks_pointer, set_blocks_pointer: false => true;
        node.inherits_pause, set_inherits_pause: true => false;
        node.ignores_anchor_for_position, set_ignores_anchor_for_position: false => true;
        node.scale, set_scale: Vec2::ONE => Vec2::new(2.0, 3.0);
        node.layer, set_layer: None => Some(cx.layer("UI").unwrap());
        menu.gap, set_gap: 12.0 => 3.0;
        menu.takes_keys, set_takes_keys: true => false;
    }
    let sky = LayerGradient::new(cx, Color::RED, Color::BLUE);
    let panel = NineSlice::new(cx, texture(cx, &noise(8, 8, 1)), Insets::all(1.0));
    check! {
        sky.end_color, set_end_color: Color::BLUE => Color::GREEN;
        panel.insets, set_insets: Insets::all(1.0) => Insets::symmetric(2.0, 3.0);
    }
    assert!(!task.is_paused(cx));
    task.pause(cx);
    assert!(task.is_paused(cx));
    assert_eq!(Tile::new(5).with_rotated_120(true).to_bits(), 0x1000_0005);
}

#[test]
fn a_labels_size_outlasts_a_change_of_text() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let label = Label::new(cx, 7);
    label.set_size(cx, [90.0, 70.0]);
    label.set_text(cx, format_args!("{} of {}", 1, 2.5));
    assert_eq!((label.text(cx), label.size(cx)), ("1 of 2.5", Vec2::new(90.0, 70.0)));
}

#[test]
fn a_buttons_style_pads_and_tints_it() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let style = ButtonStyle::new(texture(cx, &solid(2, 2, Color::WHITE)), Insets::all(0.0));
    let style = style.with_padding([11.0, 7.0]).with_tint(ButtonState::Normal, Color::RED);
    let button = Button::with_style(cx, "Go", &style);
    assert_eq!(button.size(cx), (button.label(cx).size(cx) + Vec2::new(22.0, 14.0)).ceil());
    assert_eq!(button.color(cx), Color::RED);
}

#[test]
fn a_duplicate_material_starts_alike_and_then_goes_its_own_way() {
    let pair = |cx: &husk2d::Ctx| {
        let original = material(cx, "uniform float red, green;", "vec4(red, green, 0.0, 1.0)");
        original.set("red", 1.0);
        let copy = original.duplicate();
        copy.set("green", 1.0);
        (original, copy)
    };
    assert_eq!([shade(|cx| pair(cx).0), shade(|cx| pair(cx).1)], [[255, 0, 0, 255], [255, 255, 0, 255]]);
}

#[test]
fn a_source_is_translated_from_the_assets_that_it_is_given() {
    let assets = Assets::embedded([("a.fsh", b"void main() { gl_FragColor = vec4(0.375); }".as_slice())]);
    assert!(ProgramSource::file("a.fsh").translate(&assets).unwrap()[1].glsl.contains("0.375"));
}
