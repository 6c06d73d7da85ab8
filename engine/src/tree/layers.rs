//! Visibility layers: which camera sees which node.

use crate::base::excerpt;
use crate::{Error, ErrorKind, Result, limits};
use std::ops::BitOr;

/// A visibility layer, as in Cocos Creator. Each node is on one, and each camera sees a set of them.
///
/// Get one from [`Ctx::layer`](crate::Ctx::layer). For cocos2d-x's layers, see [`LayerColor`](crate::LayerColor).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "CameraFlag")]
pub struct Layer(u8);

impl Layer {
    /// The layer of a node that neither sets nor inherits one. Its name is `DEFAULT`.
    pub const DEFAULT: Self = Self(0);
}

/// A set of [`Layer`]s. Make one from a layer, with `a | b`, or by collecting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers(u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer, including any that is added later.
    pub const ALL: Self = Self(u32::MAX);

    /// Whether `layer` is in the set.
    pub fn contains(self, layer: Layer) -> bool {
        self.0 & Self::from(layer).0 != 0
    }

    /// The set with `layers` taken out.
    #[must_use]
    pub fn without(self, layers: impl Into<Self>) -> Self {
        Self(self.0 & !layers.into().0)
    }
}

impl From<Layer> for Layers {
    fn from(layer: Layer) -> Self {
        Self(1 << layer.0)
    }
}

impl<T: Into<Layers>> BitOr<T> for Layers {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Layers>> BitOr<T> for Layer {
    type Output = Layers;

    fn bitor(self, other: T) -> Layers {
        Layers::from(self) | other
    }
}

impl FromIterator<Layer> for Layers {
    fn from_iter<I: IntoIterator<Item = Layer>>(layers: I) -> Self {
        layers.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

pub(crate) struct LayerNames(Vec<String>);

impl LayerNames {
    pub const DEFAULT: &str = "DEFAULT";

    pub fn new() -> Self {
        Self(vec![Self::DEFAULT.to_owned()])
    }

    pub fn find_or_add(&mut self, name: &str) -> Result<Layer> {
        let index = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        if index == limits::LAYERS {
            let (name, limit) = (excerpt(name), limits::LAYERS);
            let message = format!("the layer `{name}` is past the limit of {limit} layers, counting DEFAULT");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        if index == self.0.len() {
            self.0.push(name.to_owned());
        }
        Ok(Layer(index as u8))
    }
}
