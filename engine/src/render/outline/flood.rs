//! The passes that find the distance to the edge in a group's picture, and draw the band.

use super::group::{Group, Method};
use crate::base::error::Result;
use crate::base::geometry::{Bounds, PixelRect, Stretch};
use crate::render::gl::{Format, Gl, Input, OwnProgram, Samplers, Target, ViewportQuad};
use crate::render::painter::{Destination, premultiplied_blend};
use crate::render::pool::Pool;
use crate::shader::Wrap;
use crate::tree::PixelArt;
use glam::UVec2;
use husk2d_shaders::exact;
use smallvec::{SmallVec, smallvec};
use std::iter::successors;
use std::rc::Rc;

/// Of the 32,767 that a part of the flood's texel holds, those that a way may take up.
const LONGEST_WAY: f32 = 32_000.0;
const PICTURE_UNIT: u32 = 0;
const FLOOD_UNIT: u32 = 1;

type Inputs = SmallVec<[(&'static str, Input); 12]>;

pub(crate) struct Flooder {
    quad: ViewportQuad,
    round: Option<Passes>,
    pixel_art: Option<Passes>,
}

struct Passes {
    seed: OwnProgram,
    spread: OwnProgram,
    finish: OwnProgram,
}

/// A group that is ready to be drawn.
pub(crate) struct Flooded {
    picture: Rc<Target>,
    flood: Rc<Target>,
    inputs: Inputs,
    /// The draw calls that it took, and will take.
    pub draw_calls: usize,
}

impl Flooder {
    pub fn new(gl: Gl<'_>) -> Result<Self> {
        Ok(Self { quad: ViewportQuad::new(gl)?, round: None, pixel_art: None })
    }

    pub fn flood(
        &mut self,
        gl: Gl<'_>,
        pool: &mut Pool,
        samplers: &mut Samplers,
        group: &Group,
        picture: Rc<Target>,
    ) -> Result<Flooded> {
        let (cells, steps, inputs) = plan(group);
        let mut flood = pool.at_least(gl, cells, Format::IntegerPair)?;
        let mut spare = pool.at_least(gl, cells, Format::IntegerPair)?;
        let (quad, passes) = self.passes_for(gl, group)?;
        let run = |into: &Target| {
            into.bind(gl, PixelRect::of_size(cells));
            gl.blending(None, || quad.draw(gl));
        };

        read(gl, samplers, PICTURE_UNIT, &picture)?;
        passes.seed.bind(gl, inputs.iter().copied());
        run(&flood);
        passes.spread.bind(gl, inputs.iter().copied());
        for step in &steps {
            read(gl, samplers, FLOOD_UNIT, &flood)?;
            passes.spread.bind(gl, [("u_step", Input::Int(*step as i32))]);
            run(&spare);
            std::mem::swap(&mut flood, &mut spare);
        }
        Ok(Flooded { picture, flood, inputs, draw_calls: steps.len() + 2 })
    }

    /// `region` is the part of the camera's viewport that `to` holds.
    pub fn finish(
        &mut self,
        gl: Gl<'_>,
        samplers: &mut Samplers,
        group: &Group,
        flooded: Flooded,
        to: Destination<'_>,
        region: Bounds,
    ) -> Result {
        let shown = group.shown.intersection(region);
        if shown.is_empty() {
            return Ok(());
        }
        let origin = to.viewport.origin + (shown.min - region.min).as_uvec2();
        let shift = (shown.min - group.region.min).as_ivec2() - origin.as_ivec2();
        let (quad, passes) = self.passes_for(gl, group)?;
        read(gl, samplers, PICTURE_UNIT, &flooded.picture)?;
        read(gl, samplers, FLOOD_UNIT, &flooded.flood)?;
        let inputs = flooded.inputs.into_iter().chain(group.band.inputs()).chain([("u_shift", Input::IVec2(shift))]);
        passes.finish.bind(gl, inputs);
        to.target.bind(gl, PixelRect { origin, size: shown.size().as_uvec2() });
        gl.blending(Some(premultiplied_blend(group.blend)), || quad.draw(gl));
        Ok(())
    }

    /// They are compiled on their first use.
    fn passes_for(&mut self, gl: Gl<'_>, group: &Group) -> Result<(&ViewportQuad, &mut Passes)> {
        let (passes, stages) = match group.method {
            Method::Round { .. } => (&mut self.round, exact::ROUND),
            Method::PixelArt { .. } => (&mut self.pixel_art, exact::PIXEL_ART),
        };
        let program = |fragment| OwnProgram::new(gl, exact::VIEWPORT_VERTEX, fragment);
        let passes = match passes {
            Some(passes) => passes,
            none => none.insert(Passes {
                seed: program(stages.seed)?,
                spread: program(stages.spread)?,
                finish: program(stages.finish)?,
            }),
        };
        Ok((&self.quad, passes))
    }
}

fn read(gl: Gl<'_>, samplers: &mut Samplers, unit: u32, target: &Target) -> Result {
    samplers.bind(gl, unit, &target.texture, true, [Wrap::Clamp; 2])
}

/// The flood's size, the step of each spreading pass, and the uniforms of all passes.
fn plan(group: &Group) -> (UVec2, SmallVec<[u32; 16]>, Inputs) {
    let (cells, steps, mut inputs): (_, _, Inputs) = match group.method {
        Method::Round { metric, lap } => {
            let reach = (group.band.reach + group.band.laps * (Stretch::of(lap).most + 1.0)).max_element() + 0.5;
            let steps = jumps((reach.ceil() as u32).min(group.pixels().max_element()));
            let units_per_pixel = LONGEST_WAY / (steps.iter().sum::<u32>() + 1) as f32;
            let inputs = smallvec![
                ("u_metric", Input::Mat2(metric)),
                ("u_lap", Input::Mat2(lap)),
                ("u_laps", Input::Vec2(group.band.laps)),
                ("u_unitsPerPixel", Input::Float(units_per_pixel.floor().max(1.0))),
            ];
            (group.pixels(), steps, inputs)
        }
        Method::PixelArt { shape, cell_to_pixel, cells } => {
            let inputs = smallvec![
                ("u_cellToPixel", Input::Affine(cell_to_pixel)),
                ("u_pixelToCell", Input::Affine(cell_to_pixel.inverse())),
                ("u_diagonalCost", Input::Int(if shape == PixelArt::Square { 1 } else { 2 })),
            ];
            (cells, strides((group.band.reach.max_element() as u32).min(cells.element_sum())), inputs)
        }
    };
    inputs.extend([
        ("u_picture", Input::Int(PICTURE_UNIT as i32)),
        ("u_pictureOrigin", Input::IVec2(group.origin.as_ivec2())),
        ("u_pictureLast", Input::IVec2(group.pixels().as_ivec2() - 1)),
        ("u_threshold", Input::Float(group.threshold.level() / 255.0)),
        ("u_flood", Input::Int(FLOOD_UNIT as i32)),
        ("u_floodLast", Input::IVec2(cells.as_ivec2() - 1)),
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
