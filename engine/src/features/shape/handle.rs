//! The [`Shape`] handle: the public methods of a node that draws figures.

use super::drawing::ShapeDrawing;
use super::mesher::FigurePaint;
use crate::runtime::nodes::drawing_kind;
use crate::tree::NodeData;
use crate::{Blend, Color, Ctx, Figure, Node, Stroke, Vec2};

/// A [`Node`] that holds filled and stroked [`Figure`]s, and draws them in the order that they were added.
///
/// Edges are antialiased over one pixel at any zoom. The triangles are cached until the figures or the scale on screen
/// change. A figure that contains NaN or infinity is not drawn.
///
/// ```
/// # use husk2d::{Circle, Color, Config, Figure, Headless, Shape, Stroke};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// let crosshair = Shape::new(cx);
/// crosshair.fill(cx, Circle::new([0.0, 0.0], 4.0), Color::RED);
/// crosshair.stroke(cx, Figure::line([-20.0, 0.0], [20.0, 0.0]), Stroke::new(2.0, Color::WHITE));
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "DrawNode", alias = "Graphics")]
pub struct Shape(Node);

drawing_kind!(Shape, as_shape, ShapeDrawing);

impl Shape {
    /// Creates an empty shape. Figures do not change its size, which is 0 until it is [set](Node::set_size).
    pub fn new(cx: &mut Ctx) -> Self {
        Self(Node(cx.tree.add(NodeData::drawing(ShapeDrawing::default(), Vec2::ZERO, Vec2::ZERO))))
    }

    /// Adds `figure`, filled by the non-zero winding rule.
    #[track_caller]
    #[doc(alias = "drawSolidRect", alias = "drawSolidCircle", alias = "drawSolidPoly")]
    pub fn fill(self, cx: &mut Ctx, figure: impl Into<Figure>, color: Color) {
        self.content_mut(cx).figures.push((figure.into(), FigurePaint::Fill(color)));
    }

    /// Adds a line along `figure`. A translucent line is no darker at its joins, or where it crosses itself.
    #[track_caller]
    pub fn stroke(self, cx: &mut Ctx, figure: impl Into<Figure>, stroke: impl Into<Stroke>) {
        self.content_mut(cx).figures.push((figure.into(), FigurePaint::Stroke(stroke.into())));
    }

    /// Removes every figure.
    #[track_caller]
    pub fn clear(self, cx: &mut Ctx) {
        self.content_mut(cx).clear();
    }

    /// How it is blended with what is behind it.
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
