//! Sets all of GL's state for one batch or post pass, and draws it.

mod clips;
mod outlines;

pub(super) use clips::Masking;

use super::atlas::{Atlas, Source};
use super::cache::Cache;
use super::draw_list::{DrawList, FULL_QUAD};
use super::driver::SharedCaches;
use super::feeds::{BuiltinUniforms, Spaces};
use super::gl::{Device, Gl, QuadBuffer, Samplers, Stream, Target, Tint};
use super::outline::{Flooded, Flooder, SpritePainter};
use super::pool::Pool;
use super::textures::{Alpha, Readable, Textures};
use crate::assets::{Blend, Filter, Image, Material, Program, ProgramSource, Texture, TextureData, Value};
use crate::base::error::{Error, Result, excerpt, warn};
use crate::base::geometry::{PixelRect, Screen};
use crate::io::files::{Inputs, Watch};
use crate::runtime::DrawStats;
use crate::shader::{AlphaMode, BlendFactor, BlendState, Pass, Sampling, UniformSlot, UniformType, Words, Wrap};
use clips::Clipper;
use glam::UVec2;
use smallvec::SmallVec;
use std::convert::identity;
use std::ops::Range;
use std::rc::Rc;

pub(super) struct Pipeline {
    pub shared: Rc<SharedCaches>,
    pub textures: Textures,
    pub atlas: Atlas,
    pub pool: Pool,
    /// What a colour or gradient layer is a sprite of.
    pub white: Texture,
    /// A stack of the groups that wait for their turn.
    pub flooded_ahead: Vec<Flooded>,
    buffer: QuadBuffer,
    tints: Stream<Tint>,
    /// Made for the first outlined sprite.
    outlined: Option<SpritePainter>,
    flooder: Flooder,
    /// Made for the first clip with a soft edge.
    clipper: Option<Clipper>,
    samplers: Samplers,
    plain: Material,
    untinted: Material,
    straighten: Material,
    feedback_warnings: Cache<TextureData, ()>,
    time: f64,
    strokes: u64,
    pub has_warned_of_bad_index: bool,
}

/// Where drawing goes.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub target: &'a Target,
    pub viewport: PixelRect,
}

impl<'a> Destination<'a> {
    pub fn whole(target: &'a Target) -> Self {
        Self { target, viewport: target.whole() }
    }
}

/// Some uploaded quads, and all that they are drawn with.
pub(super) struct Stroke<'a> {
    /// `None` draws the texture as it is.
    pub material: Option<&'a Material>,
    /// Which of the material's passes.
    pub pass: usize,
    pub texture: Subject<'a>,
    pub filter: Filter,
    pub mixing: Mixing,
    pub spaces: Spaces,
    /// The size that shaders are told of. Within a group it is still the camera's.
    pub viewport: UVec2,
    pub quads: Range<usize>,
    /// A material needs them to be.
    pub is_tinted: bool,
}

/// What an unset sampler reads.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Sprite(&'a Source),
    Input(&'a Rc<Target>),
}

/// How a stroke combines with its destination.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mixing {
    /// A node's blend, in whose place an effect's own goes while it is normal.
    Node(Blend),
    Over,
    Replace,
}

/// What one sampler reads, and how.
struct Unit {
    readable: Readable,
    nearest: bool,
    wrap: [Wrap; 2],
}

impl Pipeline {
    pub fn new(gl: Gl<'_>, device: &Rc<Device>) -> Result<Self> {
        let material = |name, text| {
            let source = ProgramSource::text(name, text);
            let translation = source.compile(&mut Inputs::default(), |_| Ok(()))?;
            Result::<_>::Ok(Material::new(&Program::new(source, translation, Watch::default())))
        };
        Ok(Self {
            has_warned_of_bad_index: false,
            shared: Rc::new(SharedCaches::new(device)),
            textures: Textures::new(),
            atlas: Atlas::default(),
            pool: Pool::default(),
            white: Texture::of_image(Image::texel([255; 4])),
            flooded_ahead: Vec::new(),
            buffer: QuadBuffer::new(gl)?,
            tints: Stream::new(gl)?,
            outlined: None,
            flooder: Flooder::new(gl)?,
            clipper: None,
            samplers: Samplers::default(),
            plain: material("builtin:sprite.frag", husk2d_shaders::SPRITE_FRAGMENT)?,
            untinted: material("builtin:untinted.frag", husk2d_shaders::UNTINTED_FRAGMENT)?,
            straighten: material("builtin:straighten.frag", husk2d_shaders::STRAIGHTEN_FRAGMENT)?,
            feedback_warnings: Cache::default(),
            time: 0.0,
            strokes: 0,
        })
    }

    pub fn begin_frame(&mut self, time: f64) {
        (self.time, self.strokes) = (time, 0);
        self.flooded_ahead.clear();
        self.textures.begin_frame();
    }

    pub fn end_frame(&mut self) {
        self.textures.free_unused();
        self.atlas.end_frame();
        self.pool.end_frame();
        self.shared.programs.free_unused();
        self.shared.fields.borrow_mut().end_frame();
        self.feedback_warnings.free_unused();
    }

    pub fn upload(&mut self, gl: Gl<'_>, list: &DrawList) -> Result {
        if !list.outlined_quads.is_empty() {
            self.sprite_painter(gl)?.upload(gl, &list.outlined_quads)?;
        }
        self.tints.upload(gl, list.quads.tints())?;
        self.buffer.vertices.upload(gl, list.quads.quads())
    }

    pub fn warn_of_feedback(&mut self, target: &Texture) {
        if self.feedback_warnings.get(&target.0).is_none() {
            self.feedback_warnings.insert(&target.0, ());
            let name = excerpt(&target.0.name.borrow());
            warn(format!("a camera draws into the render texture `{name}`, so it skips whatever reads that texture"));
        }
    }

    /// A stroke over the whole of its destination.
    pub fn post_stroke<'a>(
        &self,
        material: Option<&'a Material>,
        pass: usize,
        input: &'a Rc<Target>,
        mixing: Mixing,
    ) -> Stroke<'a> {
        let (spaces, viewport, quads) = (Spaces::default(), input.texture.size, FULL_QUAD);
        Stroke {
            material,
            pass,
            texture: Subject::Input(input),
            filter: Filter::Linear,
            mixing,
            spaces,
            viewport,
            quads,
            is_tinted: true,
        }
    }

    pub fn paint(&mut self, gl: Gl<'_>, screen: &Screen, to: Destination<'_>, stroke: Stroke<'_>) -> Result<DrawStats> {
        let handle = stroke.material.unwrap_or(if stroke.is_tinted { &self.plain } else { &self.untinted }).clone();
        let material = handle.current();
        let (translation, linked) = (&material.translation, self.shared.programs.linked(gl, &material.translation)?);
        let (program, pass) = (&linked[stroke.pass], &translation.passes[stroke.pass]);
        let alpha = if translation.is_straight() { Alpha::Straight } else { Alpha::Premultiplied };
        let mut stats = DrawStats { quads: stroke.quads.len(), ..DrawStats::default() };

        // Before any state is set, because a texture's first use binds it, or draws.
        let mut units: SmallVec<[Unit; 4]> = SmallVec::new();
        for uniform in program.uniforms.iter().filter(|uniform| uniform.ty == UniformType::Sampler) {
            let Sampling { default_texel, nearest, wrap } = translation.uniforms[uniform.slot].sampling;
            let (mut readable, filter) = match (&material.values[uniform.slot], default_texel, stroke.texture) {
                (Some(Value::Texture(set)), ..) => (self.textures.readable(gl, set, alpha, screen)?, Filter::Linear),
                (_, Some(rgba), _) => (self.textures.texel(gl, rgba)?, Filter::Linear),
                (.., Subject::Sprite(own)) => (self.textures.source(gl, own, alpha, screen)?, stroke.filter),
                (.., Subject::Input(target)) => (Readable::Rendered(target.clone()), stroke.filter),
            };
            // A post effect reads and writes a camera's picture as it is stored, as in Creator.
            if let (Readable::Rendered(target), Alpha::Straight, Mixing::Node(_)) = (&readable, alpha, stroke.mixing) {
                let (copy, straighten) = (self.pool.exactly(gl, target.texture.size)?, self.straighten.clone());
                let stroke = self.post_stroke(Some(&straighten), 0, target, Mixing::Replace);
                stats = stats + self.paint(gl, screen, Destination::whole(&copy), stroke)?;
                readable = Readable::Rendered(copy);
            }
            units.push(Unit { readable, nearest: nearest.unwrap_or(filter == Filter::Nearest), wrap });
        }

        self.strokes += 1;
        let (blend, alpha_mode) = blending(pass, stroke.mixing);
        let texture = match stroke.texture {
            Subject::Sprite(Source::Own(texture)) => texture.pixels(screen),
            Subject::Sprite(Source::Page(page)) => page.texture.size,
            Subject::Input(target) => target.texture.size,
        };
        let (spaces, viewport) = (stroke.spaces, stroke.viewport);
        let feeds = BuiltinUniforms { spaces, viewport, texture, time: self.time, serial: self.strokes, alpha_mode };
        program.bind(gl);
        let mut unit = 0..;
        for uniform in &program.uniforms {
            let slot = &translation.uniforms[uniform.slot];
            let mut words: Words = match (&material.values[uniform.slot], slot.feed) {
                _ if slot.ty == UniformType::Sampler => unit.next().into_iter().collect(),
                (Some(Value::Words(words)), _) => words.as_slice().into(),
                (_, Some(feed)) => feeds.words(feed, slot.ty),
                _ => {
                    warn_if_zero_matrix(&handle, slot);
                    slot.default_words().into()
                }
            };
            words.resize(slot.capacity(), 0);
            uniform.set(gl, &words);
        }
        for (unit, Unit { readable, nearest, wrap }) in (0..).zip(&units) {
            self.samplers.bind(gl, unit, readable.texture(), *nearest, *wrap)?;
        }
        to.target.bind(gl, to.viewport);
        stats.draw_calls +=
            gl.blending(blend, || self.buffer.draw(gl, stroke.quads, stroke.is_tinted.then_some(&self.tints)));
        Ok(stats)
    }
}

/// Unlike other unset uniforms, it mostly leaves nothing on screen to hint at the cause.
fn warn_if_zero_matrix(material: &Material, slot: &UniformSlot) {
    if slot.ty == UniformType::Matrix(4) && slot.default_words().iter().all(|word| *word == 0) {
        let fault = format!("nothing sets the matrix `{}`, so it is zero", excerpt(&slot.name));
        material.program().warn_once(&slot.name, Error::invalid(fault), identity);
    }
}

pub(super) fn passes_of(material: Option<&Material>) -> Range<usize> {
    0..material.map_or(1, |material| material.current().translation.passes.len())
}

pub(super) fn premultiplied_blend(blend: Blend) -> BlendState {
    match blend {
        Blend::Normal => BlendState::new(BlendFactor::One, BlendFactor::OneMinusSourceAlpha),
        Blend::Add => BlendState::new(BlendFactor::One, BlendFactor::One),
        Blend::Multiply => BlendState::new(BlendFactor::DestinationColor, BlendFactor::OneMinusSourceAlpha),
        Blend::Screen => BlendState::new(BlendFactor::One, BlendFactor::OneMinusSourceColor),
        Blend::Factors(source, destination) => BlendState::new(source, destination),
    }
}

/// `None` replaces the destination's pixels.
fn blending(pass: &Pass, mixing: Mixing) -> (Option<BlendState>, AlphaMode) {
    match (mixing, pass.blend) {
        (Mixing::Replace, _) => (None, AlphaMode::Keep),
        (Mixing::Over, _) => (Some(premultiplied_blend(Blend::Normal)), AlphaMode::Keep),
        (Mixing::Node(Blend::Normal), Some(own)) if own.replaces() => (Some(own), AlphaMode::Opaque),
        (Mixing::Node(Blend::Normal), Some(own)) => (Some(own), AlphaMode::Keep),
        (Mixing::Node(blend), _) => (Some(premultiplied_blend(blend)), AlphaMode::Premultiply),
    }
}
