//! The values that actions last gave to nodes, before they were rounded to `f32`.
//!
//! An action starts from where the last one ended, and moves that run together read each other's results every frame.
//! If they read the node's `f32`, a loop would add up its rounding errors.

use crate::tree::NodeId;
use crate::{Ctx, Node};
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

impl Node {
    /// Its position, with the precision that moves keep.
    #[inline]
    pub(crate) fn exact_position(self, cx: &Ctx) -> DVec2 {
        cx.exact_values.positions.refine(self.id(), self.position(cx))
    }
}

/// One property of each node that an action has changed.
#[derive(Default)]
pub(crate) struct ExactColumn(SecondaryMap<NodeId, DVec2>);

impl ExactColumn {
    /// Refines the node's `current` value.
    pub fn refine(&self, node: NodeId, current: Vec2) -> DVec2 {
        self.0.get(node).map_or(current.into(), |exact| refine(*exact, current))
    }

    /// The value that was kept last. Something else may have changed the node since.
    #[inline]
    pub fn get_mut(&mut self, node: NodeId) -> Option<&mut DVec2> {
        self.0.get_mut(node)
    }

    /// Keeps `value`, and returns it rounded for the node.
    pub fn keep(&mut self, node: NodeId, value: DVec2) -> Vec2 {
        self.0.insert(node, value);
        value.as_vec2()
    }

    /// Does [`refine`](Self::refine), `change` and [`keep`](Self::keep), with one look-up once the node has an entry.
    #[inline]
    pub fn update(&mut self, node: NodeId, current: Vec2, change: impl FnOnce(DVec2) -> DVec2) -> Vec2 {
        let Some(exact) = self.0.get_mut(node) else { return self.keep(node, change(current.into())) };
        *exact = change(refine(*exact, current));
        exact.as_vec2()
    }
}

/// An axis that something else has changed since `exact` was kept is taken as it is.
#[inline]
fn refine(exact: DVec2, current: Vec2) -> DVec2 {
    let x = if exact.x as f32 == current.x { exact.x } else { current.x.into() };
    let y = if exact.y as f32 == current.y { exact.y } else { current.y.into() };
    DVec2::new(x, y)
}
