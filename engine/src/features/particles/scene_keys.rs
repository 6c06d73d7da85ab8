//! Reads a node of `"type": "particles"` from a scene file.

use crate::scene_reader::{Json, JsonField, NodeType, SceneResources};
use crate::{Ctx, Emitter, Node, Particles, Result};

pub(crate) const NODE_TYPE: NodeType = NodeType { own_keys: &["file", "seed"], make: read_particles };

fn read_particles(cx: &mut Ctx, resources: &mut SceneResources, object: &JsonField<'_>) -> Result<Node> {
    let emitter = resources.file(&object.require("file")?, |path| Emitter::load(cx, path))?;
    let particles = Particles::new(cx, &emitter);
    if let Some(field) = object.get_unless_null("seed") {
        particles.set_seed(cx, seed(&field)?);
    }
    Ok(*particles)
}

fn seed(field: &JsonField<'_>) -> Result<u64> {
    match *field.json {
        Json::Number(number) if number.fract() == 0.0 && (0.0..=u64::MAX as f64).contains(&number) => Ok(number as u64),
        _ => Err(field.expected("a whole number of 0 or more, within 64 bits")),
    }
}
