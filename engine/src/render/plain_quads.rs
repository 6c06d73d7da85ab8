//! The quads that have no outline. Most are white, so tints are a second array, which ends at the last that needs one.

use super::gl::{Tint, VertexQuad, WHITE};
use std::ops::Range;

#[derive(Default)]
pub(super) struct PlainQuads {
    /// Those from `count` on are left from earlier lists, so that making room writes nothing.
    quads: Vec<VertexQuad>,
    count: usize,
    tints: Vec<VertexQuad<Tint>>,
}

impl PlainQuads {
    pub fn quads(&self) -> &[VertexQuad] {
        &self.quads[..self.count]
    }

    pub fn tints(&self) -> &[VertexQuad<Tint>] {
        &self.tints
    }

    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
        self.tints.truncate(count);
    }

    /// Where the next ones go. They count once they are [kept](Self::keep).
    pub fn room(&mut self, count: usize) -> &mut [VertexQuad] {
        let end = self.count + count;
        if end > self.quads.len() {
            self.quads.resize(end.next_power_of_two(), VertexQuad::default());
        }
        &mut self.quads[self.count..end]
    }

    /// Keeps the first `count` of the room. Gives their places.
    pub fn keep(&mut self, count: usize, tints: Option<impl Iterator<Item = VertexQuad<Tint>>>) -> Range<usize> {
        if let Some(tints) = tints {
            self.tint_all();
            tints.for_each(|tint| self.tints.push(tint));
        }
        self.count += count;
        self.count - count..self.count
    }

    /// Those that have none yet are white.
    pub fn tint_all(&mut self) {
        self.tints.resize(self.count, [WHITE; 4]);
    }
}
