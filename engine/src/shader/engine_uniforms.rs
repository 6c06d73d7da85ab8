//! The uniforms that the engine supplies.

use super::types::{Scalar, UniformType};
use super::uniforms::UniformSlot;

/// A value that the renderer works out for each draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Matrix(Transform),
    InverseMatrix(Transform),
    /// The inverse transpose of the node's matrix, 3×3 or 4×4.
    NormalMatrix,
    /// (t/10, t, 2t, 4t).
    Time,
    SinTime,
    CosTime,
    /// Seconds, a frame's length, frames, and the fraction of a second.
    CreatorTime,
    Random,
    ViewportSize,
    TextureSize,
    CameraPosition,
    Constant([i16; 4]),
    /// What the `main` that we add to an effect does to its colour.
    AlphaMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    NodeToWorld,
    NodeToClip,
    WorldToClip,
    WorldToView,
    ViewToClip,
}

impl Feed {
    pub fn depends_on_node(self) -> bool {
        matches!(self, Self::Matrix(Transform::NodeToWorld | Transform::NodeToClip) | Self::NormalMatrix)
    }
}

pub(super) struct EngineUniform {
    pub name: &'static str,
    pub ty: UniformType,
    /// Cocos declares it for the shader, in a prelude or a chunk.
    pub implicit: bool,
    feed: Option<Feed>,
}

/// The uniform behind [`Feed::AlphaMode`]. No name of the user's comes out like it.
pub(super) const ALPHA_MODE: &str = "husk_AlphaMode";

const MAT4: UniformType = UniformType::Matrix(4);
const VEC4: UniformType = UniformType::Vector(Scalar::Float, 4);

pub(super) const ALL: &[EngineUniform] = &[
    implicit("CC_PMatrix", MAT4, Feed::Matrix(Transform::WorldToClip)),
    implicit("CC_MVMatrix", MAT4, Feed::Matrix(Transform::NodeToWorld)),
    implicit("CC_MVPMatrix", MAT4, Feed::Matrix(Transform::NodeToClip)),
    implicit("CC_NormalMatrix", UniformType::Matrix(3), Feed::NormalMatrix),
    implicit("CC_Time", VEC4, Feed::Time),
    implicit("CC_SinTime", VEC4, Feed::SinTime),
    implicit("CC_CosTime", VEC4, Feed::CosTime),
    implicit("CC_Random01", VEC4, Feed::Random),
    sampler("CC_Texture0"),
    sampler("CC_Texture1"),
    sampler("CC_Texture2"),
    sampler("CC_Texture3"),
    // Despite its name, cocos2d-x 4 gives a sprite the projection alone.
    declared("u_MVPMatrix", MAT4, Feed::Matrix(Transform::WorldToClip)),
    // Creator 2.0 kept its shaders in JavaScript strings, and had no effects.
    declared("viewProj", MAT4, Feed::Matrix(Transform::WorldToClip)),
    declared("textureSize", UniformType::Vector(Scalar::Float, 2), Feed::TextureSize),
    implicit("cc_matWorld", MAT4, Feed::Matrix(Transform::NodeToWorld)),
    implicit("cc_matWorldIT", MAT4, Feed::NormalMatrix),
    implicit("cc_matView", MAT4, Feed::Matrix(Transform::WorldToView)),
    implicit("cc_matViewInv", MAT4, Feed::InverseMatrix(Transform::WorldToView)),
    implicit("cc_matProj", MAT4, Feed::Matrix(Transform::ViewToClip)),
    implicit("cc_matProjInv", MAT4, Feed::InverseMatrix(Transform::ViewToClip)),
    implicit("cc_matViewProj", MAT4, Feed::Matrix(Transform::WorldToClip)),
    implicit("cc_matViewProjInv", MAT4, Feed::InverseMatrix(Transform::WorldToClip)),
    implicit("cc_cameraPos", VEC4, Feed::CameraPosition),
    implicit("cc_time", VEC4, Feed::CreatorTime),
    implicit("cc_screenSize", VEC4, Feed::ViewportSize),
    implicit("cc_nativeSize", VEC4, Feed::ViewportSize),
    implicit("cc_screenScale", VEC4, Feed::Constant([1, 1, 1, 1])),
    implicit("cc_viewPort", VEC4, Feed::Constant([0, 0, 1, 1])),
    implicit("cc_nearFar", VEC4, Feed::Constant([0, 2048, -1, 0])),
    implicit("cc_exposure", VEC4, Feed::Constant([1, 1, 0, 1])),
    implicit("cc_surfaceTransform", VEC4, Feed::Constant([0, 0, 1, 0])),
    sampler("cc_spriteTexture"),
];

/// The starts of the names of Creator's uniforms that describe a 3D scene.
pub(super) const LIGHTING: [&str; 6] = ["cc_mainLit", "cc_ambient", "cc_fog", "cc_light", "cc_shadow", "cc_matLight"];

const fn implicit(name: &'static str, ty: UniformType, feed: Feed) -> EngineUniform {
    EngineUniform { name, ty, implicit: true, feed: Some(feed) }
}

const fn declared(name: &'static str, ty: UniformType, feed: Feed) -> EngineUniform {
    EngineUniform { name, ty, implicit: false, feed: Some(feed) }
}

const fn sampler(name: &'static str) -> EngineUniform {
    EngineUniform { name, ty: UniformType::Sampler, implicit: true, feed: None }
}

pub(super) fn feed_for(slot: &UniformSlot) -> Option<Feed> {
    let known = ALL.iter().find(|uniform| uniform.name == slot.name && uniform.ty == slot.ty)?;
    known.feed.filter(|_| slot.array_length.is_none() && !slot.has_initialiser)
}
