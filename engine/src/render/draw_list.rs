//! One camera's nodes as quads, in runs that can share a draw call.

use super::outline::{Group, OutlineVertex, Page};
use crate::asset::{Material, Texture};
use crate::geometry::{Bounds, Rect};
use crate::gl::{Quad, Vertex};
use crate::scene::{Blend, Filter};
use glam::Affine2;
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct DrawList {
    pub quads: Vec<Quad>,
    pub outlined_quads: Vec<Quad<OutlineVertex>>,
    pub steps: Vec<Step>,
    /// The steps before this are on the other side of a group's or a clip's start or end, and take no more quads.
    sealed: usize,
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

pub(super) struct Batch {
    pub shading: Shading,
    pub texture: Texture,
    pub filter: Filter,
    pub blend: Blend,
    pub quads: Range<usize>,
}

pub(super) enum Shading {
    Plain {
        material: Option<Material>,
        /// The identity, unless the program reads it. The batch then has only one node.
        node_to_world: Affine2,
    },
    /// Its quads are the outlined ones. With no page, none of them has a band.
    Outlined { page: Option<Rc<Page>> },
}

/// What a quad shows, and how it meets the target.
#[derive(Clone, Copy)]
pub(super) struct Art<'a> {
    pub texture: &'a Texture,
    pub filter: Filter,
    pub blend: Blend,
}

/// A place between two steps, which no batch spans.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl DrawList {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.outlined_quads.clear();
        self.steps.clear();
        self.sealed = 0;
    }

    pub fn add(&mut self, quad: Quad, art: Art<'_>, material: Option<&Material>, node_to_world: Affine2) {
        self.quads.push(quad);
        let end = self.quads.len();
        let current = material.map(Material::current);
        let translation = current.as_ref().map(|material| &*material.translation);
        let reads_node_matrix = translation.is_some_and(|it| it.reads_node_matrix);
        // All of one node's passes come before the next node's first.
        let can_share = !reads_node_matrix && translation.is_none_or(|it| it.passes.len() == 1);
        match self.open_batch(art) {
            Some(Batch { shading: Shading::Plain { material: last, .. }, quads, .. })
                if can_share && draw_alike(last.as_ref(), material) =>
            {
                quads.end = end;
            }
            _ => {
                let node_to_world = if reads_node_matrix { node_to_world } else { Affine2::IDENTITY };
                self.start_batch(Shading::Plain { material: material.cloned(), node_to_world }, art, end);
            }
        }
    }

    pub fn add_outlined(&mut self, quad: Quad<OutlineVertex>, art: Art<'_>, page: Option<Rc<Page>>) {
        self.outlined_quads.push(quad);
        let end = self.outlined_quads.len();
        match self.open_batch(art) {
            Some(Batch { shading: Shading::Outlined { page: last }, quads, .. })
                if last.as_ref().zip(page.as_ref()).is_none_or(|(last, page)| Rc::ptr_eq(last, page)) =>
            {
                *last = last.take().or(page);
                quads.end = end;
            }
            _ => self.start_batch(Shading::Outlined { page }, art, end),
        }
    }

    pub fn mark(&mut self) -> Mark {
        self.sealed = self.steps.len();
        Mark(self.sealed)
    }

    /// Its members are the steps since the mark. `None` drops them.
    pub fn end_group(&mut self, start: Mark, group: Option<Group>) {
        let Some(group) = group else { return self.drop_since(start) };
        self.steps.insert(start.0, Step::Group { group, length: self.steps.len() - start.0 });
        self.sealed = self.steps.len();
    }

    /// Its stencil is the steps between the marks, and its members are those since.
    pub fn end_clip(&mut self, start: Mark, Mark(members): Mark, clip: Clip) {
        if members == self.steps.len() {
            return self.drop_since(start);
        }
        let (stencil, length) = (members - start.0, self.steps.len() - start.0);
        self.steps.insert(start.0, Step::Clip { clip, stencil, length });
        self.sealed = self.steps.len();
    }

    pub fn drop_since(&mut self, Mark(start): Mark) {
        self.steps.truncate(start);
        self.sealed = start;
    }

    pub fn move_to_end(&mut self, Mark(start): Mark, Mark(end): Mark) {
        self.steps[start..].rotate_left(end - start);
        self.sealed = self.steps.len();
    }

    /// Adds a white quad over all of clip space, in no batch, for post passes.
    pub fn add_full_viewport_quad(&mut self) -> Range<usize> {
        self.quads.push(Rect::UNIT.corners().map(|uv| Vertex { position: uv * 2.0 - 1.0, color: [255; 4], uv }));
        self.quads.len() - 1..self.quads.len()
    }

    fn open_batch(&mut self, Art { texture, filter, blend }: Art<'_>) -> Option<&mut Batch> {
        match self.steps[self.sealed..].last_mut() {
            Some(Step::Batch(last)) if (&last.texture, last.filter, last.blend) == (texture, filter, blend) => {
                Some(last)
            }
            _ => None,
        }
    }

    fn start_batch(&mut self, shading: Shading, Art { texture, filter, blend }: Art<'_>, end: usize) {
        self.steps.push(Step::Batch(Batch { shading, texture: texture.clone(), filter, blend, quads: end - 1..end }));
    }
}

fn draw_alike(a: Option<&Material>, b: Option<&Material>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => a.draws_like(b),
        _ => a.is_none() && b.is_none(),
    }
}
