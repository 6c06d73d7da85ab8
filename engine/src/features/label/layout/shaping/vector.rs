//! Shapes with a vector face, through harfrust, one run at a time.
//!
//! A run is a word, or a stretch of spaces, with one direction and one script.

use super::{ClusterBond, FaceCoverage, GlyphCluster, ShapedText};
use crate::Vec2;
use crate::base::catch_panic;
use crate::features::label::layout::characters::{Presentation, is_joining};
use crate::features::label::layout::paragraph::Grapheme;
use crate::features::label::layout::{GlyphArt, PlacedGlyph};
use crate::features::label::vector_face::VectorFace;
use harfrust::{BufferFlags, Direction, Feature, GlyphInfo, GlyphPosition, Shaper, Tag, UnicodeBuffer};
use std::ops::Range;
use std::rc::Rc;
use unicode_script::Script;

/// The ligatures that letter spacing turns off, as in browsers.
const OPTIONAL_LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"calt"];

struct ShapingRun {
    /// It starts and ends with a visible grapheme.
    graphemes: Range<usize>,
    script: Option<Script>,
}

struct VectorShaper<'a> {
    face: &'a Rc<VectorFace>,
    shaper: Shaper<'a>,
    buffer: Option<UnicodeBuffer>,
    /// The result for each grapheme of the run. It is `None` for an invisible, and for the rest of a ligature.
    candidates: Vec<Option<GlyphCluster>>,
}

pub(super) fn shape(text: &mut ShapedText<'_>, face: &Rc<VectorFace>) {
    let shape_runs = || {
        let mut shaper = VectorShaper { face, shaper: face.shaper()?, buffer: None, candidates: Vec::new() };
        let mut space = None;
        let mut start = 0;
        while let Some(run) = next_run(text, start) {
            // Half of all runs are one space, which is the same every time.
            let is_one_space =
                matches!(&text.graphemes[run.graphemes.clone()], [it] if text.paragraph.shown_text(it) == " ");
            if is_one_space && space.is_some() {
                shaper.candidates.push(space.clone());
            } else {
                shaper.shape_run(text, &run);
                space = if is_one_space { shaper.candidates[0].clone() } else { space };
            }
            shaper.keep_improvements(text, &run);
            start = run.graphemes.end;
        }
        Some(())
    };
    if catch_panic(shape_runs).flatten().is_none() {
        face.warn_of_damage();
    }
}

/// The next run, from `start` on, of graphemes that earlier faces did not show in full.
fn next_run(text: &ShapedText<'_>, start: usize) -> Option<ShapingRun> {
    let key = |it: &Grapheme| (it.level, it.kind.is_space(), it.presentation == Presentation::Emoji);
    let start = (start..text.graphemes.len()).find(|index| text.could_improve(*index))?;
    let first = &text.graphemes[start];
    let mut run = ShapingRun { graphemes: start..start + 1, script: first.script };
    for (grapheme, index) in text.graphemes[start + 1..].iter().zip(start + 1..) {
        if grapheme.kind.is_invisible() {
            continue;
        }
        let changes_script = run.script.zip(grapheme.script).is_some_and(|(old, new)| old != new);
        if changes_script || key(grapheme) != key(first) || !text.could_improve(index) {
            break;
        }
        run = ShapingRun { graphemes: start..index + 1, script: run.script.or(grapheme.script) };
    }
    Some(run)
}

impl VectorShaper<'_> {
    /// Fills in `candidates`.
    fn shape_run(&mut self, text: &mut ShapedText<'_>, run: &ShapingRun) {
        let graphemes = &text.graphemes[run.graphemes.clone()];
        let first = &graphemes[0];
        let mut buffer = self.buffer.take().unwrap_or_default();
        for (grapheme, cluster) in graphemes.iter().zip(0..) {
            text.paragraph.shown_text(grapheme).chars().for_each(|character| buffer.add(character, cluster));
        }
        // With the text around it, a word stays joined across a change of face or a break.
        buffer.set_pre_context(&text.paragraph.text[..first.bytes.start]);
        buffer.set_post_context(&text.paragraph.text[graphemes[graphemes.len() - 1].bytes.end..]);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(if first.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();

        // Spacing goes neither within a joined word nor within an emoji, so those keep their ligatures.
        let is_one_unit = run.script.is_some_and(is_joining) || first.presentation == Presentation::Emoji;
        let turned_off = OPTIONAL_LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..));
        let features: &[_] = if text.style.letter_spacing == 0.0 || is_one_unit { &[] } else { &turned_off };
        let plan = self.face.shape_plan(&self.shaper, &buffer, features);
        let shaped = self.shaper.shape_with_plan(&plan, buffer, features);

        self.candidates.resize(graphemes.len(), None);
        let mut positions = shaped.glyph_positions();
        for infos in shaped.glyph_infos().chunk_by(|a, b| a.cluster == b.cluster) {
            let own_positions;
            (own_positions, positions) = positions.split_at(infos.len());
            let index = infos[0].cluster as usize;
            self.candidates[index] = Some(self.cluster(text, &graphemes[index], infos, own_positions));
        }
        self.buffer = Some(shaped.clear());
    }

    /// Adds one cluster's glyphs, which are given from left to right, to `text.glyphs`.
    fn cluster(
        &self,
        text: &mut ShapedText<'_>,
        grapheme: &Grapheme,
        infos: &[GlyphInfo],
        positions: &[GlyphPosition],
    ) -> GlyphCluster {
        let size = text.style.size();
        let scale = size / self.face.metrics.em;
        let is_lost = self.face.has_unsupported_art
            && !text.paragraph.shown_text(grapheme).starts_with(char::is_whitespace)
            && !infos.iter().any(|info| self.face.can_draw(info.glyph_id));
        let found = |info: &GlyphInfo| self.face.real_glyph(info.glyph_id).filter(|_| !is_lost);

        let first_glyph = text.glyphs.len();
        let mut pen = 0.0;
        for (info, position) in infos.iter().zip(positions) {
            let (face, id, offset, advance) = if let Some(id) = found(info) {
                let offset = Vec2::new(position.x_offset as f32, position.y_offset as f32);
                (self.face, id, offset * scale, position.x_advance as f32 * scale)
            } else {
                let builtin = text.style.font.builtin_face();
                let (id, advance) = builtin.missing_box();
                (builtin, id, Vec2::ZERO, advance * size)
            };
            let art = GlyphArt::Vector { face: face.clone(), id };
            text.glyphs.push(PlacedGlyph { position: offset + Vec2::X * pen, advance, art });
            pen += advance;
        }

        let base = &infos[if grapheme.level.is_rtl() { infos.len() - 1 } else { 0 }];
        let coverage = if infos.iter().all(|info| found(info).is_some()) {
            let is_color = || infos.iter().any(|info| self.face.is_color(info.glyph_id));
            let part_count = positions.iter().filter(|position| position.x_advance != 0).count();
            FaceCoverage::of_presentation(grapheme.presentation, is_color, part_count)
        } else if found(base).is_some() {
            FaceCoverage::BaseOnly
        } else {
            FaceCoverage::Missing
        };
        let bond = if base.unsafe_to_break() { ClusterBond::Contextual } else { ClusterBond::Free };
        GlyphCluster { glyphs: first_glyph..text.glyphs.len(), advance: pen, kerning: 0.0, bond, coverage }
    }

    /// Empties `candidates` into `text`, wherever they are better than what it has.
    fn keep_improvements(&mut self, text: &mut ShapedText<'_>, run: &ShapingRun) {
        let mut kept_coverage = None;
        for (index, candidate) in run.graphemes.clone().zip(self.candidates.drain(..)) {
            let cluster = &mut text.clusters[index];
            match (candidate, kept_coverage) {
                (Some(better), _) if better.coverage > cluster.coverage => {
                    kept_coverage = Some(better.coverage);
                    *cluster = better;
                }
                (Some(_), _) => kept_coverage = None,
                (None, Some(coverage)) if !text.graphemes[index].kind.is_invisible() => {
                    *cluster = GlyphCluster { bond: ClusterBond::Ligature, coverage, ..GlyphCluster::default() };
                }
                (None, _) => {}
            }
        }
    }
}
