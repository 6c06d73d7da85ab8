//! Two stages, checked against each other.

use super::declarations::{Storage, Variable};
use super::effect::BlendState;
use super::emit::{self, Glsl};
use super::engine_uniforms::{ALPHA_MODE, Feed};
use super::lexer::Token;
use super::source::Location;
use super::stage::Parsed;
use super::types::{Scalar, UniformType};
use super::uniforms::{Binding, Target, UniformSlot};
use super::{Translation, movement, syntax, words};
use crate::base::error::{Error, Result, hint};
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The vertex attributes that every quad supplies. An attribute's index is its location.
pub(crate) const ATTRIBUTES: [&str; 4] = ["a_position", "a_color", "a_texCoord", "a_uv0"];

pub(crate) struct Pass {
    pub vertex: Glsl,
    pub fragment: Glsl,
    /// Its part of the translation's uniforms.
    pub slots: Range<usize>,
    /// `None` leaves it to the node.
    pub blend: Option<BlendState>,
    pub missing_attributes: Vec<MissingAttribute>,
}

/// One that no quad has. It is a fault only if the driver finds that the picture depends on it.
pub(crate) struct MissingAttribute {
    name: String,
    location: Location,
}

impl MissingAttribute {
    pub fn glsl_name(&self) -> String {
        words::rename_variable(&self.name).into_owned()
    }

    pub fn error(&self) -> Error {
        let need = match &*self.name {
            "a_normal" | "a_tangent" | "a_binormal" => "a 3D mesh",
            "a_joints" | "a_weights" | "a_blendIndex" | "a_blendWeight" => "a skinned mesh",
            _ => "vertices of its own, as from a custom assembler",
        };
        let (name, known) = (crate::base::error::excerpt(&self.name), ATTRIBUTES.join(", "));
        self.location.error(format!("a quad has no attribute `{name}`, only {known}; this shader needs {need}"))
    }
}

impl Translation {
    /// Adds the pass with its uniforms, which have no names to be set by until [`bind_uniforms`](Self::bind_uniforms).
    pub(super) fn add_pass(&mut self, vertex: Parsed, fragment: Parsed, blend: Option<BlendState>) -> Result {
        check_varyings(&vertex, &fragment)?;
        let start = self.uniforms.len();
        for slot in [vertex.uniforms()?, fragment.uniforms()?].into_iter().flatten() {
            self.reads_node_matrix |= slot.feed.is_some_and(Feed::depends_on_node)
                && (vertex.reads(&slot.name) || fragment.reads(&slot.name));
            match self.uniforms[start..].iter_mut().find(|known| known.name == slot.name) {
                Some(known) => known.has_initialiser |= slot.has_initialiser,
                None => self.uniforms.push(slot),
            }
        }
        if fragment.entry.is_some() {
            let slot = UniformSlot::new(ALPHA_MODE.to_owned(), UniformType::Vector(Scalar::Int, 1));
            self.uniforms.push(UniformSlot { feed: Some(Feed::AlphaMode), ..slot });
        }
        self.local_positions |= expects_local_positions(&vertex);
        self.reads_frag_coord |= fragment.reads("gl_FragCoord");
        self.may_move_vertices |= movement::may_move_vertices(&vertex.tokens, &self.uniforms[start..]);

        let inputs = vertex.variables(Storage::Input).map(|input| &input.name);
        let missing_attributes = inputs
            .filter(|name| !ATTRIBUTES.contains(&&*name.text))
            .map(|name| MissingAttribute { name: name.text.to_string(), location: name.location.clone() })
            .collect();
        let slots = start..self.uniforms.len();
        self.passes.push(Pass {
            vertex: emit::emit(&vertex),
            fragment: emit::emit(&fragment),
            slots,
            blend,
            missing_attributes,
        });
        for switch in vertex.switches.into_iter().chain(fragment.switches) {
            self.switches.entry(switch.name().to_owned()).and_modify(|known| known.merge(&switch)).or_insert(switch);
        }
        Ok(())
    }

    /// Lets each of these uniforms be set by its own name, unless a property has taken that name.
    pub(super) fn bind_uniforms(&mut self, slots: Range<usize>) {
        for slot in slots {
            let UniformSlot { name, ty, array_length, feed, .. } = &self.uniforms[slot];
            let is_aliased = self.binding(name).is_some_and(|known| known.targets.iter().any(|it| it.slot == slot));
            if *feed != Some(Feed::AlphaMode) && !is_aliased {
                let targets = [Target { slot, components: None }].into();
                let binding = Binding {
                    name: name.clone(),
                    ty: *ty,
                    array_length: *array_length,
                    targets,
                    hints: <_>::default(),
                };
                self.bind(binding);
            }
        }
    }

    /// A name that several passes share sets each of them that gives it the first one's type.
    pub(super) fn bind(&mut self, binding: Binding) {
        match self.places.get(&binding.name).map(|place| &mut self.bindings[*place]) {
            Some(known) if (known.ty, known.array_length) == (binding.ty, binding.array_length) => {
                known.targets.extend(binding.targets);
            }
            Some(_) => {
                let fault = format!("`{}` has two types, and setting it sets the first", binding.name);
                self.warnings.push(self.passes[0].fragment.source().error(fault));
            }
            None => {
                self.places.insert(binding.name.clone(), self.bindings.len());
                self.bindings.push(binding);
            }
        }
    }
}

/// One that only projects its position expects the world's, whatever else it reads the node's matrix for.
fn expects_local_positions(vertex: &Parsed) -> bool {
    let only_projects =
        |[matrix, times, position]: &[Token; 3]| matrix.is("CC_PMatrix") && times.is("*") && position.is("a_position");
    vertex.reads("CC_MVPMatrix") || vertex.reads("CC_MVMatrix") && !vertex.tokens.array_windows().any(only_projects)
}

/// Mesa links a varying that nothing writes and draws garbage, where Cocos refuses it.
fn check_varyings(vertex: &Parsed, fragment: &Parsed) -> Result {
    let written: HashMap<&str, &Variable> =
        vertex.variables(Storage::Output).map(|output| (&*output.name.text, output)).collect();
    let locals = LazyCell::new(|| local_names(fragment));
    let file = vertex.source.path().display();
    let advice = if vertex.source.is_stock() { "; give this shader's own vertex shader too" } else { "" };
    for Variable { name, ty, .. } in fragment.variables(Storage::Input).filter(|input| fragment.reads(&input.name.text))
    {
        match written.get(&*name.text) {
            None if locals.contains(&*name.text) => {}
            None => {
                let hint = hint(&name.text, written.keys().copied());
                return Err(name.error(format!("the vertex shader ({file}) has no varying `{name}`{advice}{hint}")));
            }
            Some(Variable { ty: other, .. }) if other.text != ty.text => {
                return Err(name.error(format!("`{name}` is a {ty} here, but a {other} in the vertex shader ({file})")));
            }
            Some(_) => {}
        }
    }
    Ok(())
}

fn local_names(stage: &Parsed) -> HashSet<&str> {
    let mut depth = 0;
    let declares_a_local = |[ty, _]: &&[Token; 2]| {
        depth += syntax::nesting(ty);
        depth > 0 && UniformType::parse(&ty.text).is_some()
    };
    stage.tokens.array_windows().filter(declares_a_local).map(|[_, name]| &*name.text).collect()
}
