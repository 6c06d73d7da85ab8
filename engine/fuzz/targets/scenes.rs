//! Fuzzes a scene file.
#![no_main]

use husk2d::SceneFile;

husk2d_fuzz::target!(
    |input| husk2d_fuzz::play(input, &["input.json"], |cx| SceneFile::load(cx, "input.json")?.build(cx))
);
