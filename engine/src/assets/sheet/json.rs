//! Parses TexturePacker's JSON sheets, and Aseprite's, which add durations and tags. In both, y points down.

use super::polygons::PolygonMesh;
use super::{AnimationTag, SheetEntry, SheetLayout, frame_error, stored_rect};
use crate::assets::frame::FrameRegion;
use crate::base::excerpt;
use crate::{Error, Rect, Result};
use glam::Vec2;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames`")]
struct JsonSheet {
    #[serde(deserialize_with = "hash_or_array")]
    frames: Vec<JsonFrame>,
    #[serde(default)]
    meta: JsonSheetMeta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
struct JsonSheetMeta {
    image: Option<String>,
    frame_tags: Vec<AnimationTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with a `frame`")]
struct JsonFrame {
    filename: Option<String>,
    frame: JsonRect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<JsonPoint>,
    source_size: Option<JsonSize>,
    pivot: Option<JsonPoint>,
    /// PixiJS's word for the pivot.
    anchor: Option<JsonPoint>,
    /// In milliseconds.
    duration: Option<f32>,
    vertices: Option<Vec<[f32; 2]>>,
    #[serde(default, rename = "verticesUV")]
    uvs: Vec<[f32; 2]>,
    #[serde(default)]
    triangles: Vec<[f32; 3]>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x`, `y`, `w` and `h`")]
struct JsonRect {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x` and `y`")]
struct JsonPoint {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `w` and `h`")]
struct JsonSize {
    w: f32,
    h: f32,
}

pub(super) fn read(text: &str) -> Result<SheetLayout> {
    let JsonSheet { frames, meta } = serde_json::from_str(text).map_err(|cause| {
        let message = excerpt(&cause.to_string().replace(&format!(" line {}", cause.line()), ""));
        Error::malformed(format!("this is not a TexturePacker or Aseprite sheet: {message}"))
            .on_line(cause.line() as u32)
    })?;
    meta.frame_tags.iter().try_for_each(|tag| check_tag(tag, frames.len()))?;
    let entries = frames.into_iter().enumerate().map(|(index, frame)| entry(index, frame)).collect::<Result<_>>()?;
    let texture = meta.image.filter(|name| !name.is_empty());
    Ok(SheetLayout { texture, entries, tags: meta.frame_tags, ..SheetLayout::default() })
}

fn entry(index: usize, frame: JsonFrame) -> Result<SheetEntry> {
    let JsonFrame { frame: JsonRect { x, y, w, h }, rotated, .. } = frame;
    let size = frame.source_size.map(|size| Vec2::new(size.w, size.h)).filter(|size| size.min_element() > 0.0);
    let size = size.unwrap_or(Vec2::new(w, h));
    let offset = frame.sprite_source_size.map_or(Vec2::ZERO, |trimmed| Vec2::new(trimmed.x, size.y - trimmed.y - h));
    let anchor = frame.pivot.or(frame.anchor).map(|pivot| Vec2::new(pivot.x, 1.0 - pivot.y));
    let region = FrameRegion { stored: stored_rect(Rect::new(x, y, w, h), rotated), rotated, size, offset, anchor };

    let name = frame.filename.unwrap_or_else(|| index.to_string());
    let mesh = frame.vertices.map(|vertices| {
        PolygonMesh::new(vertices.as_flattened(), frame.uvs.as_flattened(), frame.triangles.as_flattened())
    });
    Ok(SheetEntry {
        seconds: frame.duration.map_or(SheetEntry::DEFAULT_SECONDS, |milliseconds| milliseconds / 1000.0),
        mesh: mesh.transpose().map_err(|cause| frame_error(&name, cause))?,
        ..SheetEntry::new(&name, region)
    })
}

fn check_tag(AnimationTag { name, from, to, .. }: &AnimationTag, frames: usize) -> Result {
    if from > to || *to >= frames {
        let message = format!("the tag `{}` runs from {from} to {to}, but there are {frames} frames", excerpt(name));
        return Err(Error::malformed(message));
    }
    Ok(())
}

/// Reads `frames` from an object or a list. Tags refer to frames by their order in the file, which a map would lose.
fn hash_or_array<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<JsonFrame>, D::Error> {
    struct FramesVisitor;

    impl<'de> Visitor<'de> for FramesVisitor {
        type Value = Vec<JsonFrame>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object or a list of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<JsonFrame>, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Vec<JsonFrame>, A::Error> {
            let members = std::iter::from_fn(|| object.next_entry().transpose());
            members.map(|member| member.map(|(name, frame)| JsonFrame { filename: Some(name), ..frame })).collect()
        }
    }

    deserializer.deserialize_any(FramesVisitor)
}
