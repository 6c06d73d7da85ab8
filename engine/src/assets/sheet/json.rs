//! TexturePacker's JSON, and the dialects of Phaser 3, PixiJS and Aseprite. In all of them, y points down.

use super::polygons::PolygonMesh;
use super::tags::AnimationTag;
use super::{FrameShape, SheetEntry, SheetLayout, SheetPage, TagList, check_count, stored_rect};
use crate::assets::frame::FrameRegion;
use crate::base::excerpt;
use crate::base::limits::SHEET_FRAMES;
use crate::{Error, Rect, Result};
use glam::Vec2;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;
use std::ops::RangeInclusive;

/// The most textures in a multi-pack sheet.
const SHEET_PAGES: usize = 256;
const SCALES: RangeInclusive<f64> = 1.0 / 64.0..=64.0;

/// The parts stay untyped, so that each can fail alone.
#[derive(Deserialize)]
#[serde(expecting = "an object with `frames`")]
struct JsonSheet {
    frames: Option<JsonFrames>,
    /// Phaser 3's pages, each with its own `image` and `frames`.
    #[serde(default)]
    textures: Value,
    #[serde(default)]
    meta: Value,
    /// PixiJS's lists of frame names.
    #[serde(default)]
    animations: Value,
}

/// In the file's order, which tags count by, and which a map would lose.
enum JsonFrames {
    Hash(Vec<(String, Value)>),
    Array(Vec<Value>),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x`, `y`, `w` and `h`")]
struct JsonRect {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

/// What a page's `meta` says about all its frames.
#[derive(Clone, Copy)]
struct FrameDialect {
    texels_per_unit: f32,
    may_be_padded: bool,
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
    let refusal = |cause: &str| Error::malformed(format!("this is not a TexturePacker or Aseprite sheet: {cause}"));
    let JsonSheet { frames, textures, meta, animations } = serde_json::from_str(text).map_err(|cause| {
        refusal(&excerpt(&cause.to_string().replace(&format!(" line {}", cause.line()), "")))
            .on_line(cause.line() as u32)
    })?;
    let mut layout = SheetLayout::default();
    match (frames, textures) {
        (Some(frames), _) => add_page(&mut layout, &meta, frames, true)?,
        (None, Value::Array(pages)) => {
            for (index, mut page) in pages.into_iter().enumerate() {
                match page.get_mut("frames").map(|frames| JsonFrames::deserialize(frames.take())) {
                    Some(Ok(frames)) => add_page(&mut layout, &page, frames, false)?,
                    _ => layout.warnings.push(format!("`textures[{index}]` has no list of `frames`; it is ignored")),
                }
            }
        }
        (None, _) => {}
    }
    if layout.pages.is_empty() {
        return Err(refusal("it has no `frames`"));
    }
    layout.related_files = layout.tolerate(field(&meta, "related_multi_packs")).unwrap_or_default();
    read_tags(&mut layout, &meta, &animations);
    Ok(layout)
}

/// `details` holds the page's `image` and `scale`.
fn add_page(layout: &mut SheetLayout, details: &Value, frames: JsonFrames, is_top_level: bool) -> Result {
    let texture = layout.tolerate(field::<String>(details, "image")).filter(|name| !name.is_empty());
    let mut scale = layout.tolerate(read_scale(details)).unwrap_or(1.0);
    // PixiJS divides sizes by the scale, and its sheets are hashes. The other layouts are Phaser's, which does not.
    if scale != 1.0 && !(is_top_level && matches!(frames, JsonFrames::Hash(_))) {
        let advice = format!("scale the sprites by {} for the art's original size", scale.recip());
        layout.warnings.push(format!("as in Phaser, the `scale` of {scale} is not applied; {advice}"));
        scale = 1.0;
    }
    let count = match &frames {
        JsonFrames::Hash(frames) => frames.len(),
        JsonFrames::Array(frames) => frames.len(),
    };
    check_count(layout.pages.iter().map(|page| page.entries.len()).sum::<usize>() + count, SHEET_FRAMES, "frames")?;
    check_count(layout.pages.len() + 1, SHEET_PAGES, "textures")?;
    let app = details["app"].as_str().map(str::to_lowercase);
    let may_be_padded = app.is_none_or(|app| app.contains("aseprite") || app.contains("libresprite"));
    let dialect = FrameDialect { texels_per_unit: scale, may_be_padded };
    let entries = match frames {
        JsonFrames::Hash(frames) => frames.iter().map(|(name, frame)| entry(name, frame, dialect)).collect(),
        JsonFrames::Array(frames) => {
            let name = |index: usize, frame: &Value| match &frame["filename"] {
                Value::String(name) => name.clone(),
                Value::Number(number) => number.to_string(),
                _ => index.to_string(),
            };
            frames.iter().enumerate().map(|(index, frame)| entry(&name(index, frame), frame, dialect)).collect()
        }
    };
    layout.pages.push(SheetPage { texture, entries, ..SheetPage::default() });
    Ok(())
}

/// Tools write the scale as a number or as a string.
fn read_scale(details: &Value) -> Result<Option<f32>> {
    let value = &details["scale"];
    match value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()) {
        Some(scale) if SCALES.contains(&scale) => Ok(Some(scale as f32)),
        _ if value.is_null() => Ok(None),
        _ => Err(Error::malformed(format!("`scale`: {} is not from 1/64 to 64", excerpt(&value.to_string())))),
    }
}

fn entry(name: &str, frame: &Value, dialect: FrameDialect) -> SheetEntry {
    match field::<f32>(frame, "duration") {
        Ok(milliseconds) => SheetEntry {
            seconds: milliseconds.map_or(SheetEntry::DEFAULT_SECONDS, |milliseconds| milliseconds / 1000.0),
            ..SheetEntry::new(name, shape(frame, dialect))
        },
        Err(cause) => SheetEntry::new(name, Err(cause)),
    }
}

fn shape(frame: &Value, FrameDialect { texels_per_unit, may_be_padded }: FrameDialect) -> Result<FrameShape> {
    let JsonRect { x, y, w, h } = required(frame, "frame")?;
    let trim: Option<JsonPoint> = field(frame, "spriteSourceSize")?;
    let padding = inner_padding(frame, Vec2::new(w, h)).filter(|_| may_be_padded).unwrap_or(0.0);
    let upright = Rect::new(x + padding, y + padding, w - 2.0 * padding, h - 2.0 * padding);
    let size = field(frame, "sourceSize")?.map(|JsonSize { w, h }| Vec2::new(w, h));
    let size = size.filter(|size| size.min_element() > 0.0).unwrap_or(upright.size);
    let offset = trim.map_or(Vec2::ZERO, |trim| Vec2::new(trim.x, size.y - trim.y - upright.size.y));
    // `anchor` is PixiJS's word for the pivot.
    let pivot = field(frame, "pivot")?.or(field(frame, "anchor")?);
    let anchor = pivot.map(|JsonPoint { x, y }| Vec2::new(x, 1.0 - y));
    let rotated = field(frame, "rotated")?.unwrap_or(false);
    let region = FrameRegion { stored: stored_rect(upright, rotated), rotated, size, offset, anchor, texels_per_unit };

    let Some(vertices) = field::<Vec<[f32; 2]>>(frame, "vertices")? else {
        return Ok(FrameShape { region, mesh: None });
    };
    let uvs: Vec<[f32; 2]> = field(frame, "verticesUV")?.unwrap_or_default();
    let triangles: Vec<[f32; 3]> = field(frame, "triangles")?.unwrap_or_default();
    let mesh = PolygonMesh::new(vertices.as_flattened(), uvs.as_flattened(), triangles.as_flattened())?;
    Ok(FrameShape { region, mesh: Some(mesh) })
}

/// Aseprite counts its inner padding in `frame`, on all four sides, but not in `spriteSourceSize`.
fn inner_padding(frame: &Value, padded: Vec2) -> Option<f32> {
    let JsonSize { w, h } = field(frame, "spriteSourceSize").ok()??;
    let excess = padded - Vec2::new(w, h);
    (w.min(h) > 0.0 && excess.x > 0.0 && excess.x == excess.y && excess.x % 2.0 == 0.0).then_some(excess.x / 2.0)
}

fn read_tags(layout: &mut SheetLayout, meta: &Value, animations: &Value) {
    let mut tags = Vec::new();
    for tag in layout.tolerate(field::<Vec<Value>>(meta, "frameTags")).unwrap_or_default() {
        let name = required::<String>(&tag, "name").map_err(|cause| cause.in_part("a tag"));
        let range = || Ok((required(&tag, "from")?..=required(&tag, "to")?, field(&tag, "direction")?));
        tags.extend(layout.tolerate(name.map(Some)).map(|name| match range() {
            Ok((range, direction)) => AnimationTag::range(name, range, direction.unwrap_or_default()),
            Err(cause) => AnimationTag::broken(name, cause),
        }));
    }
    for name in animations.as_object().into_iter().flat_map(Map::keys) {
        tags.push(match required(animations, name) {
            Ok(frames) => AnimationTag::list(name.clone(), frames),
            Err(cause) => AnimationTag::broken(name.clone(), cause),
        });
    }
    let names: Vec<_> = layout.pages.iter().flat_map(|page| &page.entries).map(|entry| entry.name.as_str()).collect();
    layout.tags = TagList::new(tags, &names, meta["version"].as_str().unwrap_or_default());
    layout.warnings.extend(layout.tags.warning());
}

/// A missing key, and `null`, read as `None`.
fn field<'a, T: Deserialize<'a>>(object: &'a Value, key: &str) -> Result<Option<T>> {
    Option::deserialize(&object[key])
        .map_err(|cause| Error::malformed(format!("`{}`: {}", excerpt(key), excerpt(&cause.to_string()))))
}

fn required<'a, T: Deserialize<'a>>(object: &'a Value, key: &str) -> Result<T> {
    field(object, key)?.ok_or_else(|| Error::malformed(format!("the key `{}` is missing", excerpt(key))))
}

impl<'de> Deserialize<'de> for JsonFrames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FramesVisitor;

        impl<'de> Visitor<'de> for FramesVisitor {
            type Value = JsonFrames;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object or a list of frames")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<JsonFrames, A::Error> {
                std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(JsonFrames::Array)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<JsonFrames, A::Error> {
                std::iter::from_fn(|| object.next_entry().transpose()).collect::<Result<_, _>>().map(JsonFrames::Hash)
            }
        }

        deserializer.deserialize_any(FramesVisitor)
    }
}
