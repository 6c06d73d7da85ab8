//! [`ShapeQuads`]: a shape's quads, stored as runs that share their colours.

use glam::{Vec2, Vec4};

/// A figure has one run for its fringe and one for its interior, so nearly all that is stored is corners.
#[derive(Default)]
pub(super) struct ShapeQuads {
    corners: Vec<[Vec2; 4]>,
    runs: Vec<ColorRun>,
    /// Runs before this index take no more quads.
    first_open_run: usize,
}

struct ColorRun {
    /// For each corner of a quad. They are premultiplied.
    colors: [Vec4; 4],
    start: usize,
}

/// A place between two runs.
#[derive(Clone, Copy)]
pub(super) struct RunMark {
    runs: usize,
    quads: usize,
}

impl ShapeQuads {
    pub fn clear(&mut self) {
        self.truncate(RunMark { runs: 0, quads: 0 });
    }

    /// Ends the last run, so that the quads that follow can be changed apart from the earlier ones.
    pub fn mark(&mut self) -> RunMark {
        self.first_open_run = self.runs.len();
        RunMark { runs: self.runs.len(), quads: self.corners.len() }
    }

    pub fn push(&mut self, corners: [Vec2; 4], colors: [Vec4; 4]) {
        if self.runs[self.first_open_run..].last().is_none_or(|run| run.colors != colors) {
            self.runs.push(ColorRun { colors, start: self.corners.len() });
        }
        self.corners.push(corners);
    }

    pub fn truncate(&mut self, mark: RunMark) {
        self.corners.truncate(mark.quads);
        self.runs.truncate(mark.runs);
        self.first_open_run = mark.runs;
    }

    pub fn tint_from(&mut self, mark: RunMark, tint: Vec4) {
        self.runs[mark.runs..].iter_mut().for_each(|run| run.colors = run.colors.map(|color| color * tint));
    }

    pub fn corners_from(&mut self, mark: RunMark) -> &mut [[Vec2; 4]] {
        &mut self.corners[mark.quads..]
    }

    /// Each run's colours, and its quads.
    pub fn runs(&self) -> impl Iterator<Item = ([Vec4; 4], &[[Vec2; 4]])> {
        let ends = self.runs.iter().skip(1).map(|next| next.start).chain([self.corners.len()]);
        self.runs.iter().zip(ends).map(|(run, end)| (run.colors, &self.corners[run.start..end]))
    }
}
