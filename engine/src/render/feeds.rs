//! The values of the uniforms that the engine supplies.

use crate::shader::Feed;
use glam::{Affine2, Mat3, Mat4, UVec2, Vec4};
use smallvec::SmallVec;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// cocos2d-x's 2D projection keeps what a vertex shader moves up to 1,024 units in z.
const DEPTH_TO_CLIP: f32 = -1.0 / 1024.0;

/// What they are worked out from, for one draw call.
pub(super) struct Feeds {
    pub world_to_clip: Affine2,
    pub node_to_world: Affine2,
    pub viewport: UVec2,
    pub texture: UVec2,
    pub time: f64,
    /// Which of the frame's batches this is.
    pub serial: u64,
}

impl Feeds {
    pub fn value(&self, feed: Feed) -> SmallVec<[f32; 16]> {
        let t = self.time;
        let vector = |parts: [f64; 4]| parts.into_iter().map(|part| part as f32).collect();
        match feed {
            Feed::WorldToClip => mat4(self.world_to_clip, DEPTH_TO_CLIP),
            Feed::NodeToWorld => mat4(self.node_to_world, 1.0),
            Feed::NodeToClip => mat4(self.world_to_clip * self.node_to_world, DEPTH_TO_CLIP),
            Feed::NormalMatrix => {
                SmallVec::from_slice(&Mat3::from_mat2(self.node_to_world.matrix2.inverse().transpose()).to_cols_array())
            }
            Feed::Time => vector([t / 10.0, t, t * 2.0, t * 4.0]),
            // Only the last part is a sine or a cosine in cocos2d-x, and shaders were tuned to that.
            Feed::SinTime => vector([t / 8.0, t / 4.0, t / 2.0, t.sin()]),
            Feed::CosTime => vector([t / 8.0, t / 4.0, t / 2.0, t.cos()]),
            Feed::Random => vector([0, 1, 2, 3].map(|part| self.random(part))),
            Feed::ViewportSize => {
                let size = self.viewport.to_array().map(f64::from);
                vector([size[0], size[1], size[0].recip(), size[1].recip()])
            }
            Feed::TextureSize => SmallVec::from_slice(&self.texture.as_vec2().to_array()),
        }
    }

    /// New for each draw call and each time, yet the same when one moment is drawn again.
    fn random(&self, part: u8) -> f64 {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((self.time.to_bits(), self.serial, part));
        (hash >> 40) as f64 / f64::from(1 << 24)
    }
}

fn mat4(Affine2 { matrix2, translation }: Affine2, depth_scale: f32) -> SmallVec<[f32; 16]> {
    let [x, y] = [matrix2.x_axis, matrix2.y_axis].map(|axis| axis.extend(0.0).extend(0.0));
    Mat4::from_cols(x, y, Vec4::Z * depth_scale, translation.extend(0.0).extend(1.0)).to_cols_array().into()
}
