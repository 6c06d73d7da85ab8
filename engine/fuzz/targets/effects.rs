//! Fuzzes a Creator effect, optionally followed by a chunk to include. The effect is loaded again with one switch on.
#![no_main]

use husk2d::{Material, Program};

husk2d_fuzz::target!(|input| {
    husk2d_fuzz::play(input, &["input.effect", "common.chunk"], |cx| {
        let program = Program::load_file(cx, "input.effect")?;
        let (material, switches) = (Material::new(&program), program.switches());
        drop(program.properties());
        match switches.get(input.len() % switches.len().max(1)) {
            Some(switch) => material.define(cx, switch.name(), true),
            None => Ok(()),
        }
    });
});
