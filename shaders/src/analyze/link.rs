//! Checks a pass's two stages against each other, and adds the pass to the translation.

use super::declarations::{GlslVariable, StorageClass};
use super::{ParsedStage, syntax, uniform_slots, vertex_movement};
use crate::error::hint;
use crate::lexer::Token;
use crate::translation::builtin_uniforms::ALPHA_MODE;
use crate::{
    ATTRIBUTES, BlendState, BuiltinValue, MissingAttribute, Scalar, ShaderPass, ShaderResult, Translation, UniformSlot,
    UniformType, emit,
};
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

impl Translation {
    /// Adds a pass and its uniforms. A material cannot set them until [`bind_uniforms`](Self::bind_uniforms) runs.
    pub(crate) fn add_pass(&mut self, [vertex, fragment]: [ParsedStage; 2], blend: Option<BlendState>) -> ShaderResult {
        check_varyings(&vertex, &fragment)?;
        let start = self.uniforms.len();
        for slot in [uniform_slots::list(&vertex)?, uniform_slots::list(&fragment)?].into_iter().flatten() {
            self.reads_node_matrix |= slot.builtin.is_some_and(BuiltinValue::depends_on_node)
                && (vertex.reads(&slot.name) || fragment.reads(&slot.name));
            match self.uniforms[start..].iter_mut().find(|known| known.name == slot.name) {
                Some(known) => known.has_initialiser |= slot.has_initialiser,
                None => self.uniforms.push(slot),
            }
        }
        if fragment.entry.is_some() {
            let slot = UniformSlot::new(ALPHA_MODE.to_owned(), UniformType::Vector(Scalar::Int, 1));
            self.uniforms.push(UniformSlot { builtin: Some(BuiltinValue::AlphaMode), ..slot });
        }
        self.local_positions |= expects_local_positions(&vertex);
        self.reads_frag_coord |= fragment.reads("gl_FragCoord");
        self.may_move_vertices |= vertex_movement::may_move_vertices(&vertex.tokens, &self.uniforms[start..]);

        let attributes = vertex.variables(StorageClass::Input).map(|input| &input.name);
        let missing = attributes.filter(|name| !ATTRIBUTES.contains(&&*name.text));
        let missing_attributes = missing.cloned().map(MissingAttribute).collect();
        let slots = start..self.uniforms.len();
        let [vertex_glsl, fragment_glsl] = [&vertex, &fragment].map(emit::emit);
        self.passes.push(ShaderPass { vertex: vertex_glsl, fragment: fragment_glsl, slots, blend, missing_attributes });
        for switch in vertex.switches.into_iter().chain(fragment.switches) {
            self.switches.entry(switch.name().to_owned()).and_modify(|known| known.merge(&switch)).or_insert(switch);
        }
        Ok(())
    }
}

/// Whether a cocos2d-x vertex stage expects `a_position` in the node's space. A stage that computes
/// `CC_PMatrix * a_position` expects world space, even if it reads `CC_MVMatrix` for another purpose.
fn expects_local_positions(vertex: &ParsedStage) -> bool {
    let only_projects =
        |[matrix, times, position]: &[Token; 3]| matrix.is("CC_PMatrix") && times.is("*") && position.is("a_position");
    vertex.reads("CC_MVPMatrix") || vertex.reads("CC_MVMatrix") && !vertex.tokens.array_windows().any(only_projects)
}

/// Refuses a varying that the vertex stage does not declare, as Cocos does. Mesa would link it and draw garbage.
fn check_varyings(vertex: &ParsedStage, fragment: &ParsedStage) -> ShaderResult {
    let written: HashMap<&str, &GlslVariable> =
        vertex.variables(StorageClass::Output).map(|output| (&*output.name.text, output)).collect();
    let locals = LazyCell::new(|| local_names(fragment));
    let file = vertex.source.path().display();
    let advice = if vertex.source.is_builtin { "; give this shader's own vertex shader too" } else { "" };
    let read = fragment.variables(StorageClass::Input).filter(|input| fragment.reads(&input.name.text));
    for GlslVariable { name, ty, .. } in read {
        match written.get(&*name.text) {
            None if locals.contains(&*name.text) => {}
            None => {
                let hint = hint(&name.text, written.keys().copied());
                return Err(name.error(format!("the vertex shader ({file}) has no varying `{name}`{advice}{hint}")));
            }
            Some(GlslVariable { ty: other, .. }) if other.text != ty.text => {
                return Err(name.error(format!("`{name}` is a {ty} here, but a {other} in the vertex shader ({file})")));
            }
            Some(_) => {}
        }
    }
    Ok(())
}

/// The names of local variables and parameters, which may shadow a varying.
fn local_names(stage: &ParsedStage) -> HashSet<&str> {
    let mut depth = 0;
    let declares_a_local = |[ty, _]: &&[Token; 2]| {
        depth += syntax::nesting(ty);
        depth > 0 && UniformType::parse(&ty.text).is_some()
    };
    stage.tokens.array_windows().filter(declares_a_local).map(|[_, name]| &*name.text).collect()
}
