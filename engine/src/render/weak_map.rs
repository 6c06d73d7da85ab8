//! A map from assets to their GPU copies, which does not keep the assets alive.

use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};

/// Keyed by address. Each entry's `Weak` stops the allocator from reusing that address for another key.
pub(super) struct WeakKeyMap<K, V>(FxHashMap<*const K, (Weak<K>, V)>);

impl<K, V> Default for WeakKeyMap<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K, V> WeakKeyMap<K, V> {
    pub fn get(&self, key: &Rc<K>) -> Option<&V> {
        self.0.get(&Rc::as_ptr(key)).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &Rc<K>) -> Option<&mut V> {
        self.0.get_mut(&Rc::as_ptr(key)).map(|(_, value)| value)
    }

    pub fn insert(&mut self, key: &Rc<K>, value: V) {
        self.0.insert(Rc::as_ptr(key), (Rc::downgrade(key), value));
    }

    pub fn remove(&mut self, key: &Weak<K>) -> Option<V> {
        self.0.remove(&key.as_ptr()).map(|(_, value)| value)
    }

    /// Drops the entries whose keys are dead, and those that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(Rc<K>, &mut V) -> bool) {
        self.0.retain(|_, (key, value)| key.upgrade().is_some_and(|key| keep(key, value)));
    }

    pub fn free_unused(&mut self) {
        self.0.retain(|_, (key, _)| key.strong_count() > 0);
    }
}
