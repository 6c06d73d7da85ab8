//! The uniforms that Cocos supplies to shaders, such as `CC_Time`, and the value that each one needs.

use crate::{Scalar, UniformSlot, UniformType};

/// A value that the renderer computes for each draw call. `docs/porting.md` lists the exact numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinValue {
    Matrix(BuiltinMatrix),
    InverseMatrix(BuiltinMatrix),
    /// The inverse transpose of the node's matrix, 3×3 or 4×4.
    NormalMatrix,
    /// (t/10, t, 2t, 4t).
    Time,
    SinTime,
    CosTime,
    /// (Seconds, seconds per frame, frame count, fractional part of the seconds).
    CreatorTime,
    Random,
    ViewportSize,
    TextureSize,
    CameraPosition,
    Constant([i16; 4]),
    /// The [`AlphaMode`](crate::AlphaMode) of the draw call.
    AlphaMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinMatrix {
    NodeToWorld,
    NodeToClip,
    WorldToClip,
    WorldToView,
    ViewToClip,
}

impl BuiltinValue {
    pub(crate) fn depends_on_node(self) -> bool {
        matches!(self, Self::Matrix(BuiltinMatrix::NodeToWorld | BuiltinMatrix::NodeToClip) | Self::NormalMatrix)
    }
}

pub(crate) struct BuiltinUniform {
    pub name: &'static str,
    pub ty: UniformType,
    /// A shader may use the uniform without declaring it, because Cocos does so in a prelude or a chunk.
    pub implicit: bool,
    builtin: Option<BuiltinValue>,
}

/// The uniform that holds [`BuiltinValue::AlphaMode`]. Renaming keeps the user's names from colliding with it.
pub(crate) const ALPHA_MODE: &str = "husk_AlphaMode";

const MAT4: UniformType = UniformType::Matrix(4);
const VEC4: UniformType = UniformType::Vector(Scalar::Float, 4);

pub(crate) const ALL: &[BuiltinUniform] = &[
    implicit("CC_PMatrix", MAT4, BuiltinValue::Matrix(BuiltinMatrix::WorldToClip)),
    implicit("CC_MVMatrix", MAT4, BuiltinValue::Matrix(BuiltinMatrix::NodeToWorld)),
    implicit("CC_MVPMatrix", MAT4, BuiltinValue::Matrix(BuiltinMatrix::NodeToClip)),
    implicit("CC_NormalMatrix", UniformType::Matrix(3), BuiltinValue::NormalMatrix),
    implicit("CC_Time", VEC4, BuiltinValue::Time),
    implicit("CC_SinTime", VEC4, BuiltinValue::SinTime),
    implicit("CC_CosTime", VEC4, BuiltinValue::CosTime),
    implicit("CC_Random01", VEC4, BuiltinValue::Random),
    sampler("CC_Texture0"),
    sampler("CC_Texture1"),
    sampler("CC_Texture2"),
    sampler("CC_Texture3"),
    // Despite the name, cocos2d-x 4 puts only the projection in this matrix when it draws a sprite.
    declared("u_MVPMatrix", MAT4, BuiltinValue::Matrix(BuiltinMatrix::WorldToClip)),
    // Creator 2.0 kept its shaders in JavaScript strings, and had no effects.
    declared("viewProj", MAT4, BuiltinValue::Matrix(BuiltinMatrix::WorldToClip)),
    declared("textureSize", UniformType::Vector(Scalar::Float, 2), BuiltinValue::TextureSize),
    implicit("cc_matWorld", MAT4, BuiltinValue::Matrix(BuiltinMatrix::NodeToWorld)),
    implicit("cc_matWorldIT", MAT4, BuiltinValue::NormalMatrix),
    implicit("cc_matView", MAT4, BuiltinValue::Matrix(BuiltinMatrix::WorldToView)),
    implicit("cc_matViewInv", MAT4, BuiltinValue::InverseMatrix(BuiltinMatrix::WorldToView)),
    implicit("cc_matProj", MAT4, BuiltinValue::Matrix(BuiltinMatrix::ViewToClip)),
    implicit("cc_matProjInv", MAT4, BuiltinValue::InverseMatrix(BuiltinMatrix::ViewToClip)),
    implicit("cc_matViewProj", MAT4, BuiltinValue::Matrix(BuiltinMatrix::WorldToClip)),
    implicit("cc_matViewProjInv", MAT4, BuiltinValue::InverseMatrix(BuiltinMatrix::WorldToClip)),
    implicit("cc_cameraPos", VEC4, BuiltinValue::CameraPosition),
    implicit("cc_time", VEC4, BuiltinValue::CreatorTime),
    implicit("cc_screenSize", VEC4, BuiltinValue::ViewportSize),
    implicit("cc_nativeSize", VEC4, BuiltinValue::ViewportSize),
    implicit("cc_screenScale", VEC4, BuiltinValue::Constant([1, 1, 1, 1])),
    implicit("cc_viewPort", VEC4, BuiltinValue::Constant([0, 0, 1, 1])),
    implicit("cc_nearFar", VEC4, BuiltinValue::Constant([0, 2048, -1, 0])),
    implicit("cc_exposure", VEC4, BuiltinValue::Constant([1, 1, 0, 1])),
    implicit("cc_surfaceTransform", VEC4, BuiltinValue::Constant([0, 0, 1, 0])),
    sampler("cc_spriteTexture"),
];

/// The prefixes of Creator's uniforms that describe a lit 3D scene.
pub(crate) const LIGHTING_PREFIXES: [&str; 6] =
    ["cc_mainLit", "cc_ambient", "cc_fog", "cc_light", "cc_shadow", "cc_matLight"];

const fn implicit(name: &'static str, ty: UniformType, builtin: BuiltinValue) -> BuiltinUniform {
    BuiltinUniform { name, ty, implicit: true, builtin: Some(builtin) }
}

const fn declared(name: &'static str, ty: UniformType, builtin: BuiltinValue) -> BuiltinUniform {
    BuiltinUniform { name, ty, implicit: false, builtin: Some(builtin) }
}

const fn sampler(name: &'static str) -> BuiltinUniform {
    BuiltinUniform { name, ty: UniformType::Sampler, implicit: true, builtin: None }
}

pub(crate) fn builtin_value_of(slot: &UniformSlot) -> Option<BuiltinValue> {
    let known = ALL.iter().find(|uniform| uniform.name == slot.name && uniform.ty == slot.ty)?;
    known.builtin.filter(|_| slot.array_length.is_none() && !slot.has_initialiser)
}
