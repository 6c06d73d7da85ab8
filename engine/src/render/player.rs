//! Draws a draw list's steps, and the pictures of its groups.

use super::draw_list::{Batch, Shading, Step};
use super::feeds::Spaces;
use super::outline::{Flooded, Group};
use super::painter::{Destination, Mixing, Painter, Stroke, Subject, passes_of};
use crate::ctx::DrawStats;
use crate::error::Result;
use crate::geometry::{Bounds, PixelRect, Screen};
use crate::gl::{Format, Gl};
use crate::scene::View;
use glam::{Affine2, Vec2, Vec4};
use std::collections::VecDeque;

/// Groups are flooded ahead, because a tiled GPU is slow to leave a target and come back. So many wait at once, at most.
const GROUPS_AHEAD: usize = 64;
const PIXELS_AHEAD: u32 = 4 << 20;

pub(super) struct Player<'a> {
    pub gl: Gl<'a>,
    pub screen: &'a Screen,
    pub view: &'a View,
    pub painter: &'a mut Painter,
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

impl Player<'_> {
    pub fn play(mut self, steps: &[Step], to: Destination<'_>, clear: Option<Vec4>) -> Result<DrawStats> {
        let (region, world_to_clip) = (Bounds::of_size(to.viewport.size.as_vec2()), self.view.world_to_clip());
        self.play_on(steps, Stage { to, region, world_to_clip: world_to_clip.unwrap_or_default() }, clear)?;
        Ok(self.stats)
    }

    fn play_on(&mut self, mut steps: &[Step], stage: Stage<'_>, clear: Option<Vec4>) -> Result {
        let mut ahead = self.flood_ahead(steps)?;
        clear.inspect(|color| stage.to.target.clear(self.gl, stage.to.viewport, *color));
        while let Some((step, _, rest)) = split_first(steps) {
            match step {
                Step::Batch(batch) => self.play_batch(batch, stage)?,
                Step::Group { group, .. } => {
                    if ahead.is_empty() {
                        ahead = self.flood_ahead(steps)?;
                    }
                    if let Some(flooded) = ahead.pop_front() {
                        self.painter.finish_group(self.gl, group, flooded, stage.to, stage.region)?;
                    }
                }
            }
            steps = rest;
        }
        Ok(())
    }

    fn flood_ahead(&mut self, mut steps: &[Step]) -> Result<VecDeque<Flooded>> {
        let (mut ahead, mut pixels) = (VecDeque::new(), 0);
        while let Some((step, members, rest)) = split_first(steps)
            && ahead.len() < GROUPS_AHEAD
            && pixels < PIXELS_AHEAD
        {
            if let Step::Group { group, .. } = step {
                ahead.push_back(self.flood(group, members)?);
                pixels += (group.origin + group.pixels()).element_product();
            }
            steps = rest;
        }
        Ok(ahead)
    }

    fn flood(&mut self, group: &Group, members: &[Step]) -> Result<Flooded> {
        let (viewport, region) = (PixelRect { origin: group.origin, size: group.pixels() }, group.region);
        let picture = self.painter.pool.at_least(self.gl, viewport.origin + viewport.size, Format::Color)?;
        let pixel_to_clip =
            Affine2::from_scale(Vec2::splat(2.0) / region.size()) * Affine2::from_translation(-region.rect().center());
        let world_to_clip = pixel_to_clip * self.view.world_to_pixel().unwrap_or_default();
        let stage = Stage { to: Destination { target: &picture, viewport }, region, world_to_clip };
        self.play_on(members, stage, Some(Vec4::ZERO))?;

        let flooded = self.painter.flood_group(self.gl, group, picture)?;
        self.count(DrawStats { draw_calls: flooded.draw_calls, quads: flooded.draw_calls, ..DrawStats::default() });
        Ok(flooded)
    }

    fn play_batch(&mut self, batch: &Batch, Stage { to, world_to_clip, .. }: Stage<'_>) -> Result {
        match &batch.shading {
            Shading::Outlined { page } => {
                let stats =
                    self.painter.paint_outlined(self.gl, self.screen, to, batch, page.as_deref(), world_to_clip)?;
                self.count(stats);
            }
            &Shading::Plain { ref material, node_to_world } => {
                for pass in passes_of(material.as_ref()) {
                    let stroke = Stroke {
                        material: material.as_ref(),
                        pass,
                        texture: Subject::Sprite(&batch.texture),
                        filter: batch.filter,
                        mixing: Mixing::Node(batch.blend),
                        spaces: Spaces { node_to_world, camera_to_world: self.view.camera_to_world, world_to_clip },
                        viewport: self.view.viewport.size,
                        quads: batch.quads.clone(),
                    };
                    let stats = self.painter.paint(self.gl, self.screen, to, stroke)?;
                    self.count(stats);
                }
            }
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
    let (members, rest) = after.split_at(if let Step::Group { length, .. } = step { *length } else { 0 });
    Some((step, members, rest))
}
