//! The outline modes that the lab compares, with their captions.

use husk2d::OutlinePlacement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    None,
    Ring,
    Camera,
    Inner,
    Exact(OutlinePlacement),
}

impl Mode {
    /// In display order: each exact mode comes after the recipes that it replaces.
    pub const ALL: [Self; 7] = [
        Self::None,
        Self::Ring,
        Self::Camera,
        Self::Exact(OutlinePlacement::Outer),
        Self::Inner,
        Self::Exact(OutlinePlacement::Inner),
        Self::Exact(OutlinePlacement::Center),
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Ring => "Outer, per sprite",
            Self::Camera => "Outer, by camera",
            Self::Inner => "Inner, per sprite",
            Self::Exact(OutlinePlacement::Inner) => "Exact inner",
            Self::Exact(OutlinePlacement::Center) => "Exact centre",
            Self::Exact(_) => "Exact outer",
        }
    }

    pub fn method(self) -> &'static str {
        match self {
            Self::None => "plain",
            Self::Ring => "12 taps",
            Self::Camera | Self::Inner => "8 taps",
            Self::Exact(_) => "distance field",
        }
    }

    /// A caption that says what the mode looks like, or where it fails.
    pub fn note(self) -> &'static str {
        match self {
            Self::None => "The art as it is, to compare with.",
            Self::Ring => "Cut off at the frame; gaps on thin art; sees atlas neighbours.",
            Self::Camera => "Square corners; gaps on thin art; paints over soft edges and what is in front.",
            Self::Inner => "Square corners; none along the frame, and little on soft edges.",
            Self::Exact(OutlinePlacement::Inner) => "An even band within the edge. The art keeps its size and alpha.",
            Self::Exact(OutlinePlacement::Center) => "Half of the width on each side of the edge.",
            Self::Exact(_) => "Round and smooth at any width, past the frame too.",
        }
    }

    /// The side of the edge that the mode is meant to paint.
    pub fn placement(self) -> Option<OutlinePlacement> {
        match self {
            Self::None => None,
            Self::Ring | Self::Camera => Some(OutlinePlacement::Outer),
            Self::Inner => Some(OutlinePlacement::Inner),
            Self::Exact(placement) => Some(placement),
        }
    }
}
