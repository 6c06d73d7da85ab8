//! Draws a draw list's steps, the pictures of its groups, and its clips.

use super::batch::{Batch, Shading};
use super::draw_list::{Clip, Cutout, Step};
use super::feeds::Spaces;
use super::gl::{Format, Gl, QUADS_PER_DRAW, Target};
use super::outline::{Flooded, Group};
use super::painter::{Destination, Masking, Mixing, Pipeline, Stroke, Subject, passes_of};
use crate::base::error::Result;
use crate::base::geometry::{Bounds, PixelRect, Screen};
use crate::runtime::{BatchBreak, DrawStats};
use crate::tree::View;
use glam::{Affine2, UVec2, Vec2, Vec4};
use std::rc::Rc;

/// Groups are flooded ahead, because a tiled GPU is slow to leave a target and come back. So many wait at once, at most.
const GROUPS_AHEAD: usize = 64;
const PIXELS_AHEAD: u32 = 4 << 20;

pub(super) struct DrawListExecutor<'a> {
    pub gl: Gl<'a>,
    pub screen: &'a Screen,
    pub view: &'a View,
    pub painter: &'a mut Pipeline,
    pub stats: DrawStats,
}

/// A destination, and the part of the camera's view that it holds.
#[derive(Clone, Copy)]
struct Stage<'a> {
    to: Destination<'a>,
    /// In the viewport's pixels.
    region: Bounds,
    world_to_clip: Affine2,
}

impl DrawListExecutor<'_> {
    pub fn play(mut self, steps: &[Step], to: Destination<'_>, clear: Option<Vec4>) -> Result<DrawStats> {
        let (region, world_to_clip) = (Bounds::of_size(to.viewport.size.as_vec2()), self.view.world_to_clip());
        self.play_on(steps, Stage { to, region, world_to_clip: world_to_clip.unwrap_or_default() }, clear)?;
        Ok(self.stats)
    }

    fn play_on(&mut self, mut steps: &[Step], stage: Stage<'_>, clear: Option<Vec4>) -> Result {
        let waiting_outside = self.painter.flooded_ahead.len();
        self.flood_ahead(steps)?;
        clear.inspect(|color| stage.to.target.clear(self.gl, stage.to.viewport, *color));
        while let Some((step, members, rest)) = split_first(steps) {
            match step {
                Step::Batch(batch) => self.play_batch(batch, stage)?,
                Step::Clip { clip, stencil, .. } => {
                    let (stencil, members) = members.split_at(*stencil);
                    self.play_clip(clip, stencil, members, stage)?;
                }
                Step::Group { group, .. } => {
                    if self.painter.flooded_ahead.len() == waiting_outside {
                        self.flood_ahead(steps)?;
                    }
                    if let Some(flooded) = self.painter.flooded_ahead.pop() {
                        self.painter.finish_group(self.gl, group, flooded, stage.to, stage.region)?;
                    }
                }
            }
            steps = rest;
        }
        Ok(())
    }

    fn flood_ahead(&mut self, mut steps: &[Step]) -> Result {
        let (start, mut pixels) = (self.painter.flooded_ahead.len(), 0);
        while let Some((step, members, rest)) = split_first(steps)
            && self.painter.flooded_ahead.len() - start < GROUPS_AHEAD
            && pixels < PIXELS_AHEAD
        {
            if let Step::Group { group, .. } = step {
                let flooded = self.flood(group, members)?;
                self.painter.flooded_ahead.push(flooded);
                pixels += (group.origin + group.pixels()).element_product();
            }
            steps = rest;
        }
        self.painter.flooded_ahead[start..].reverse();
        Ok(())
    }

    fn flood(&mut self, group: &Group, members: &[Step]) -> Result<Flooded> {
        let picture = self.picture_of(members, group.region, group.origin)?;
        let flooded = self.painter.flood_group(self.gl, group, picture)?;
        self.count(DrawStats { draw_calls: flooded.draw_calls, quads: flooded.draw_calls, ..DrawStats::default() });
        Ok(flooded)
    }

    /// Draws a region of the viewport into a clear target, where it starts at `origin`.
    fn picture_of(&mut self, steps: &[Step], region: Bounds, origin: UVec2) -> Result<Rc<Target>> {
        let picture = self.painter.pool.at_least(self.gl, origin + region.size().as_uvec2(), Format::Color)?;
        self.play_on(steps, self.stage(&picture, origin, region), Some(Vec4::ZERO))?;
        Ok(picture)
    }

    fn stage<'t>(&self, target: &'t Target, origin: UVec2, region: Bounds) -> Stage<'t> {
        let pixel_to_clip =
            Affine2::from_scale(Vec2::splat(2.0) / region.size()) * Affine2::from_translation(-region.rect().center());
        let world_to_clip = pixel_to_clip * self.view.world_to_pixel().unwrap_or_default();
        let viewport = PixelRect { origin, size: region.size().as_uvec2() };
        Stage { to: Destination { target, viewport }, region, world_to_clip }
    }

    /// A narrower GL viewport keeps the members within the clip's area.
    fn play_clip(&mut self, clip: &Clip, stencil: &[Step], members: &[Step], stage: Stage<'_>) -> Result {
        let area = clip.area.intersection(stage.region);
        if area.is_empty() {
            return if clip.is_inverted { self.play_on(members, stage, None) } else { Ok(()) };
        }
        let within =
            self.stage(stage.to.target, stage.to.viewport.origin + (area.min - stage.region.min).as_uvec2(), area);
        let stencil = match clip.cutout {
            None => return self.play_on(members, within, None),
            Some(Cutout::Box { .. }) => None,
            Some(Cutout::Stencil) => Some(self.picture_of(stencil, area, UVec2::ZERO)?),
        };
        let masking = Masking { clip, to: within.to, corner: area.min, stencil };
        let saved = self.painter.save_backdrop(self.gl, &masking)?;
        self.play_on(members, if clip.is_inverted { stage } else { within }, None)?;
        let draw_calls = Pipeline::CLIP_DRAW_CALLS;
        self.count(DrawStats { draw_calls, quads: draw_calls, ..DrawStats::default() });
        self.painter.restore_backdrop(self.gl, &masking, &saved)
    }

    fn play_batch(&mut self, batch: &Batch, Stage { to, world_to_clip, .. }: Stage<'_>) -> Result {
        batch.cause.inspect(|cause| self.stats.count_breaks(*cause, 1));
        self.stats.count_breaks(BatchBreak::Full, (batch.quads.len() - 1) / QUADS_PER_DRAW);
        let (material, node_to_world, is_tinted) = match &batch.shading {
            Shading::Outlined { page } => {
                let stats =
                    self.painter.paint_outlined(self.gl, self.screen, to, batch, page.as_deref(), world_to_clip)?;
                self.count(stats);
                return Ok(());
            }
            Shading::Plain { is_tinted } => (None, Affine2::IDENTITY, *is_tinted),
            Shading::Material { material, node_to_world } => (Some(material), *node_to_world, true),
        };
        for pass in passes_of(material) {
            let stroke = Stroke {
                material,
                pass,
                texture: Subject::Sprite(&batch.source),
                filter: batch.filter,
                mixing: Mixing::Node(batch.blend),
                spaces: Spaces { node_to_world, camera_to_world: self.view.camera_to_world, world_to_clip },
                viewport: self.view.viewport.size,
                quads: batch.quads.clone(),
                is_tinted,
            };
            let stats = self.painter.paint(self.gl, self.screen, to, stroke)?;
            self.count(stats);
        }
        Ok(())
    }

    fn count(&mut self, stats: DrawStats) {
        self.stats = self.stats + stats;
    }
}

/// The first step, its members, and what follows them.
fn split_first(steps: &[Step]) -> Option<(&Step, &[Step], &[Step])> {
    let (step, after) = steps.split_first()?;
    let (members, rest) = after.split_at(match step {
        Step::Batch(_) => 0,
        Step::Group { length, .. } | Step::Clip { length, .. } => *length,
    });
    Some((step, members, rest))
}
