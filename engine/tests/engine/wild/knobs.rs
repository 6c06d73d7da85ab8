//! Each setter that takes a number, with the way back to the value that it had.

use super::dice::{Dice, NOT_FINITE};
use husk2d::*;

type Spoil = dyn Fn(&mut Ctx, &mut Dice);

pub struct Knob {
    pub name: String,
    pub spoil: Box<Spoil>,
    pub mend: Box<dyn Fn(&mut Ctx)>,
}

fn knob<T: Clone + 'static>(
    name: String,
    good: T,
    wild: impl Fn(&mut Dice) -> T + 'static,
    set: impl Fn(&mut Ctx, T) + Clone + 'static,
) -> Knob {
    let reset = set.clone();
    Knob {
        name,
        spoil: Box::new(move |cx, dice| set(cx, wild(dice))),
        mend: Box::new(move |cx| reset(cx, good.clone())),
    }
}

pub fn of_node(cx: &Ctx, name: &str, node: Node) -> Vec<Knob> {
    let mut knobs = Vec::new();
    macro_rules! add {
        ($handle:expr, $($get:ident $set:ident $wild:expr),+) => {
            if let Some(it) = $handle {$(
                let title = format!("{name}.{}", stringify!($set));
                knobs.push(knob(title, it.$get(cx), $wild, move |cx, value| it.$set(cx, value)));
            )+}
        };
    }
    let some = |dice: &mut Dice| Some(dice.wild());
    add!(Some(node), position set_position Dice::wild_point, rotation set_rotation Dice::wild,
        scale set_scale Dice::wild_point, skew set_skew Dice::wild_point, anchor set_anchor Dice::wild_point,
        size set_size Dice::wild_point, opacity set_opacity Dice::wild, color set_color Dice::color,
        outline set_outline |dice| Some(outline(dice)));
    let stack = |dice: &mut Dice| Vec::from_iter((0..2).map(|_| outline(dice).with_offset(dice.point()).into()));
    let set_stack = move |cx: &mut Ctx, stack: Vec<OutlineLayer>| node.set_outlines(cx, stack);
    knobs.push(knob(format!("{name}.set_outlines"), node.outlines(cx).to_vec(), stack, set_stack));
    add!(node.as_layer_gradient(cx), end_color set_end_color Dice::color, direction set_direction Dice::wild_point);
    add!(node.as_nine_slice(cx), insets set_insets Dice::insets);
    add!(node.as_progress_bar(cx), progress set_progress Dice::wild);
    add!(node.as_label(cx), font_size set_font_size Dice::wild, line_height set_line_height Dice::wild,
        letter_spacing set_letter_spacing Dice::wild, wrap_width set_wrap_width some, box_height set_box_height some);
    add!(node.as_camera(cx), zoom set_zoom Dice::wild, viewport set_viewport Dice::rect,
        view_size set_view_size |dice| Some(dice.wild_point()), clear_color set_clear_color |dice| Some(dice.color()));

    if let Some(menu) = node.as_menu(cx) {
        let button = menu.buttons(cx)[0];
        knobs.push(knob(
            "menu.set_gap".into(),
            12.0,
            |dice| dice.pick(&NOT_FINITE),
            move |cx, gap| menu.set_gap(cx, gap),
        ));
        knobs.push(knob("a button's size".into(), button.size(cx), Dice::wild_point, move |cx, size| {
            button.set_size(cx, size);
            menu.set_gap(cx, 12.0);
        }));
    }
    if let Some(material) = node.material(cx) {
        knobs.push(knob("material.set".into(), 0.0, Dice::wild, move |_, width| material.set("outlineSize", width)));
    }
    knobs
}

pub fn of_scene(cx: &Ctx, recipe: CameraOutline, film: RenderTexture) -> [Knob; 7] {
    let (same_recipe, size) = (recipe.clone(), film.size(cx));
    [
        knob("set_time_scale".into(), 1.0, Dice::wild, Ctx::set_time_scale),
        knob("set_outline_budget".into(), 64 << 20, |dice| dice.pick(&[0, 1, usize::MAX]), Ctx::set_outline_budget),
        knob("set_drag_threshold".into(), cx.drag_threshold(), |dice| Some(dice.wild()), Ctx::set_drag_threshold),
        knob("set_shader_time".into(), None, |dice| Some(f64::from(dice.wild())), Ctx::set_shader_time),
        knob("recipe.set_width".into(), 3.0, Dice::wild, move |_, width| recipe.set_width(width)),
        knob("recipe.set_color".into(), Color::WHITE, Dice::color, move |_, color| same_recipe.set_color(color)),
        knob(
            "film.resize".into(),
            size,
            |dice| [dice.count(), dice.count()].into(),
            move |_, size| assert_eq!(film.resize(size).is_ok(), size.min_element() > 0 && size.max_element() < 100),
        ),
    ]
}

fn outline(dice: &mut Dice) -> Outline {
    let outline = Outline::new(dice.number(), Color::new(dice.number(), 1.0, 0.0, dice.number()))
        .with_placement(dice.pick(&[OutlinePlacement::Outer, OutlinePlacement::Inner, OutlinePlacement::Center]))
        .with_units(dice.pick(&[OutlineUnits::Local, OutlineUnits::Screen]))
        .with_pixel_art(dice.pick(&[None, None, Some(PixelArt::Square)]));
    match dice.below(4) {
        0 => outline.with_threshold(dice.wild()),
        1 => outline.with_softness(dice.wild()),
        _ => outline,
    }
}
