//! Cocos's `.plist` sheets, formats 0 to 3.

use super::polygons::PolygonMesh;
use super::{FrameShape, SheetEntry, SheetLayout, SheetPage, check_count, stored_rect};
use crate::assets::frame::FrameRegion;
use crate::base::excerpt;
use crate::base::limits::SHEET_FRAMES;
use crate::io::property_list::PlistDict;
use crate::{Error, Rect, Result};
use glam::Vec2;

pub(super) fn read(top: PlistDict<'_>) -> Result<SheetLayout> {
    let frames =
        top.table("frames")?.ok_or_else(|| Error::malformed("this is not a sprite sheet: it has no `frames`"))?;
    check_count(frames.keys().count(), SHEET_FRAMES, "frames")?;
    let mut layout = SheetLayout::default();
    let mut page = SheetPage::default();
    let mut format = 0.0;
    if let Some(metadata) = top.table("metadata")? {
        format = metadata.number("format")?.unwrap_or(0.0);
        page.texture = layout.tolerate(metadata.text("textureFileName")).map(str::to_owned);
        page.real_texture = layout.tolerate(metadata.text("realTextureFileName")).map(str::to_owned);
        page.is_premultiplied = layout.tolerate(metadata.flag("premultiplyAlpha")).unwrap_or(false);
    }
    let read_region = match format {
        0.0 => format_0,
        1.0 | 2.0 => format_2,
        3.0 => format_3,
        _ => return Err(Error::malformed(format!("the sheet's format is {format}; only 0 to 3 are known"))),
    };
    for name in frames.keys() {
        let frame = frames.require(name, PlistDict::table);
        let aliases = frame.as_ref().map_or(Ok(None), |frame| frame.texts("aliases"));
        let aliases = layout.tolerate(aliases.map_err(|cause| cause.in_part(format!("the frame `{}`", excerpt(name)))));
        let mut entry = SheetEntry::new(name, frame.and_then(|frame| shape(frame, read_region(frame)?)));
        entry.aliases = aliases.into_iter().flatten().map(str::to_owned).collect();
        page.entries.push(entry);
    }
    layout.pages.push(page);
    Ok(layout)
}

fn shape(frame: PlistDict<'_>, region: FrameRegion) -> Result<FrameShape> {
    let region = FrameRegion { anchor: frame.braced("anchor")?.map(Vec2::from), ..region };
    let Some(vertices) = frame.numbers("vertices")? else { return Ok(FrameShape { region, mesh: None }) };
    let uvs = frame.require("verticesUV", PlistDict::numbers)?;
    let indices = frame.require("triangles", PlistDict::numbers)?;
    Ok(FrameShape { region, mesh: Some(PolygonMesh::new(&vertices, &uvs, &indices)?) })
}

fn format_0(frame: PlistDict<'_>) -> Result<FrameRegion> {
    let pair = |x, y| Result::<_>::Ok(Vec2::new(frame.number(x)?.unwrap_or(0.0), frame.number(y)?.unwrap_or(0.0)));
    let size = Vec2::new(frame.require("width", PlistDict::number)?, frame.require("height", PlistDict::number)?);
    let upright = Rect { origin: pair("x", "y")?, size };
    Ok(cocos_region(upright, false, pair("offsetX", "offsetY")?, pair("originalWidth", "originalHeight")?.abs()))
}

/// Format 1 is the same, but never rotates a frame.
fn format_2(frame: PlistDict<'_>) -> Result<FrameRegion> {
    let upright = frame.require("frame", PlistDict::braced)?.into();
    let rotated = frame.flag("rotated")?.unwrap_or(false);
    Ok(cocos_region(upright, rotated, pair(frame, "offset")?, pair(frame, "sourceSize")?))
}

fn format_3(frame: PlistDict<'_>) -> Result<FrameRegion> {
    let rect: Rect = frame.require("textureRect", PlistDict::braced)?.into();
    let upright = Rect { size: frame.braced("spriteSize")?.map_or(rect.size, Vec2::from), ..rect };
    let rotated = frame.flag("textureRotated")?.unwrap_or(false);
    Ok(cocos_region(upright, rotated, pair(frame, "spriteOffset")?, pair(frame, "spriteSourceSize")?))
}

fn pair(frame: PlistDict<'_>, key: &str) -> Result<Vec2> {
    Ok(frame.braced(key)?.unwrap_or_default().into())
}

/// `shift` runs from the untrimmed picture's centre to the trimmed picture's. Old tools omit the untrimmed `size`.
fn cocos_region(upright: Rect, rotated: bool, shift: Vec2, size: Vec2) -> FrameRegion {
    let size = if size.min_element() > 0.0 { size } else { upright.size };
    let offset = shift + (size - upright.size) / 2.0;
    FrameRegion { rotated, size, offset, ..FrameRegion::plain(stored_rect(upright, rotated)) }
}
