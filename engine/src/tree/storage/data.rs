//! Values of any type that are attached to nodes.

use super::NodeId;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slotmap::SparseSecondaryMap;
use std::any::{Any, TypeId};

type Values<T> = SparseSecondaryMap<NodeId, T, FxBuildHasher>;

/// One sparse map for each type, so that a node with no data pays nothing.
#[derive(Default)]
pub(crate) struct AttachedData(FxHashMap<TypeId, Box<dyn AnyValues>>);

trait AnyValues: Any {
    fn forget(&mut self, id: NodeId);
}

impl<T: 'static> AnyValues for Values<T> {
    fn forget(&mut self, id: NodeId) {
        self.remove(id);
    }
}

impl AttachedData {
    pub fn get<T: 'static>(&self, id: NodeId) -> Option<&T> {
        self.values()?.get(id)
    }

    pub fn get_mut<T: 'static>(&mut self, id: NodeId) -> Option<&mut T> {
        self.values_mut()?.get_mut(id)
    }

    pub fn insert<T: 'static>(&mut self, id: NodeId, value: T) {
        self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(Values::<T>::default()));
        self.values_mut().and_then(|values| values.insert(id, value));
    }

    pub fn remove<T: 'static>(&mut self, id: NodeId) -> Option<T> {
        self.values_mut()?.remove(id)
    }

    /// The nodes of every scene that have a `T`.
    pub fn owners<T: 'static>(&self) -> impl Iterator<Item = NodeId> {
        self.values::<T>().into_iter().flat_map(Values::keys)
    }

    pub(super) fn forget(&mut self, id: NodeId) {
        self.0.values_mut().for_each(|values| values.forget(id));
    }

    fn values<T: 'static>(&self) -> Option<&Values<T>> {
        (&**self.0.get(&TypeId::of::<T>())? as &dyn Any).downcast_ref()
    }

    fn values_mut<T: 'static>(&mut self) -> Option<&mut Values<T>> {
        (&mut **self.0.get_mut(&TypeId::of::<T>())? as &mut dyn Any).downcast_mut()
    }
}
