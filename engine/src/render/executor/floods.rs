//! Draws a batch of outlined groups into the composites that their quads show.

use super::{DrawListExecutor, ListSource};
use crate::base::Bounds;
use crate::render::draw_list::{Batch, DrawCommand, Shading};
use crate::render::gl::{RenderTarget, TexelFormat};
use crate::render::outline::{FloodBatch, FloodPasses, FloodQueue, FloodStage, PassTargets, SlotDrawing};
use crate::{PixelRect, Result};
use glam::{UVec2, Vec4};
use std::rc::Rc;

impl DrawListExecutor<'_> {
    /// Uploads a list, to draw `commands`. Their first groups are flooded before the destination is begun, because a
    /// tiled GPU is slow to leave a target and come back.
    pub(super) fn begin_list(&mut self, source: ListSource<'_>, commands: &[DrawCommand]) -> Result {
        let flood_batch = |command: &DrawCommand| match command {
            DrawCommand::Batch(Batch { shading: Shading::Outlined(shading), .. }) => shading.flood_batch,
            _ => None,
        };
        if let Some(queue) = source.floods
            && let Some(index) = commands.iter().find_map(flood_batch)
            && queue.composites_of(index).is_none()
        {
            self.draw_flood_batch(queue, index)?;
        }
        self.pipeline.upload(self.gl, source.list)
    }

    /// The composites of a batch of groups, which is drawn now if it must be. The list stays uploaded.
    pub(super) fn composites(
        &mut self,
        source: ListSource<'_>,
        index: Option<usize>,
    ) -> Result<Option<Rc<RenderTarget>>> {
        let Some((queue, index)) = source.floods.zip(index) else { return Ok(None) };
        if queue.composites_of(index).is_none() {
            self.draw_flood_batch(queue, index)?;
            self.pipeline.upload(self.gl, source.list)?;
        }
        Ok(queue.composites_of(index))
    }

    fn draw_flood_batch(&mut self, queue: &FloodQueue, index: usize) -> Result {
        queue.drawn.take();
        let batch = &queue.batches()[index];
        let pictures = self.draw_slots(queue, &batch.pictures, batch.picture_extent())?;
        if let Some(inner) = queue.members.floods.as_ref().filter(|_| index + 1 == queue.batches().len()) {
            inner.drawn.take();
        }
        let targets = PassTargets::new(self.gl, self.pipeline, batch, pictures)?;
        let mut passes = self.pipeline.flood_passes.take().map_or_else(|| FloodPasses::new(self.gl), Ok)?;
        let composites = self.run_passes(&mut passes, queue, batch, targets);
        self.pipeline.flood_passes = Some(passes);
        queue.drawn.replace(Some((index, composites?)));
        self.floods.confirm(batch);
        Ok(())
    }

    fn run_passes(
        &mut self,
        passes: &mut FloodPasses,
        queue: &FloodQueue,
        batch: &FloodBatch,
        mut targets: PassTargets,
    ) -> Result<Rc<RenderTarget>> {
        let gl = self.gl;
        let is_last = |stage| stage == FloodStage::Composite;
        passes.upload(gl, batch)?;
        self.stats = self.stats + passes.run(gl, self.pipeline, self.floods, &targets, |stage| !is_last(stage))?;
        if !batch.paints.is_empty() {
            self.pipeline.outline_distances = Some(targets.distances.texture.clone());
            let paints = self.draw_slots(queue, &batch.paints, batch.paint_extent());
            self.pipeline.outline_distances = None;
            targets.paints = paints?;
        }
        self.stats = self.stats + passes.run(gl, self.pipeline, self.floods, &targets, is_last)?;
        Ok(targets.composites)
    }

    /// Returns a target from the pool, with each drawing in its slot.
    fn draw_slots(&mut self, queue: &FloodQueue, drawings: &[SlotDrawing], extent: UVec2) -> Result<Rc<RenderTarget>> {
        let gl = self.gl;
        let members = ListSource::of(&queue.members);
        let target = self.pipeline.pool.at_least(gl, extent, TexelFormat::Color)?;
        let is_gathered = |drawing: &SlotDrawing| drawings.len() > 1 && drawing.is_movable(members.list);
        let mut is_clear = false;
        if drawings.iter().any(is_gathered) {
            let pixel_to_world = self.view.world_to_pixel().unwrap_or_default().matrix2.inverse();
            let mut gatherer = queue.gatherer.borrow_mut();
            let source =
                ListSource { list: gatherer.gather(members.list, drawings, extent, pixel_to_world), ..members };
            self.begin_list(source, &source.list.commands)?;
            let area = self.area_in(source, &target, UVec2::ZERO, Bounds::of_size(extent.as_vec2()));
            self.draw_commands(&source.list.commands, area, Some(Vec4::ZERO))?;
            is_clear = true;
        }
        for (index, drawing) in drawings.iter().filter(|drawing| !is_gathered(drawing)).enumerate() {
            let &SlotDrawing { region, origin, frag_coord, .. } = drawing;
            let commands = &members.list.commands[drawing.commands.clone()];
            if index == 0 {
                self.begin_list(members, commands)?;
            }
            if !std::mem::replace(&mut is_clear, true) {
                target.clear(gl, PixelRect::of_size(extent), Vec4::ZERO);
            }
            if let Some(corner) = frag_coord {
                let drawn = self.draw_offscreen(members, commands, region, corner)?;
                drawn.copy_region(gl, PixelRect { origin: corner, size: region.size().as_uvec2() }, &target, origin);
            } else {
                self.draw_commands(commands, self.area_in(members, &target, origin, region), None)?;
            }
        }
        Ok(target)
    }
}
