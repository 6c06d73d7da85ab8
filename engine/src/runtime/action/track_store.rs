//! [`TrackStore`]: the tracks of every action in one array, so that a frame reads them in order.

use super::track::Track;
use std::iter::repeat_with;
use std::mem;
use std::ops::Range;

#[derive(Default)]
pub(super) struct TrackStore {
    tracks: Vec<Track>,
    /// Empty between calls.
    scratch: Vec<Track>,
}

/// One action's room in the store. It keeps that room from one stretch to the next, so a loop allocates nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct TrackSpan {
    start: u32,
    used: u32,
    capacity: u32,
}

impl TrackStore {
    #[inline]
    pub fn get_mut(&mut self, span: TrackSpan) -> &mut [Track] {
        &mut self.tracks[span.first(span.used)]
    }

    /// `span` must not be empty.
    #[inline]
    pub fn first_mut(&mut self, span: TrackSpan) -> &mut Track {
        &mut self.tracks[span.start as usize]
    }

    pub fn clear(&mut self, span: &mut TrackSpan) {
        self.get_mut(*span).fill_with(Track::blank);
        span.used = 0;
    }

    /// Stores what `add_tracks` adds. If that outgrows `span`, it moves to the end of the store.
    pub fn fill<T>(&mut self, span: &mut TrackSpan, add_tracks: impl FnOnce(&mut Vec<Track>) -> T) -> T {
        let result = add_tracks(&mut self.scratch);
        span.used = self.scratch.len() as u32;
        if span.used > span.capacity {
            span.start = self.tracks.len() as u32;
            span.capacity = span.used.max(2 * span.capacity);
            self.tracks.extend(repeat_with(Track::blank).take(span.capacity as usize));
        }
        self.tracks[span.first(span.used)].swap_with_slice(&mut self.scratch);
        self.scratch.clear();
        result
    }

    /// Keeps only `spans`, and puts them in that order.
    pub fn compact<'a>(&mut self, spans: impl Iterator<Item = &'a mut TrackSpan>) {
        for span in spans {
            let room = &mut self.tracks[span.first(span.capacity)];
            span.start = self.scratch.len() as u32;
            self.scratch.extend(room.iter_mut().map(|track| mem::replace(track, Track::blank())));
        }
        mem::swap(&mut self.tracks, &mut self.scratch);
        self.scratch.clear();
    }
}

impl TrackSpan {
    #[inline]
    fn first(self, count: u32) -> Range<usize> {
        self.start as usize..self.start as usize + count as usize
    }
}
