//! Nodes that are made, or set going, with wild numbers.

use super::dice::Dice;
use super::stage::{art, sprite};
use husk2d::*;

type Maker = fn(&mut Ctx, &mut Dice) -> Node;

pub const ALL: [(&str, Maker); 9] = [
    ("fill", |cx, dice| {
        let shape = Shape::new(cx);
        shape.fill(cx, figure(dice), Color::RED);
        shape.fill(cx, figure(dice), dice.color());
        *shape
    }),
    ("stroke", |cx, dice| {
        let (shape, stroke) = (Shape::new(cx), Stroke::new(dice.number(), Color::RED));
        let stroke = stroke.with_cap(dice.pick(&[LineCap::Butt, LineCap::Round, LineCap::Square]));
        shape.stroke(
            cx,
            figure(dice),
            stroke.with_join(dice.pick(&[LineJoin::Miter, LineJoin::Round, LineJoin::Bevel])),
        );
        *shape
    }),
    ("action", |cx, dice| {
        let node = sprite(cx);
        for _ in 0..4 {
            let action = action(cx, dice, 2);
            node.run(cx, action.reversed().unwrap_or(action)).set_speed(cx, dice.number());
        }
        node
    }),
    ("timers", |cx, dice| {
        let node = Node::new(cx);
        node.every(cx, dice.wild(), |_: &mut (), _| {}).set_speed(cx, dice.number());
        node.after(cx, dice.wild(), |_: &mut (), _| {}).set_speed(cx, dice.number());
        node
    }),
    ("particles", |cx, dice| {
        let particles = Particles::new(cx, &emitter(dice));
        particles.fast_forward(cx, dice.number());
        particles.burst(cx, dice.count() as usize);
        particles.set_emitter(cx, &emitter(dice));
        *particles
    }),
    ("button", |cx, dice| {
        let style =
            ButtonStyle::new(art(cx), dice.insets()).with_font_size(dice.number()).with_text_color(dice.color());
        let style = style.with_min_size(dice.point()).with_padding(dice.point());
        *Button::with_style(cx, "ok", &style.with_tint(ButtonState::Normal, dice.color()))
    }),
    ("clip", |cx, dice| {
        let (clip, member) = (ClippingNode::new(cx, dice.wild_point()), LayerColor::new(cx, dice.color()));
        clip.add_child(cx, member);
        clip.set_inverted(cx, dice.below(2) == 0);
        clip.set_rotation(cx, dice.pick(&[0.0, 30.0]));
        clip.set_blocks_pointer(cx, true);
        let areas = [HitArea::Rect(dice.rect()), HitArea::Circle(Circle::new(dice.point(), dice.wild()))];
        clip.set_hit_area(cx, dice.pick(&areas));
        *clip
    }),
    ("frame", |cx, dice| {
        let frame = SpriteFrame::new(&art(cx), [0.0, dice.pick(&[0.0, 1e-42]), dice.wild().abs(), 2.0]);
        let sprite = Sprite::new(cx, frame.unwrap_or_else(|_| art(cx).into()));
        sprite.set_size(cx, dice.point());
        sprite.set_outline(cx, Outline::new(2.0, Color::RED));
        *sprite
    }),
    ("follower", |cx, dice| {
        let (camera, target) = (Camera::new(cx), sprite(cx));
        camera.set_priority(cx, -2);
        camera.set_visibility(cx, Layers::NONE);
        camera.follow(cx, Follow::new(target).with_bounds(dice.rect()).with_offset(dice.point()).with_lag(dice.wild()));
        target.add_child(cx, camera);
        target.set_world_position(cx, dice.point());
        target
    }),
];

fn figure(dice: &mut Dice) -> Figure {
    match dice.below(7) {
        0 => Figure::polygon([(); 5].map(|()| dice.point())),
        1 => Figure::rounded_rect(dice.rect(), dice.number()),
        2 => Figure::ellipse(dice.point(), dice.point()),
        3 => Figure::circle([9.0, 9.0], dice.wild().abs()),
        4 => Figure::arc(dice.point(), dice.number(), dice.number(), dice.number()).line_to(dice.point()),
        5 => Figure::line(dice.point(), dice.point()).quadratic_to(dice.point(), dice.point()),
        _ => Figure::starting_at(dice.point()).cubic_to(dice.point(), dice.point(), dice.point()),
    }
}

fn action(cx: &Ctx, dice: &mut Dice, depth: u32) -> Action {
    if depth > 0 {
        let inner = action(cx, dice, depth - 1);
        return match dice.below(7) {
            0 => inner.then(action(cx, dice, depth - 1)),
            1 => inner.with(action(cx, dice, depth - 1)),
            2 => inner.repeat(dice.count()),
            3 => inner.repeat_forever(),
            4 => inner.ease(dice.ease()),
            5 => inner.speed(dice.wild()),
            _ => inner.there_and_back(),
        };
    }
    let seconds = if dice.below(2) == 0 { dice.wild() } else { 0.02 };
    match dice.below(14) {
        0 => Action::move_to(seconds, dice.point()),
        1 => Action::jump_by(seconds, dice.point(), dice.number(), dice.count()),
        2 => Action::bezier_by(seconds, dice.point(), [dice.point(), dice.point()]),
        3 => Action::spline_to(seconds, [dice.point(), dice.point()]),
        4 => Action::rotate_by(seconds, dice.wild()),
        5 => Action::rotate_to(seconds, dice.wild()),
        6 => Action::scale_by(seconds, dice.wild()),
        7 => Action::skew_to(seconds, dice.point()),
        8 => Action::resize_by(seconds, dice.point()),
        9 => Action::fade_to(seconds, dice.wild()),
        10 => Action::tint_to(seconds, dice.color()),
        11 => Action::blink(seconds, dice.count()),
        12 => Action::animate(&Animation::new([art(cx), art(cx)], seconds)),
        _ => Action::tween(seconds, dice.wild(), dice.number(), |_: &mut (), _, _| {}),
    }
}

fn emitter(dice: &mut Dice) -> Emitter {
    Emitter::new()
        .with_max_particles(dice.pick(&[0, 20]))
        .with_mode(dice.pick(&[EmitterMode::Gravity, EmitterMode::Radius]))
        .with_position_type(dice.pick(&[PositionType::Free, PositionType::Relative, PositionType::Grouped]))
        .with_emission_rate(dice.number())
        .with_lifespan(dice.number(), dice.number())
        .with_source_position(dice.point())
        .with_position_variance(dice.point())
        .with_gravity(dice.point())
        .with_angle(dice.number(), dice.number())
        .with_start_size(dice.number(), dice.number())
        .with_start_spin(dice.number(), dice.number())
        .with_radial_acceleration(dice.number(), dice.number())
        .with_rotate_per_second(dice.number(), dice.number())
        .with_end_color(dice.color(), dice.color())
}
