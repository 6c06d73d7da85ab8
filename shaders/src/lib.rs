//! The shader files that husk2d embeds, all in cocos2d-x's dialect. Internal: depend on `husk2d` instead.
#![doc(hidden)]

/// The default vertex stage.
pub const SPRITE_VERTEX: &str = include_str!("../sprite.vert");
/// The default fragment stage.
pub const SPRITE_FRAGMENT: &str = include_str!("../sprite.frag");

/// A fragment shader that users can ask for by name.
pub struct Builtin {
    /// The file's name without its extension.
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
