//! Applies a pass's `properties`: default values, names for parts of uniforms, sampler state and editor hints.

use super::yaml::{Yaml, YamlEntry};
use crate::error::{closest, excerpt};
use crate::translation::property::EditorHints;
use crate::{
    BindingTarget, BuiltinValue, Sampling, Scalar, ShaderError, ShaderResult, Translation, UniformBinding, UniformSlot,
    UniformType, Wrap,
};
use smallvec::SmallVec;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

const METADATA: &str = "__metadata__";
const KEYS: [&str; 8] = ["value", "target", "editor", "inspector", "linear", "sampler", "type", "displayName"];
/// These samplers read the sprite, or a post pass's input, whatever default the effect declares.
const SPRITE_SAMPLERS: [&str; 3] = ["texture", "cc_spriteTexture", "inputTexture"];
/// Only this many unmatched properties are checked for misspelling, because each check scans the whole file.
const MAX_SPELLING_CHECKS: usize = 16;
const IDENTITY: [f32; 16] = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0];
const GREY: [u8; 4] = [119, 119, 119, 255];
#[rustfmt::skip]
const DEFAULT_TEXELS: [(&str, [u8; 4]); 6] = [
    ("white", [255; 4]), ("black", [0, 0, 0, 255]), ("grey", GREY), ("gray", GREY), ("normal", [127, 127, 255, 255]),
    ("empty", [0; 4]),
];
const WRAPS: [(&str, Wrap); 4] =
    [("wrap", Wrap::Repeat), ("mirror", Wrap::Mirror), ("clamp", Wrap::Clamp), ("border", Wrap::Clamp)];
const FILTERS: [(&str, bool); 4] = [("point", true), ("none", true), ("linear", false), ("anisotropic", false)];

/// One property's settings. Its own keys override those in `__metadata__`, which all properties share.
#[derive(Clone, Copy)]
struct PropertySettings<'a> {
    own: &'a Yaml,
    shared: Option<&'a Yaml>,
}

/// Applies `properties` to one pass's uniforms. Then binds the remaining uniforms under their own names.
pub(super) fn apply(properties: Option<&Yaml>, slots: Range<usize>, translation: &mut Translation) -> ShaderResult {
    let slot_of: HashMap<_, _> = slots.clone().map(|slot| (translation.uniforms[slot].name.clone(), slot)).collect();
    let shared = properties.and_then(|properties| properties.get(METADATA));
    let entries = properties.map_or(&[][..], Yaml::entries);
    shared.map_or(Ok(()), |shared| shared.check_uses(entries.len()))?;
    let mut swizzled = HashSet::new();
    for YamlEntry { key, value } in entries.iter().filter(|it| it.key.text() != METADATA) {
        value.warn_of_unknown_keys(&KEYS, &mut translation.warnings);
        let settings = PropertySettings { own: value, shared };
        let target = value.get("target").unwrap_or(key);
        let mut path = target.text().splitn(2, '.');
        let (uniform, swizzle) = (path.next().unwrap_or_default(), path.next());
        let Some(&index) = slot_of.get(uniform) else {
            if translation.inactive_properties.len() < MAX_SPELLING_CHECKS {
                translation.warnings.extend(misspelling(target, uniform, &slot_of));
            }
            translation.inactive_properties.insert(key.text().to_owned());
            continue;
        };
        let slot = &mut translation.uniforms[index];
        let components = swizzle.map(|swizzle| components(swizzle, slot, target)).transpose()?;
        swizzled.extend(components.is_some().then(|| slot.name.clone()));
        let mut binding = UniformBinding::new(key.text(), slot, BindingTarget { slot: index, components });
        binding.hints = settings.hints();
        if binding.ty == UniformType::Sampler {
            slot.sampling = settings.sampling(slot, &mut translation.warnings);
        } else if let Some(value) = settings.get("value") {
            set_default(value, &binding, slot, &mut translation.warnings);
        }
        translation.bind(binding);
    }
    for slot in &translation.uniforms[slots.clone()] {
        if slot.ty == UniformType::Matrix(4) && slot.builtin.is_none() {
            slot.default.get_or_init(|| IDENTITY.map(f32::to_bits).repeat(slot.array_length.unwrap_or(1)));
        }
    }
    // Editors show the properties for a uniform's parts in place of the uniform itself.
    let first_unlisted = translation.bindings.len();
    translation.bind_uniforms(slots);
    for binding in &mut translation.bindings[first_unlisted..] {
        binding.hints.is_hidden = swizzled.contains(&binding.name);
    }
    Ok(())
}

/// Real effects have many leftover or switched-off properties, so only a likely misspelling gets a warning.
fn misspelling(target: &Yaml, uniform: &str, slot_of: &HashMap<String, usize>) -> Option<ShaderError> {
    let meant = closest(uniform, slot_of.keys().map(String::as_str))?;
    let message = format!("no uniform is named `{}`; did you mean `{}`?", excerpt(uniform), excerpt(meant));
    (target.location.source.text().matches(uniform).count() == 1).then(|| target.location.warning(message))
}

fn components(swizzle: &str, slot: &UniformSlot, target: &Yaml) -> ShaderResult<SmallVec<[usize; 4]>> {
    let is_vector = matches!(slot.ty, UniformType::Vector(..)) && slot.array_length.is_none();
    let index = |letter| "xyzw".find(letter).or("rgba".find(letter)).filter(|index| *index < slot.ty.components());
    let parts: Option<SmallVec<_>> = swizzle.chars().map(index).collect();
    parts.filter(|parts| is_vector && (1..=4).contains(&parts.len())).ok_or_else(|| {
        target.error(format!("`{}` is a {}, which has no part `.{}`", slot.name, slot.ty, excerpt(swizzle)))
    })
}

fn set_default(value: &Yaml, binding: &UniformBinding, slot: &mut UniformSlot, warnings: &mut Vec<ShaderError>) {
    let scalar = slot.ty.scalar();
    let word = |item: &Yaml| {
        let number = item.number()?;
        scalar.encode(if scalar == Scalar::Float { number } else { number.trunc() })
    };
    let given: Vec<_> = value.items().iter().flat_map(Yaml::items).map(word).collect();
    if given.len() > binding.capacity() || given.contains(&None) {
        let (name, ty) = (excerpt(&binding.name), binding.type_name());
        let message = format!("the default of `{name}` does not fit its type, {ty}; what fits is used");
        warnings.push(value.location.warning(message));
    }
    let given: Vec<u32> = given.into_iter().take(binding.capacity()).map(Option::unwrap_or_default).collect();
    let mut words = slot.default.take().unwrap_or_default().into();
    binding.targets[0].write(&given, &mut words);
    slot.default = words.into_vec().into();
    slot.builtin.take_if(|builtin| *builtin == BuiltinValue::TextureSize);
}

impl<'a> PropertySettings<'a> {
    fn maps(self) -> impl Iterator<Item = &'a Yaml> {
        [self.own].into_iter().chain(self.shared)
    }

    fn get(self, key: &str) -> Option<&'a Yaml> {
        self.maps().find_map(|map| map.get(key))
    }

    /// Authors often put a hint beside `editor` instead of inside it. Creator misses the hint there, but we accept it.
    fn hint(self, key: &str) -> Option<&'a Yaml> {
        let maps = self.maps().flat_map(|map| [map.get("editor"), map.get("inspector"), Some(map)]);
        maps.flatten().find_map(|map| map.get(key))
    }

    fn hints(self) -> EditorHints {
        let text = |key| self.hint(key).map(|hint| hint.text().to_owned()).filter(|text| !text.starts_with("i18n:"));
        let listed = |index| self.hint("range")?.items().get(index);
        let number = |index, key| listed(index).or(self.hint(key))?.number().map(|number| number as f32);
        let (min, max) = (number(0, "min"), number(1, "max"));
        EditorHints {
            label: text("displayName"),
            tooltip: text("tooltip"),
            range: min.zip(max).filter(|(min, max)| min < max).map(|(min, max)| min..=max),
            step: number(2, "step").filter(|step| *step > 0.0),
            is_color: text("type").is_some_and(|kind| kind.to_lowercase().starts_with("color")),
            is_hidden: self.hint("visible").and_then(Yaml::number) == Some(0.0),
        }
    }

    fn sampling(self, slot: &UniformSlot, warnings: &mut Vec<ShaderError>) -> Sampling {
        let mut sampling = Sampling::default();
        if !SPRITE_SAMPLERS.contains(&slot.name.as_str())
            && let Some(name) = self.get("value").filter(|name| name.text() != "default")
        {
            let color = name.text().trim_end_matches("-texture");
            sampling.default_texel =
                DEFAULT_TEXELS.iter().find(|(known, _)| known.eq_ignore_ascii_case(color)).map(|it| it.1);
            if sampling.default_texel.is_none() {
                let (texture, sampler) = (excerpt(name.text()), &slot.name);
                let message = format!("Creator has no texture `{texture}`, so `{sampler}` reads the sprite");
                warnings.push(name.location.warning(message));
            }
        }
        if let Some(state) = self.get("sampler") {
            sampling.wrap = ["addressU", "addressV"].map(|key| state.choice(key, &WRAPS, warnings).unwrap_or_default());
            sampling.nearest = ["magFilter", "minFilter"].iter().find_map(|key| state.choice(key, &FILTERS, warnings));
        }
        sampling
    }
}
