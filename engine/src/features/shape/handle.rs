//! Lines, curves and polygons, drawn with no texture.

use super::drawing::{Paint, ShapeData};
use super::figure::Figure;
use super::stroke::Stroke;
use crate::assets::Blend;
use crate::base::color::Color;
use crate::runtime::Ctx;
use crate::runtime::nodes::{Node, drawing_kind};
use crate::tree::NodeData;
use glam::Vec2;

/// A [`Node`] that holds filled and stroked [`Figure`]s, and draws them in the order that they were added.
///
/// Edges are smoothed over one pixel at any zoom. The triangles are kept until the figures or the scale on screen
/// change. A figure with a number that is not finite is not drawn.
///
/// ```
/// # use husk2d::{Circle, Color, Config, Figure, Headless, Shape, Stroke};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// let sight = Shape::new(cx);
/// sight.fill(cx, Circle::new([0.0, 0.0], 4.0), Color::RED);
/// sight.stroke(cx, Figure::line([-20.0, 0.0], [20.0, 0.0]), Stroke::new(2.0, Color::WHITE));
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "DrawNode", alias = "Graphics")]
pub struct Shape(Node);

drawing_kind!(Shape, as_shape, ShapeData);

impl Shape {
    /// One with no figures. Its size is 0 whatever it holds, until it is [given one](Node::set_size).
    pub fn new(cx: &mut Ctx) -> Self {
        Self(Node(cx.tree.add(NodeData::drawing(ShapeData::default(), Vec2::ZERO, Vec2::ZERO))))
    }

    /// Adds all that `figure` winds around.
    #[track_caller]
    #[doc(alias = "drawSolidRect", alias = "drawSolidCircle", alias = "drawSolidPoly")]
    pub fn fill(self, cx: &mut Ctx, figure: impl Into<Figure>, color: Color) {
        self.content_mut(cx).add(figure.into(), Paint::Fill(color));
    }

    /// Adds a line along `figure`. A translucent one is no darker where it turns or crosses itself.
    #[track_caller]
    pub fn stroke(self, cx: &mut Ctx, figure: impl Into<Figure>, stroke: impl Into<Stroke>) {
        self.content_mut(cx).add(figure.into(), Paint::Stroke(stroke.into()));
    }

    /// Removes every figure.
    #[track_caller]
    pub fn clear(self, cx: &mut Ctx) {
        self.content_mut(cx).clear();
    }

    /// How it combines with what is under it.
    #[track_caller]
    pub fn blend(self, cx: &Ctx) -> Blend {
        self.content(cx).blend
    }

    /// Sets the [`blend`](Self::blend).
    #[track_caller]
    #[doc(alias = "setBlendFunc")]
    pub fn set_blend(self, cx: &mut Ctx, blend: Blend) {
        self.content_mut(cx).blend = blend;
    }
}
