//! Sprites with a Creator effect, and outlined sprites that squash.

use super::grid_cell;
use husk2d::{Color, Ctx, Image, Material, Outline, OutlineUnits, ProgramSource, Result, Sprite, Texture};

pub(super) fn flash_material(cx: &Ctx) -> Result<Material> {
    let source = ProgramSource::text("flash.effect", include_str!("../../../../shaders/gallery/flash.effect"));
    Ok(Material::new(&source.with_define("STEADY", true).load(cx)?))
}

fn slimes(cx: &mut Ctx, count: usize) -> Result<Vec<Sprite>> {
    let texture = Texture::from_image(cx, Image::decode(husk2d_assets::SLIME)?)?;
    let slime = |index| {
        let sprite = Sprite::new(cx, &texture);
        sprite.set_position(cx, grid_cell(index, count));
        sprite
    };
    Ok((0..count).map(slime).collect())
}

/// From 0 to 1 and back, and out of step with the neighbours.
fn wave(cx: &Ctx, index: usize) -> f32 {
    ((cx.time() as f32 + index as f32 * 0.37).fract() * 2.0 - 1.0).abs()
}

fn with_one_material(cx: &mut Ctx, count: usize, outline: Option<Outline>) -> Result {
    let material = flash_material(cx)?;
    for slime in slimes(cx, count)? {
        slime.set_material(cx, &material);
        slime.set_outline(cx, outline.clone());
    }
    Ok(())
}

pub fn shared(cx: &mut Ctx, count: usize) -> Result {
    with_one_material(cx, count, None)
}

pub fn outlined(cx: &mut Ctx, count: usize) -> Result {
    with_one_material(cx, count, Some(Outline::new(3.0, Color::WHITE)))
}

/// Each sprite has a value of its own, which changes every frame.
pub fn per_node(cx: &mut Ctx, count: usize) -> Result {
    let original = flash_material(cx)?;
    let materials = Vec::from_iter((0..count).map(|_| original.duplicate()));
    for (slime, material) in slimes(cx, count)?.into_iter().zip(&materials) {
        slime.set_material(cx, material);
    }
    cx.on_update(move |_: &mut (), cx| {
        for (index, material) in materials.iter().enumerate() {
            material.set("strength", wave(cx, index));
        }
    });
    Ok(())
}

fn squash(cx: &mut Ctx, count: usize, units: OutlineUnits) -> Result {
    let slimes = slimes(cx, count)?;
    for slime in &slimes {
        slime.set_outline(cx, Outline::new(3.0, Color::WHITE).with_units(units));
    }
    cx.on_update(move |_: &mut (), cx| {
        for (index, slime) in slimes.iter().enumerate() {
            let stretch = 0.75 + 0.6 * wave(cx, index);
            slime.set_scale(cx, [stretch, 1.0 / stretch]);
        }
    });
    Ok(())
}

pub fn squash_in_screen_units(cx: &mut Ctx, count: usize) -> Result {
    squash(cx, count, OutlineUnits::Screen)
}

pub fn squash_in_local_units(cx: &mut Ctx, count: usize) -> Result {
    squash(cx, count, OutlineUnits::Local)
}
