//! Sets all of GL's state for one draw call, and issues the call.

mod clips;
mod outlines;

pub(super) use clips::PlacedClip;

use super::atlas::TextureSource;
use super::builtin_uniforms::{BuiltinUniforms, DrawTransforms};
use super::draw_list::{DrawList, FULL_QUAD};
use super::gl::{
    Gl, InternalProgram, LinkedProgram, QuadBuffer, RenderTarget, Samplers, Tint, VertexStream, ViewportQuad,
};
use super::outline::{FloodProgramCache, FloodedGroup};
use super::target_pool::TargetPool;
use super::textures::{AlphaFormat, GpuTextures, SampledTexture};
use super::weak_map::WeakKeyMap;
use crate::assets::UniformValue;
use crate::assets::shader::{
    AlphaMode, BlendState, Sampling, ShaderPass, Translation, UniformSlot, UniformType, UniformWords, Wrap,
};
use crate::base::{Screen, excerpt};
use crate::io::files::{FileWatch, WatchedFiles};
use crate::{Blend, BlendFactor, DrawStats, Error, Filter, Material, PixelRect, Program, ProgramSource, Result};
use glam::UVec2;
use outlines::OutlinedSpriteProgram;
use smallvec::SmallVec;
use std::convert::identity;
use std::ops::Range;
use std::rc::Rc;

/// The GL objects that drawing needs: textures, targets, vertex buffers, samplers and programs.
pub(super) struct Pipeline {
    pub textures: GpuTextures,
    pub pool: TargetPool,
    pub samplers: Samplers,
    pub viewport_quad: ViewportQuad,
    pub flood_programs: FloodProgramCache,
    /// The executor's stack of groups that are flooded but not yet composited. It is here to reuse its memory.
    pub flooded_ahead: Vec<FloodedGroup>,
    /// One program for each pass of a translation.
    programs: WeakKeyMap<Translation, Rc<[LinkedProgram]>>,
    buffer: QuadBuffer,
    tints: VertexStream<Tint>,
    /// These two are made on their first use.
    outlined_sprite_program: Option<OutlinedSpriteProgram>,
    clip_program: Option<InternalProgram>,
    tinted: Material,
    untinted: Material,
    unpremultiply: Material,
    time: f64,
    calls_in_frame: u64,
}

/// The part of a target that a draw call covers.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub target: &'a RenderTarget,
    pub viewport: PixelRect,
}

impl<'a> Destination<'a> {
    pub fn whole(target: &'a RenderTarget) -> Self {
        Self { target, viewport: target.whole() }
    }
}

/// A range of the uploaded quads, and the state to draw them with.
pub(super) struct DrawCall<'a> {
    /// `None` draws the texture with the engine's sprite shader.
    pub material: Option<&'a Material>,
    /// Which of the material's passes.
    pub pass: usize,
    pub texture: MainTexture<'a>,
    pub filter: Filter,
    pub blend: BlendRule,
    pub transforms: DrawTransforms,
    /// The viewport size that shaders see. In an offscreen pass it is still the camera's.
    pub viewport: UVec2,
    pub quads: Range<usize>,
    /// Whether the quads have vertex colours. They must, if there is a material.
    pub is_tinted: bool,
}

impl<'a> DrawCall<'a> {
    /// Draws `input` over the whole of the destination, as a post pass does.
    pub fn full_viewport(
        material: Option<&'a Material>,
        pass: usize,
        input: &'a Rc<RenderTarget>,
        blend: BlendRule,
    ) -> Self {
        Self {
            material,
            pass,
            texture: MainTexture::Rendered(input),
            filter: Filter::Linear,
            blend,
            transforms: DrawTransforms::default(),
            viewport: input.texture.size,
            quads: FULL_QUAD,
            is_tinted: true,
        }
    }
}

/// What a sampler reads if the material gives it no texture.
#[derive(Clone, Copy)]
pub(super) enum MainTexture<'a> {
    Sprite(&'a TextureSource),
    Rendered(&'a Rc<RenderTarget>),
}

/// How a draw call's output combines with its destination.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlendRule {
    /// A node's blend. If that is `Normal`, an effect's own blend state takes its place.
    Node(Blend),
    Over,
    Replace,
}

/// What one sampler reads, and how.
struct SamplerBinding {
    texture: SampledTexture,
    nearest: bool,
    wrap: [Wrap; 2],
}

impl Pipeline {
    pub fn new(gl: Gl<'_>, screen: Screen) -> Result<Self> {
        let material = |name, text| {
            let source = ProgramSource::text(name, text);
            let translation = source.compile(&mut WatchedFiles::default(), |_| Ok(()))?;
            Result::<_>::Ok(Material::new(&Program::new(source, translation, FileWatch::default())))
        };
        Ok(Self {
            textures: GpuTextures::new(screen),
            pool: TargetPool::default(),
            samplers: Samplers::default(),
            viewport_quad: ViewportQuad::new(gl)?,
            flood_programs: FloodProgramCache::default(),
            flooded_ahead: Vec::new(),
            programs: WeakKeyMap::default(),
            buffer: QuadBuffer::new(gl)?,
            tints: VertexStream::new(gl)?,
            outlined_sprite_program: None,
            clip_program: None,
            tinted: material("builtin:sprite.frag", husk2d_shaders::SPRITE_FRAGMENT)?,
            untinted: material("builtin:untinted.frag", husk2d_shaders::UNTINTED_FRAGMENT)?,
            unpremultiply: material("builtin:straighten.frag", husk2d_shaders::STRAIGHTEN_FRAGMENT)?,
            time: 0.0,
            calls_in_frame: 0,
        })
    }

    pub fn begin_frame(&mut self, screen: Screen, time: f64) {
        self.textures.screen = screen;
        self.time = time;
        self.calls_in_frame = 0;
        self.flooded_ahead.clear();
        self.textures.begin_frame();
    }

    pub fn end_frame(&mut self) {
        self.textures.free_unused();
        self.pool.end_frame();
        self.programs.free_unused();
    }

    /// Returns a program for each pass, linking them on the first call.
    pub fn link(&mut self, gl: Gl<'_>, translation: &Rc<Translation>) -> Result<Rc<[LinkedProgram]>> {
        if let Some(linked) = self.programs.get(translation) {
            return Ok(linked.clone());
        }
        let passes = translation.passes.iter().map(|pass| LinkedProgram::new(gl, pass, &translation.uniforms));
        let linked: Rc<[_]> = passes.collect::<Result<_>>()?;
        self.programs.insert(translation, linked.clone());
        Ok(linked)
    }

    pub fn upload(&mut self, gl: Gl<'_>, list: &DrawList) -> Result {
        self.upload_outlined(gl, &list.outlined_quads)?;
        self.tints.upload(gl, list.quads.tints())?;
        self.buffer.vertices.upload(gl, list.quads.quads())
    }

    pub fn draw(&mut self, gl: Gl<'_>, to: Destination<'_>, call: DrawCall<'_>) -> Result<DrawStats> {
        let handle = call.material.unwrap_or(if call.is_tinted { &self.tinted } else { &self.untinted }).clone();
        let material = handle.current();
        let translation = &material.translation;
        let program = &self.link(gl, translation)?[call.pass];
        let alpha = if translation.is_straight() { AlphaFormat::Straight } else { AlphaFormat::Premultiplied };
        let mut stats = DrawStats { quads: call.quads.len(), ..DrawStats::default() };

        // Textures come before any state is set, because readying one may change bindings, or draw.
        let mut bindings: SmallVec<[SamplerBinding; 4]> = SmallVec::new();
        for uniform in program.uniforms.iter().filter(|uniform| uniform.ty == UniformType::Sampler) {
            let Sampling { default_texel, nearest, wrap } = translation.uniforms[uniform.slot].sampling;
            let (mut texture, filter) = match (&material.values[uniform.slot], default_texel, call.texture) {
                (Some(UniformValue::Texture(set)), ..) => (self.textures.get(gl, set, alpha)?, Filter::Linear),
                (_, Some(rgba), _) => (self.textures.solid_color(gl, rgba)?, Filter::Linear),
                (.., MainTexture::Sprite(own)) => (self.textures.of_source(gl, own, alpha)?, call.filter),
                (.., MainTexture::Rendered(target)) => (SampledTexture::Rendered(target.clone()), call.filter),
            };
            // A node's effect needs a straight copy of a render texture. A post effect does not, as in Creator.
            if let (SampledTexture::Rendered(target), BlendRule::Node(_)) = (&texture, call.blend)
                && alpha == AlphaFormat::Straight
            {
                let copy = self.pool.exactly(gl, target.texture.size)?;
                let unpremultiply = self.unpremultiply.clone();
                let call = DrawCall::full_viewport(Some(&unpremultiply), 0, target, BlendRule::Replace);
                stats = stats + self.draw(gl, Destination::whole(&copy), call)?;
                texture = SampledTexture::Rendered(copy);
            }
            bindings.push(SamplerBinding { texture, nearest: nearest.unwrap_or(filter == Filter::Nearest), wrap });
        }

        self.calls_in_frame += 1;
        let (blend, alpha_mode) = resolve_blend(&translation.passes[call.pass], call.blend);
        let texture = match call.texture {
            MainTexture::Sprite(TextureSource::Own(texture)) => texture.pixels(&self.textures.screen),
            MainTexture::Sprite(TextureSource::Page(page)) => page.size,
            MainTexture::Rendered(target) => target.texture.size,
        };
        let DrawCall { transforms, viewport, .. } = call;
        let builtins =
            BuiltinUniforms { transforms, viewport, texture, time: self.time, serial: self.calls_in_frame, alpha_mode };
        program.bind(gl);
        let mut units = 0..;
        for uniform in &program.uniforms {
            let slot = &translation.uniforms[uniform.slot];
            let mut words: UniformWords = match (&material.values[uniform.slot], slot.builtin) {
                _ if slot.ty == UniformType::Sampler => units.next().into_iter().collect(),
                (Some(UniformValue::Words(words)), _) => words.as_slice().into(),
                (_, Some(builtin)) => builtins.words(builtin, slot.ty),
                _ => {
                    warn_if_zero_matrix(&handle, slot);
                    slot.default_words().into()
                }
            };
            words.resize(slot.capacity(), 0);
            uniform.set(gl, &words);
        }
        for (unit, SamplerBinding { texture, nearest, wrap }) in (0..).zip(&bindings) {
            self.samplers.bind(gl, unit, texture.texture(), *nearest, *wrap)?;
        }
        to.target.bind(gl, to.viewport);
        stats.draw_calls +=
            gl.blending(blend, || self.buffer.draw(gl, call.quads, call.is_tinted.then_some(&self.tints)));
        Ok(stats)
    }
}

/// An unset matrix gets a warning, unlike other unset uniforms, because it usually leaves nothing on screen as a clue.
fn warn_if_zero_matrix(material: &Material, slot: &UniformSlot) {
    if slot.ty == UniformType::Matrix(4) && slot.default_words().iter().all(|word| *word == 0) {
        let fault = format!("nothing sets the matrix `{}`, so it is zero", excerpt(&slot.name));
        material.program().warn_once(&slot.name, Error::invalid(fault), identity);
    }
}

/// The indices of a material's passes. With no material there is one pass.
pub(super) fn passes_of(material: Option<&Material>) -> Range<usize> {
    0..material.map_or(1, |material| material.current().translation.passes.len())
}

/// GL's blend factors for premultiplied colours.
pub(super) fn blend_state(blend: Blend) -> BlendState {
    match blend {
        Blend::Normal => BlendState::new(BlendFactor::One, BlendFactor::OneMinusSourceAlpha),
        Blend::Add => BlendState::new(BlendFactor::One, BlendFactor::One),
        Blend::Multiply => BlendState::new(BlendFactor::DestinationColor, BlendFactor::OneMinusSourceAlpha),
        Blend::Screen => BlendState::new(BlendFactor::One, BlendFactor::OneMinusSourceColor),
        Blend::Factors(source, destination) => BlendState::new(source, destination),
    }
}

/// GL's blend state, where `None` turns blending off, and what an effect's shader must do with its output's alpha.
fn resolve_blend(pass: &ShaderPass, rule: BlendRule) -> (Option<BlendState>, AlphaMode) {
    match (rule, pass.blend) {
        (BlendRule::Replace, _) => (None, AlphaMode::Keep),
        (BlendRule::Over, _) => (Some(blend_state(Blend::Normal)), AlphaMode::Keep),
        (BlendRule::Node(Blend::Normal), Some(own)) if own.replaces() => (Some(own), AlphaMode::Opaque),
        (BlendRule::Node(Blend::Normal), Some(own)) => (Some(own), AlphaMode::Keep),
        (BlendRule::Node(blend), _) => (Some(blend_state(blend)), AlphaMode::Premultiply),
    }
}
