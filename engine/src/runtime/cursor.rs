//! What the mouse pointer can look like.

use crate::{Error, ErrorKind, Image, Result, limits};
use glam::UVec2;
use std::sync::Arc;

/// What the mouse pointer looks like, for [`Ctx::set_cursor`](crate::Ctx::set_cursor). The desktop draws it, so it never
/// lags behind the mouse as a sprite would.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual one.
    #[default]
    Arrow,
    /// A pointing hand, for what can be clicked.
    Hand,
    /// An I-beam, for text.
    Text,
    /// A thin cross, for aiming.
    Crosshair,
    /// For what can be moved in any direction.
    Move,
    /// An open hand, for what can be dragged.
    Grab,
    /// A closed hand, during a drag.
    Grabbing,
    /// For what is forbidden.
    NotAllowed,
    /// The game is busy, and takes no input.
    Wait,
    /// The game is busy, but still takes input.
    Progress,
    /// A question mark.
    Help,
    /// An arrow to the left and the right.
    ResizeHorizontal,
    /// An arrow up and down.
    ResizeVertical,
    /// An arrow to the lower left and the upper right.
    ResizeRising,
    /// An arrow to the upper left and the lower right.
    ResizeFalling,
    /// The game's own picture.
    Image(CursorImage),
}

/// A picture for the [`Cursor`]. Clones share the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CursorImage {
    // An `Arc` is equal to its clones without comparing the pixels.
    image: Arc<Image>,
    hot_spot: UVec2,
}

impl CursorImage {
    /// `hot_spot` is the pixel that points: a column and a row, counted from the top left as in [`Image::pixel`].
    ///
    /// The picture is not scaled with the game. 32×32 px is the usual size.
    ///
    /// # Errors
    /// If the image is past the [limit](limits::CURSOR_SIDE), or the hot spot is outside it.
    pub fn new(image: Image, hot_spot: impl Into<UVec2>) -> Result<Self> {
        let hot_spot = hot_spot.into();
        let UVec2 { x: width, y: height } = image.size();
        if width.max(height) > limits::CURSOR_SIDE {
            let message = format!("the cursor is {width}×{height} px; the limit is {} px a side", limits::CURSOR_SIDE);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        if hot_spot.cmpge(image.size()).any() {
            return Err(Error::invalid(format!("the hot spot {hot_spot} is outside the {width}×{height} px cursor")));
        }
        Ok(Self { image: Arc::new(image), hot_spot })
    }

    /// The picture.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The column and the row of the pixel that points.
    pub fn hot_spot(&self) -> UVec2 {
        self.hot_spot
    }
}

impl From<CursorImage> for Cursor {
    fn from(image: CursorImage) -> Self {
        Self::Image(image)
    }
}
