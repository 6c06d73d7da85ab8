//! The floor: a workload in minimal raw glow, whose time is the baseline for every engine.
#![allow(unsafe_code)]

use crate::workload::{Mover, SCREEN, Workload};
use glam::Vec4;
use glow::HasContext;
use glutin::api::egl;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::prelude::*;
use std::error::Error;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// x, y, u and v at each corner.
type Quad = [Vec4; 4];

/// The most quads that 16-bit indices can address. One call with wider indices is slower, because its quads do not fit
/// in the CPU's cache. Writing into a mapped buffer is slower too.
const QUADS_PER_DRAW: usize = 16_384;

const VERTEX: &str = "#version 330 core
    layout(location = 0) in vec2 position; layout(location = 1) in vec2 corner; uniform vec2 scale; out vec2 uv;
    void main() { uv = corner; gl_Position = vec4(position * scale - 1.0, 0.0, 1.0); }";
const FRAGMENT: &str = "#version 330 core
    in vec2 uv; uniform sampler2D art; out vec4 color;
    void main() { color = texture(art, uv); }";

pub struct Floor {
    gl: glow::Context,
    context: egl::context::PossiblyCurrentContext,
    max_position: [f32; 2],
    movers: Vec<Mover>,
    /// For each texture, a quad at the origin.
    shapes: Vec<Quad>,
    quads: Vec<Quad>,
}

impl Floor {
    pub fn new(workload: &Workload) -> Result<Self> {
        let (gl, context) = open_context()?;
        let atlas = Atlas::of(workload);
        let quads = vec![Quad::default(); QUADS_PER_DRAW.min(workload.sprites)];
        let indices: Vec<_> = (0..quads.len() as u16).map(|quad| [0, 1, 2, 0, 2, 3].map(|it| quad * 4 + it)).collect();
        let [width, height] = SCREEN.map(|side| side as i32);
        // SAFETY: the context is current, and each slice holds all that GL reads from it.
        unsafe {
            let program = gl.create_program()?;
            for (kind, text) in [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)] {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, text);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            gl.use_program(Some(program));
            let scale = gl.get_uniform_location(program, "scale");
            gl.uniform_2_f32(scale.as_ref(), 2.0 / width as f32, 2.0 / height as f32);

            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer()?));
            let screen = Some(bind_new_texture(&gl, SCREEN, None)?);
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, screen, 0);
            bind_new_texture(&gl, [atlas.side; 2], Some(&atlas.premultiplied))?;

            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices), glow::STATIC_DRAW);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            for location in 0..2 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, 2, glow::FLOAT, false, 16, location as i32 * 8);
            }
            gl.viewport(0, 0, width, height);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
        Ok(Self {
            gl,
            context,
            max_position: workload.max_position(),
            movers: workload.movers(),
            shapes: atlas.shapes,
            quads,
        })
    }

    pub fn make_current(&self) -> Result {
        Ok(self.context.make_current_surfaceless()?)
    }

    /// Moves and draws the sprites. Call [`make_current`](Self::make_current) first.
    pub fn frame(&mut self) {
        let gl = &self.gl;
        // SAFETY: the context is current.
        unsafe { gl.clear(glow::COLOR_BUFFER_BIT) };
        for movers in self.movers.chunks_mut(self.quads.len()) {
            let quads = &mut self.quads[..movers.len()];
            move_and_build(movers, self.max_position, &self.shapes, quads);
            // SAFETY: the context is current, GL copies the slice, and every index falls within it.
            unsafe {
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(quads), glow::STREAM_DRAW);
                gl.draw_elements(glow::TRIANGLES, quads.len() as i32 * 6, glow::UNSIGNED_SHORT, 0);
            }
        }
        // SAFETY: the context is current.
        unsafe { gl.finish() };
    }

    /// Reads the last frame as RGBA, top row first.
    pub fn picture(&self) -> Result<Vec<u8>> {
        self.make_current()?;
        let [width, height] = SCREEN;
        let mut rgba = vec![0; (width * height * 4) as usize];
        let pixels = glow::PixelPackData::Slice(Some(&mut rgba));
        // SAFETY: the context is current, and GL writes exactly the slice's length.
        unsafe { self.gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, pixels) };
        Ok(rgba.rchunks(width as usize * 4).flatten().copied().collect())
    }
}

/// Moves each sprite and writes its quad. The number of `shapes` must be a power of two.
fn move_and_build(movers: &mut [Mover], max_position: [f32; 2], shapes: &[Quad], quads: &mut [Quad]) {
    let Some(last_shape) = shapes.len().checked_sub(1) else { return };
    for (index, (mover, quad)) in movers.iter_mut().zip(quads).enumerate() {
        mover.advance(max_position);
        let position = Vec4::new(mover.position[0], mover.position[1], 0.0, 0.0);
        let [a, b, c, d] = shapes[index & last_shape];
        *quad = [a + position, b + position, c + position, d + position];
    }
}

/// A square grid of the workload's textures. If there are several, each is extruded by one texel.
struct Atlas {
    side: u32,
    premultiplied: Vec<u8>,
    shapes: Vec<Quad>,
}

impl Atlas {
    fn of(workload: &Workload) -> Self {
        let art_side = workload.side;
        let border = u32::from(workload.textures > 1);
        let columns = workload.textures.isqrt() as u32;
        let cell = art_side + 2 * border;
        let arts = Vec::from_iter((0..workload.textures).map(|it| workload.art(it)));
        let side = cell * columns;
        let texel = |index: u32| {
            let (x, y) = (index % side, index / side);
            let [column, row] = [x, y].map(|it| (it % cell).saturating_sub(border).min(art_side - 1));
            let art = &arts[(y / cell * columns + x / cell) as usize];
            let [r, g, b, a] = art.as_chunks::<4>().0[(row * art_side + column) as usize].map(u32::from);
            [r, g, b, 255].map(|part| ((part * a + 127) / 255) as u8)
        };
        let shape = |index: u32| {
            let [left, top] = [index % columns, index / columns].map(|it| it * cell + border);
            [[0, 0], [art_side, 0], [art_side, art_side], [0, art_side]].map(|[x, y]| {
                Vec4::new(
                    x as f32,
                    y as f32,
                    (left + x) as f32 / side as f32,
                    (top + art_side - y) as f32 / side as f32,
                )
            })
        };
        let premultiplied = (0..side * side).flat_map(texel).collect();
        Self { side, premultiplied, shapes: (0..columns * columns).map(shape).collect() }
    }
}

fn open_context() -> Result<(glow::Context, egl::context::PossiblyCurrentContext)> {
    let template = ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_surface_type(ConfigSurfaceTypes::empty());
    let attributes = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core);
    // SAFETY: no native handle is passed, and the functions are loaded while their context is current.
    let open = |device: egl::device::Device| unsafe {
        let display = egl::display::Display::with_device(&device, None).ok()?;
        let config = display.find_configs(template.clone().build()).ok()?.next()?;
        let context = display.create_context(&config, &attributes.clone().build(None)).ok()?;
        let context = context.make_current_surfaceless().ok()?;
        Some((glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)), context))
    };
    Ok(egl::device::Device::query_devices()?.find_map(open).ok_or("no EGL device gives OpenGL 3.3")?)
}

/// # Safety
/// The context must be current, and `rgba` must hold every texel.
unsafe fn bind_new_texture(gl: &glow::Context, size: [u32; 2], rgba: Option<&[u8]>) -> Result<glow::Texture> {
    let [width, height] = size.map(|side| side as i32);
    let texels = glow::PixelUnpackData::Slice(rgba);
    // SAFETY: as the caller promises.
    unsafe {
        let texture = gl.create_texture()?;
        let stored = glow::RGBA8 as i32;
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        gl.tex_image_2d(glow::TEXTURE_2D, 0, stored, width, height, 0, glow::RGBA, glow::UNSIGNED_BYTE, texels);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
        for axis in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, axis, glow::CLAMP_TO_EDGE as i32);
        }
        Ok(texture)
    }
}
