//! Particles from a Cocos file and from code. Click for a burst of sparks.
//! Run it from the repository's root.

use husk2d::{Blend, Color, Config, Ctx, Emitter, EmitterMode, MouseButton, Particles, Result};

const NO_VARIANCE: Color = Color::TRANSPARENT;

fn add_particles(cx: &mut Ctx, emitter: &Emitter, position: [f32; 2]) -> Particles {
    let particles = Particles::new(cx, emitter);
    particles.set_position(cx, position);
    particles.fast_forward(cx, 3.0);
    particles
}

fn scene(cx: &mut Ctx) -> Result {
    cx.camera().set_clear_color(cx, Color::hex(0x151826));
    add_particles(cx, &Emitter::load(cx, "assets/game/gate.plist")?, [130.0, 100.0]);

    let fire = Emitter::new()
        .with_position_variance([22.0, 4.0])
        .with_angle(90.0, 8.0)
        .with_speed(130.0, 40.0)
        .with_start_size(54.0, 12.0)
        .with_end_size(8.0, 4.0)
        .with_start_color(Color::new(1.0, 0.42, 0.12, 0.4), NO_VARIANCE)
        .with_end_color(Color::new(0.8, 0.1, 0.05, 0.0), NO_VARIANCE)
        .with_blend(Blend::Add);
    add_particles(cx, &fire, [350.0, 70.0]);

    let whirl = Emitter::new()
        .with_mode(EmitterMode::Radius)
        .with_max_particles(600)
        .with_lifespan(2.5, 0.0)
        .with_angle(0.0, 25.0)
        .with_start_radius(105.0, 12.0)
        .with_end_radius(0.0, 0.0)
        .with_rotate_per_second(320.0, 15.0)
        .with_start_size(5.0, 3.0)
        .with_end_size(14.0, 4.0)
        .with_start_color(Color::hex(0x58c8ff), Color::new(0.2, 0.1, 0.0, 0.0))
        .with_end_color(Color::hex(0xb060ff).with_alpha(0.3), NO_VARIANCE)
        .with_blend(Blend::Add);
    add_particles(cx, &whirl, [580.0, 140.0]);

    let sparks =
        Particles::new(cx, &fire.with_angle(0.0, 180.0).with_gravity([0.0, -300.0]).with_start_size(14.0, 6.0));
    sparks.stop(cx);
    cx.on_update(move |_: &mut (), cx| {
        if let Some(pointer) = cx.pointer().filter(|_| cx.mouse_pressed(MouseButton::Left)) {
            sparks.set_position(cx, pointer);
            sparks.burst(cx, 50);
        }
    });
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Particles", 720, 280).with_resizable(false), scene)
}
