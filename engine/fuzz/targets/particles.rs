//! Fuzzes a particle emitter's property list. Any other input is taken for an image, and embedded in a property list.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use husk2d::{Emitter, Particles};

husk2d_fuzz::target!(|input| {
    // Mutating base64 seldom gives an image with a valid header, so the image is mutated first and encoded here.
    let is_picture = !input.starts_with(b"<") && !input.starts_with(b"bplist");
    let embedding = is_picture.then(|| {
        let picture = format!("<key>textureImageData</key><string>{}</string>", STANDARD.encode(input));
        format!("<plist><dict><key>maxParticles</key><real>1</real>{picture}</dict></plist>")
    });
    husk2d_fuzz::play(embedding.as_ref().map_or(input, String::as_bytes), &["input.plist"], |cx| {
        let emitter = Emitter::load(cx, "input.plist")?;
        Particles::new(cx, &emitter);
        Ok(())
    });
});
