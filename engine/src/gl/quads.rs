//! Quads in a vertex buffer.

use super::{Gl, Owned};
use crate::error::Result;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use glow::HasContext;
use std::marker::PhantomData;
use std::mem::offset_of;
use std::ops::Range;

/// With 16-bit indices one more would use 65,535, which restarts the primitive on WebGL 2.
const QUADS_PER_DRAW: usize = 16_383;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: Vec2,
    /// Premultiplied, but for a Creator effect.
    pub color: [u8; 4],
    pub uv: Vec2,
}

/// Lower left, lower right, upper right, upper left.
pub(crate) type Quad<V = Vertex> = [V; 4];

pub(crate) struct Attribute {
    components: i32,
    ty: u32,
    offset: usize,
}

impl Attribute {
    pub const fn floats(components: i32, offset: usize) -> Self {
        Self { components, ty: glow::FLOAT, offset }
    }

    /// Four bytes, read as numbers from 0 to 1.
    pub const fn color(offset: usize) -> Self {
        Self { components: 4, ty: glow::UNSIGNED_BYTE, offset }
    }

    const fn end(&self) -> usize {
        self.offset + self.components as usize * if self.ty == glow::FLOAT { 4 } else { 1 }
    }
}

/// A kind of vertex.
pub(crate) trait Layout: Pod {
    /// Each one's index is its location.
    const ATTRIBUTES: &[Attribute];
}

impl Layout for Vertex {
    /// In the order of [`crate::shader::ATTRIBUTES`].
    const ATTRIBUTES: &[Attribute] = &[
        Attribute::floats(2, offset_of!(Vertex, position)),
        Attribute::color(offset_of!(Vertex, color)),
        Attribute::floats(2, offset_of!(Vertex, uv)),
        Attribute::floats(2, offset_of!(Vertex, uv)),
    ];
}

pub(crate) struct QuadBuffer<V = Vertex> {
    array: Owned<glow::VertexArray>,
    vertices: Owned<glow::Buffer>,
    _indices: Owned<glow::Buffer>,
    uploaded: usize,
    layout: PhantomData<V>,
}

impl<V: Layout> QuadBuffer<V> {
    pub fn new(gl: Gl<'_>) -> Result<Self> {
        assert!(V::ATTRIBUTES.iter().all(|attribute| attribute.end() <= size_of::<V>()));
        let pattern: Vec<[u16; 6]> =
            (0..QUADS_PER_DRAW as u16).map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
        // SAFETY: the context is current, and GL copies the slice before the call returns.
        unsafe {
            let array = gl.own(gl.api.create_vertex_array())?;
            let (vertices, indices) = (gl.own(gl.api.create_buffer())?, gl.own(gl.api.create_buffer())?);
            gl.api.bind_vertex_array(Some(array.name));
            gl.api.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.name));
            gl.api.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&pattern), glow::STATIC_DRAW);
            (0..V::ATTRIBUTES.len() as u32).for_each(|location| gl.api.enable_vertex_attrib_array(location));
            gl.api.bind_vertex_array(None);
            Ok(Self { array, vertices, _indices: indices, uploaded: 0, layout: PhantomData })
        }
    }

    /// Gives the buffer fresh storage, so that the driver need not wait for draws that read the old.
    pub fn upload(&mut self, gl: Gl<'_>, quads: &[Quad<V>]) -> Result {
        let bytes: &[u8] = bytemuck::cast_slice(quads);
        if i32::try_from(bytes.len()).is_err() {
            return Err(super::failure(format!("one camera cannot draw {} quads", quads.len())));
        }
        self.uploaded = 0;
        // SAFETY: the context is current, and GL copies the slice before the call returns.
        unsafe {
            gl.api.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices.name));
            gl.api.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
        }
        gl.check("store the quads")?;
        self.uploaded = quads.len();
        Ok(())
    }

    /// Gives the number of draw calls that it took.
    pub fn draw(&self, gl: Gl<'_>, quads: Range<usize>) -> usize {
        assert!(quads.end <= self.uploaded);
        let firsts = quads.clone().step_by(QUADS_PER_DRAW);
        // SAFETY: the context is current, and every index falls within the quads that were uploaded.
        unsafe {
            gl.api.bind_vertex_array(Some(self.array.name));
            gl.api.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices.name));
            for first in firsts.clone() {
                // The attributes move along the buffer, because WebGL 2 has no base vertex.
                for (location, &Attribute { components, ty, offset }) in (0..).zip(V::ATTRIBUTES) {
                    let (stride, offset) = (size_of::<V>() as i32, (first * size_of::<Quad<V>>() + offset) as i32);
                    gl.api.vertex_attrib_pointer_f32(location, components, ty, ty != glow::FLOAT, stride, offset);
                }
                let count = QUADS_PER_DRAW.min(quads.end - first);
                gl.api.draw_elements(glow::TRIANGLES, count as i32 * 6, glow::UNSIGNED_SHORT, 0);
            }
        }
        firsts.len()
    }
}

impl QuadBuffer {
    /// Keeps an overlay from changing the vertex array by accident.
    pub fn unbind(gl: Gl<'_>) {
        // SAFETY: the context is current.
        unsafe { gl.api.bind_vertex_array(None) }
    }
}

/// Four vertices with no attributes, for a vertex stage that makes its corners from `gl_VertexID`.
pub(crate) struct ViewportQuad(Owned<glow::VertexArray>);

impl ViewportQuad {
    pub fn new(gl: Gl<'_>) -> Result<Self> {
        // SAFETY: the context is current.
        gl.own(unsafe { gl.api.create_vertex_array() }).map(Self)
    }

    pub fn draw(&self, gl: Gl<'_>) {
        // SAFETY: the context is current, and with no attribute enabled GL reads no buffer.
        unsafe {
            gl.api.bind_vertex_array(Some(self.0.name));
            gl.api.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    }
}
