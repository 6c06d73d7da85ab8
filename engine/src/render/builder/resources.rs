//! What the draw list's builder keeps from frame to frame.

use crate::assets::TextureData;
use crate::base::{excerpt, warn};
use crate::render::atlas::SpriteAtlas;
use crate::render::gl::Gl;
use crate::render::outline::FieldCache;
use crate::render::weak_map::WeakKeyMap;
use crate::{Image, Result, Texture};

pub(in crate::render) struct BuilderResources {
    pub atlas: SpriteAtlas,
    pub fields: FieldCache,
    /// One white texel, for untextured quads.
    pub(super) white: Texture,
    pub(super) longest_texture_side: u32,
    pub(super) has_warned_of_bad_index: bool,
    feedback_warnings: WeakKeyMap<TextureData, ()>,
}

impl BuilderResources {
    pub fn new(longest_texture_side: u32) -> Self {
        Self {
            atlas: SpriteAtlas::default(),
            fields: FieldCache::new(longest_texture_side),
            white: Texture::of_image(Image::texel([255; 4])),
            longest_texture_side,
            has_warned_of_bad_index: false,
            feedback_warnings: WeakKeyMap::default(),
        }
    }

    /// Fills the slots that building has reserved. It must come before a draw list is executed.
    pub fn upload(&mut self, gl: Gl<'_>) -> Result {
        self.atlas.upload(gl)?;
        self.fields.upload(gl)
    }

    pub fn end_frame(&mut self) {
        self.atlas.end_frame();
        self.fields.end_frame();
        self.feedback_warnings.free_unused();
    }

    /// Warns once for each texture.
    pub fn warn_of_feedback(&mut self, target: &Texture) {
        if self.feedback_warnings.get(&target.0).is_none() {
            self.feedback_warnings.insert(&target.0, ());
            let name = excerpt(&target.0.name.borrow());
            warn(format!("a camera draws into the render texture `{name}`, so it skips whatever reads that texture"));
        }
    }
}
