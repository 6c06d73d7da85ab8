//! Values that differ from quad to quad within one draw call, such as an outline's style or a material's uniforms.
//!
//! They are stored in a data texture. Each vertex names the first texel of its quad's **record**, and the vertex stage
//! fetches the rest. So a quad with no record pays one number, however long its neighbours' records are.

use super::gl::{Gl, GlTexture, RecordId, TexelFormat, VertexQuad, VertexStream};
use crate::{PixelRect, Result};
use glam::UVec2;
use husk2d_shaders::records::ROW_TEXELS;
use std::ops::Range;
use std::rc::Rc;

/// Four words. A float is stored as its bits.
pub(crate) type RecordTexel = [u32; 4];

/// The records of one draw list.
#[derive(Default)]
pub(super) struct Records {
    texels: Vec<RecordTexel>,
    /// One for each quad of the list, up to the last that is in a batch with records.
    ids: Vec<VertexQuad<RecordId>>,
    generation: u64,
}

impl Records {
    pub fn texel_count(&self) -> usize {
        self.texels.len()
    }

    /// It rises whenever records are dropped, so an id is valid while this stays the same.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn texels_from(&self, first: usize) -> &[RecordTexel] {
        &self.texels[first..]
    }

    pub fn id_of(&self, quad: usize) -> RecordId {
        self.ids.get(quad).map_or(RecordId::NONE, |ids| ids[0])
    }

    pub fn push(&mut self, record: &[RecordTexel]) -> RecordId {
        let id = RecordId(self.texels.len() as f32);
        self.texels.extend_from_slice(record);
        id
    }

    pub fn texel(&self, id: RecordId, index: usize) -> RecordTexel {
        self.texels[id.0 as usize + index]
    }

    #[inline]
    pub fn assign(&mut self, quads: Range<usize>, id: RecordId) {
        self.cover(quads.end);
        self.ids[quads].fill([id; 4]);
    }

    /// Makes sure that the first `quads` quads have ids, so that they can be drawn in a batch with records.
    pub fn cover(&mut self, quads: usize) {
        self.ids.resize(quads.max(self.ids.len()), [RecordId::NONE; 4]);
    }

    pub fn truncate(&mut self, quads: usize, texels: usize) {
        self.generation += u64::from(texels < self.texels.len());
        self.ids.truncate(quads);
        self.texels.truncate(texels);
    }
}

/// The GPU's copy of [`Records`].
pub(super) struct RecordBuffers {
    pub ids: VertexStream<RecordId>,
    /// `None` until a list has a record.
    pub texture: Option<Rc<GlTexture>>,
}

impl RecordBuffers {
    pub fn new(gl: Gl<'_>) -> Result<Self> {
        Ok(Self { ids: VertexStream::new(gl)?, texture: None })
    }

    pub fn upload(&mut self, gl: Gl<'_>, records: &Records) -> Result {
        if records.texels.is_empty() {
            return Ok(());
        }
        let count = records.texels.len() as u32;
        let rows = count.div_ceil(ROW_TEXELS);
        let texture = match &mut self.texture {
            Some(texture) if texture.size.y >= rows => texture,
            small => {
                let size = UVec2::new(ROW_TEXELS, rows.next_power_of_two());
                small.insert(Rc::new(GlTexture::new(gl, size, TexelFormat::Words, None)?))
            }
        };
        let rest = count % ROW_TEXELS;
        let whole_rows = PixelRect::of_size(UVec2::new(ROW_TEXELS, count / ROW_TEXELS));
        let last_row = PixelRect { origin: whole_rows.size.with_x(0), size: UVec2::new(rest, 1) };
        let (before, after) = records.texels.split_at((count - rest) as usize);
        for (region, texels) in [(whole_rows, before), (last_row, after)] {
            if !texels.is_empty() {
                texture.write(gl, region, bytemuck::cast_slice(texels))?;
            }
        }
        self.ids.upload(gl, &records.ids)
    }
}
