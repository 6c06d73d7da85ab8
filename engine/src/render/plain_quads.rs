//! The vertex data of a draw list's quads that have no outline.

use super::gl::{Tint, VertexQuad, WHITE};
use std::ops::Range;

#[derive(Default)]
pub(super) struct PlainQuads {
    /// Only the first `count` are in use. The rest are left from earlier lists, so that reserving writes nothing.
    quads: Vec<VertexQuad>,
    count: usize,
    /// Most quads are white, so this ends at the last quad that needs a tint.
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

    /// Space for the next quads. They are part of the list only once [committed](Self::commit).
    pub fn reserve(&mut self, count: usize) -> &mut [VertexQuad] {
        let end = self.count + count;
        if end > self.quads.len() {
            self.quads.resize(end.next_power_of_two(), VertexQuad::default());
        }
        &mut self.quads[self.count..end]
    }

    /// Adds the first `count` reserved quads to the list, and returns their indices.
    pub fn commit(&mut self, count: usize, tints: Option<impl Iterator<Item = VertexQuad<Tint>>>) -> Range<usize> {
        if let Some(tints) = tints {
            self.tint_all();
            tints.for_each(|tint| self.tints.push(tint));
        }
        self.count += count;
        self.count - count..self.count
    }

    /// Gives a white tint to every quad that has none yet.
    pub fn tint_all(&mut self) {
        self.tints.resize(self.count, [WHITE; 4]);
    }
}
