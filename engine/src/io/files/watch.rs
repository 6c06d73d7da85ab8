//! Telling when the files that something was made from have changed.
//!
//! It compares each file's metadata with what it was. The system's notifications would need a case each for saving by
//! renaming, links, folders that do not exist yet, and network or container mounts.

use super::assets::Assets;
use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::SystemTime;

/// Files as they were just before they were read. One that was missing counts too.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub assets: Assets,
    /// Embedded files never change, and are left out.
    on_disk: Vec<Input>,
}

#[derive(Clone)]
struct Input {
    path: PathBuf,
    when_read: Option<Stamp>,
    when_polled: Option<Stamp>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    modified: Option<SystemTime>,
    bytes: u64,
    /// Tells a file that was put in the place of another, with its time kept.
    inode: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().or_else(|| fs::metadata(super::locate(path).ok()?).ok())?;
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let inode = 0;
        Some(Self { modified: metadata.modified().ok(), bytes: metadata.len(), inode })
    }
}

impl Inputs {
    pub fn none(assets: &Assets) -> Self {
        Self { assets: assets.clone(), on_disk: Vec::new() }
    }

    pub fn of(assets: &Assets, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut inputs = Self::none(assets);
        paths.into_iter().for_each(|path| inputs.add(path.as_ref()));
        inputs
    }

    pub fn add(&mut self, path: &Path) {
        if let Some(path) = self.assets.on_disk(path).filter(|path| self.on_disk.iter().all(|it| it.path != **path)) {
            let stamp = Stamp::of(&path);
            self.on_disk.push(Input { path: path.into_owned(), when_read: stamp, when_polled: stamp });
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.on_disk.extend(other.on_disk);
    }
}

/// The inputs of one texture, program or callback.
#[derive(Default)]
pub(crate) struct Watch(Rc<RefCell<Inputs>>);

/// Names a [`Watch`] without keeping its owner's place.
pub(crate) struct WatchId(Weak<RefCell<Inputs>>);

impl Watch {
    pub fn new(inputs: Inputs) -> Self {
        Self(Rc::new(RefCell::new(inputs)))
    }

    pub fn replace(&self, inputs: Inputs) {
        self.0.replace(inputs);
    }

    pub fn inputs(&self) -> Inputs {
        self.0.borrow().clone()
    }

    pub fn has_changed(&self) -> bool {
        self.0.borrow().on_disk.iter().any(|input| Stamp::of(&input.path) != input.when_read)
    }

    /// Whether a file has changed, and all are as at the last poll, so that a save in progress is left to finish.
    pub fn poll(&self) -> bool {
        let (mut changed, mut settled) = (false, true);
        for input in &mut self.0.borrow_mut().on_disk {
            let now = Stamp::of(&input.path);
            changed |= now != input.when_read;
            settled &= now == std::mem::replace(&mut input.when_polled, now);
        }
        changed && settled
    }

    pub fn id(&self) -> WatchId {
        WatchId(Rc::downgrade(&self.0))
    }
}

impl WatchId {
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn is(&self, watch: &Watch) -> bool {
        self.0.as_ptr() == Rc::as_ptr(&watch.0)
    }
}
