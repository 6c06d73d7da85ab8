//! The values that actions last gave to nodes, before they were rounded to `f32`.
//!
//! An action starts from where the last one ended, and moves that run together read each other's results every frame.
//! If they read the node's `f32`, a loop would add up its rounding errors.

use crate::tree::NodeId;
use glam::{DVec2, Vec2};
use slotmap::SecondaryMap;

/// A node's rotation needs no entry, because the tree keeps it as an `f64`.
#[derive(Default)]
pub(crate) struct ExactValues {
    pub positions: ExactColumn,
    pub scales: ExactColumn,
    pub skews: ExactColumn,
    pub sizes: ExactColumn,
}

/// One property of each node that an action has changed.
#[derive(Default)]
pub(crate) struct ExactColumn(SecondaryMap<NodeId, DVec2>);

impl ExactColumn {
    /// Refines the node's `current` value. An axis that something else has changed since is taken as it is.
    #[inline]
    pub fn refine(&self, node: NodeId, current: Vec2) -> DVec2 {
        let refine = |exact: f64, current: f32| if exact as f32 == current { exact } else { current.into() };
        match self.0.get(node) {
            Some(exact) => DVec2::new(refine(exact.x, current.x), refine(exact.y, current.y)),
            None => current.into(),
        }
    }

    /// Keeps `value`, and returns it rounded for the node.
    #[inline]
    pub fn keep(&mut self, node: NodeId, value: DVec2) -> Vec2 {
        match self.0.get_mut(node) {
            Some(exact) => *exact = value,
            None => _ = self.0.insert(node, value),
        }
        value.as_vec2()
    }
}
