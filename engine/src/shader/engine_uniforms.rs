//! The uniforms that the engine supplies.

use super::{Scalar, UniformSlot, UniformType};

/// A value that the renderer works out for each draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    WorldToClip,
    NodeToWorld,
    NodeToClip,
    NormalMatrix,
    Time,
    SinTime,
    CosTime,
    Random,
    ViewportSize,
    TextureSize,
}

impl Feed {
    pub fn depends_on_node(self) -> bool {
        matches!(self, Self::NodeToWorld | Self::NodeToClip | Self::NormalMatrix)
    }
}

pub(super) struct EngineUniform {
    pub name: &'static str,
    pub ty: UniformType,
    /// cocos2d-x declares it for the shader.
    pub implicit: bool,
    feed: Option<Feed>,
}

const MAT4: UniformType = UniformType::Matrix(4);
const VEC4: UniformType = UniformType::Vector(Scalar::Float, 4);

pub(super) const ALL: &[EngineUniform] = &[
    implicit("CC_PMatrix", MAT4, Some(Feed::WorldToClip)),
    implicit("CC_MVMatrix", MAT4, Some(Feed::NodeToWorld)),
    implicit("CC_MVPMatrix", MAT4, Some(Feed::NodeToClip)),
    implicit("CC_NormalMatrix", UniformType::Matrix(3), Some(Feed::NormalMatrix)),
    implicit("CC_Time", VEC4, Some(Feed::Time)),
    implicit("CC_SinTime", VEC4, Some(Feed::SinTime)),
    implicit("CC_CosTime", VEC4, Some(Feed::CosTime)),
    implicit("CC_Random01", VEC4, Some(Feed::Random)),
    implicit("CC_Texture0", UniformType::Sampler, None),
    implicit("CC_Texture1", UniformType::Sampler, None),
    implicit("CC_Texture2", UniformType::Sampler, None),
    implicit("CC_Texture3", UniformType::Sampler, None),
    // Despite its name, cocos2d-x 4 gives a sprite the projection alone.
    declared("u_MVPMatrix", MAT4, Feed::WorldToClip),
    declared("cc_nativeSize", VEC4, Feed::ViewportSize),
    declared("cc_screenSize", VEC4, Feed::ViewportSize),
    declared("textureSize", UniformType::Vector(Scalar::Float, 2), Feed::TextureSize),
];

const fn implicit(name: &'static str, ty: UniformType, feed: Option<Feed>) -> EngineUniform {
    EngineUniform { name, ty, implicit: true, feed }
}

const fn declared(name: &'static str, ty: UniformType, feed: Feed) -> EngineUniform {
    EngineUniform { name, ty, implicit: false, feed: Some(feed) }
}

impl EngineUniform {
    pub fn slot(&self) -> UniformSlot {
        let name = self.name.to_owned();
        UniformSlot {
            glsl_name: name.clone(),
            name,
            ty: self.ty,
            array_length: None,
            has_initialiser: false,
            feed: None,
        }
    }
}

pub(super) fn feed_for(slot: &UniformSlot) -> Option<Feed> {
    let known = ALL.iter().find(|uniform| uniform.name == slot.name && uniform.ty == slot.ty)?;
    known.feed.filter(|_| slot.array_length.is_none() && !slot.has_initialiser)
}
