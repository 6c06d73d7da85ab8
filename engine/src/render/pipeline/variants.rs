//! Chooses which of a program's uniforms go into records, so that records stay short and few variants are linked.

use crate::assets::shader::Translation;
use crate::render::gl::{BatchedProgram, Gl, LinkedProgram};
use crate::render::textures::WeakKeyMap;
use husk2d_shaders::records::{RecordLayout, SlotSet};
use std::cell::OnceCell;
use std::rc::Rc;

/// Every fragment loads its whole record, so past this many texels a call for each node is cheaper.
const RECORD_TEXELS: usize = 64;
/// A program's first variants hold only the uniforms that were seen to differ. Later ones hold all but its arrays.
const NARROW_VARIANTS: usize = 2;
/// For one program. What none of these can draw takes a call for each node.
const MOST_VARIANTS: usize = 8;

pub(super) struct BatchedVariant {
    pub layout: RecordLayout,
    /// The length of each record.
    pub texels: usize,
    /// It is linked when a draw call first needs it. `None` if the translator or the driver refuses it.
    program: OnceCell<Option<BatchedProgram>>,
}

impl BatchedVariant {
    pub fn link(&self, gl: Gl<'_>, translation: &Translation, original: &LinkedProgram) -> Option<&BatchedProgram> {
        let link = || {
            let stages = translation.batched_variant(self.layout)?;
            BatchedProgram::new(gl, &stages, self.layout, original, &translation.uniforms).ok()
        };
        self.program.get_or_init(link).as_ref()
    }
}

#[derive(Default)]
pub(super) struct BatchedVariants(WeakKeyMap<Translation, Vec<Rc<BatchedVariant>>>);

impl BatchedVariants {
    /// A variant whose records hold what is `needed`, and no values but `allowed` ones.
    pub fn find(
        &mut self,
        translation: &Rc<Translation>,
        needed: RecordLayout,
        allowed: SlotSet,
    ) -> Option<Rc<BatchedVariant>> {
        if self.0.get(translation).is_none() {
            self.0.insert(translation, Vec::new());
        }
        let variants = self.0.get_mut(translation)?;
        let alike = || variants.iter().filter(|it| RecordLayout { values: needed.values, ..it.layout } == needed);
        let suits = |values: SlotSet| (needed.values - values).is_empty() && (values - allowed).is_empty();
        if let Some(found) = alike().find(|variant| suits(variant.layout.values)) {
            return Some(found.clone());
        }
        let uniforms = &translation.uniforms;
        let fits = |layout: &RecordLayout| layout.texels(uniforms) <= RECORD_TEXELS;
        if variants.len() == MOST_VARIANTS || !fits(&needed) {
            return None;
        }

        // A refused variant may hold a uniform that cannot be a global, such as a struct with a sampler.
        let usable = alike().filter(|variant| !matches!(variant.program.get(), Some(None)));
        let seen = usable.fold(SlotSet::default(), |seen, variant| seen | variant.layout.values) & allowed;
        let is_wide = alike().count() >= NARROW_VARIANTS;
        let others = allowed.iter().filter(|&slot| is_wide && uniforms[slot].array_length.is_none());
        let layout = seen.iter().chain(others).fold(needed, |layout, slot| {
            Some(RecordLayout { values: layout.values | SlotSet::of(slot), ..layout }).filter(fits).unwrap_or(layout)
        });
        variants.push(Rc::new(BatchedVariant { layout, texels: layout.texels(uniforms), program: OnceCell::new() }));
        variants.last().cloned()
    }

    pub fn free_unused(&mut self) {
        self.0.free_unused();
    }
}
