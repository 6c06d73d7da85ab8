//! One camera's turn: its clear, its nodes and its post passes.

use super::draw_list::DrawList;
use super::painter::{Destination, Painter, Stroke};
use super::textures::Readable;
use crate::asset::{Material, Texture};
use crate::color::Color;
use crate::ctx::DrawStats;
use crate::error::Result;
use crate::gl::{Gl, Target};
use crate::scene::{Blend, CameraData, Content, Filter, NodeData, NodeId, Tree, View};
use glam::{Affine2, UVec2, Vec4};
use std::ops::Range;
use std::rc::Rc;

pub(super) struct CameraPass<'a> {
    pub gl: Gl<'a>,
    pub tree: &'a Tree,
    pub camera: &'a CameraData,
    pub view: View,
    pub screen: &'a Target,
}

impl CameraPass<'_> {
    pub fn draw(&self, order: &[NodeId], list: &mut DrawList, painter: &mut Painter) -> Result<DrawStats> {
        if self.view.viewport.is_empty() {
            return Ok(DrawStats::default());
        }
        list.clear();
        self.list_nodes(order, list, painter);
        let full_quad = list.add_full_viewport_quad();
        painter.buffer.upload(self.gl, &list.quads)?;

        let texture = self.camera.target.as_ref();
        let own = texture.map(|texture| painter.textures.target(self.gl, texture, self.tree.screen())).transpose()?;
        let output = Destination { target: own.as_deref().unwrap_or(self.screen), viewport: self.view.viewport };
        let clear = self.camera.clear.map(Color::premultiplied);
        let passes = self.post_passes(painter);
        if passes.is_empty() {
            clear.inspect(|color| output.target.clear(self.gl, output.viewport, *color));
            return self.paint_nodes(list, painter, output);
        }

        let mut input = self.cleared_scratch(painter, clear.unwrap_or_default())?;
        let mut stats = self.paint_nodes(list, painter, whole(&input))?;
        for (index, pass) in passes.iter().enumerate() {
            // Each destination is cleared first, for the sake of passes that discard.
            if index + 1 < passes.len() {
                let next = self.cleared_scratch(painter, Vec4::ZERO)?;
                stats = stats + self.paint(painter, whole(&next), post_stroke(*pass, &input, None, &full_quad))?;
                input = next;
            } else {
                clear.inspect(|_| output.target.clear(self.gl, output.viewport, Vec4::ZERO));
                let blend = clear.is_none().then_some(Blend::Normal);
                stats = stats + self.paint(painter, output, post_stroke(*pass, &input, blend, &full_quad))?;
            }
        }
        Ok(stats)
    }

    fn list_nodes(&self, order: &[NodeId], list: &mut DrawList, painter: &mut Painter) {
        for &id in order {
            let world = self.tree.world(id);
            if world.shown && self.camera.visibility.contains(world.layer) {
                match &self.camera.target {
                    Some(target) if reads(self.tree.get(id), target) => painter.warn_of_feedback(target),
                    _ => list.add_node(self.tree, id),
                }
            }
        }
    }

    /// `None` is a plain copy.
    fn post_passes(&self, painter: &mut Painter) -> Vec<Option<&Material>> {
        let mut passes = Vec::new();
        for pass in &self.camera.post {
            match &self.camera.target {
                Some(target) if pass.reads(target) => painter.warn_of_feedback(target),
                _ => passes.push(Some(pass)),
            }
        }
        // `gl_FragCoord` must count from the viewport's corner in the last pass, as it does in the others.
        let last = passes.last().copied().flatten();
        if self.view.viewport.origin != UVec2::ZERO
            && last.is_some_and(|it| it.program().translation().reads_frag_coord)
        {
            passes.push(None);
        }
        passes
    }

    fn cleared_scratch(&self, painter: &mut Painter, color: Vec4) -> Result<Rc<Target>> {
        let scratch = painter.textures.scratch(self.gl, self.view.viewport.size)?;
        scratch.clear(self.gl, scratch.whole(), color);
        Ok(scratch)
    }

    fn paint_nodes(&self, list: &DrawList, painter: &mut Painter, to: Destination<'_>) -> Result<DrawStats> {
        let Some(world_to_clip) = self.view.world_to_clip() else { return Ok(DrawStats::default()) };
        list.batches.iter().try_fold(DrawStats::default(), |stats, batch| {
            let stroke = Stroke {
                material: batch.material.as_ref(),
                texture: painter.textures.readable(self.gl, &batch.texture, self.tree.screen())?,
                filter: batch.filter,
                blend: Some(batch.blend),
                world_to_clip,
                node_to_world: batch.node_to_world,
                quads: batch.quads.clone(),
            };
            Ok(stats + self.paint(painter, to, stroke)?)
        })
    }

    fn paint(&self, painter: &mut Painter, to: Destination<'_>, stroke: Stroke<'_>) -> Result<DrawStats> {
        painter.paint(self.gl, self.tree.screen(), to, stroke)
    }
}

fn whole(target: &Target) -> Destination<'_> {
    Destination { target, viewport: target.whole() }
}

fn post_stroke<'a>(
    material: Option<&'a Material>,
    input: &Rc<Target>,
    blend: Option<Blend>,
    full_quad: &Range<usize>,
) -> Stroke<'a> {
    Stroke {
        material,
        texture: Readable::Rendered(input.clone()),
        filter: Filter::Linear,
        blend,
        world_to_clip: Affine2::IDENTITY,
        node_to_world: Affine2::IDENTITY,
        quads: full_quad.clone(),
    }
}

fn reads(node: &NodeData, texture: &Texture) -> bool {
    matches!(&node.content, Content::Sprite(sprite) if sprite.frame.texture() == texture)
        || node.material.as_ref().is_some_and(|material| material.reads(texture))
}
