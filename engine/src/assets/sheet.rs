//! Sprite sheets as plain data. A `.plist`, JSON or a grid becomes a [`SheetLayout`], which cuts a texture into frames.

mod polygons;

use super::frame::FrameRegion;
use crate::base::excerpt;
use crate::base::limits::SHEET_FRAMES;
use crate::io::property_list::{PlistDict, PropertyList};
use crate::io::text;
use crate::{Error, ErrorKind, Image, Rect, Result, SpriteFrame, Texture};
use glam::{UVec2, Vec2};
use polygons::PolygonMesh;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use std::cmp::Ordering;
use std::fmt;

#[derive(Default)]
pub(crate) struct SheetLayout {
    pub texture: Option<String>,
    /// TexturePacker's `realTextureFileName`, which keeps a suffix such as `-hd`.
    pub real_texture: Option<String>,
    pub is_premultiplied: bool,
    pub entries: Vec<SheetEntry>,
    pub tags: Vec<AnimationTag>,
}

/// One frame of a sheet.
pub(crate) struct SheetEntry {
    pub name: String,
    pub aliases: Vec<String>,
    pub seconds: f32,
    region: FrameRegion,
    mesh: Option<PolygonMesh>,
}

/// A named range of frames, as it stands in Aseprite's JSON.
#[derive(Deserialize)]
#[serde(expecting = "an object with `name`, `from` and `to`")]
pub(crate) struct AnimationTag {
    pub name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: TagDirection,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TagDirection {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl SheetLayout {
    /// Parses any supported format. The content decides which, not the file's name.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes).text;
        let is_json = text.trim_start().starts_with(['{', '[']);
        let layout = if is_json { read_json(&text)? } else { read_plist(PropertyList::parse(bytes)?.top())? };
        check_count(layout.entries.len()).map(|()| layout)
    }

    /// Returns a frame for each entry. `longest_side` is the driver's limit, for the atlas that polygon frames need.
    pub fn frames(&self, texture: &Texture, longest_side: u32) -> Result<Vec<SpriteFrame>> {
        let image = texture.image().ok_or_else(|| Error::invalid("a sheet cannot be cut from a render texture"))?;
        let polygon_frames = polygons::repack(&self.entries, &image, longest_side)?;
        let transparent = Texture::of_image(Image::texel([0; 4]));
        let rectangle_frame = |SheetEntry { name, region, .. }: &SheetEntry| {
            // Packers trim a blank picture to nothing.
            if region.stored.size.min_element() == 0.0 {
                let size = region.size.max(Vec2::ONE);
                let blank = FrameRegion { stored: Rect::UNIT, size, offset: Vec2::ZERO, ..*region };
                return SpriteFrame::from_region(&transparent, blank);
            }
            SpriteFrame::from_region(texture, *region).map_err(|cause| frame_error(name, cause))
        };
        let entries = self.entries.iter().zip(polygon_frames);
        entries.map(|(entry, polygon_frame)| polygon_frame.map_or_else(|| rectangle_frame(entry), Ok)).collect()
    }
}

impl SheetEntry {
    /// A frame's duration in a format that has none. It is Aseprite's default.
    const DEFAULT_SECONDS: f32 = 0.1;

    fn new(name: &str, region: FrameRegion) -> Self {
        Self { name: name.to_owned(), aliases: Vec::new(), seconds: Self::DEFAULT_SECONDS, region, mesh: None }
    }
}

impl AnimationTag {
    /// The frame indices of one cycle. A ping-pong omits both ends on the way back, so that it loops evenly.
    pub fn indices(&self) -> Vec<usize> {
        let forward = self.from..=self.to;
        let between = self.from + 1..self.to;
        match self.direction {
            TagDirection::Forward => forward.collect(),
            TagDirection::Reverse => forward.rev().collect(),
            TagDirection::Pingpong => forward.chain(between.rev()).collect(),
            TagDirection::PingpongReverse => forward.rev().chain(between).collect(),
        }
    }
}

/// How [`SpriteSheet::from_grid`](crate::SpriteSheet::from_grid) cuts an image into equal cells. Lengths are in pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SheetGrid {
    cell: UVec2,
    margin: UVec2,
    spacing: UVec2,
}

impl SheetGrid {
    /// Cells of this width and height, with nothing around them.
    pub fn new(cell: impl Into<UVec2>) -> Self {
        Self { cell: cell.into(), margin: UVec2::ZERO, spacing: UVec2::ZERO }
    }

    /// The space to the left of the first column, and above the first row.
    pub fn with_margin(self, margin: impl Into<UVec2>) -> Self {
        Self { margin: margin.into(), ..self }
    }

    /// The space between two columns, and between two rows.
    pub fn with_spacing(self, spacing: impl Into<UVec2>) -> Self {
        Self { spacing: spacing.into(), ..self }
    }

    pub(crate) fn layout(&self, image: UVec2) -> Result<SheetLayout> {
        let Self { cell, margin, spacing } = *self;
        if cell.min_element() == 0 || margin.saturating_add(cell).cmpgt(image).any() {
            let cause = format!("no cell of {}×{} px fits in the {}×{} px image", cell.x, cell.y, image.x, image.y);
            return Err(Error::invalid(format!("{cause} after a margin of {margin}")));
        }
        let stride = cell.saturating_add(spacing);
        let counts = (image - margin - cell) / stride + 1;
        check_count(counts.element_product() as usize)?;
        let entry = |index: u32| {
            let origin = margin + UVec2::new(index % counts.x, index / counts.x) * stride;
            let stored = Rect { origin: origin.as_vec2(), size: cell.as_vec2() };
            SheetEntry::new(&index.to_string(), FrameRegion::plain(stored))
        };
        Ok(SheetLayout { entries: (0..counts.element_product()).map(entry).collect(), ..SheetLayout::default() })
    }
}

/// Reads Cocos's formats 0 to 3.
fn read_plist(top: PlistDict<'_>) -> Result<SheetLayout> {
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
        let entry = read_region(frame).and_then(|region| plist_entry(name, frame, region));
        layout.entries.push(entry.map_err(|cause| frame_error(name, cause))?);
    }
    Ok(layout)
}

fn plist_entry(name: &str, frame: PlistDict<'_>, region: FrameRegion) -> Result<SheetEntry> {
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
    FrameRegion { stored: stored_rect(upright, rotated), rotated, size, offset, anchor: None }
}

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

/// Reads TexturePacker's format, and Aseprite's, which adds durations and tags. In both, y points down.
fn read_json(text: &str) -> Result<SheetLayout> {
    let JsonSheet { frames, meta } = serde_json::from_str(text).map_err(|cause| {
        let message = excerpt(&cause.to_string().replace(&format!(" line {}", cause.line()), ""));
        Error::malformed(format!("this is not a TexturePacker or Aseprite sheet: {message}"))
            .on_line(cause.line() as u32)
    })?;
    if let Some(tag) = meta.frame_tags.iter().find(|tag| tag.from > tag.to || tag.to >= frames.len()) {
        let range = format!("the tag `{}` runs from {} to {}", excerpt(&tag.name), tag.from, tag.to);
        return Err(Error::malformed(format!("{range}, but there are {} frames", frames.len())));
    }
    let entries = frames.into_iter().enumerate().map(|(i, frame)| json_entry(i, frame)).collect::<Result<_>>()?;
    let texture = meta.image.filter(|name| !name.is_empty());
    Ok(SheetLayout { texture, entries, tags: meta.frame_tags, ..SheetLayout::default() })
}

fn json_entry(index: usize, frame: JsonFrame) -> Result<SheetEntry> {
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

/// Every format describes a rotated frame by its position in the texture and its size before rotation.
fn stored_rect(upright: Rect, rotated: bool) -> Rect {
    if rotated { Rect { size: Vec2::new(upright.size.y, upright.size.x), ..upright } } else { upright }
}

fn check_count(frames: usize) -> Result {
    if frames > SHEET_FRAMES {
        let message = format!("the sheet has {frames} frames; the limit is {SHEET_FRAMES}");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

fn frame_error(name: &str, cause: Error) -> Error {
    Error::malformed(format!("the frame `{}`: {cause}", excerpt(name)))
}

/// Compares names with runs of digits taken as numbers, so that `run_2` comes before `run_10`.
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    /// Splits a name into numbers and single other bytes. Without its leading zeros, a longer number is larger.
    fn runs(name: &str) -> impl Iterator<Item = (Option<usize>, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            (run[0].is_ascii_digit().then_some(digits.len()), digits)
        })
    }
    runs(a).cmp(runs(b)).then(a.cmp(b))
}
