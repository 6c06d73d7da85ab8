//! [`Listeners`]: the nodes that can be hit, in one array, because a hit test goes through all of them.

use super::HitRule;
use super::vicinity::HitReach;
use crate::tree::NodeId;
use rustc_hash::FxHashMap;
use std::cell::Cell;

#[derive(Default)]
pub(in crate::tree) struct Listeners {
    all: Vec<Listener>,
    indices: FxHashMap<NodeId, usize>,
    /// It is set with the first rule, so that a game with none does not carry the hit tests.
    pub(super) search: Option<super::Search>,
}

pub(super) struct Listener {
    pub node: NodeId,
    pub rule: HitRule,
    /// It is out of date unless `Tree::position_if_reach_holds` says otherwise.
    pub reach: Cell<Option<HitReach>>,
}

impl Listeners {
    pub(super) fn all(&self) -> &[Listener] {
        &self.all
    }

    pub(super) fn get(&self, node: NodeId) -> Option<&Listener> {
        self.indices.get(&node).map(|index| &self.all[*index])
    }

    pub(super) fn rule_mut(&mut self, node: NodeId) -> &mut HitRule {
        let index = *self.indices.entry(node).or_insert_with(|| {
            self.all.push(Listener { node, rule: HitRule::default(), reach: Cell::new(None) });
            self.all.len() - 1
        });
        let listener = &mut self.all[index];
        listener.reach.set(None);
        &mut listener.rule
    }

    pub fn remove(&mut self, node: NodeId) {
        let Some(index) = self.indices.remove(&node) else { return };
        self.all.swap_remove(index);
        if let Some(moved) = self.all.get(index) {
            self.indices.insert(moved.node, index);
        }
    }
}
