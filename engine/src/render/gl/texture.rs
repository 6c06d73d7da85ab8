//! Textures, and the samplers that say how they are read.

use super::{Gl, Owned};
use crate::assets::shader::Wrap;
use crate::{PixelRect, Result, limits};
use glam::UVec2;
use glow::HasContext;

/// The fewest texture units that OpenGL 3.3 gives a fragment shader.
const SURE_UNITS: u32 = 16;

/// What a texel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TexelFormat {
    /// Four bytes.
    Color,
    /// A half float, which can be filtered but not drawn into.
    Distance,
    /// Two 16-bit integers, which can be drawn into but not filtered.
    IntegerPair,
}

impl TexelFormat {
    pub fn bytes_for(self, size: UVec2) -> usize {
        size.element_product() as usize * if self == Self::Distance { 2 } else { 4 }
    }
}

pub(crate) struct GlTexture {
    pub(super) texture: Owned<glow::Texture>,
    pub size: UVec2,
    pub format: TexelFormat,
}

impl GlTexture {
    /// `rgba` is four bytes a pixel.
    pub fn new(gl: Gl<'_>, size: UVec2, rgba: &[u8]) -> Result<Self> {
        Self::create(gl, size, TexelFormat::Color, Some(rgba))
    }

    pub fn undefined(gl: Gl<'_>, size: UVec2, format: TexelFormat) -> Result<Self> {
        Self::create(gl, size, format, None)
    }

    pub fn write_distances(&self, gl: Gl<'_>, region: PixelRect, distances: &[f32]) -> Result {
        self.write(gl, region, (glow::RED, glow::FLOAT), bytemuck::cast_slice(distances));
        gl.check("store a distance field")
    }

    pub fn write_colors(&self, gl: Gl<'_>, region: PixelRect, rgba: &[u8]) -> Result {
        self.write(gl, region, (glow::RGBA, glow::UNSIGNED_BYTE), rgba);
        gl.check("update a texture")
    }

    /// A texel is given as four bytes.
    fn write(&self, gl: Gl<'_>, region: PixelRect, (channels, number): (u32, u32), texels: &[u8]) {
        assert_eq!(texels.len(), region.size.element_product() as usize * 4);
        let ((x, y), (width, height)) = (region.origin.as_ivec2().into(), region.size.as_ivec2().into());
        // SAFETY: the context is current, the texture is alive, and the slice holds every texel that GL reads.
        unsafe {
            gl.api.bind_texture(glow::TEXTURE_2D, Some(self.texture.name));
            gl.api.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
            let texels = glow::PixelUnpackData::Slice(Some(texels));
            gl.api.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, width, height, channels, number, texels);
        }
    }

    fn create(gl: Gl<'_>, size: UVec2, format: TexelFormat, texels: Option<&[u8]>) -> Result<Self> {
        limits::check_size("texture", size, gl.device.longest_texture_side)?;
        assert!(texels.is_none_or(|texels| texels.len() == size.element_product() as usize * 4));
        // In each of these a texel is given as four bytes.
        let (stored, channels, number) = match format {
            TexelFormat::Color => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
            TexelFormat::Distance => (glow::R16F, glow::RED, glow::FLOAT),
            TexelFormat::IntegerPair => (glow::RG16I, glow::RG_INTEGER, glow::SHORT),
        };
        let (width, height) = size.as_ivec2().into();
        // SAFETY: the context is current, and the slice holds every pixel that GL reads.
        let texture = unsafe {
            let texture = gl.own(gl.api.create_texture())?;
            gl.api.bind_texture(glow::TEXTURE_2D, Some(texture.name));
            gl.api.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAX_LEVEL, 0);
            gl.api.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
            let texels = glow::PixelUnpackData::Slice(texels);
            gl.api.tex_image_2d(glow::TEXTURE_2D, 0, stored as i32, width, height, 0, channels, number, texels);
            texture
        };
        gl.check(format_args!("make a texture of {width}×{height} px"))?;
        gl.device.texture_bytes.update(|bytes| bytes + format.bytes_for(size));
        Ok(Self { texture, size, format })
    }
}

impl Drop for GlTexture {
    fn drop(&mut self) {
        self.texture.device.texture_bytes.update(|bytes| bytes - self.format.bytes_for(self.size));
    }
}

/// Each kind is made on its first use.
#[derive(Default)]
pub(crate) struct Samplers([[[Option<Owned<glow::Sampler>>; 3]; 3]; 2]);

impl Samplers {
    pub fn bind(&mut self, gl: Gl<'_>, unit: u32, texture: &GlTexture, nearest: bool, wrap: [Wrap; 2]) -> Result {
        let sampler = match &mut self.0[usize::from(nearest)][wrap[0] as usize][wrap[1] as usize] {
            Some(sampler) => sampler,
            none => none.insert(sampler(gl, nearest, wrap)?),
        };
        // SAFETY: the context is current, and both objects are alive.
        unsafe {
            gl.api.active_texture(glow::TEXTURE0 + unit);
            gl.api.bind_texture(glow::TEXTURE_2D, Some(texture.texture.name));
            gl.api.bind_sampler(unit, Some(sampler.name));
        }
        Ok(())
    }

    /// A bound sampler would override the filters of an overlay's own textures.
    pub fn unbind(gl: Gl<'_>) {
        // SAFETY: the context is current, and these calls take no pointer.
        unsafe {
            (0..SURE_UNITS).for_each(|unit| gl.api.bind_sampler(unit, None));
            gl.api.active_texture(glow::TEXTURE0);
        }
    }
}

fn sampler(gl: Gl<'_>, nearest: bool, wrap: [Wrap; 2]) -> Result<Owned<glow::Sampler>> {
    let filter = if nearest { glow::NEAREST } else { glow::LINEAR };
    let [across, down] = wrap.map(|wrap| match wrap {
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Repeat => glow::REPEAT,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
    });
    let parameters = [
        (glow::TEXTURE_MIN_FILTER, filter),
        (glow::TEXTURE_MAG_FILTER, filter),
        (glow::TEXTURE_WRAP_S, across),
        (glow::TEXTURE_WRAP_T, down),
    ];
    // SAFETY: the context is current, and these calls take no pointer.
    unsafe {
        let sampler = gl.own(gl.api.create_sampler())?;
        for (parameter, value) in parameters {
            gl.api.sampler_parameter_i32(sampler.name, parameter, value as i32);
        }
        Ok(sampler)
    }
}
