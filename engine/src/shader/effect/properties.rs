//! A pass's `properties`: defaults, names for parts of uniforms, and hints for editors.

use super::yaml::{Member, Yaml};
use crate::base::error::{Error, Result, excerpt, likely};
use crate::shader::Translation;
use crate::shader::engine_uniforms::Feed;
use crate::shader::property::Hints;
use crate::shader::types::{Scalar, UniformType};
use crate::shader::uniforms::{Binding, Sampling, Target, UniformSlot, Wrap};
use glam::Mat4;
use smallvec::SmallVec;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

const SHARED: &str = "__metadata__";
const KEYS: [&str; 8] = ["value", "target", "editor", "inspector", "linear", "sampler", "type", "displayName"];
/// The samplers that read the sprite, or a post pass's input, whatever their default.
const OWN_SAMPLERS: [&str; 3] = ["texture", "cc_spriteTexture", "inputTexture"];
/// Each check reads the whole file.
const SPELLINGS_CHECKED: usize = 16;
const GREY: [u8; 4] = [119, 119, 119, 255];
#[rustfmt::skip]
const TEXELS: [(&str, [u8; 4]); 6] = [
    ("white", [255; 4]), ("black", [0, 0, 0, 255]), ("grey", GREY), ("gray", GREY), ("normal", [127, 127, 255, 255]),
    ("empty", [0; 4]),
];
const WRAPS: [(&str, Wrap); 4] =
    [("wrap", Wrap::Repeat), ("mirror", Wrap::Mirror), ("clamp", Wrap::Clamp), ("border", Wrap::Clamp)];
const FILTERS: [(&str, bool); 4] = [("point", true), ("none", true), ("linear", false), ("anisotropic", false)];

/// One property's keys, over those that all share.
#[derive(Clone, Copy)]
struct Settings<'a> {
    own: &'a Yaml,
    shared: Option<&'a Yaml>,
}

/// Applies `properties` to the uniforms of a pass, and binds every name.
pub(super) fn apply(properties: Option<&Yaml>, slots: Range<usize>, translation: &mut Translation) -> Result {
    let places: HashMap<String, usize> =
        slots.clone().map(|slot| (translation.uniforms[slot].name.clone(), slot)).collect();
    let shared = properties.and_then(|properties| properties.get(SHARED));
    let members = properties.map_or(&[][..], Yaml::members);
    shared.map_or(Ok(()), |shared| shared.check_uses(members.len()))?;
    let mut in_parts = HashSet::new();
    for Member { key, value } in members.iter().filter(|it| it.key.text() != SHARED) {
        value.warn_of_unknown_keys(&KEYS, &mut translation.warnings);
        let settings = Settings { own: value, shared };
        let written = value.get("target").unwrap_or(key);
        let (uniform, swizzle) =
            written.text().split_once('.').map_or((written.text(), None), |(name, parts)| (name, Some(parts)));
        let Some(&place) = places.get(uniform) else {
            if translation.idle_properties.len() < SPELLINGS_CHECKED {
                translation.warnings.extend(misspelling(written, uniform, &places));
            }
            translation.idle_properties.insert(key.text().to_owned());
            continue;
        };
        let slot = &mut translation.uniforms[place];
        let components = swizzle.map(|swizzle| components(swizzle, slot, written)).transpose()?;
        let ty = components.as_ref().map_or(slot.ty, |parts| UniformType::Vector(slot.ty.scalar(), parts.len()));
        in_parts.extend(components.is_some().then(|| slot.name.clone()));
        let targets = [Target { slot: place, components }].into();
        let binding = Binding {
            name: key.text().to_owned(),
            ty,
            array_length: slot.array_length,
            targets,
            hints: settings.hints(),
        };
        if ty == UniformType::Sampler {
            slot.sampling = settings.sampling(slot, &mut translation.warnings);
        } else if let Some(value) = settings.get("value") {
            set_default(value, &binding, slot, &mut translation.warnings);
        }
        translation.bind(binding);
    }
    for slot in
        translation.uniforms[slots.clone()].iter().filter(|it| it.ty == UniformType::Matrix(4) && it.feed.is_none())
    {
        slot.default
            .get_or_init(|| Mat4::IDENTITY.to_cols_array().map(f32::to_bits).repeat(slot.array_length.unwrap_or(1)));
    }
    let first_unlisted = translation.bindings.len();
    translation.bind_uniforms(slots);
    for binding in &mut translation.bindings[first_unlisted..] {
        binding.hints.is_hidden = in_parts.contains(&binding.name);
    }
    Ok(())
}

/// Real effects are full of properties that are left over or switched off, so only a near miss is worth a warning.
fn misspelling(written: &Yaml, uniform: &str, places: &HashMap<String, usize>) -> Option<Error> {
    let meant = likely(uniform, places.keys().map(String::as_str))?;
    let fault = format!("no uniform is named `{}`; did you mean `{}`?", excerpt(uniform), excerpt(meant));
    (written.location.source.text().matches(uniform).count() == 1).then(|| written.location.remark(fault))
}

fn components(swizzle: &str, slot: &UniformSlot, written: &Yaml) -> Result<SmallVec<[usize; 4]>> {
    let is_vector = matches!(slot.ty, UniformType::Vector(..)) && slot.array_length.is_none();
    let place = |letter| "xyzw".find(letter).or("rgba".find(letter)).filter(|place| *place < slot.ty.components());
    let parts: Option<SmallVec<_>> = swizzle.chars().map(place).collect();
    parts.filter(|parts| is_vector && (1..=4).contains(&parts.len())).ok_or_else(|| {
        written.error(format!("`{}` is a {}, which has no part `.{}`", slot.name, slot.ty, excerpt(swizzle)))
    })
}

fn set_default(value: &Yaml, binding: &Binding, slot: &mut UniformSlot, warnings: &mut Vec<Error>) {
    let scalar = slot.ty.scalar();
    let word = |item: &Yaml| {
        let number = item.number()?;
        scalar.word(if scalar == Scalar::Float { number } else { number.trunc() })
    };
    let given: Vec<_> = value.items().iter().flat_map(Yaml::items).map(word).collect();
    if given.len() > binding.capacity() || given.contains(&None) {
        let (name, ty) = (excerpt(&binding.name), binding.type_name());
        warnings.push(
            value.location.remark(format!("the default of `{name}` does not fit its type, {ty}; what fits is used")),
        );
    }
    let given: Vec<u32> = given.into_iter().take(binding.capacity()).map(Option::unwrap_or_default).collect();
    let mut words = slot.default.take().unwrap_or_default().into();
    binding.targets[0].write(&given, &mut words);
    slot.default = words.into_vec().into();
    slot.feed.take_if(|feed| *feed == Feed::TextureSize);
}

impl<'a> Settings<'a> {
    fn maps(self) -> impl Iterator<Item = &'a Yaml> {
        [self.own].into_iter().chain(self.shared)
    }

    fn get(self, key: &str) -> Option<&'a Yaml> {
        self.maps().find_map(|map| map.get(key))
    }

    /// People often put a hint beside `editor` and not in it. Creator misses it there, but it is plain what was meant.
    fn hint(self, key: &str) -> Option<&'a Yaml> {
        self.maps()
            .flat_map(|map| [map.get("editor"), map.get("inspector"), Some(map)])
            .flatten()
            .find_map(|it| it.get(key))
    }

    fn hints(self) -> Hints {
        let text = |key| self.hint(key).map(|hint| hint.text().to_owned()).filter(|text| !text.starts_with("i18n:"));
        let listed = |index| self.hint("range")?.items().get(index);
        let number = |index, key| listed(index).or(self.hint(key))?.number().map(|number| number as f32);
        Hints {
            label: text("displayName"),
            tooltip: text("tooltip"),
            range: number(0, "min")
                .zip(number(1, "max"))
                .filter(|(low, high)| low < high)
                .map(|(low, high)| low..=high),
            step: number(2, "step").filter(|step| *step > 0.0),
            is_color: text("type").is_some_and(|kind| kind.to_lowercase().starts_with("color")),
            is_hidden: self.hint("visible").and_then(Yaml::number) == Some(0.0),
        }
    }

    fn sampling(self, slot: &UniformSlot, warnings: &mut Vec<Error>) -> Sampling {
        let mut sampling = Sampling::default();
        if !OWN_SAMPLERS.contains(&slot.name.as_str())
            && let Some(name) = self.get("value").filter(|name| name.text() != "default")
        {
            let texel =
                TEXELS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.text().trim_end_matches("-texture")));
            sampling.default_texel = texel.map(|(_, texel)| *texel);
            let fault =
                || format!("Creator has no texture `{}`, so `{}` reads the sprite", excerpt(name.text()), slot.name);
            warnings.extend(texel.is_none().then(|| name.location.remark(fault())));
        }
        if let Some(sampler) = self.get("sampler") {
            sampling.wrap =
                ["addressU", "addressV"].map(|key| sampler.choice(key, &WRAPS, warnings).unwrap_or_default());
            sampling.nearest =
                ["magFilter", "minFilter"].into_iter().find_map(|key| sampler.choice(key, &FILTERS, warnings));
        }
        sampling
    }
}
