//! Reads the `outline` of a node or a camera.

use crate::scene_reader::JsonField;
use crate::{Color, Outline, OutlinePlacement, OutlineUnits, PixelArt, Result};

const KEYS: &[&str] =
    &["width", "color", "placement", "units", "threshold", "softness", "pixel_art", "knockout", "group"];
const PLACEMENTS: &[(&str, OutlinePlacement)] =
    &[("outer", OutlinePlacement::Outer), ("inner", OutlinePlacement::Inner), ("center", OutlinePlacement::Center)];
const UNITS: &[(&str, OutlineUnits)] = &[("local", OutlineUnits::Local), ("screen", OutlineUnits::Screen)];
const SHAPES: &[(&str, PixelArt)] = &[("square", PixelArt::Square), ("diamond", PixelArt::Diamond)];

pub(super) fn read(object: &JsonField<'_>) -> Result<Outline> {
    object.allow_keys(&[KEYS])?;
    let width = object.require("width")?;
    let plain = Outline::new(width.number()?, object.read("color", JsonField::color)?.unwrap_or(Color::WHITE));
    plain.check().map_err(|cause| width.blame(cause))?;
    let threshold = object.read("threshold", JsonField::fraction)?.unwrap_or(plain.threshold());
    Ok(plain
        .with_placement(object.read("placement", |field| field.choice(PLACEMENTS))?.unwrap_or_default())
        .with_units(object.read("units", |field| field.choice(UNITS))?.unwrap_or_default())
        .with_threshold(threshold)
        .with_softness(object.read("softness", JsonField::fraction)?.unwrap_or(0.0))
        .with_pixel_art(object.read_nullable("pixel_art", |field| field.choice(SHAPES))?)
        .with_knockout(object.read("knockout", JsonField::boolean)?.unwrap_or(false))
        .with_group(object.read_nullable("group", JsonField::boolean)?))
}
