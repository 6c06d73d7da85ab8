//! One camera's nodes as quads, in runs that can share a draw call.

use super::atlas::Location;
use super::batch::{Art, Batch, Shading};
use super::gl::{PlainVertex, QUADS_PER_DRAW, Tint, VertexQuad, WHITE};
use super::outline::{Group, OutlineVertex};
use super::page::Page;
use super::plain_quads::PlainQuads;
use crate::assets::Material;
use crate::base::geometry::{Bounds, Rect};
use crate::runtime::BatchBreak;
use glam::{Affine2, Mat2};
use std::iter::once;
use std::ops::Range;
use std::rc::Rc;

/// A white quad over all of clip space, in no batch, for post passes.
pub(super) const FULL_QUAD: Range<usize> = 0..1;

#[derive(Default)]
pub(super) struct DrawList {
    pub quads: PlainQuads,
    pub outlined_quads: Vec<VertexQuad<OutlineVertex>>,
    pub steps: Vec<Step>,
    seal: Seal,
}

/// The start or the end of a group or a clip.
#[derive(Clone, Copy, Default)]
struct Seal {
    /// The steps before this take no more quads.
    step: usize,
    cause: Option<BatchBreak>,
}

pub(super) enum Step {
    Batch(Batch),
    /// The next `length` steps draw its picture.
    Group {
        group: Group,
        length: usize,
    },
    /// Of the next `length` steps, the first `stencil` draw its stencil, and the rest are clipped.
    Clip {
        clip: Clip,
        stencil: usize,
        length: usize,
    },
}

pub(super) struct Clip {
    /// Whole pixels of the camera's viewport, around the cutout.
    pub area: Bounds,
    /// `None` is all of the area.
    pub cutout: Option<Cutout>,
    pub is_inverted: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Cutout {
    /// The unit square, from the viewport's pixels.
    Box {
        pixel_to_box: Affine2,
    },
    Stencil,
}

#[derive(Clone, Copy)]
pub(super) struct TintedQuad {
    pub vertices: VertexQuad,
    pub tints: VertexQuad<Tint>,
}

/// A place between two steps, which no batch spans.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    step: usize,
    quads: usize,
    outlined_quads: usize,
    earlier: Seal,
}

impl TintedQuad {
    pub fn at(self, location: &Location, world_to_pixel: Mat2) -> Self {
        Self { vertices: location.place_quad(self.vertices, world_to_pixel), ..self }
    }
}

impl DrawList {
    /// `cause` is why the next batch starts.
    pub fn restart(&mut self, cause: Option<BatchBreak>) {
        self.quads.truncate(0);
        self.outlined_quads.clear();
        self.steps.clear();
        self.seal = Seal { step: 0, cause };
        let vertices = Rect::UNIT.corners().map(|uv| PlainVertex { position: uv * 2.0 - 1.0, uv });
        self.put(TintedQuad { vertices, tints: [WHITE; 4] });
    }

    /// Whether it holds something, and with `count` more quads would hold more than one call can draw.
    pub fn is_too_full_for(&self, count: usize) -> bool {
        let held = self.quads.quads().len() - FULL_QUAD.len() + self.outlined_quads.len();
        held > 0 && held + count > QUADS_PER_DRAW
    }

    pub fn add(&mut self, quad: TintedQuad, art: Art<'_>) {
        self.quads.room(1)[0] = quad.vertices;
        self.add_from_room(1, (quad.tints != [WHITE; 4]).then_some(once(quad.tints)), art);
    }

    /// Adds the first `count` of what was written into the [room](PlainQuads::room). With no tints they are white.
    pub fn add_from_room(&mut self, count: usize, tints: Option<impl Iterator<Item = VertexQuad<Tint>>>, art: Art<'_>) {
        let shading = Shading::Plain { is_tinted: tints.is_some() };
        let quads = self.quads.keep(count, tints);
        self.batch(quads, art, shading);
        if let Some(Step::Batch(Batch { shading: Shading::Plain { is_tinted: true }, .. })) = self.steps.last() {
            self.quads.tint_all();
        }
    }

    pub fn add_with_material(&mut self, quad: TintedQuad, art: Art<'_>, material: &Material, node_to_world: Affine2) {
        let quads = self.put(quad);
        let reads_node_matrix = material.current().translation.reads_node_matrix;
        let node_to_world = if reads_node_matrix { node_to_world } else { Affine2::IDENTITY };
        self.batch(quads, art, Shading::Material { material: material.clone(), node_to_world });
    }

    pub fn add_outlined(&mut self, quad: VertexQuad<OutlineVertex>, art: Art<'_>, page: Option<Rc<Page>>) {
        let start = self.outlined_quads.len();
        self.outlined_quads.push(quad);
        self.batch(start..start + 1, art, Shading::Outlined { page });
    }

    /// `cause` is what starts or ends here.
    pub fn mark(&mut self, cause: BatchBreak) -> Mark {
        let (step, earlier) = (self.steps.len(), self.seal);
        self.seal = Seal { step, cause: if step == 0 { earlier.cause } else { Some(cause) } };
        Mark { step, quads: self.quads.quads().len(), outlined_quads: self.outlined_quads.len(), earlier }
    }

    /// Its members are the steps since the mark. `None` drops them.
    pub fn end_group(&mut self, start: Mark, group: Option<Group>) {
        let Some(group) = group else { return self.drop_since(start) };
        self.steps.insert(start.step, Step::Group { group, length: self.steps.len() - start.step });
        self.mark(BatchBreak::Outline);
    }

    /// Its stencil is the steps between the marks, and its members are those since.
    pub fn end_clip(&mut self, start: Mark, members: Mark, clip: Clip) {
        if members.step == self.steps.len() {
            return self.drop_since(start);
        }
        let (stencil, length) = (members.step - start.step, self.steps.len() - start.step);
        self.steps.insert(start.step, Step::Clip { clip, stencil, length });
        self.mark(BatchBreak::Clip);
    }

    /// The batch before the mark may then go on.
    pub fn drop_since(&mut self, start: Mark) {
        self.steps.truncate(start.step);
        self.quads.truncate(start.quads);
        self.outlined_quads.truncate(start.outlined_quads);
        self.seal = start.earlier;
    }

    pub fn move_to_end(&mut self, start: Mark, end: Mark) {
        self.steps[start.step..].rotate_left(end.step - start.step);
        self.mark(BatchBreak::Outline);
    }

    fn put(&mut self, quad: TintedQuad) -> Range<usize> {
        self.quads.room(1)[0] = quad.vertices;
        self.quads.keep(1, Some(once(quad.tints)))
    }

    fn batch(&mut self, quads: Range<usize>, art: Art<'_>, shading: Shading) {
        let mut cause = self.seal.cause;
        if let Some(Step::Batch(last)) = self.steps[self.seal.step..].last_mut() {
            cause = last.break_before(art, &shading);
            if cause.is_none() {
                return last.extend(quads.end, shading);
            }
        }
        let Art { source, filter, blend } = art;
        self.steps.push(Step::Batch(Batch { shading, source: source.clone(), filter, blend, quads, cause }));
    }
}
