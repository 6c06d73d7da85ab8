//! A sheet's named animations: Aseprite's tags, and PixiJS's lists of frames.
//!
//! Aseprite lists every tag of the sprite, with its range in the whole timeline, even if the export leaves frames out.
//! The frames' default names, `{title} #{tag} {frame}.{extension}`, are then the only record of which ones are there:
//!
//! | export | names |
//! | --- | --- |
//! | One tag, or Split Tags | They have `#{tag}`, and are numbered from 0 in each tag. |
//! | Ignore Empty | The numbers skip the empty frames. |
//! | A range of frames | They are numbered from 0, so the range's start is lost. |

use crate::base::excerpt;
use crate::{Error, Result};
use serde::Deserialize;
use std::collections::HashMap;
use std::ops::RangeInclusive;

#[derive(Default)]
pub(crate) struct TagList {
    tags: Vec<AnimationTag>,
    numbering: FrameNumbering,
    frame_count: usize,
}

pub(super) struct AnimationTag {
    name: String,
    frames: Result<TagFrames>,
}

enum TagFrames {
    /// Aseprite writes a `to` below `from`, even -1, for a tag whose frames were all left out.
    Range(RangeInclusive<i64>, TagDirection),
    List(Vec<String>),
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TagDirection {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// How a tag's range finds its frames in the file.
#[derive(Default)]
enum FrameNumbering {
    #[default]
    Position,
    /// The number in the name of each of the file's first frames, which is its place in the timeline.
    FrameNumber(Vec<i64>),
    /// The positions of the frames that are named after each tag.
    TagName(HashMap<String, Vec<usize>>),
}

impl AnimationTag {
    pub fn range(name: String, range: RangeInclusive<i64>, direction: TagDirection) -> Self {
        Self { name, frames: Ok(TagFrames::Range(range, direction)) }
    }

    pub fn list(name: String, frame_names: Vec<String>) -> Self {
        Self { name, frames: Ok(TagFrames::List(frame_names)) }
    }

    pub fn broken(name: String, cause: Error) -> Self {
        Self { name, frames: Err(cause) }
    }

    fn ends_past(&self, frame_count: usize) -> bool {
        matches!(&self.frames, Ok(TagFrames::Range(range, _)) if *range.end() >= frame_count as i64)
    }
}

impl TagList {
    /// `version` is that of the Aseprite which wrote the file.
    pub(super) fn new(tags: Vec<AnimationTag>, frame_names: &[&str], version: &str) -> Self {
        let frame_count = frame_names.len();
        let is_partial = tags.iter().any(|tag| tag.ends_past(frame_count));
        let has_emptied_tag =
            tags.iter().any(|it| matches!(&it.frames, Ok(TagFrames::Range(range, _)) if range.is_empty()));
        let were_tags_shifted = has_emptied_tag || shifts_tags_past_empty_frames(version);
        let by_tag_name = frames_by_tag_name(frame_names);
        let numbers = timeline_numbers(frame_names);
        let skips_first = numbers.first().is_some_and(|first| *first > 0);
        let has_gaps = numbers.windows(2).any(|pair| pair[1] - pair[0] > 1);
        // Tags that all fit may still be off, if untagged frames follow them. A first number of 1 proves nothing then,
        // because an export can be told to count from 1.
        let counts_by_number = if is_partial { has_gaps || skips_first } else { has_gaps && !were_tags_shifted };
        let numbering = if is_partial && tags.iter().any(|tag| by_tag_name.contains_key(&tag.name)) {
            FrameNumbering::TagName(by_tag_name)
        } else if counts_by_number {
            FrameNumbering::FrameNumber(numbers)
        } else {
            FrameNumbering::Position
        };
        Self { tags, numbering, frame_count }
    }

    /// If the names do not tell which frames were exported, even the tags that fit may show the wrong ones.
    pub(super) fn warning(&self) -> Option<String> {
        let tag = self.tags.iter().find(|tag| tag.ends_past(self.frame_count))?;
        matches!(self.numbering, FrameNumbering::Position).then(|| {
            let fault = format!("the tag `{}` runs past the {} frames", excerpt(&tag.name), self.frame_count);
            format!("{fault}; if only some frames were exported, other tags may be off too")
        })
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.tags.iter().map(|tag| tag.name.as_str())
    }

    /// The positions in the file of the frames of one cycle. `None` if there is no such tag.
    pub fn frame_indices(&self, tag: &str, index_of: impl Fn(&str) -> Option<usize>) -> Option<Result<Vec<usize>>> {
        let listed = |name: &String| {
            index_of(name).ok_or_else(|| Error::malformed(format!("its frame `{}` is not in this file", excerpt(name))))
        };
        Some(match &self.tags.iter().find(|known| known.name == tag)?.frames {
            Ok(TagFrames::Range(range, direction)) => self.exported(tag, range).map(|it| direction.cycle(&it)),
            Ok(TagFrames::List(names)) => names.iter().map(listed).collect(),
            Err(cause) => Err(Error::malformed(cause)),
        })
    }

    fn exported(&self, tag: &str, range: &RangeInclusive<i64>) -> Result<Vec<usize>> {
        let (from, to) = range.clone().into_inner();
        let indices: Vec<usize> = match &self.numbering {
            FrameNumbering::TagName(by_name) => by_name.get(tag).cloned().unwrap_or_default(),
            FrameNumbering::FrameNumber(numbers) => {
                (0..numbers.len()).filter(|i| range.contains(&numbers[*i])).collect()
            }
            FrameNumbering::Position if from < 0 || to < from || to >= self.frame_count as i64 => Vec::new(),
            FrameNumbering::Position => (from as usize..=to as usize).collect(),
        };
        if indices.is_empty() {
            let count = self.frame_count;
            let advice = "export all frames or this tag, without Ignore Empty, or use `whole_animation`";
            return Err(Error::malformed(format!(
                "its frames {from} to {to} are not among the {count} exported; {advice}"
            )));
        }
        Ok(indices)
    }
}

impl TagDirection {
    /// A ping-pong omits both ends on the way back, so that it loops evenly.
    fn cycle(self, frames: &[usize]) -> Vec<usize> {
        let forward = frames.iter().copied();
        let between = frames.get(1..frames.len() - 1).unwrap_or_default().iter().copied();
        match self {
            Self::Forward => forward.collect(),
            Self::Reverse => forward.rev().collect(),
            Self::Pingpong => forward.chain(between.rev()).collect(),
            Self::PingpongReverse => forward.rev().chain(between).collect(),
        }
    }
}

/// Until 1.2.35, Aseprite adjusted the tags for the frames that Ignore Empty left out.
fn shifts_tags_past_empty_frames(version: &str) -> bool {
    let Some(rest) = version.trim_start_matches('v').strip_prefix("1.2") else { return false };
    let patch = rest.strip_prefix('.').and_then(|rest| rest.split(['.', '-']).next()?.parse::<u32>().ok());
    patch.is_none_or(|patch| patch < 35)
}

/// Splits `hero #run 3.aseprite` into `hero #run` and 3. The name of a lone frame has no number.
fn split_number(name: &str) -> (&str, Option<i64>) {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let numbered = stem.rsplit_once(' ').and_then(|(before, number)| Some((before, number.parse::<u32>().ok()?)));
    numbered.map_or((stem, None), |(before, number)| (before, Some(number.into())))
}

/// With Split Layers, each layer repeats the timeline. Only the first layer's frames count, as they do by position.
fn timeline_numbers(frame_names: &[&str]) -> Vec<i64> {
    let first = frame_names.first().map(|name| split_number(name).0);
    let split = frame_names.iter().map(|name| split_number(name));
    let numbers: Vec<i64> = split.map_while(|(before, number)| number.filter(|_| Some(before) == first)).collect();
    if numbers.is_sorted_by(|a, b| a < b) { numbers } else { Vec::new() }
}

/// As in [`timeline_numbers`], only a tag's first layer counts.
fn frames_by_tag_name(frame_names: &[&str]) -> HashMap<String, Vec<usize>> {
    let mut by_tag = HashMap::<_, Vec<usize>>::new();
    for (index, name) in frame_names.iter().enumerate() {
        let label = split_number(name).0;
        let Some((_, tag)) = label.rsplit_once(" #") else { continue };
        let indices = by_tag.entry(tag.to_owned()).or_default();
        if indices.first().is_none_or(|first| split_number(frame_names[*first]).0 == label) {
            indices.push(index);
        }
    }
    by_tag
}
