//! The game's own typed data, on the whole game and on nodes.

use crate::tree::Presence;
use crate::{Ctx, Node};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

/// At most one value of each type.
#[derive(Default)]
pub(super) struct GameData {
    owned: FxHashMap<TypeId, Box<dyn Any>>,
    shared: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
}

/// # Data for the whole game
///
/// The game keeps one value of each type, until it ends. So a score, an inventory or a plug-in's state outlives scenes.
///
/// ```
/// #[derive(Default)]
/// struct Score(u32);
///
/// # husk2d::Headless::new(husk2d::Config::new("", 8, 8), |cx| {
/// cx.data_or_default::<Score>().0 += 10;
/// assert_eq!(cx.data::<Score>().map(|score| score.0), Some(10));
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
impl Ctx {
    /// The game's `T`, if it has one.
    pub fn data<T: 'static>(&self) -> Option<&T> {
        self.game_data.owned.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The game's `T` to change, if it has one.
    pub fn data_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.game_data.owned.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// The game's `T` to change. If it has none, it is given the default.
    pub fn data_or_default<T: Default + 'static>(&mut self) -> &mut T {
        let value = self.game_data.owned.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("each value is kept under its own type")
    }

    /// Keeps `value`, in place of any other of its type.
    #[doc(alias = "singleton", alias = "resource")]
    pub fn set_data<T: 'static>(&mut self, value: T) {
        self.game_data.owned.insert(TypeId::of::<T>(), Box::new(value));
    }

    /// Takes the game's `T` away.
    pub fn remove_data<T: 'static>(&mut self) -> Option<T> {
        Some(*self.game_data.owned.remove(&TypeId::of::<T>())?.downcast().ok()?)
    }

    /// The game's one shared `T`, which is made on first use. It is separate from [`data`](Self::data).
    ///
    /// It needs only `&Ctx` and does not keep `cx` borrowed, so it suits a cache that a loader fills, or that drawings
    /// hold on to. Put what changes in a `RefCell`.
    pub fn shared<T: Default + 'static>(&self) -> Rc<T> {
        let mut shared = self.game_data.shared.borrow_mut();
        let value = shared.entry(TypeId::of::<T>()).or_insert_with(|| Rc::<T>::default());
        value.clone().downcast().expect("each value is kept under its own type")
    }

    /// The running scene's nodes that [have](Node::set_data) a `T`. Their order is arbitrary, but the same on each run.
    #[doc(alias = "getComponentsInChildren")]
    pub fn nodes_with<T: 'static>(&self) -> Vec<Node> {
        self.tree
            .data
            .owners::<T>()
            .filter(|id| self.tree.activity(*id).presence == Presence::InScene)
            .map(Node)
            .collect()
    }
}

/// # Data on a node
///
/// A node keeps one value of each type, and drops them when it is freed.
///
/// ```
/// struct Health(u32);
///
/// # husk2d::Headless::new(husk2d::Config::new("", 8, 8), |cx| {
/// let slime = husk2d::Node::new(cx);
/// slime.set_data(cx, Health(3));
/// if let Some(health) = slime.data_mut::<Health>(cx) {
///     health.0 -= 1;
/// }
/// assert_eq!(cx.nodes_with::<Health>(), [slime]);
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
impl Node {
    /// Its `T`, if it has one.
    #[track_caller]
    #[doc(alias = "getUserData", alias = "getUserObject", alias = "getComponent")]
    pub fn data<T: 'static>(self, cx: &Ctx) -> Option<&T> {
        cx.tree.assert_exists(self.0);
        cx.tree.data.get(self.0)
    }

    /// Its `T` to change, if it has one.
    #[track_caller]
    pub fn data_mut<T: 'static>(self, cx: &mut Ctx) -> Option<&mut T> {
        cx.tree.assert_exists(self.0);
        cx.tree.data.get_mut(self.0)
    }

    /// Attaches `value`, in place of any other of its type.
    #[track_caller]
    #[doc(alias = "setUserData", alias = "setUserObject", alias = "addComponent", alias = "setTag")]
    pub fn set_data<T: 'static>(self, cx: &mut Ctx, value: T) {
        cx.tree.assert_exists(self.0);
        cx.tree.data.insert(self.0, value);
    }

    /// Takes its `T` away.
    #[track_caller]
    #[doc(alias = "removeComponent")]
    pub fn remove_data<T: 'static>(self, cx: &mut Ctx) -> Option<T> {
        cx.tree.assert_exists(self.0);
        cx.tree.data.remove(self.0)
    }
}
