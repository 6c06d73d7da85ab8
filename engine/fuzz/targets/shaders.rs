//! Fuzzes a cocos2d-x or axmol fragment shader, optionally followed by its vertex shader and a file to include.
#![no_main]

use husk2d::{Material, ProgramSource};

husk2d_fuzz::target!(|input| {
    husk2d_fuzz::play(input, &["input.fsh", "input.vsh", "common.glsl"], |cx| {
        let alone = ProgramSource::file("input.fsh");
        let is_paired = husk2d_fuzz::files_in(input).nth(1).is_some();
        let program = if is_paired { alone.with_vertex_file("input.vsh") } else { alone }.load(cx)?;
        drop((program.properties(), program.switches(), Material::new(&program)));
        Ok(())
    });
});
