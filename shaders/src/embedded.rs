//! The shader files beside `src/`, embedded as constants.

/// The default vertex stage.
pub const SPRITE_VERTEX: &str = include_str!("../sprite.vert");
/// The default fragment stage.
pub const SPRITE_FRAGMENT: &str = include_str!("../sprite.frag");
/// The default fragment stage for vertices that are all white. It skips the multiplication.
pub const UNTINTED_FRAGMENT: &str = include_str!("../untinted.frag");
/// Turns a render texture's premultiplied alpha into straight.
pub const STRAIGHTEN_FRAGMENT: &str = include_str!("../straighten.frag");
/// Blends two scenes during a transition. It is plain GLSL with no `#version` line.
pub const TRANSITION_FRAGMENT: &str = include_str!("../transition.frag");

/// A file that users can ask for by name.
#[derive(PartialEq, Eq, Hash, Debug)]
pub struct Builtin {
    /// The name that selects the file.
    pub name: &'static str,
    /// The file's text.
    pub source: &'static str,
}

/// Every shader that `builtin:NAME` can name.
pub const BUILTINS: &[Builtin] = &[
    Builtin { name: "ring-outline", source: include_str!("../ring-outline.frag") },
    Builtin { name: "inner-outline", source: include_str!("../inner-outline.frag") },
    Builtin { name: "camera-outline", source: include_str!("../camera-outline.frag") },
    Builtin { name: "blit-blend", source: include_str!("../blit-blend.frag") },
];

macro_rules! chunk {
    ($name:literal) => {
        Builtin { name: $name, source: include_str!(concat!("../chunks/", $name, ".chunk")) }
    };
}

/// Our own versions of the chunks that Creator and axmol let a shader `#include`, with the same names and results.
pub const CHUNKS: &[Builtin] = &[
    chunk!("aces"),
    chunk!("alpha-test"),
    chunk!("cc-global"),
    chunk!("common-define"),
    chunk!("creator2/input-standard"),
    chunk!("creator2/unpack"),
    chunk!("decode-base"),
    chunk!("decode-standard"),
    chunk!("decode"),
    chunk!("embedded-alpha"),
    chunk!("fog-fs"),
    chunk!("fog-vs"),
    chunk!("gamma"),
    chunk!("general-vs"),
    chunk!("input-standard"),
    chunk!("input"),
    chunk!("local-batch"),
    chunk!("number"),
    chunk!("output-standard"),
    chunk!("output"),
    chunk!("packing"),
    chunk!("pipeline"),
    chunk!("shadow-map-vs"),
    chunk!("sprite-common"),
    chunk!("texture-lod"),
    chunk!("texture"),
    chunk!("unpack"),
    chunk!("vs"),
    Builtin { name: "axmol/base.glsl", source: include_str!("../chunks/axmol/base.glsl") },
];

macro_rules! sample {
    ($file:literal) => {
        Builtin { name: $file, source: include_str!(concat!("../gallery/", $file)) }
    };
}

/// Sample shaders in each dialect, which the demo's workbench shows.
pub const GALLERY: [Builtin; 9] = [
    sample!("grey.fsh"),
    sample!("blur.frag"),
    sample!("wave.js"),
    sample!("sway.h"),
    sample!("mosaic.frag"),
    sample!("flash.effect"),
    sample!("dissolve.effect"),
    sample!("shadow.effect"),
    sample!("crt.effect"),
];

/// The stages of the exact outline and of clips, as plain GLSL with no `#version` line.
///
/// They hold no `precision` statement. GLSL 3.30 forbids one for a sampler, and AMD's Windows driver enforces that.
/// GLSL ES needs them, so they belong after its `#version` line.
pub mod exact {
    macro_rules! stage {
        ($($file:literal),+) => {
            concat!($(include_str!(concat!("../exact/", $file))),+)
        };
    }

    /// The vertex stage of an outlined sprite that has a cached distance field.
    pub const SPRITE_VERTEX: &str = stage!("sprite.vert");
    /// The fragment stage of an outlined sprite that has a cached distance field.
    pub const SPRITE_FRAGMENT: &str = stage!("band.glsl", "sprite.frag");
    /// A vertex stage that covers the viewport, for the passes of a jump flood, a clip or a transition.
    pub const VIEWPORT_VERTEX: &str = stage!("viewport.vert");

    /// The fragment stage of every pass of a clip.
    pub const CLIP_FRAGMENT: &str = stage!("clip.frag");

    /// The fragment stages of a jump flood, which computes a distance field on the GPU.
    #[derive(Debug)]
    pub struct FloodStages {
        /// Marks the pixels at the silhouette's edge.
        pub seed: &'static str,
        /// Propagates distances. It runs once for each jump length.
        pub spread: &'static str,
        /// Draws the image with its outline.
        pub finish: &'static str,
    }

    /// Measures Euclidean distance.
    pub const ROUND: FloodStages = FloodStages {
        seed: stage!("picture.glsl", "round-seed.frag"),
        spread: stage!("picture.glsl", "round-spread.frag"),
        finish: stage!("picture.glsl", "band.glsl", "round-finish.frag"),
    };
    /// Measures distance in whole texels.
    pub const PIXEL_ART: FloodStages = FloodStages {
        seed: stage!("picture.glsl", "pixel-seed.frag"),
        spread: stage!("picture.glsl", "pixel-spread.frag"),
        finish: stage!("picture.glsl", "band.glsl", "pixel-finish.frag"),
    };
}

#[cfg(test)]
mod tests {
    use super::exact::*;

    /// Mesa accepts `precision highp sampler2D;`, so a test that draws would not find one.
    #[test]
    fn no_stage_that_goes_straight_to_the_driver_has_a_precision_statement() {
        let floods = [ROUND, PIXEL_ART].map(|flood| [flood.seed, flood.spread, flood.finish]);
        let others = [SPRITE_VERTEX, SPRITE_FRAGMENT, VIEWPORT_VERTEX, CLIP_FRAGMENT, super::TRANSITION_FRAGMENT];
        for stage in floods.as_flattened().iter().chain(&others) {
            let mut code = stage.lines().filter_map(|line| line.split("//").next());
            assert_eq!(code.find(|line| line.contains("precision")), None);
        }
    }
}
