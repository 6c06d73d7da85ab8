//! TexturePacker's JSON sheets, and Aseprite's, which add times and tags. Their y points down.

use super::polygons::Mesh;
use super::{Entry, Layout, Tag, in_frame, stored_rect};
use crate::assets::frame::Cut;
use crate::base::error::{Error, Result, excerpt};
use crate::base::geometry::Rect;
use glam::Vec2;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames`")]
struct File {
    #[serde(deserialize_with = "hash_or_array")]
    frames: Vec<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with a `frame`")]
struct Frame {
    filename: Option<String>,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    /// PixiJS's word for the pivot.
    anchor: Option<Point>,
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
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x` and `y`")]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `w` and `h`")]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `name`, `from` and `to`")]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

pub(super) fn read(text: &str) -> Result<Layout> {
    let File { frames, meta } = serde_json::from_str(text).map_err(|cause| {
        let message = excerpt(&cause.to_string().replace(&format!(" line {}", cause.line()), ""));
        Error::malformed(format!("this is not a TexturePacker or Aseprite sheet: {message}"))
            .on_line(cause.line() as u32)
    })?;
    let tags = meta.frame_tags.into_iter().map(|it| tag(it, frames.len())).collect::<Result<_>>()?;
    let entries = frames.into_iter().enumerate().map(|(index, frame)| entry(index, frame)).collect::<Result<_>>()?;
    Ok(Layout { texture: meta.image.filter(|name| !name.is_empty()), entries, tags, ..Layout::default() })
}

fn entry(index: usize, frame: Frame) -> Result<Entry> {
    let (Area { x, y, w, h }, rotated) = (frame.frame, frame.rotated);
    let size = frame.source_size.map(|it| Vec2::new(it.w, it.h)).filter(|size| size.min_element() > 0.0);
    let size = size.unwrap_or(Vec2::new(w, h));
    let offset = frame.sprite_source_size.map_or(Vec2::ZERO, |kept| Vec2::new(kept.x, size.y - kept.y - h));
    let anchor = frame.pivot.or(frame.anchor).map(|pivot| Vec2::new(pivot.x, 1.0 - pivot.y));
    let cut = Cut { stored: stored_rect(Rect::new(x, y, w, h), rotated), rotated, size, offset, anchor };

    let name = frame.filename.unwrap_or_else(|| index.to_string());
    let mesh = frame
        .vertices
        .map(|vertices| Mesh::new(vertices.as_flattened(), frame.uvs.as_flattened(), frame.triangles.as_flattened()));
    Ok(Entry {
        seconds: frame.duration.map_or(Entry::SECONDS, |milliseconds| milliseconds / 1000.0),
        mesh: mesh.transpose().map_err(|cause| in_frame(&name, cause))?,
        ..Entry::new(&name, cut)
    })
}

fn tag(FrameTag { name, from, to, direction }: FrameTag, frames: usize) -> Result<Tag> {
    if from > to || to >= frames {
        let name = excerpt(&name);
        return Err(Error::malformed(format!(
            "the tag `{name}` runs from {from} to {to}, but there are {frames} frames"
        )));
    }
    let is_reversed = matches!(direction, Direction::Reverse | Direction::PingpongReverse);
    let is_ping_pong = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
    Ok(Tag { name, frames: from..=to, is_reversed, is_ping_pong })
}

/// Tags count frames in the file's order, which a map would lose.
fn hash_or_array<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object or a list of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Vec<Frame>, A::Error> {
            let members = std::iter::from_fn(|| object.next_entry().transpose());
            members.map(|member| member.map(|(name, frame)| Frame { filename: Some(name), ..frame })).collect()
        }
    }

    deserializer.deserialize_any(Frames)
}
