//! cocos2d-x's colour and gradient layers.

use super::kinds::{content_kind, node_kind};
use crate::tree::{Content, Gradient, NodeData};
use crate::{Color, Ctx, Node};
use glam::Vec2;

/// A [screen-sized](Node::screen_sized) node filled with its colour. Give it a size for a plain rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerColor(Node);

node_kind!(LayerColor, as_layer_color, Content::Fill);

impl LayerColor {
    /// A layer that fills the screen with `color`.
    pub fn new(cx: &mut Ctx, color: Color) -> Self {
        Self(Node(cx.tree.add(NodeData::screen_sized(Content::Fill).with_color(color))))
    }
}

/// A [screen-sized](Node::screen_sized) node that fades from its [colour](Node::color) to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerGradient(Node);

content_kind!(LayerGradient, as_layer_gradient, Gradient, Gradient);

impl LayerGradient {
    /// A layer that fills the screen, from `start` at the top to `end` at the bottom.
    pub fn new(cx: &mut Ctx, start: Color, end: Color) -> Self {
        let gradient = Content::Gradient(Box::new(Gradient { end_color: end, direction: Vec2::NEG_Y }));
        Self(Node(cx.tree.add(NodeData::screen_sized(gradient).with_color(start))))
    }

    /// The colour that it fades to.
    #[track_caller]
    pub fn end_color(self, cx: &Ctx) -> Color {
        self.content(cx).end_color
    }

    /// Sets the [`end_color`](Self::end_color).
    #[track_caller]
    pub fn set_end_color(self, cx: &mut Ctx, color: Color) {
        self.content_mut(cx).end_color = color;
    }

    /// The direction from the start colour to the end colour. Its length does not matter.
    #[track_caller]
    pub fn direction(self, cx: &Ctx) -> Vec2 {
        self.content(cx).direction
    }

    /// Sets the [`direction`](Self::direction). Zero gives an even mix.
    #[track_caller]
    #[doc(alias = "setVector")]
    pub fn set_direction(self, cx: &mut Ctx, direction: impl Into<Vec2>) {
        self.content_mut(cx).direction = direction.into();
    }
}
