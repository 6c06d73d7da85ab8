//! One camera's turn: its clear, its nodes and its post passes.

use super::draw_list::DrawList;
use super::gl::{Gl, Target};
use super::lister::DrawListBuilder;
use super::painter::{Destination, Mixing, Pipeline, Stroke, passes_of};
use super::player::DrawListExecutor;
use super::quad_cache::QuadCache;
use crate::assets::Material;
use crate::base::color::Color;
use crate::base::error::Result;
use crate::runtime::{BatchBreak, DrawStats};
use crate::tree::{CameraData, DrawOrder, Outline, Tree, View};
use glam::{UVec2, Vec4};
use smallvec::SmallVec;

pub(super) struct CameraPass<'a> {
    pub gl: Gl<'a>,
    pub tree: &'a Tree,
    pub order: &'a DrawOrder,
    pub cache: &'a QuadCache,
    pub camera: &'a CameraData,
    pub outline: Option<&'a Outline>,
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
    pub fn draw(&self, list: &mut DrawList, painter: &mut Pipeline) -> Result<DrawStats> {
        if self.view.viewport.is_empty() {
            return Ok(DrawStats::default());
        }
        let passes = self.post_passes(painter);
        let texture = self.camera.target.as_ref();
        let own = texture.map(|texture| painter.textures.target(self.gl, texture, self.tree.screen())).transpose()?;
        let output = Destination { target: own.as_deref().unwrap_or(self.screen), viewport: self.view.viewport };
        let clear = self.camera.clear.map(Color::premultiplied);
        if passes.is_empty() {
            return self.draw_nodes(list, painter, output, clear);
        }

        let mut input = painter.pool.exactly(self.gl, self.view.viewport.size)?;
        let mut stats = self.draw_nodes(list, painter, Destination::whole(&input), clear.or(Some(Vec4::ZERO)))?;
        for (index, &PostStep { material, pass }) in passes.iter().enumerate() {
            // Each destination is cleared first, for the sake of passes that discard.
            if index + 1 < passes.len() {
                let next = painter.pool.exactly(self.gl, self.view.viewport.size)?;
                next.clear(self.gl, next.whole(), Vec4::ZERO);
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

    fn post_passes(&self, painter: &mut Pipeline) -> SmallVec<[PostStep<'_>; 16]> {
        let mut steps = SmallVec::<[_; 16]>::new();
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

    fn draw_nodes(
        &self,
        list: &mut DrawList,
        painter: &mut Pipeline,
        to: Destination<'_>,
        mut clear: Option<Vec4>,
    ) -> Result<DrawStats> {
        let Self { gl, tree, order, cache, camera, ref view, .. } = *self;
        let (visibility, origin, mut stats) = (camera.visibility, to.viewport.origin, DrawStats::default());
        let mut turns = &order.turns[..];
        list.restart(None);
        loop {
            match view.world_to_pixel() {
                Some(world_to_pixel) => {
                    DrawListBuilder {
                        gl,
                        tree,
                        order,
                        cache,
                        camera,
                        visibility,
                        view,
                        world_to_pixel,
                        origin,
                        list,
                        painter,
                    }
                    .list(&mut turns, self.outline)?;
                }
                None => turns = &[],
            }
            painter.upload(gl, list)?;
            stats = DrawListExecutor { gl, screen: tree.screen(), view, painter, stats }.play(
                &list.steps,
                to,
                clear.take(),
            )?;
            if turns.is_empty() {
                return Ok(stats);
            }
            list.restart(Some(BatchBreak::Full));
        }
    }

    fn paint(&self, painter: &mut Pipeline, to: Destination<'_>, stroke: Stroke<'_>) -> Result<DrawStats> {
        painter.paint(self.gl, self.tree.screen(), to, stroke)
    }
}
