//! How a node is outlined.

use crate::{Color, Error, ErrorKind, Material, Result, limits};
use glam::{Mat2, Vec2};
use std::marker::PhantomData;
use std::rc::Rc;

/// The exact outline: every point within a width of a silhouette's edge, anti-aliased.
///
/// Give it to [`Node::set_outline`](crate::Node::set_outline). It is a plain value, so to animate it, set a changed one.
///
/// ```
/// # use husk2d::{Color, Outline, OutlinePlacement, OutlineUnits};
/// let border = Outline::new(3.0, Color::BLACK).with_placement(OutlinePlacement::Inner);
/// let glow = Outline::new(24.0, Color::YELLOW).with_softness(1.0).with_units(OutlineUnits::Screen);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "stroke", alias = "glow", alias = "LabelOutline")]
pub struct Outline {
    width: f32,
    color: Color,
    placement: OutlinePlacement,
    units: OutlineUnits,
    threshold: f32,
    softness: f32,
    offset: Vec2,
    pixel_art: Option<PixelArt>,
    knockout: bool,
    group: Option<bool>,
    /// Keeps the type from being `Send`, so that a later release can add a texture without breaking anyone.
    not_send: PhantomData<Rc<()>>,
}

/// One of a node's [stacked outlines](crate::Node::set_outlines): an [`Outline`], and the material that paints it.
///
/// Make one with [`Outline::with_material`], or with `into` for an outline of one colour.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct OutlineLayer {
    outline: Outline,
    material: Option<Material>,
}

impl OutlineLayer {
    /// Its shape and colour.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// The material that paints it, if it has one.
    pub fn material(&self) -> Option<&Material> {
        self.material.as_ref()
    }
}

impl From<Outline> for OutlineLayer {
    fn from(outline: Outline) -> Self {
        Self { outline, material: None }
    }
}

/// Which side of the edge an [`Outline`] is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OutlinePlacement {
    /// Around the art. It reaches a texel or two under the art's soft edge, so that no seam shows.
    #[default]
    Outer,
    /// Within the art, whose alpha it keeps.
    Inner,
    /// Half on each side, over the art.
    Center,
}

/// What an [`Outline`]'s width is measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OutlineUnits {
    /// The node's own units, so that it scales and skews with the node and the camera. A camera's are the world's.
    #[default]
    Local,
    /// The screen's units, so that it stays round and as wide under any transform.
    Screen,
}

impl OutlineUnits {
    /// From these units to a camera's pixels.
    pub(crate) fn to_pixels(self, node_to_pixel: Mat2, pixel_ratio: Vec2) -> Mat2 {
        match self {
            Self::Local => node_to_pixel,
            Self::Screen => Mat2::from_diagonal(pixel_ratio),
        }
    }
}

/// The alpha at which a silhouette starts. It lies halfway between two byte values, so no texel is exactly on the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Threshold {
    least_inside: u8,
}

impl Threshold {
    /// A transparent texel is outside even if `alpha` is 0.
    pub fn new(alpha: f32) -> Self {
        // The tolerance keeps 0.2, which is exactly 51 / 255, from rounding up to 52.
        Self { least_inside: (alpha * 255.0 - 1e-3).ceil().max(1.0) as u8 }
    }

    /// The threshold on a scale of 0 to 255.
    pub fn level(self) -> f32 {
        f32::from(self.least_inside) - 0.5
    }
}

/// The shape of a pixel-art [`Outline`] around a single texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelArt {
    /// A diagonal step counts as one, so corners are filled.
    Square,
    /// A diagonal step counts as two, so corners are cut.
    Diamond,
}

impl Outline {
    /// An outer outline, `width` of the node's own units wide. The node's colour does not tint it.
    pub const fn new(width: f32, color: Color) -> Self {
        Self {
            width,
            color,
            placement: OutlinePlacement::Outer,
            units: OutlineUnits::Local,
            threshold: 0.5,
            softness: 0.0,
            offset: Vec2::ZERO,
            pixel_art: None,
            knockout: false,
            group: None,
            not_send: PhantomData,
        }
    }

    /// Sets the width, from 0 to the [limit](limits::OUTLINE_WIDTH).
    pub const fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets the colour, which may be translucent.
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the side of the edge that it is on.
    pub const fn with_placement(self, placement: OutlinePlacement) -> Self {
        Self { placement, ..self }
    }

    /// Sets what the width is measured in.
    pub const fn with_units(self, units: OutlineUnits) -> Self {
        Self { units, ..self }
    }

    /// Sets the alpha, from 0 to 1, at which the silhouette starts. It is 0.5 at first, and 0 takes in every texel that
    /// is not fully transparent. The node's opacity is ignored.
    pub const fn with_threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    /// Sets the fraction of the width, from 0 to 1, over which it fades away from the edge. 1 is a glow.
    pub const fn with_softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Moves an outer outline, in its [units](Self::with_units). A moved outline is filled, so it is a drop shadow.
    /// The other placements ignore this.
    #[doc(alias = "enableShadow", alias = "shadowOffset", alias = "LabelShadow")]
    pub fn with_offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Has `material` paint it. Give the result to [`Node::set_outlines`](crate::Node::set_outlines).
    pub fn with_material(self, material: &Material) -> OutlineLayer {
        OutlineLayer { outline: self, material: Some(material.clone()) }
    }

    /// Makes it of whole texels, with no anti-aliasing. The width is rounded to whole texels, at least one.
    ///
    /// For a group, a texel is one of its node's units.
    pub fn with_pixel_art(self, shape: impl Into<Option<PixelArt>>) -> Self {
        Self { pixel_art: shape.into(), ..self }
    }

    /// Draws the outline alone, without the art.
    pub const fn with_knockout(self, knockout: bool) -> Self {
        Self { knockout, ..self }
    }

    /// Sets whether one outline goes around the node and its descendants together. With `None`, the default, it does if
    /// the node draws nothing itself.
    pub fn with_group(self, group: impl Into<Option<bool>>) -> Self {
        Self { group: group.into(), ..self }
    }

    /// The width, in its [`units`](Self::units).
    pub const fn width(&self) -> f32 {
        self.width
    }

    /// The colour.
    pub const fn color(&self) -> Color {
        self.color
    }

    /// The side of the edge that it is on.
    pub const fn placement(&self) -> OutlinePlacement {
        self.placement
    }

    /// What the width is measured in.
    pub const fn units(&self) -> OutlineUnits {
        self.units
    }

    /// The alpha at which the silhouette starts.
    pub const fn threshold(&self) -> f32 {
        self.threshold
    }

    /// The fraction of the width over which it fades.
    pub const fn softness(&self) -> f32 {
        self.softness
    }

    /// How far it is moved, in its [`units`](Self::units).
    pub const fn offset(&self) -> Vec2 {
        self.offset
    }

    /// Its shape, if it is made of whole texels.
    pub const fn pixel_art(&self) -> Option<PixelArt> {
        self.pixel_art
    }

    /// Whether it is drawn without the art.
    pub const fn is_knockout(&self) -> bool {
        self.knockout
    }

    /// What [`with_group`](Self::with_group) was given.
    pub const fn group(&self) -> Option<bool> {
        self.group
    }

    /// How far it is really moved: only an outer outline heeds its offset.
    pub(crate) fn applied_offset(&self) -> Vec2 {
        if self.placement == OutlinePlacement::Outer { self.offset } else { Vec2::ZERO }
    }

    pub(crate) fn check(&self) -> Result {
        let Color { r, g, b, a } = self.color;
        let limit = limits::OUTLINE_WIDTH;
        let check_fraction = |name, value: f32| match value {
            0.0..=1.0 => Ok(()),
            _ => Err(Error::invalid(format!("the outline's {name} is {value}; it must be from 0 to 1"))),
        };
        if !(0.0..=limit).contains(&self.width) {
            let kind = if self.width > limit && self.width.is_finite() { ErrorKind::Limit } else { ErrorKind::Invalid };
            let fault = format!("the outline's width is {:?}; it must be from 0 to the limit of {limit}", self.width);
            return Err(Error::new(kind, fault));
        }
        if !self.offset.abs().cmple(Vec2::splat(limit)).all() {
            let kind = if self.offset.is_finite() { ErrorKind::Limit } else { ErrorKind::Invalid };
            let fault =
                format!("the outline's offset is {}; each part must be within the limit of ±{limit}", self.offset);
            return Err(Error::new(kind, fault));
        }
        if ![r, g, b, a].iter().all(|part| part.is_finite()) {
            return Err(Error::invalid(format!("the outline's colour is [{r}, {g}, {b}, {a}]; it must be finite")));
        }
        check_fraction("threshold", self.threshold).and(check_fraction("softness", self.softness))
    }
}
