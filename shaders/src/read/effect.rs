//! Reads Creator's `.effect` files. An effect has techniques; a technique has passes; a pass names two programs.

mod blend;
mod blocks;
mod lenient_yaml;
mod properties;
mod yaml;

pub(super) use blocks::EffectBlocks;

use super::TranslationJob;
use crate::analyze::{EntryPoint, MAIN, ParsedStage, StageInput};
use crate::error::{excerpt, suggest};
use crate::preprocess::includes::Includer;
use crate::preprocess::{chunks, switches};
use crate::{Define, Defines, Dialect, ShaderError, ShaderResult, ShaderStage, Switch};
use yaml::Yaml;

/// The driver compiles each pass, and a YAML alias can repeat one thousands of times.
const PASS_LIMIT: usize = 16;
#[rustfmt::skip]
const PASS_KEYS: [&str; 18] = [
    "vert", "frag", "properties", "blendState", "rasterizerState", "depthStencilState", "name", "pass", "phase", "stage",
    "priority", "switch", "propertyIndex", "embeddedMacros", "primitive", "migrations", "dynamics", "dynamicStates",
];
/// The switches that make Creator's standard vertex stage apply `cc_matWorld`, in Creator 2 and in Creator 3.
const LOCAL_SWITCHES: [&str; 2] = ["CC_USE_MODEL", "USE_LOCAL"];

pub(super) fn translate(job: &mut TranslationJob<'_>, blocks: &EffectBlocks) -> ShaderResult {
    let root = yaml::parse(&blocks.yaml)?;
    let technique = choose_technique(root.require("techniques")?, job.request.technique, &mut job.output.techniques)?;
    let passes = technique.require("passes")?.items();
    if passes.len() > PASS_LIMIT {
        return Err(technique.error(format!("this technique has more passes than the limit of {PASS_LIMIT}")));
    }
    for pass in passes {
        let shared_with = pass.get("propertyIndex").and_then(|index| passes.get(index.number()? as usize));
        let property_owner = if blocks.is_trial { &root } else { shared_with.unwrap_or(pass) };
        add_pass(job, blocks, pass, property_owner.get("properties"))?;
    }
    if job.output.passes.is_empty() {
        return Err(technique.error("this technique has no pass that is switched on"));
    }
    // Without such a switch, a sprite's vertices are already in world space, and `cc_matWorld` is the identity.
    job.output.reads_node_matrix &= LOCAL_SWITCHES.iter().any(|name| is_on(job.request.defines.get(*name)));
    job.output.local_positions = job.output.reads_node_matrix;
    Ok(())
}

/// Returns the wanted technique, and fills `names` with every technique's name, or its index if it has no name.
fn choose_technique<'a>(list: &'a Yaml, wanted: Option<&str>, names: &mut Vec<String>) -> ShaderResult<&'a Yaml> {
    let techniques = list.items();
    let name = |index: usize| techniques[index].get("name").map_or(index.to_string(), |name| name.text().to_owned());
    names.extend((0..techniques.len()).map(name));
    let index = wanted.map_or(Some(0), |wanted| names.iter().position(|name| name == wanted).or(wanted.parse().ok()));
    let wanted = wanted.unwrap_or("0");
    let missing = || list.error(format!("there is no technique `{}`; {}", excerpt(wanted), suggest(wanted, names)));
    index.and_then(|index| techniques.get(index)).ok_or_else(missing)
}

fn is_on(value: Option<&Define>) -> bool {
    !matches!(value, None | Some(Define::Flag(false) | Define::Number(0)))
}

fn add_pass(job: &mut TranslationJob, blocks: &EffectBlocks, pass: &Yaml, properties: Option<&Yaml>) -> ShaderResult {
    let dialect = job.output.dialect;
    let mut defines = pass_defines(pass, dialect, job.request.defines);
    if let Some(name) = pass.get("switch").map(Yaml::text) {
        job.output.switches.insert(name.to_owned(), Switch::flag(name, is_on(defines.get(name))));
        if !is_on(defines.get(name)) {
            return Ok(());
        }
    }
    job.output.is_post_effect |= pass.get("pass").is_some_and(|name| name.text() == "post-process");
    let blend = if blocks.is_trial {
        blend::read_target(pass, dialect, &mut job.output.warnings)
    } else {
        pass.warn_of_unknown_keys(&PASS_KEYS, &mut job.output.warnings);
        blend::read_pass(pass, dialect, &mut job.output.warnings)
    };
    warn_of_ignored_state(pass, &mut job.output.warnings);

    let vertex = gather(job, blocks, pass.require("vert")?, ShaderStage::Vertex)?;
    let fragment = gather(job, blocks, pass.require("frag")?, ShaderStage::Fragment)?;
    [&vertex, &fragment].iter().for_each(|input| switches::share_defaults(&input.lines, dialect, &mut defines));
    let parse = |input| ParsedStage::new(input, dialect, &defines, &job.guard);
    let (vertex, fragment) = (parse(vertex)?, parse(fragment)?);
    let start = job.output.uniforms.len();
    job.output.is_post_effect |= fragment.reads("inputTexture") && !vertex.reads("cc_matViewProj");
    job.output.add_pass([vertex, fragment], Some(blend))?;
    properties::apply(properties, start..job.output.uniforms.len(), &mut job.output)
}

/// A pass's defines. Creator's defaults come first, the user's override them, and `embeddedMacros` overrides both.
fn pass_defines(pass: &Yaml, dialect: Dialect, from_user: &Defines) -> Defines {
    let webgl_1 = (dialect == Dialect::Creator2).then_some("GL_OES_standard_derivatives");
    let defaults = ["USE_TEXTURE", "GL_ES", "GL_FRAGMENT_PRECISION_HIGH"].into_iter().chain(webgl_1);
    let mut defines: Defines = defaults.map(|name| (name.to_owned(), true.into())).collect();
    defines.extend(from_user.clone());
    let embedded = pass.get("embeddedMacros").map_or(&[][..], Yaml::entries);
    defines.extend(embedded.iter().map(|it| (it.key.text().to_owned(), it.value.text().into())));
    defines
}

/// Depth tests and back-face culling get no warning: Creator turns them on by default, and no 2D effect needs them.
fn warn_of_ignored_state(pass: &Yaml, warnings: &mut Vec<ShaderError>) {
    let setting = |group, key| pass.get(group)?.get(key);
    let culls_front = setting("rasterizerState", "cullMode").filter(|mode| mode.text().eq_ignore_ascii_case("front"));
    let stencil = ["stencilTest", "stencilTestFront"].map(|key| setting("depthStencilState", key));
    let stencil = stencil.into_iter().flatten().find(|test| test.number() == Some(1.0));
    let primitive = pass.get("primitive").filter(|mode| !mode.text().eq_ignore_ascii_case("triangle_list"));
    for (setting, what) in [(culls_front, "culling"), (stencil, "the stencil test"), (primitive, "the primitive")] {
        let message = format!("{what} is ignored, so the picture may differ from Creator's");
        warnings.extend(setting.map(|setting| setting.location.warning(message)));
    }
}

/// Gathers the lines of the stage that a `vert` or `frag` key names, as `program` or `program:entry`.
fn gather(job: &mut TranslationJob, file: &EffectBlocks, name: &Yaml, stage: ShaderStage) -> ShaderResult<StageInput> {
    let (program, entry) = name.text().split_once(':').unwrap_or((name.text(), MAIN));
    let mut includer = Includer::new(job, &file.programs);
    if !includer.include(program.trim(), &name.location)? {
        let advice = suggest(program, &Vec::from_iter(file.programs.keys()));
        return Err(name.error(format!("{}. Of this file's programs, {advice}", chunks::why_missing(program))));
    }
    let entry = Some(EntryPoint { name: entry.trim().to_owned(), location: name.location.clone() });
    Ok(StageInput { source: file.yaml.source.clone(), stage, lines: includer.lines, entry })
}
