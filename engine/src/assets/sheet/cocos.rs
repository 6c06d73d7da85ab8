//! Parses Cocos's .plist sheets, formats 0 to 3.

use super::polygons::PolygonMesh;
use super::{SheetEntry, SheetLayout, frame_error, stored_rect};
use crate::assets::frame::FrameRegion;
use crate::io::property_list::PlistDict;
use crate::{Error, Rect, Result};
use glam::Vec2;

pub(super) fn read(top: PlistDict<'_>) -> Result<SheetLayout> {
    let frames =
        top.table("frames")?.ok_or_else(|| Error::malformed("this is not a sprite sheet: it has no `frames`"))?;
    let mut layout = SheetLayout::default();
    let mut format = 0.0;
    if let Some(metadata) = top.table("metadata")? {
        format = metadata.number("format")?.unwrap_or(0.0);
        layout.texture = metadata.text("textureFileName")?.map(str::to_owned);
        layout.real_texture = metadata.text("realTextureFileName")?.map(str::to_owned);
        layout.is_premultiplied = metadata.flag("premultiplyAlpha")?.unwrap_or(false);
    }
    let read_region = match format {
        0.0 => format_0,
        1.0 | 2.0 => format_2,
        3.0 => format_3,
        _ => return Err(Error::malformed(format!("the sheet's format is {format}; only 0 to 3 are known"))),
    };
    for frame in frames.tables() {
        let (name, frame) = frame?;
        let entry = read_region(frame).and_then(|region| entry(name, frame, region));
        layout.entries.push(entry.map_err(|cause| frame_error(name, cause))?);
    }
    Ok(layout)
}

fn entry(name: &str, frame: PlistDict<'_>, region: FrameRegion) -> Result<SheetEntry> {
    let mut entry = SheetEntry::new(name, FrameRegion { anchor: frame.braced("anchor")?.map(Vec2::from), ..region });
    entry.aliases = frame.texts("aliases")?.into_iter().flatten().map(str::to_owned).collect();
    if let Some(vertices) = frame.numbers("vertices")? {
        let uvs = frame.require("verticesUV", PlistDict::numbers)?;
        let indices = frame.require("triangles", PlistDict::numbers)?;
        entry.mesh = Some(PolygonMesh::new(&vertices, &uvs, &indices)?);
    }
    Ok(entry)
}

fn format_0(frame: PlistDict<'_>) -> Result<FrameRegion> {
    let pair = |x, y| Result::<_>::Ok(Vec2::new(frame.number(x)?.unwrap_or(0.0), frame.number(y)?.unwrap_or(0.0)));
    let size = Vec2::new(frame.require("width", PlistDict::number)?, frame.require("height", PlistDict::number)?);
    let upright = Rect { origin: pair("x", "y")?, size };
    Ok(region(upright, false, pair("offsetX", "offsetY")?, pair("originalWidth", "originalHeight")?.abs()))
}

/// Format 1 is the same, but never rotates a frame.
fn format_2(frame: PlistDict<'_>) -> Result<FrameRegion> {
    let upright = frame.require("frame", PlistDict::braced)?.into();
    let rotated = frame.flag("rotated")?.unwrap_or(false);
    Ok(region(upright, rotated, pair(frame, "offset")?, pair(frame, "sourceSize")?))
}

fn format_3(frame: PlistDict<'_>) -> Result<FrameRegion> {
    let [x, y, width, height] = frame.require("textureRect", PlistDict::braced)?;
    let [width, height] = frame.braced("spriteSize")?.unwrap_or([width, height]);
    let rotated = frame.flag("textureRotated")?.unwrap_or(false);
    Ok(region(Rect::new(x, y, width, height), rotated, pair(frame, "spriteOffset")?, pair(frame, "spriteSourceSize")?))
}

fn pair(frame: PlistDict<'_>, key: &str) -> Result<Vec2> {
    Ok(frame.braced(key)?.unwrap_or_default().into())
}

/// `shift` runs from the untrimmed picture's centre to the trimmed picture's. Old tools omit the untrimmed `size`.
fn region(upright: Rect, rotated: bool, shift: Vec2, size: Vec2) -> FrameRegion {
    let size = if size.min_element() > 0.0 { size } else { upright.size };
    let offset = shift + (size - upright.size) / 2.0;
    FrameRegion { stored: stored_rect(upright, rotated), rotated, size, offset, anchor: None }
}
