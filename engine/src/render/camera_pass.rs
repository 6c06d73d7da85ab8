//! One camera's turn: its clear, its nodes and its post passes.

use super::draw_list::DrawList;
use super::feeds::Spaces;
use super::painter::{Destination, Mixing, Painter, Stroke, Subject};
use crate::asset::{Material, Texture};
use crate::color::Color;
use crate::ctx::DrawStats;
use crate::error::Result;
use crate::gl::{Gl, Target};
use crate::scene::{CameraData, Content, NodeData, NodeId, Tree, View};
use glam::{UVec2, Vec4};
use std::ops::Range;
use std::rc::Rc;

pub(super) struct CameraPass<'a> {
    pub gl: Gl<'a>,
    pub tree: &'a Tree,
    pub camera: &'a CameraData,
    pub view: View,
    pub screen: &'a Target,
}

/// One full-viewport draw. An effect of several passes is as many steps.
struct PostStep<'a> {
    /// `None` is a plain copy.
    material: Option<&'a Material>,
    pass: usize,
}

impl CameraPass<'_> {
    pub fn draw(&self, order: &[NodeId], list: &mut DrawList, painter: &mut Painter) -> Result<DrawStats> {
        if self.view.viewport.is_empty() {
            return Ok(DrawStats::default());
        }
        list.clear();
        self.list_nodes(order, list, painter);
        painter.full_quad = list.add_full_viewport_quad();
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
        let mut stats = self.paint_nodes(list, painter, Destination::whole(&input))?;
        for (index, &PostStep { material, pass }) in passes.iter().enumerate() {
            // Each destination is cleared first, for the sake of passes that discard.
            if index + 1 < passes.len() {
                let next = self.cleared_scratch(painter, Vec4::ZERO)?;
                let stroke = painter.post_stroke(material, pass, &input, Mixing::Replace);
                stats = stats + self.paint(painter, Destination::whole(&next), stroke)?;
                input = next;
            } else {
                clear.inspect(|_| output.target.clear(self.gl, output.viewport, Vec4::ZERO));
                let mixing = if clear.is_some() { Mixing::Replace } else { Mixing::Over };
                let stroke = painter.post_stroke(material, pass, &input, mixing);
                stats = stats + self.paint(painter, output, stroke)?;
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

    fn post_passes(&self, painter: &mut Painter) -> Vec<PostStep<'_>> {
        let mut steps = Vec::new();
        for material in &self.camera.post {
            match &self.camera.target {
                Some(target) if material.reads(target) => painter.warn_of_feedback(target),
                _ => steps.extend(passes_of(Some(material)).map(|pass| PostStep { material: Some(material), pass })),
            }
        }
        // `gl_FragCoord` must count from the viewport's corner in the last pass, as it does in the others.
        let last = steps.last().and_then(|step| step.material);
        if self.view.viewport.origin != UVec2::ZERO && last.is_some_and(|it| it.current().translation.reads_frag_coord)
        {
            steps.push(PostStep { material: None, pass: 0 });
        }
        steps
    }

    fn cleared_scratch(&self, painter: &mut Painter, color: Vec4) -> Result<Rc<Target>> {
        let scratch = painter.textures.scratch(self.gl, self.view.viewport.size)?;
        scratch.clear(self.gl, scratch.whole(), color);
        Ok(scratch)
    }

    fn paint_nodes(&self, list: &DrawList, painter: &mut Painter, to: Destination<'_>) -> Result<DrawStats> {
        let Some(world_to_clip) = self.view.world_to_clip() else { return Ok(DrawStats::default()) };
        let mut stats = DrawStats::default();
        for batch in &list.batches {
            let (material, camera_to_world) = (batch.material.as_ref(), self.view.camera_to_world);
            for pass in passes_of(material) {
                let stroke = Stroke {
                    material,
                    pass,
                    texture: Subject::Sprite(&batch.texture),
                    filter: batch.filter,
                    mixing: Mixing::Node(batch.blend),
                    spaces: Spaces { node_to_world: batch.node_to_world, camera_to_world, world_to_clip },
                    quads: batch.quads.clone(),
                };
                stats = stats + self.paint(painter, to, stroke)?;
            }
        }
        Ok(stats)
    }

    fn paint(&self, painter: &mut Painter, to: Destination<'_>, stroke: Stroke<'_>) -> Result<DrawStats> {
        painter.paint(self.gl, self.tree.screen(), to, stroke)
    }
}

fn passes_of(material: Option<&Material>) -> Range<usize> {
    0..material.map_or(1, |material| material.current().translation.passes.len())
}

fn reads(node: &NodeData, texture: &Texture) -> bool {
    matches!(&node.content, Content::Sprite(sprite) if sprite.frame.texture() == texture)
        || node.material.as_ref().is_some_and(|material| material.reads(texture))
}
