//! One camera's turn: its clear, its nodes and its post passes.

use super::draw_list::DrawList;
use super::lister::Lister;
use super::painter::{Destination, Mixing, Painter, Stroke, passes_of};
use super::player::Player;
use crate::asset::Material;
use crate::color::Color;
use crate::ctx::DrawStats;
use crate::error::Result;
use crate::gl::{Gl, Target};
use crate::scene::{CameraData, Outline, Tree, Turn, View};
use glam::{UVec2, Vec4};

pub(super) struct CameraPass<'a> {
    pub gl: Gl<'a>,
    pub tree: &'a Tree,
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
    pub fn draw(&self, order: &[Turn], list: &mut DrawList, painter: &mut Painter) -> Result<DrawStats> {
        if self.view.viewport.is_empty() {
            return Ok(DrawStats::default());
        }
        let passes = self.post_passes(painter);
        let origin = if passes.is_empty() { self.view.viewport.origin } else { UVec2::ZERO };
        list.clear();
        if let Some(world_to_pixel) = self.view.world_to_pixel() {
            let Self { gl, tree, camera, ref view, .. } = *self;
            let visibility = camera.visibility;
            Lister { gl, tree, camera, visibility, view, world_to_pixel, origin, list, painter }
                .list(order, self.outline)?;
        }
        painter.upload(self.gl, list)?;

        let texture = self.camera.target.as_ref();
        let own = texture.map(|texture| painter.textures.target(self.gl, texture, self.tree.screen())).transpose()?;
        let output = Destination { target: own.as_deref().unwrap_or(self.screen), viewport: self.view.viewport };
        let clear = self.camera.clear.map(Color::premultiplied);
        if passes.is_empty() {
            return self.player(painter).play(&list.steps, output, clear);
        }

        let mut input = painter.pool.exactly(self.gl, self.view.viewport.size)?;
        let mut stats =
            self.player(painter).play(&list.steps, Destination::whole(&input), clear.or(Some(Vec4::ZERO)))?;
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

    fn player<'p>(&'p self, painter: &'p mut Painter) -> Player<'p> {
        Player { gl: self.gl, screen: self.tree.screen(), view: &self.view, painter, stats: DrawStats::default() }
    }

    fn paint(&self, painter: &mut Painter, to: Destination<'_>, stroke: Stroke<'_>) -> Result<DrawStats> {
        painter.paint(self.gl, self.tree.screen(), to, stroke)
    }
}
