//! OpenGL objects that free themselves, behind safe calls.
//!
//! Every call goes through a [`Gl`], which only [`Device::run`] gives, with its context current and its errors checked.
//! The game's code, which could make another one current, never runs while a `Gl` is held.
#![allow(unsafe_code)]

mod blend;
mod debug_log;
mod faults;
mod internal_program;
mod program;
mod quads;
mod target;
mod texture;

pub(crate) use internal_program::{InternalProgram, UniformInput};
pub(crate) use program::LinkedProgram;
pub(crate) use quads::{
    Attribute, PlainVertex, QUADS_PER_DRAW, QuadBuffer, Tint, VertexLayout, VertexQuad, VertexStream, ViewportQuad,
    WHITE,
};
pub(crate) use target::RenderTarget;
pub(crate) use texture::{GlTexture, Samplers, TexelFormat};

use crate::{Error, ErrorKind, Result, limits};
use debug_log::DebugLog;
use faults::Faults;
use glow::HasContext;
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::fmt::Display;
use std::rc::Rc;

/// An OpenGL 3.3 core context, from the platform.
pub(crate) trait GlContext {
    /// Cheap when it already is.
    fn make_current(&self) -> Result;
    fn function(&self, name: &CStr) -> *const c_void;
}

pub(crate) struct Device {
    api: glow::Context,
    context: Box<dyn GlContext>,
    longest_texture_side: u32,
    texture_bytes: Cell<usize>,
    faults: Faults,
    is_running: Cell<bool>,
}

impl Device {
    pub fn new(context: impl GlContext + 'static) -> Result<Rc<Self>> {
        context.make_current()?;
        // SAFETY: the context is current, and the functions are its own. It outlives them, as a later field.
        let (api, side, log) = unsafe {
            let api = glow::Context::from_loader_function_cstr(|name| context.function(name));
            // Windows with no driver gives 1.1, whatever it is asked for.
            let &glow::Version { major, minor, .. } = api.version();
            if (major, minor) < (3, 3) {
                return Err(failure(format!(
                    "there is no usable OpenGL 3.3, only {major}.{minor}. Install or update the graphics driver."
                )));
            }
            let side = api.get_parameter_i32(glow::MAX_TEXTURE_SIZE);
            let log = DebugLog::start(&api, &context);
            (api, side, log)
        };
        Ok(Rc::new(Self {
            api,
            context: Box::new(context),
            longest_texture_side: side as u32,
            texture_bytes: Cell::new(0),
            faults: Faults::new(log),
            is_running: Cell::new(false),
        }))
    }

    /// For the game's own GL calls.
    pub fn make_current(&self) -> Result {
        self.context.make_current()
    }

    /// Fails if any of its calls does, or if one did in a drop since the last run. `doing` completes "cannot …".
    pub fn run<T>(self: &Rc<Self>, doing: &str, calls: impl FnOnce(Gl<'_>) -> Result<T>) -> Result<T> {
        let result = self.run_without_report(doing, calls);
        self.faults.report().and(result)
    }

    fn run_without_report<T>(self: &Rc<Self>, doing: &str, calls: impl FnOnce(Gl<'_>) -> Result<T>) -> Result<T> {
        self.make_current()?;
        let gl = Gl { api: &self.api, device: self };
        if self.is_running.replace(true) {
            return calls(gl);
        }
        gl.dismiss_foreign_faults();
        let result = calls(gl);
        self.is_running.set(false);
        gl.check(doing).and(result)
    }

    pub fn function(&self, name: &CStr) -> *const c_void {
        self.context.function(name)
    }

    pub fn longest_texture_side(&self) -> u32 {
        self.longest_texture_side
    }

    /// Of all the textures that are alive.
    pub fn texture_bytes(&self) -> usize {
        self.texture_bytes.get()
    }
}

/// Proof that a device's context is current.
#[derive(Clone, Copy)]
pub(crate) struct Gl<'a> {
    api: &'a glow::Context,
    device: &'a Rc<Device>,
}

impl Gl<'_> {
    /// Undoes what an overlay is allowed to change.
    pub fn reset(self) {
        // SAFETY: the context is current, and these calls take no pointer.
        unsafe {
            self.api.disable(glow::SCISSOR_TEST);
            self.api.blend_equation(glow::FUNC_ADD);
            self.api.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            self.api.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
        }
    }

    pub fn longest_texture_side(self) -> u32 {
        self.device.longest_texture_side.min(limits::TEXTURE_SIDE)
    }

    /// Waits until all that was asked for is drawn.
    pub fn finish(self) {
        // SAFETY: the context is current.
        unsafe { self.api.finish() }
    }

    fn own<N: GlName>(self, created: Result<N, String>) -> Result<Owned<N>> {
        Ok(Owned { name: created.map_err(failure)?, device: self.device.clone() })
    }
}

fn failure(message: impl Display) -> Error {
    Error::new(ErrorKind::Graphics, message)
}

/// A GL object's name, deleted on drop. It keeps its context alive.
struct Owned<N: GlName> {
    name: N,
    device: Rc<Device>,
}

impl<N: GlName> Drop for Owned<N> {
    fn drop(&mut self) {
        // A context that cannot be made current is lost, and its objects with it. A wrong call waits for the next run.
        let _ = self.device.run_without_report("free an object", |gl| {
            self.name.delete(gl);
            Ok(())
        });
    }
}

trait GlName: Copy {
    fn delete(self, gl: Gl<'_>);
}

macro_rules! names {
    ($($name:ident => $delete:ident),+) => {$(
        impl GlName for glow::$name {
            fn delete(self, gl: Gl<'_>) {
                // SAFETY: the context that made the object is current, and its one owner is being dropped.
                unsafe { gl.api.$delete(self) }
            }
        }
    )+};
}

names! {
    NativeBuffer => delete_buffer,
    NativeFramebuffer => delete_framebuffer,
    NativeProgram => delete_program,
    NativeSampler => delete_sampler,
    NativeShader => delete_shader,
    NativeTexture => delete_texture,
    NativeVertexArray => delete_vertex_array
}
