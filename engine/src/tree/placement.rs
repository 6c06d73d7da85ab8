//! A node's local transform and size.

use glam::{Affine2, Mat2, Vec2};

/// The position is not here: the tree keeps positions in an array of their own, so that moves are cheap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The node stays at the centre of its parent's content box, even after a resize, until it is given a position.
    pub is_centered: bool,
    /// Degrees clockwise.
    pub rotation: f32,
    pub scale: Vec2,
    /// Degrees.
    pub skew: Vec2,
    pub anchor: Vec2,
    /// The position is that of the lower left, though the anchor is still the pivot.
    pub ignores_anchor: bool,
    /// `None` is the screen's size.
    pub size: Option<Vec2>,
}

impl Placement {
    pub const ORIGIN: Self = Self {
        is_centered: false,
        rotation: 0.0,
        scale: Vec2::ONE,
        skew: Vec2::ZERO,
        anchor: Vec2::ZERO,
        ignores_anchor: false,
        size: Some(Vec2::ZERO),
    };

    pub fn size(&self, screen: Vec2) -> Vec2 {
        self.size.unwrap_or(screen)
    }

    /// cocos2d-x's order: move the anchor to the origin, skew, scale, rotate, then move to the position.
    pub fn to_parent(self, position: Vec2, screen: Vec2) -> Affine2 {
        let mut linear = Mat2::from_diagonal(self.scale);
        if self.rotation != 0.0 {
            linear = Mat2::from_angle(-(self.rotation % 360.0).to_radians()) * linear;
        }
        if self.skew != Vec2::ZERO {
            let lean = self.skew.map(|degrees| degrees.to_radians().tan());
            linear *= Mat2::from_cols_array(&[1.0, lean.y, lean.x, 1.0]);
        }
        let pivot = self.anchor * self.size(screen);
        let pivot_in_parent = position + if self.ignores_anchor { pivot } else { Vec2::ZERO };
        Affine2::from_mat2_translation(linear, pivot_in_parent - linear * pivot)
    }
}
