//! The draw list: the quads that one camera sees, and the commands that draw them.

use super::atlas::TextureLocation;
use super::atlas_page::AtlasPage;
use super::batch::{Batch, BatchState, Shading};
use super::gl::{PlainVertex, QUADS_PER_DRAW, Tint, VertexQuad, WHITE};
use super::outline::{OutlineVertex, OutlinedGroup};
use super::plain_quads::PlainQuads;
use crate::base::Bounds;
use crate::{BatchBreak, Material, Rect};
use glam::{Affine2, Mat2};
use std::iter::once;
use std::ops::Range;
use std::rc::Rc;

/// Every list starts with a white quad that fills clip space, for post passes. It is in no batch.
pub(super) const FULL_QUAD: Range<usize> = 0..1;

#[derive(Default)]
pub(super) struct DrawList {
    pub quads: PlainQuads,
    pub outlined_quads: Vec<VertexQuad<OutlineVertex>>,
    pub commands: Vec<DrawCommand>,
    barrier: BatchBarrier,
}

/// The latest start or end of a group or a clip. No batch may cross it.
#[derive(Clone, Copy, Default)]
struct BatchBarrier {
    /// The index of the first command that more quads may join.
    command: usize,
    cause: Option<BatchBreak>,
}

pub(super) enum DrawCommand {
    Batch(Batch),
    /// The next `length` commands draw the group's members offscreen.
    Group {
        group: OutlinedGroup,
        length: usize,
    },
    /// Of the next `length` commands, the first `stencil` draw the stencil, and the rest are clipped.
    Clip {
        clip: ClipRegion,
        stencil: usize,
        length: usize,
    },
}

pub(super) struct ClipRegion {
    /// The mask's bounding box, in whole pixels of the camera's viewport.
    pub area: Bounds,
    /// `None` if the clip is exactly `area`.
    pub mask: Option<ClipMask>,
    pub is_inverted: bool,
}

#[derive(Clone, Copy)]
pub(super) enum ClipMask {
    /// The viewport's pixels that `pixel_to_box` maps into the unit square.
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

/// A position in the list, between two commands, where a group or a clip starts.
#[derive(Clone, Copy)]
pub(super) struct ListMark {
    command: usize,
    quads: usize,
    outlined_quads: usize,
    /// The barrier to restore if the commands after this mark are dropped.
    earlier: BatchBarrier,
}

impl TintedQuad {
    pub fn located(self, location: &TextureLocation, world_to_pixel: Mat2) -> Self {
        Self { vertices: location.map_quad(self.vertices, world_to_pixel), ..self }
    }
}

impl DrawList {
    /// Empties the list. `cause` is reported as the reason for its first batch.
    pub fn restart(&mut self, cause: Option<BatchBreak>) {
        self.quads.truncate(0);
        self.outlined_quads.clear();
        self.commands.clear();
        self.barrier = BatchBarrier { command: 0, cause };
        let vertices = Rect::UNIT.corners().map(|uv| PlainVertex { position: uv * 2.0 - 1.0, uv });
        self.push_quad(TintedQuad { vertices, tints: [WHITE; 4] });
    }

    /// Whether `count` more quads would be too many for one draw call. An empty list takes any number.
    pub fn is_too_full_for(&self, count: usize) -> bool {
        let held = self.quads.quads().len() - FULL_QUAD.len() + self.outlined_quads.len();
        held > 0 && held + count > QUADS_PER_DRAW
    }

    pub fn add(&mut self, quad: TintedQuad, state: BatchState) {
        self.quads.reserve(1)[0] = quad.vertices;
        self.add_reserved(1, (quad.tints != [WHITE; 4]).then_some(once(quad.tints)), state);
    }

    /// Adds the first `count` quads that were written into [reserved](PlainQuads::reserve) space. No tints means white.
    pub fn add_reserved(
        &mut self,
        count: usize,
        tints: Option<impl Iterator<Item = VertexQuad<Tint>>>,
        state: BatchState,
    ) {
        let shading = Shading::Plain { is_tinted: tints.is_some() };
        let quads = self.quads.commit(count, tints);
        self.add_to_batch(quads, state, shading);
        if let Some(DrawCommand::Batch(Batch { shading: Shading::Plain { is_tinted: true }, .. })) =
            self.commands.last()
        {
            self.quads.tint_all();
        }
    }

    pub fn add_with_material(
        &mut self,
        quad: TintedQuad,
        state: BatchState,
        material: &Material,
        node_to_world: Affine2,
    ) {
        let quads = self.push_quad(quad);
        let reads_node_matrix = material.current().translation.reads_node_matrix;
        let node_to_world = if reads_node_matrix { node_to_world } else { Affine2::IDENTITY };
        self.add_to_batch(quads, state, Shading::Material { material: material.clone(), node_to_world });
    }

    pub fn add_outlined(
        &mut self,
        quad: VertexQuad<OutlineVertex>,
        state: BatchState,
        field_page: Option<Rc<AtlasPage>>,
    ) {
        let start = self.outlined_quads.len();
        self.outlined_quads.push(quad);
        self.add_to_batch(start..start + 1, state, Shading::Outlined { field_page });
    }

    /// Ends the current batch for `cause`, and returns the position.
    pub fn mark(&mut self, cause: BatchBreak) -> ListMark {
        let command = self.commands.len();
        let earlier = self.barrier;
        self.barrier = BatchBarrier { command, cause: if command == 0 { earlier.cause } else { Some(cause) } };
        ListMark { command, quads: self.quads.quads().len(), outlined_quads: self.outlined_quads.len(), earlier }
    }

    /// Makes the commands since `start` the members of `group`. `None` drops them.
    pub fn end_group(&mut self, start: ListMark, group: Option<OutlinedGroup>) {
        let Some(group) = group else { return self.drop_since(start) };
        self.commands.insert(start.command, DrawCommand::Group { group, length: self.commands.len() - start.command });
        self.mark(BatchBreak::Outline);
    }

    /// Makes the commands between the two marks the stencil of `clip`, and those since `members` its members.
    pub fn end_clip(&mut self, start: ListMark, members: ListMark, clip: ClipRegion) {
        if members.command == self.commands.len() {
            return self.drop_since(start);
        }
        let stencil = members.command - start.command;
        let length = self.commands.len() - start.command;
        self.commands.insert(start.command, DrawCommand::Clip { clip, stencil, length });
        self.mark(BatchBreak::Clip);
    }

    /// Undoes everything since `start`, so that more quads can join the batch before it.
    pub fn drop_since(&mut self, start: ListMark) {
        self.commands.truncate(start.command);
        self.quads.truncate(start.quads);
        self.outlined_quads.truncate(start.outlined_quads);
        self.barrier = start.earlier;
    }

    /// Moves the commands between the two marks to the end of the list.
    pub fn move_to_end(&mut self, start: ListMark, end: ListMark) {
        self.commands[start.command..].rotate_left(end.command - start.command);
        self.mark(BatchBreak::Outline);
    }

    fn push_quad(&mut self, quad: TintedQuad) -> Range<usize> {
        self.quads.reserve(1)[0] = quad.vertices;
        self.quads.commit(1, Some(once(quad.tints)))
    }

    fn add_to_batch(&mut self, quads: Range<usize>, state: BatchState, shading: Shading) {
        let mut cause = self.barrier.cause;
        if let Some(DrawCommand::Batch(last)) = self.commands[self.barrier.command..].last_mut() {
            cause = last.break_before(&state, &shading);
            if cause.is_none() {
                return last.extend(quads.end, shading);
            }
        }
        self.commands.push(DrawCommand::Batch(Batch { shading, state, quads, cause }));
    }
}
