//! Quads that share a draw call, and what keeps the next ones from joining them.

use super::atlas::Source;
use super::page::Page;
use crate::assets::{Blend, Filter, Material};
use crate::runtime::BatchBreak;
use glam::Affine2;
use std::ops::Range;
use std::rc::Rc;

pub(super) struct Batch {
    pub shading: Shading,
    pub source: Source,
    pub filter: Filter,
    pub blend: Blend,
    pub quads: Range<usize>,
    /// Why it is not a part of the one before. `None` for a camera's first.
    pub cause: Option<BatchBreak>,
}

pub(super) enum Shading {
    Plain {
        is_tinted: bool,
    },
    Material {
        material: Material,
        /// The identity, unless the program reads it. The batch then has only one node.
        node_to_world: Affine2,
    },
    /// Its quads are the outlined ones. With no page, none of them has a band.
    Outlined {
        page: Option<Rc<Page>>,
    },
}

/// What a quad shows, and how it meets the target.
#[derive(Clone, Copy)]
pub(super) struct Art<'a> {
    pub source: &'a Source,
    pub filter: Filter,
    pub blend: Blend,
}

impl Batch {
    /// `None` if the next quads can join it.
    pub fn break_before(&self, art: Art<'_>, shading: &Shading) -> Option<BatchBreak> {
        (self.shading.break_before(shading))
            .or((self.source.address() != art.source.address()).then_some(BatchBreak::Texture))
            .or((self.blend != art.blend).then_some(BatchBreak::Blend))
            .or((self.filter != art.filter).then_some(BatchBreak::Filter))
    }

    pub fn extend(&mut self, end: usize, shading: Shading) {
        self.quads.end = end;
        match (&mut self.shading, shading) {
            (Shading::Plain { is_tinted }, Shading::Plain { is_tinted: true }) => *is_tinted = true,
            (Shading::Outlined { page: none @ None }, Shading::Outlined { page }) => *none = page,
            _ => {}
        }
    }
}

impl Shading {
    fn break_before(&self, next: &Self) -> Option<BatchBreak> {
        match (self, next) {
            (Self::Plain { .. }, Self::Plain { .. }) => None,
            (Self::Outlined { page: Some(page) }, Self::Outlined { page: Some(next) }) => {
                (!Rc::ptr_eq(page, next)).then_some(BatchBreak::Outline)
            }
            (Self::Outlined { .. }, Self::Outlined { .. }) => None,
            (Self::Outlined { .. }, _) | (_, Self::Outlined { .. }) => Some(BatchBreak::Outline),
            (Self::Material { material, .. }, Self::Material { material: next, .. }) => {
                let translation = &next.current().translation;
                // All of one node's passes come before the next node's first.
                let can_share = !translation.reads_node_matrix && translation.passes.len() == 1;
                (!(can_share && material.draws_like(next))).then_some(BatchBreak::Material)
            }
            _ => Some(BatchBreak::Material),
        }
    }
}
