//! Textures that can be drawn into.

use super::texture::{GlTexture, TexelFormat};
use super::{Gl, Owned, failure};
use crate::{Image, PixelRect, Result};
use glam::{IVec2, UVec2, Vec4};
use glow::HasContext;

pub(crate) struct RenderTarget {
    framebuffer: Owned<glow::Framebuffer>,
    pub texture: GlTexture,
}

impl RenderTarget {
    pub fn new(gl: Gl<'_>, size: UVec2, format: TexelFormat) -> Result<Self> {
        let texture = GlTexture::undefined(gl, size, format)?;
        // SAFETY: the context is current, and the texture is alive.
        let (framebuffer, status) = unsafe {
            let framebuffer = gl.own(gl.api.create_framebuffer())?;
            gl.api.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.name));
            let color = Some(texture.texture.name);
            gl.api.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, color, 0);
            (framebuffer, gl.api.check_framebuffer_status(glow::FRAMEBUFFER))
        };
        if status != glow::FRAMEBUFFER_COMPLETE {
            return Err(failure(format!("the graphics driver cannot draw into {}×{} px", size.x, size.y)));
        }
        Ok(Self { framebuffer, texture })
    }

    pub fn whole(&self) -> PixelRect {
        PixelRect::of_size(self.texture.size)
    }

    /// Sends later drawing into `viewport`.
    pub fn bind(&self, gl: Gl<'_>, viewport: PixelRect) {
        let [x, y, width, height] = parts(viewport);
        // SAFETY: the context is current, and the framebuffer is alive.
        unsafe {
            gl.api.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer.name));
            gl.api.viewport(x, y, width, height);
        }
    }

    /// Fills `region`, and binds it.
    pub fn clear(&self, gl: Gl<'_>, region: PixelRect, premultiplied: Vec4) {
        self.bind(gl, region);
        let ([x, y, width, height], [r, g, b, a]) = (parts(region), premultiplied.to_array());
        // SAFETY: the context is current, and these calls take no pointer.
        unsafe {
            // Drivers clear a whole target much faster than a scissored one.
            if region != self.whole() {
                gl.api.enable(glow::SCISSOR_TEST);
                gl.api.scissor(x, y, width, height);
            }
            gl.api.clear_color(r, g, b, a);
            gl.api.clear(glow::COLOR_BUFFER_BIT);
            gl.api.disable(glow::SCISSOR_TEST);
        }
    }

    /// Waits for the driver to finish drawing.
    pub fn read(&self, gl: Gl<'_>, region: PixelRect) -> Result<Image> {
        let [x, y, width, height] = parts(region);
        let mut rgba = vec![0; width as usize * height as usize * 4];
        // SAFETY: the context is current. With these packing values GL writes exactly the slice's length.
        unsafe {
            gl.api.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer.name));
            gl.api.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            let pixels = glow::PixelPackData::Slice(Some(&mut rgba));
            gl.api.read_pixels(x, y, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        }
        gl.check("read the picture back")?;
        Ok(Image::from_framebuffer(region.size, rgba))
    }

    /// Stretches the whole of this target over `size` pixels at the lower left of `to`.
    pub fn stretch_to(&self, gl: Gl<'_>, to: &Self, size: IVec2) {
        let [_, _, width, height] = parts(self.whole());
        // SAFETY: the context is current, and the framebuffers are alive.
        unsafe {
            gl.api.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer.name));
            gl.api.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(to.framebuffer.name));
            gl.api.blit_framebuffer(0, 0, width, height, 0, 0, size.x, size.y, glow::COLOR_BUFFER_BIT, glow::LINEAR);
        }
    }

    /// Copies it to `origin` in a picture of `size` that is black around it. `None` is the window, which is left opaque,
    /// so that no compositor shows the desktop through it.
    pub fn copy_to(&self, gl: Gl<'_>, to: Option<&Self>, size: UVec2, origin: IVec2) {
        let ([_, _, width, height], end) = (parts(self.whole()), origin + self.texture.size.as_ivec2());
        // SAFETY: the context is current, and the framebuffers are alive.
        unsafe {
            gl.api.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer.name));
            gl.api.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to.map(|to| to.framebuffer.name));
            // On macOS a window that is opening or closing has no framebuffer yet.
            if to.is_none() && gl.api.check_framebuffer_status(glow::DRAW_FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
                return;
            }
            gl.api.clear_color(0.0, 0.0, 0.0, 1.0);
            if size.cmpgt(self.texture.size).any() {
                gl.api.clear(glow::COLOR_BUFFER_BIT);
            }
            let (color, nearest) = (glow::COLOR_BUFFER_BIT, glow::NEAREST);
            gl.api.blit_framebuffer(0, 0, width, height, origin.x, origin.y, end.x, end.y, color, nearest);
            if to.is_none() {
                gl.api.color_mask(false, false, false, true);
                gl.api.clear(glow::COLOR_BUFFER_BIT);
                gl.api.color_mask(true, true, true, true);
            }
        }
    }
}

fn parts(PixelRect { origin, size }: PixelRect) -> [i32; 4] {
    [origin.x, origin.y, size.x, size.y].map(|part| part as i32)
}
