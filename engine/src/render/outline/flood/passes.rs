//! Runs the passes of a batch of floods. Each pass is one draw call, with a quad for each group.

use super::{FloodBatch, FloodCache};
use crate::render::gl::{Attribute, Gl, GlBlend, InternalProgram, OptionalStreams, QuadBuffer, RecordId, RenderTarget};
use crate::render::gl::{TexelFormat, UniformInput, VertexLayout, VertexQuad};
use crate::render::pipeline::Pipeline;
use crate::render::records::RecordBuffers;
use crate::{DrawStats, Filter, PixelRect, Rect, Result};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use husk2d_shaders::exact::{self, FloodShader};
use std::cmp::Reverse;
use std::mem::offset_of;
use std::rc::Rc;

/// One group's share of a pass.
#[derive(Clone, Copy)]
pub(super) struct PassQuad {
    pub pass: FloodPass,
    pub slot: PixelRect,
    pub record: RecordId,
    /// How many cells away a spreading pass looks.
    pub step: u32,
}

/// The state of one draw call. Passes run in their sorted order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FloodPass {
    pub stage: FloodStage,
    pub program: FloodProgram,
    /// The target that holds the floods which it reads. Seeding reads none, but WebGL may check the sampler's format.
    pub reads: PassTarget,
    pub writes: PassTarget,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) enum FloodStage {
    Seed,
    Spread {
        passes_left: Reverse<usize>,
    },
    /// Stores the distances for the outlines' materials, which then paint.
    Measure,
    Composite,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FloodProgram {
    RoundSeed,
    RoundSpread,
    PixelArtSeed,
    PixelArtSpread,
    Measure,
    Composite,
    DetailedComposite,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PassTarget {
    /// One of the two that spreading passes take turns to write.
    Scratch(usize),
    /// One of the cache's.
    Page(usize),
    Distances,
    Composites,
}

/// The pooled targets of one batch.
pub(in crate::render) struct PassTargets {
    pictures: Rc<RenderTarget>,
    scratch: [Rc<RenderTarget>; 2],
    pub distances: Rc<RenderTarget>,
    pub paints: Rc<RenderTarget>,
    pub composites: Rc<RenderTarget>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PassVertex {
    position: Vec2,
    origin: Vec2,
    record: RecordId,
    step: f32,
}

impl VertexLayout for PassVertex {
    const ATTRIBUTES: &[Attribute] =
        &[Attribute::floats(0, 2, offset_of!(Self, position)), Attribute::floats(1, 4, offset_of!(Self, origin))];
}

pub(in crate::render) struct FloodPasses {
    /// Indexed by [`FloodProgram`]. Each is made on its first use.
    programs: [Option<InternalProgram>; FloodProgram::DetailedComposite as usize + 1],
    buffer: QuadBuffer<PassVertex>,
    records: RecordBuffers,
    /// Those of the batch that was uploaded last, sorted.
    quads: Vec<PassQuad>,
    vertices: Vec<VertexQuad<PassVertex>>,
}

impl FloodProgram {
    fn shader(self) -> FloodShader {
        match self {
            Self::RoundSeed => exact::ROUND_SEED,
            Self::RoundSpread => exact::ROUND_SPREAD,
            Self::PixelArtSeed => exact::PIXEL_ART_SEED,
            Self::PixelArtSpread => exact::PIXEL_ART_SPREAD,
            Self::Measure => exact::MEASURE,
            Self::Composite => exact::COMPOSITE,
            Self::DetailedComposite => exact::DETAILED_COMPOSITE,
        }
    }
}

impl PassTargets {
    /// `pictures` stands in for each target that the batch does not use.
    pub fn new(gl: Gl<'_>, pipeline: &mut Pipeline, batch: &FloodBatch, pictures: Rc<RenderTarget>) -> Result<Self> {
        let mut take = |extent: UVec2, least: UVec2, format| match extent {
            UVec2::ZERO => Ok(pictures.clone()),
            _ => pipeline.pool.at_least(gl, extent.max(least), format),
        };
        // How many groups need a flood changes from frame to frame. Room for all keeps the pool's sizes steady.
        let mut scratch = || take(batch.layout.floods.extent, batch.picture_extent(), TexelFormat::IntegerPair);
        let scratch = [scratch()?, scratch()?];
        let distances = take(batch.paint_extent(), UVec2::ZERO, TexelFormat::Color)?;
        let composites = take(batch.layout.composites.extent, UVec2::ZERO, TexelFormat::Color)?;
        Ok(Self { paints: pictures.clone(), pictures, scratch, distances, composites })
    }

    fn get(&self, gl: Gl<'_>, cache: &mut FloodCache, target: PassTarget) -> Result<Rc<RenderTarget>> {
        Ok(match target {
            PassTarget::Scratch(index) => self.scratch[index].clone(),
            PassTarget::Page(index) => cache.page_target(gl, index)?,
            PassTarget::Distances => self.distances.clone(),
            PassTarget::Composites => self.composites.clone(),
        })
    }
}

impl FloodPasses {
    pub fn new(gl: Gl<'_>) -> Result<Box<Self>> {
        Ok(Box::new(Self {
            programs: Default::default(),
            buffer: QuadBuffer::new(gl)?,
            records: RecordBuffers::new(gl)?,
            quads: Vec::new(),
            vertices: Vec::new(),
        }))
    }

    /// Frees the records' texture after a frame with no floods.
    pub fn end_frame(&mut self) {
        if self.quads.is_empty() {
            self.records.texture = None;
        }
        self.quads.clear();
    }

    pub fn upload(&mut self, gl: Gl<'_>, batch: &FloodBatch) -> Result {
        self.quads.clone_from(&batch.quads);
        self.quads.sort_unstable_by_key(|quad| quad.pass);
        self.vertices.clear();
        self.vertices.extend(self.quads.iter().map(|&PassQuad { slot, record, step, .. }| {
            let origin = slot.origin.as_vec2();
            let corners = Rect { origin, size: slot.size.as_vec2() }.corners();
            corners.map(|position| PassVertex { position, origin, record, step: step as f32 })
        }));
        self.records.upload(gl, &batch.records)?;
        self.buffer.vertices.upload(gl, &self.vertices)
    }

    /// Runs those of the uploaded passes whose stage is `wanted`.
    pub fn run(
        &mut self,
        gl: Gl<'_>,
        pipeline: &mut Pipeline,
        cache: &mut FloodCache,
        targets: &PassTargets,
        wanted: impl Fn(FloodStage) -> bool,
    ) -> Result<DrawStats> {
        let mut stats = DrawStats::default();
        let Some(records) = &self.records.texture else { return Ok(stats) };
        let mut end = 0;
        for quads in self.quads.chunk_by(|last, next| last.pass == next.pass) {
            let FloodPass { stage, program, reads, writes } = quads[0].pass;
            end += quads.len();
            if !wanted(stage) {
                continue;
            }
            let floods = targets.get(gl, cache, reads)?;
            let to = targets.get(gl, cache, writes)?;
            let FloodShader { vertex, fragment } = program.shader();
            let program = match &mut self.programs[program as usize] {
                Some(program) => program,
                none => none.insert(InternalProgram::new(gl, vertex, fragment)?),
            };
            let textures = [&targets.pictures.texture, &floods.texture, records, &targets.paints.texture];
            pipeline.bind_textures(gl, textures.map(|texture| &**texture), Filter::Nearest)?;
            let uniforms = [
                ("u_picture", UniformInput::Int(0)),
                ("u_flood", UniformInput::Int(1)),
                ("husk_records", UniformInput::Int(2)),
                ("u_paints", UniformInput::Int(3)),
                ("u_targetSize", UniformInput::Vec2(to.texture.size.as_vec2())),
            ];
            program.bind(gl, uniforms);
            to.bind(gl, to.whole());
            let draw = || self.buffer.draw(gl, end - quads.len()..end, OptionalStreams::default());
            stats.draw_calls += gl.blending(GlBlend::Replace, draw);
            stats.quads += quads.len();
        }
        Ok(stats)
    }
}
