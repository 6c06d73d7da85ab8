//! The passes that find the distance to the edge in a group's picture, and draw the band.

use super::group::{FloodMethod, OutlinedGroup};
use crate::assets::shader::Wrap;
use crate::base::{Bounds, ScaleRange};
use crate::render::gl::{Gl, InternalProgram, RenderTarget, Samplers, TexelFormat, UniformInput};
use crate::render::pipeline::{Destination, Pipeline, blend_state};
use crate::{PixelArt, PixelRect, Result};
use glam::UVec2;
use husk2d_shaders::exact;
use smallvec::{SmallVec, smallvec};
use std::iter::successors;
use std::rc::Rc;

/// Of the 32,767 that a part of the flood's texel holds, those that a way may take up.
const LONGEST_WAY: f32 = 32_000.0;
const PICTURE_UNIT: u32 = 0;
const FLOOD_UNIT: u32 = 1;

type FloodUniforms = SmallVec<[(&'static str, UniformInput); 12]>;

/// Each set is compiled on its first use.
#[derive(Default)]
pub(crate) struct FloodProgramCache {
    round: Option<FloodPrograms>,
    pixel_art: Option<FloodPrograms>,
}

struct FloodPrograms {
    seed: InternalProgram,
    spread: InternalProgram,
    finish: InternalProgram,
}

/// A group that is ready to be drawn.
pub(crate) struct FloodedGroup {
    picture: Rc<RenderTarget>,
    flood: Rc<RenderTarget>,
    inputs: FloodUniforms,
    /// The draw calls that it took, and will take.
    pub draw_calls: usize,
}

impl Pipeline {
    pub fn flood(&mut self, gl: Gl<'_>, group: &OutlinedGroup, picture: Rc<RenderTarget>) -> Result<FloodedGroup> {
        let Self { pool, samplers, viewport_quad, flood_programs, .. } = self;
        let (cells, steps, inputs) = plan(group);
        let mut flood = pool.at_least(gl, cells, TexelFormat::IntegerPair)?;
        let mut spare = pool.at_least(gl, cells, TexelFormat::IntegerPair)?;
        let passes = flood_programs.get(gl, group)?;
        let run = |into: &RenderTarget| {
            into.bind(gl, PixelRect::of_size(cells));
            gl.blending(None, || viewport_quad.draw(gl));
        };

        read(gl, samplers, PICTURE_UNIT, &picture)?;
        passes.seed.bind(gl, inputs.iter().copied());
        run(&flood);
        passes.spread.bind(gl, inputs.iter().copied());
        for step in &steps {
            read(gl, samplers, FLOOD_UNIT, &flood)?;
            passes.spread.bind(gl, [("u_step", UniformInput::Int(*step as i32))]);
            run(&spare);
            std::mem::swap(&mut flood, &mut spare);
        }
        Ok(FloodedGroup { picture, flood, inputs, draw_calls: steps.len() + 2 })
    }

    /// `region` is the part of the camera's viewport that `to` holds.
    pub fn composite(
        &mut self,
        gl: Gl<'_>,
        group: &OutlinedGroup,
        flooded: FloodedGroup,
        to: Destination<'_>,
        region: Bounds,
    ) -> Result {
        let Self { samplers, viewport_quad, flood_programs, .. } = self;
        let shown = group.shown.intersection(region);
        if shown.is_empty() {
            return Ok(());
        }
        let origin = to.viewport.origin + (shown.min - region.min).as_uvec2();
        let shift = (shown.min - group.region.min).as_ivec2() - origin.as_ivec2();
        let passes = flood_programs.get(gl, group)?;
        read(gl, samplers, PICTURE_UNIT, &flooded.picture)?;
        read(gl, samplers, FLOOD_UNIT, &flooded.flood)?;
        let inputs =
            flooded.inputs.into_iter().chain(group.band.inputs()).chain([("u_shift", UniformInput::IVec2(shift))]);
        passes.finish.bind(gl, inputs);
        to.target.bind(gl, PixelRect { origin, size: shown.size().as_uvec2() });
        gl.blending(Some(blend_state(group.blend)), || viewport_quad.draw(gl));
        Ok(())
    }
}

impl FloodProgramCache {
    fn get(&mut self, gl: Gl<'_>, group: &OutlinedGroup) -> Result<&mut FloodPrograms> {
        let (passes, stages) = match group.method {
            FloodMethod::Round { .. } => (&mut self.round, exact::ROUND),
            FloodMethod::PixelArt { .. } => (&mut self.pixel_art, exact::PIXEL_ART),
        };
        let program = |fragment| InternalProgram::new(gl, exact::VIEWPORT_VERTEX, fragment);
        Ok(match passes {
            Some(passes) => passes,
            none => none.insert(FloodPrograms {
                seed: program(stages.seed)?,
                spread: program(stages.spread)?,
                finish: program(stages.finish)?,
            }),
        })
    }
}

fn read(gl: Gl<'_>, samplers: &mut Samplers, unit: u32, target: &RenderTarget) -> Result {
    samplers.bind(gl, unit, &target.texture, true, [Wrap::Clamp; 2])
}

/// The flood's size, the step of each spreading pass, and the uniforms of all passes.
fn plan(group: &OutlinedGroup) -> (UVec2, SmallVec<[u32; 16]>, FloodUniforms) {
    let (cells, steps, mut inputs): (_, _, FloodUniforms) = match group.method {
        FloodMethod::Round { metric, lap } => {
            let reach = (group.band.reach + group.band.laps * (ScaleRange::of(lap).most + 1.0)).max_element() + 0.5;
            let steps = jumps((reach.ceil() as u32).min(group.pixels().max_element()));
            let units_per_pixel = LONGEST_WAY / (steps.iter().sum::<u32>() + 1) as f32;
            let inputs = smallvec![
                ("u_metric", UniformInput::Mat2(metric)),
                ("u_lap", UniformInput::Mat2(lap)),
                ("u_laps", UniformInput::Vec2(group.band.laps)),
                ("u_unitsPerPixel", UniformInput::Float(units_per_pixel.floor().max(1.0))),
            ];
            (group.pixels(), steps, inputs)
        }
        FloodMethod::PixelArt { shape, cell_to_pixel, cells } => {
            let inputs = smallvec![
                ("u_cellToPixel", UniformInput::Affine(cell_to_pixel)),
                ("u_pixelToCell", UniformInput::Affine(cell_to_pixel.inverse())),
                ("u_diagonalCost", UniformInput::Int(if shape == PixelArt::Square { 1 } else { 2 })),
            ];
            (cells, strides((group.band.reach.max_element() as u32).min(cells.element_sum())), inputs)
        }
    };
    inputs.extend([
        ("u_picture", UniformInput::Int(PICTURE_UNIT as i32)),
        ("u_pictureOrigin", UniformInput::IVec2(group.origin.as_ivec2())),
        ("u_pictureLast", UniformInput::IVec2(group.pixels().as_ivec2() - 1)),
        ("u_threshold", UniformInput::Float(group.threshold.level() / 255.0)),
        ("u_flood", UniformInput::Int(FLOOD_UNIT as i32)),
        ("u_floodLast", UniformInput::IVec2(cells.as_ivec2() - 1)),
    ]);
    (cells, steps, inputs)
}

/// Each is about half the last, and they add up to `reach` or more. One more of 1 mends most of what they got wrong.
fn jumps(reach: u32) -> SmallVec<[u32; 16]> {
    successors(Some(reach.div_ceil(2).max(1)), |step| (*step > 1).then(|| step.div_ceil(2))).chain([1]).collect()
}

/// Each is the longest that keeps every count exact, given how far those before it have counted.
fn strides(reach: u32) -> SmallVec<[u32; 16]> {
    let stride_after = |counted: u32| counted / 2 + 1;
    let counts = successors(Some(0), |counted| Some(counted + stride_after(*counted)));
    counts.take_while(|counted| *counted < reach).map(stride_after).collect()
}
