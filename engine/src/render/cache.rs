//! GPU copies that last as long as the values they are copies of.

use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};

/// The `Weak` keeps the address from being used again while its entry stands.
pub(super) struct Cache<Source, Copy>(FxHashMap<*const Source, Entry<Source, Copy>>);

struct Entry<Source, Copy> {
    source: Weak<Source>,
    copy: Copy,
}

impl<Source, Copy> Default for Cache<Source, Copy> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Source, Copy> Cache<Source, Copy> {
    pub fn get(&self, source: &Rc<Source>) -> Option<&Copy> {
        self.0.get(&Rc::as_ptr(source)).map(|entry| &entry.copy)
    }

    pub fn get_mut(&mut self, source: &Rc<Source>) -> Option<&mut Copy> {
        self.0.get_mut(&Rc::as_ptr(source)).map(|entry| &mut entry.copy)
    }

    pub fn copies(&self) -> impl Iterator<Item = &Copy> {
        self.0.values().map(|entry| &entry.copy)
    }

    pub fn insert(&mut self, source: &Rc<Source>, copy: Copy) {
        self.0.insert(Rc::as_ptr(source), Entry { source: Rc::downgrade(source), copy });
    }

    pub fn remove(&mut self, source: &Weak<Source>) -> Option<Copy> {
        self.0.remove(&source.as_ptr()).map(|entry| entry.copy)
    }

    pub fn free_unused(&mut self) {
        self.0.retain(|_, entry| entry.source.strong_count() > 0);
    }
}
