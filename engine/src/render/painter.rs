//! Sets all of GL's state for one batch or post pass, and draws it.

use super::feeds::Feeds;
use super::programs::Programs;
use super::textures::{Readable, Textures};
use crate::asset::{Material, Program, Texture, TextureData, Value};
use crate::ctx::DrawStats;
use crate::error::{Result, excerpt, warn};
use crate::geometry::{PixelRect, Screen};
use crate::gl::{Device, Gl, QuadBuffer, Samplers, Target};
use crate::render::cache::Cache;
use crate::scene::{Blend, Filter};
use crate::shader::{Source, UniformType};
use glam::Affine2;
use smallvec::SmallVec;
use std::ops::Range;
use std::rc::Rc;

pub(super) struct Painter {
    pub programs: Rc<Programs>,
    pub textures: Textures,
    pub buffer: QuadBuffer,
    samplers: Samplers,
    plain: Material,
    feedback_warnings: Cache<TextureData, ()>,
    time: f64,
    strokes: u64,
}

/// Where drawing goes.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub target: &'a Target,
    pub viewport: PixelRect,
}

/// Some uploaded quads, and all that they are drawn with.
pub(super) struct Stroke<'a> {
    /// `None` draws the texture as it is.
    pub material: Option<&'a Material>,
    pub texture: Readable,
    pub filter: Filter,
    /// `None` replaces the destination's pixels.
    pub blend: Option<Blend>,
    pub world_to_clip: Affine2,
    pub node_to_world: Affine2,
    pub quads: Range<usize>,
}

impl Painter {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let gl = device.current()?;
        Ok(Self {
            programs: Rc::new(Programs::new(device)),
            textures: Textures::new(),
            buffer: QuadBuffer::new(gl)?,
            samplers: Samplers::new(gl)?,
            plain: Material::new(&Program::translate(&Source::default_vertex(), &Source::default_fragment())?),
            feedback_warnings: Cache::new(),
            time: 0.0,
            strokes: 0,
        })
    }

    pub fn begin_frame(&mut self, time: f64) {
        (self.time, self.strokes) = (time, 0);
        self.textures.begin_frame();
    }

    pub fn end_frame(&mut self) {
        self.textures.free_unused();
        self.programs.free_unused();
        self.feedback_warnings.free_unused();
    }

    pub fn warn_of_feedback(&mut self, target: &Texture) {
        if self.feedback_warnings.get(&target.0).is_none() {
            self.feedback_warnings.insert(&target.0, ());
            let name = excerpt(&target.0.name.borrow());
            warn(format!("a camera draws into the render texture `{name}`, so it skips whatever reads that texture"));
        }
    }

    pub fn paint(&mut self, gl: Gl<'_>, screen: &Screen, to: Destination<'_>, stroke: Stroke<'_>) -> Result<DrawStats> {
        let material = stroke.material.unwrap_or(&self.plain);
        let (program, slots, values) =
            (self.programs.linked(material.program())?, material.program().slots(), material.values());
        self.strokes += 1;
        let feeds = Feeds {
            world_to_clip: stroke.world_to_clip,
            node_to_world: stroke.node_to_world,
            viewport: to.viewport.size,
            texture: stroke.texture.texture().size,
            time: self.time,
            serial: self.strokes,
        };

        program.bind(gl);
        let mut units: SmallVec<[_; 4]> = SmallVec::new();
        for uniform in &program.uniforms {
            let slot = &slots[uniform.slot];
            if slot.ty == UniformType::Sampler {
                uniform.set(gl, &[units.len() as u32]);
            }
            match (&values[uniform.slot], slot.feed) {
                (Some(Value::Words(words)), _) => {
                    let mut padded = SmallVec::<[u32; 16]>::from_slice(words);
                    padded.resize(slot.capacity(), 0);
                    uniform.set(gl, &padded);
                }
                (Some(Value::Texture(texture)), _) => {
                    units.push((self.textures.readable(gl, texture, screen)?, Filter::Linear));
                }
                (None, _) if slot.ty == UniformType::Sampler => units.push((stroke.texture.clone(), stroke.filter)),
                (None, Some(feed)) => uniform.set(gl, bytemuck::cast_slice(&feeds.value(feed))),
                (None, None) => uniform.set(gl, &uniform.default),
            }
        }
        // Only now, because a texture's first use binds it, or its framebuffer.
        for (unit, (readable, filter)) in (0..).zip(&units) {
            self.samplers.bind(gl, unit, readable.texture(), *filter);
        }
        to.target.bind(gl, to.viewport);
        gl.set_blend(stroke.blend);
        let draw_calls = self.buffer.draw(gl, stroke.quads.clone());
        Ok(DrawStats { draw_calls, quads: stroke.quads.len(), ..DrawStats::default() })
    }
}
