//! Batches: consecutive quads that share a draw call, and the rules for when the next quad can join one.

use super::atlas::TextureSource;
use super::atlas_page::AtlasPage;
use crate::{BatchBreak, Blend, Filter, Material};
use glam::Affine2;
use std::ops::Range;
use std::rc::Rc;

pub(super) struct Batch {
    pub shading: Shading,
    pub state: BatchState,
    pub quads: Range<usize>,
    /// Why these quads could not join the previous batch. `None` for a camera's first batch.
    pub cause: Option<BatchBreak>,
}

pub(super) enum Shading {
    Plain {
        is_tinted: bool,
    },
    Material {
        material: Material,
        /// The identity, unless the shader reads the node's matrix. Then the batch holds only one node.
        node_to_world: Affine2,
    },
    /// The range is in the list's outlined quads. With no page of distance fields, none of them draws an outline.
    Outlined {
        field_page: Option<Rc<AtlasPage>>,
    },
}

/// The state, besides its [`Shading`], that a quad must share with a batch to join it.
pub(super) struct BatchState {
    pub source: TextureSource,
    pub filter: Filter,
    pub blend: Blend,
}

impl Batch {
    /// Why quads with this state and shading need a new batch. `None` if they can join this one.
    pub fn break_before(&self, state: &BatchState, shading: &Shading) -> Option<BatchBreak> {
        (self.shading.break_before(shading))
            .or((self.state.source.address() != state.source.address()).then_some(BatchBreak::Texture))
            .or((self.state.blend != state.blend).then_some(BatchBreak::Blend))
            .or((self.state.filter != state.filter).then_some(BatchBreak::Filter))
    }

    pub fn extend(&mut self, end: usize, shading: Shading) {
        self.quads.end = end;
        match (&mut self.shading, shading) {
            (Shading::Plain { is_tinted }, Shading::Plain { is_tinted: true }) => *is_tinted = true,
            (Shading::Outlined { field_page: none @ None }, Shading::Outlined { field_page }) => *none = field_page,
            _ => {}
        }
    }
}

impl Shading {
    fn break_before(&self, next: &Self) -> Option<BatchBreak> {
        match (self, next) {
            (Self::Plain { .. }, Self::Plain { .. }) => None,
            (Self::Outlined { field_page: Some(field_page) }, Self::Outlined { field_page: Some(next) }) => {
                (!Rc::ptr_eq(field_page, next)).then_some(BatchBreak::Outline)
            }
            (Self::Outlined { .. }, Self::Outlined { .. }) => None,
            (Self::Outlined { .. }, _) | (_, Self::Outlined { .. }) => Some(BatchBreak::Outline),
            (Self::Material { material, .. }, Self::Material { material: next, .. }) => {
                let translation = &next.current().translation;
                // Every pass of one node must be drawn before the first pass of the next.
                let can_share = !translation.reads_node_matrix && translation.passes.len() == 1;
                (!(can_share && material.draws_like(next))).then_some(BatchBreak::Material)
            }
            _ => Some(BatchBreak::Material),
        }
    }
}
