//! The floor: a workload in minimal raw glow, whose time is the baseline for every engine.
#![allow(unsafe_code)]

use crate::workload::art::{Art, Sheet};
use crate::workload::movers::{Mover, Movers};
use crate::workload::{FlatScene, Kind, Painter, Pose, SCREEN, Workload};
use glam::{Vec2, Vec4, Vec4Swizzles};
use glow::HasContext;
use glutin::api::egl;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::prelude::*;
use std::error::Error;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// x, y, u and v at each corner.
type Quad = [Vec4; 4];
/// RGBA at each corner.
type QuadTint = [[u8; 4]; 4];

/// The most quads that 16-bit indices can address. One call with wider indices is slower, because its quads do not fit
/// in the CPU's cache. Writing into a mapped buffer is slower too.
const QUADS_PER_DRAW: usize = 16_384;

const VERTEX: &str = "
    layout(location = 0) in vec2 position; layout(location = 1) in vec2 corner; layout(location = 2) in vec4 color;
    uniform vec2 scale; out vec2 uv; out vec4 tint;
    void main() { uv = corner; tint = color; gl_Position = vec4(position * scale - 1.0, 0.0, 1.0); }";
const FRAGMENT: &str = "
    in vec2 uv; in vec4 tint; uniform sampler2D art; out vec4 color;
    void main() { color = IS_TINTED ? texture(art, uv) * tint : texture(art, uv); }";

pub struct Floor {
    gl: glow::Context,
    context: egl::context::PossiblyCurrentContext,
    scene: FlatScene,
    /// For each image, a quad with its lower left at the origin.
    shapes: Vec<Quad>,
    quad_buffer: glow::Buffer,
    /// A scene with no tints leaves their stream out.
    tint_buffer: Option<glow::Buffer>,
    quads: Box<[Quad; QUADS_PER_DRAW]>,
    tints: Box<[QuadTint; QUADS_PER_DRAW]>,
}

impl Floor {
    pub fn new(workload: &Workload) -> Result<Self> {
        let (gl, context) = open_context()?;
        let arts = workload.arts();
        let sheet = Sheet::of(&arts);
        let premultiplied =
            Vec::from_iter(sheet.art.texels.iter().flat_map(|&[r, g, b, a]| {
                [r, g, b, 255].map(|part| ((u32::from(part) * u32::from(a) + 127) / 255) as u8)
            }));
        let is_tinted = matches!(workload.kind, Kind::Spin | Kind::Horde);
        let indices = Vec::from_iter((0..QUADS_PER_DRAW as u16).map(|quad| [0, 1, 2, 0, 2, 3].map(|it| quad * 4 + it)));
        let [width, height] = SCREEN.map(|side| side as i32);
        // SAFETY: the context is current, and each slice holds all that GL reads from it.
        let (quad_buffer, tint_buffer) = unsafe {
            let program = gl.create_program()?;
            for (kind, text) in [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)] {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &format!("#version 330 core\n#define IS_TINTED {is_tinted}{text}"));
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
            bind_new_texture(&gl, sheet.art.size, Some(&premultiplied))?;

            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices), glow::STATIC_DRAW);
            let tint_buffer = is_tinted.then(|| gl.create_buffer()).transpose()?;
            if is_tinted {
                gl.bind_buffer(glow::ARRAY_BUFFER, tint_buffer);
                gl.enable_vertex_attrib_array(2);
                gl.vertex_attrib_pointer_f32(2, 4, glow::UNSIGNED_BYTE, true, 4, 0);
            }
            let quad_buffer = gl.create_buffer()?;
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(quad_buffer));
            for location in 0..2 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, 2, glow::FLOAT, false, 16, location as i32 * 8);
            }
            gl.viewport(0, 0, width, height);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            (quad_buffer, tint_buffer)
        };
        Ok(Self {
            gl,
            context,
            scene: workload.flat_scene(),
            shapes: arts.iter().zip(&sheet.corners).map(|(art, corner)| shape(art, *corner, &sheet.art)).collect(),
            quad_buffer,
            tint_buffer,
            quads: bytemuck::zeroed_box(),
            tints: bytemuck::zeroed_box(),
        })
    }

    pub fn make_current(&self) -> Result {
        Ok(self.context.make_current_surfaceless()?)
    }

    /// Plays and draws a frame. Call [`make_current`](Self::make_current) first.
    pub fn frame(&mut self) {
        let Self { gl, scene, shapes, quad_buffer, tint_buffer, quads, tints, .. } = self;
        // SAFETY: the context is current.
        unsafe { gl.clear(glow::COLOR_BUFFER_BIT) };
        let stream = Stream { gl, quad_buffer: *quad_buffer, tint_buffer: *tint_buffer };
        match scene {
            // With a quad for each mover, the loop needs no test for a full batch.
            FlatScene::Movers(Movers { all, max_position, .. }) => {
                for movers in all.chunks_mut(QUADS_PER_DRAW) {
                    move_and_build(movers, *max_position, shapes, &mut quads[..]);
                    stream.draw(&quads[..movers.len()], &[]);
                }
            }
            _ if tint_buffer.is_some() => Batch::<true> { stream, shapes, quads, tints, len: 0 }.play(scene),
            _ => Batch::<false> { stream, shapes, quads, tints, len: 0 }.play(scene),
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

/// The quad that shows `art`, whose top left is at `corner` in the sheet.
fn shape(art: &Art, [left, top]: [u32; 2], sheet: &Art) -> Quad {
    let [width, height] = art.size;
    let side = sheet.size[0] as f32;
    [[0, 0], [width, 0], [width, height], [0, height]]
        .map(|[x, y]| Vec4::new(x as f32, y as f32, (left + x) as f32 / side, (top + height - y) as f32 / side))
}

/// The vertex buffers of the current context.
#[derive(Clone, Copy)]
struct Stream<'a> {
    gl: &'a glow::Context,
    quad_buffer: glow::Buffer,
    tint_buffer: Option<glow::Buffer>,
}

impl Stream<'_> {
    #[inline(never)]
    fn draw(self, quads: &[Quad], tints: &[QuadTint]) {
        let gl = self.gl;
        // SAFETY: the context is current, GL copies the slices, and every index falls within them.
        unsafe {
            if self.tint_buffer.is_some() {
                let tints = bytemuck::cast_slice(&tints[..quads.len()]);
                gl.bind_buffer(glow::ARRAY_BUFFER, self.tint_buffer);
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, tints, glow::STREAM_DRAW);
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.quad_buffer));
            }
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(quads), glow::STREAM_DRAW);
            gl.draw_elements(glow::TRIANGLES, quads.len() as i32 * 6, glow::UNSIGNED_SHORT, 0);
        }
    }
}

/// Gathers quads, and draws them whenever it is full.
struct Batch<'a, const IS_TINTED: bool> {
    stream: Stream<'a>,
    shapes: &'a [Quad],
    quads: &'a mut [Quad; QUADS_PER_DRAW],
    tints: &'a mut [QuadTint; QUADS_PER_DRAW],
    len: usize,
}

impl<const IS_TINTED: bool> Batch<'_, IS_TINTED> {
    fn play(mut self, scene: &mut FlatScene) {
        scene.frame(&mut self);
        self.stream.draw(&self.quads[..self.len], &self.tints[..]);
    }

    #[inline(always)]
    fn push(&mut self, quad: Quad, [red, green, blue]: [u8; 3]) {
        let mut index = self.len;
        if index >= QUADS_PER_DRAW {
            self.stream.draw(&self.quads[..], &self.tints[..]);
            index = 0;
        }
        self.quads[index] = quad;
        if IS_TINTED {
            self.tints[index] = [[red, green, blue, 255]; 4];
        }
        self.len = index + 1;
    }
}

impl<const IS_TINTED: bool> Painter for Batch<'_, IS_TINTED> {
    #[inline(always)]
    fn draw(&mut self, art: usize, [x, y]: [f32; 2]) {
        let position = Vec4::new(x, y, 0.0, 0.0);
        let [a, b, c, d] = self.shapes[art];
        self.push([a + position, b + position, c + position, d + position], [255; 3]);
    }

    #[inline(always)]
    fn draw_posed(&mut self, art: usize, pose: Pose) {
        let [a, b, c, d] = self.shapes[art];
        let half = c.xy() * Vec2::from(pose.scale) / 2.0;
        let (sin, cos) = pose.degrees.to_radians().sin_cos();
        let right = Vec4::new(cos, -sin, 0.0, 0.0) * half.x;
        let up = Vec4::new(sin, cos, 0.0, 0.0) * half.y;
        let center = Vec4::new(pose.center[0], pose.center[1], 0.0, 0.0);
        let corner = |shape: Vec4, offset: Vec4| shape * Vec4::new(0.0, 0.0, 1.0, 1.0) + center + offset;
        self.push(
            [corner(a, -right - up), corner(b, right - up), corner(c, right + up), corner(d, up - right)],
            pose.tint,
        );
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
