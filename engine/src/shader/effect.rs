//! Creator's `.effect` files: a technique's passes, each of two programs and some state.

mod blend;
mod blocks;
mod properties;
mod tidy;
mod trial;
mod yaml;

pub use blend::BlendFactor;
pub(super) use blocks::Blocks;

pub(crate) use blend::{BlendState, Equation};

use super::includes::Includer;
use super::macros::Budget;
use super::stage::{Entry, MAIN, Parsed, StageText};
use super::switches::{self, Define, Defines, Switch};
use super::{Dialect, Request, ShaderStage, Translation, chunks};
use crate::base::error::{Result, excerpt, suggest};
use crate::io::files::Inputs;
use yaml::Yaml;

const PASS_LIMIT: usize = 16;
#[rustfmt::skip]
const PASS_KEYS: [&str; 18] = [
    "vert", "frag", "properties", "blendState", "rasterizerState", "depthStencilState", "name", "pass", "phase", "stage",
    "priority", "switch", "propertyIndex", "embeddedMacros", "primitive", "migrations", "dynamics", "dynamicStates",
];
/// The switches with which a stock vertex stage applies `cc_matWorld`, in Creator 2 and 3.
const LOCAL_SWITCHES: [&str; 2] = ["CC_USE_MODEL", "USE_LOCAL"];

pub(super) fn translate(blocks: &Blocks, request: &Request<'_>, inputs: &mut Inputs) -> Result<Translation> {
    let top = yaml::parse(&blocks.yaml)?;
    let mut translation = Translation::new(blocks.dialect());
    let technique = choose_technique(top.require("techniques")?, request.technique, &mut translation.techniques)?;
    let passes = technique.require("passes")?.items();
    if passes.len() > PASS_LIMIT {
        return Err(technique.error(format!("this technique has more passes than the limit of {PASS_LIMIT}")));
    }
    let mut effect = Effect { blocks, request, inputs, budget: Budget::default(), translation };
    for pass in passes {
        let lender = pass.get("propertyIndex").and_then(|index| passes.get(index.number()? as usize));
        effect.add_pass(pass, if blocks.is_trial { &top } else { lender.unwrap_or(pass) }.get("properties"))?;
    }
    let mut translation = effect.translation;
    if translation.passes.is_empty() {
        return Err(technique.error("this technique has no pass that is switched on"));
    }
    // Otherwise a sprite's corners are already in the world, and its `cc_matWorld` is the identity.
    translation.local_positions =
        translation.reads_node_matrix && LOCAL_SWITCHES.iter().any(|name| is_on(request.defines.get(*name)));
    translation.reads_node_matrix = translation.local_positions;
    Ok(translation)
}

/// One with no name goes by its index.
fn choose_technique<'a>(list: &'a Yaml, wanted: Option<&str>, names: &mut Vec<String>) -> Result<&'a Yaml> {
    let name =
        |(index, technique): (usize, &Yaml)| technique.get("name").map_or(index.to_string(), |it| it.text().to_owned());
    names.extend(list.items().iter().enumerate().map(name));
    let index = wanted.map_or(Some(0), |wanted| names.iter().position(|name| name == wanted).or(wanted.parse().ok()));
    index.and_then(|index| list.items().get(index)).ok_or_else(|| {
        let wanted = wanted.unwrap_or("0");
        list.error(format!(
            "there is no technique `{}`; {}",
            excerpt(wanted),
            suggest(wanted, names.iter().map(String::as_str))
        ))
    })
}

fn is_on(value: Option<&Define>) -> bool {
    !matches!(value, None | Some(Define::Flag(false) | Define::Number(0)))
}

struct Effect<'a> {
    blocks: &'a Blocks,
    request: &'a Request<'a>,
    inputs: &'a mut Inputs,
    budget: Budget,
    translation: Translation,
}

impl Effect<'_> {
    fn add_pass(&mut self, pass: &Yaml, properties: Option<&Yaml>) -> Result {
        let (mut defines, translation) = (self.defines(pass), &mut self.translation);
        if let Some(name) = pass.get("switch").map(Yaml::text) {
            translation.switches.insert(name.to_owned(), Switch::flag(name, is_on(defines.get(name))));
            if !is_on(defines.get(name)) {
                return Ok(());
            }
        }
        translation.is_post_effect |= pass.get("pass").is_some_and(|name| name.text() == "post-process");
        let blend = if self.blocks.is_trial {
            BlendState::of_target(pass, translation.dialect, &mut translation.warnings)
        } else {
            pass.warn_of_unknown_keys(&PASS_KEYS, &mut translation.warnings);
            BlendState::of_pass(pass, translation.dialect, &mut translation.warnings)
        };
        self.warn_of_ignored_state(pass);

        let vertex = self.stage(pass.require("vert")?, ShaderStage::Vertex)?;
        let fragment = self.stage(pass.require("frag")?, ShaderStage::Fragment)?;
        let dialect = self.translation.dialect;
        [&vertex, &fragment].iter().for_each(|text| switches::share_defaults(&text.lines, dialect, &mut defines));
        let parse = |text| Parsed::new(text, dialect, &defines, &self.budget);
        let (vertex, fragment) = (parse(vertex)?, parse(fragment)?);
        let start = self.translation.uniforms.len();
        self.translation.is_post_effect |= fragment.reads("inputTexture") && !vertex.reads("cc_matViewProj");
        self.translation.add_pass(vertex, fragment, Some(blend))?;
        properties::apply(properties, start..self.translation.uniforms.len(), &mut self.translation)
    }

    /// What Creator's compiler and its sprites define, then the user's, then the pass's own.
    fn defines(&self, pass: &Yaml) -> Defines {
        let webgl_1 = (self.translation.dialect == Dialect::Creator2).then_some("GL_OES_standard_derivatives");
        let given = ["USE_TEXTURE", "GL_ES", "GL_FRAGMENT_PRECISION_HIGH"].into_iter().chain(webgl_1);
        let mut defines: Defines = given.map(|name| (name.to_owned(), true.into())).collect();
        defines.extend(self.request.defines.clone());
        let embedded = pass.get("embeddedMacros").map_or(&[][..], Yaml::members);
        defines.extend(embedded.iter().map(|it| (it.key.text().to_owned(), it.value.text().into())));
        defines
    }

    /// Depth and back-face culling are left out in silence: they are on by default, and 2D effects never want them.
    fn warn_of_ignored_state(&mut self, pass: &Yaml) {
        let setting = |group, key| pass.get(group)?.get(key);
        let culls_front =
            setting("rasterizerState", "cullMode").filter(|mode| mode.text().eq_ignore_ascii_case("front"));
        let stencil = ["stencilTest", "stencilTestFront"].map(|key| setting("depthStencilState", key));
        let stencil = stencil.into_iter().flatten().find(|test| test.number() == Some(1.0));
        let primitive = pass.get("primitive").filter(|mode| !mode.text().eq_ignore_ascii_case("triangle_list"));
        for (setting, what) in [(culls_front, "culling"), (stencil, "the stencil test"), (primitive, "the primitive")] {
            let fault = format!("{what} is ignored, so the picture may differ from Creator's");
            self.translation.warnings.extend(setting.map(|setting| setting.location.remark(fault)));
        }
    }

    /// `written` is `program` or `program:entry`.
    fn stage(&mut self, written: &Yaml, stage: ShaderStage) -> Result<StageText> {
        let (program, entry) = written.text().split_once(':').unwrap_or((written.text(), MAIN));
        let (source, dialect) = (self.request.shader, self.translation.dialect);
        let mut includer = Includer::new(source, &self.blocks.programs, dialect, self.inputs, &self.budget);
        if !includer.include(program.trim(), &written.location)? {
            let mut names = Vec::from_iter(self.blocks.programs.keys().map(String::as_str));
            names.sort_unstable();
            let (why, advice) = (chunks::why_missing(program), suggest(program, names));
            return Err(written.error(format!("{why}. Of this file's programs, {advice}")));
        }
        let entry = Some(Entry { name: entry.trim().to_owned(), location: written.location.clone() });
        Ok(StageText { source: source.clone(), stage, lines: includer.lines, entry })
    }
}
