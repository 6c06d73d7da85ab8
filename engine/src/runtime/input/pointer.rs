//! What a node's callbacks are told of the mouse or a finger.

use glam::Vec2;

/// One finger on a touch screen, from its landing to its lifting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Touch")]
pub struct Finger(pub(crate) u64);

impl Finger {
    /// A finger with a number of your choice, for sending events in a test.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }
}

/// Where the mouse or a finger is, as one node sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// On the screen.
    pub screen: Vec2,
    /// In the world, through the camera by which the node was pressed.
    pub world: Vec2,
    /// In the node's own space.
    pub local: Vec2,
    /// `None` for the mouse.
    pub finger: Option<Finger>,
    /// Whether it is still on the node, with nothing in front. It is `false` when a press is cancelled.
    pub is_over: bool,
}

/// One step of a drag.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// Where the pointer now is.
    pub pointer: Pointer,
    /// How far it has gone since the last step, in the space of the node's parent. Add it to the node's position.
    pub delta: Vec2,
    /// The sum of the deltas so far, this one included: the vector of a swipe.
    pub total: Vec2,
    /// Which step this is.
    pub phase: DragPhase,
}

/// A drag has one `Began`, any number of `Moved`, and one `Ended` or `Cancelled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DragPhase {
    /// The pointer has gone far enough for the press not to be a tap. The delta is the whole movement so far.
    Began,
    /// The pointer, or the camera, has moved.
    Moved,
    /// It was let go.
    Ended,
    /// The window lost the focus, the system took the touch, or the scene was left.
    Cancelled,
}
