//! Reads an [`Emitter`] from a Cocos particle `.plist`. As in Cocos, a missing number is 0.

use super::emitter::Varied;
use super::texture::EmitterTexture;
use crate::io::property_list::{PlistDict, PropertyList};
use crate::limits::{PARTICLES, PROPERTY_LIST_BYTES};
use crate::{
    Blend, BlendFactor, Color, Ctx, Emitter, EmitterMode, Error, ErrorKind, Filter, PositionType, Result, Vec2,
};
use std::path::Path;

/// As a duration, this means "forever". As an end size or end radius, it means "the same as at the start".
const UNSET: f32 = -1.0;

const CREATOR_SOURCE_ALPHA: u16 = 2;
/// Creator 3's numbers for the blend factors, then OpenGL's. Both use 0 and 1 alike.
const FACTORS: [(u16, BlendFactor); 20] = [
    (0, BlendFactor::Zero),
    (1, BlendFactor::One),
    (CREATOR_SOURCE_ALPHA, BlendFactor::SourceAlpha),
    (3, BlendFactor::DestinationAlpha),
    (4, BlendFactor::OneMinusSourceAlpha),
    (5, BlendFactor::OneMinusDestinationAlpha),
    (6, BlendFactor::SourceColor),
    (7, BlendFactor::DestinationColor),
    (8, BlendFactor::OneMinusSourceColor),
    (9, BlendFactor::OneMinusDestinationColor),
    (10, BlendFactor::SourceAlphaSaturate),
    (768, BlendFactor::SourceColor),
    (769, BlendFactor::OneMinusSourceColor),
    (770, BlendFactor::SourceAlpha),
    (771, BlendFactor::OneMinusSourceAlpha),
    (772, BlendFactor::DestinationAlpha),
    (773, BlendFactor::OneMinusDestinationAlpha),
    (774, BlendFactor::DestinationColor),
    (775, BlendFactor::OneMinusDestinationColor),
    (776, BlendFactor::SourceAlphaSaturate),
];
const MODES: [(u16, EmitterMode); 2] = [(0, EmitterMode::Gravity), (1, EmitterMode::Radius)];
/// Only Creator writes `positionType` to the file. cocos2d-x sets it from code.
const POSITION_TYPES: [(u16, PositionType); 3] =
    [(0, PositionType::Free), (1, PositionType::Relative), (2, PositionType::Grouped)];

impl Emitter {
    /// Loads a Cocos particle `.plist`, as written by Particle Designer and similar tools. Each call reads the file.
    ///
    /// The texture is the image file that the `.plist` names, or else the image embedded in it, or else a soft dot.
    ///
    /// # Errors
    /// If the file or its texture is missing or damaged, or it asks for more than 100,000 particles.
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let list = PropertyList::parse(&cx.read_within(path, PROPERTY_LIST_BYTES)?);
        list.and_then(|list| Self::read(cx, path, list.top())).map_err(|error| error.in_file(path))
    }

    fn read(cx: &Ctx, path: &Path, file: PlistDict<'_>) -> Result<Self> {
        // This comes first, so that another kind of `.plist` is reported as that, and not for its texture.
        let max_particles = max_particles(file)?;
        let EmitterTexture { texture, is_straight_in_cocos } = EmitterTexture::load(cx, path, file)?;

        let number = |key: &str| Result::<f32>::Ok(file.number(key)?.unwrap_or(0.0));
        let varied_by = |key: &str, variance: &str| Result::<Varied>::Ok(Varied::new(number(key)?, number(variance)?));
        let varied = |key: &str| varied_by(key, &format!("{key}Variance"));
        let point = |key: &str| Result::<Vec2>::Ok(Vec2::new(number(&format!("{key}x"))?, number(&format!("{key}y"))?));
        let rgba = |key: &str| {
            let [r, g, b, a] = ["Red", "Green", "Blue", "Alpha"].map(|channel| number(&format!("{key}{channel}")));
            Result::<Color>::Ok(Color::new(r?, g?, b?, a?))
        };
        let color = |key: &str| Result::<_>::Ok(Varied::new(rgba(key)?, rgba(&format!("{key}Variance"))?));
        // Cocos truncates radius mode's values in Particle Designer 2's files, which it recognises by this key.
        let truncate = if file.text("configName")?.is_some() { f32::trunc } else { std::convert::identity };
        let orbit = |key| varied(key).map(|Varied { value, variance }| Varied::new(truncate(value), variance));
        Ok(Self {
            frame: texture.into(),
            filter: Filter::Linear,
            blend: blend(file, is_straight_in_cocos)?,
            max_particles,
            emission_rate: file.number("emissionRate")?.filter(|rate| *rate > 0.0),
            duration: Some(number("duration")?).filter(|duration| *duration != UNSET),
            lifespan: varied("particleLifespan")?,
            source_position: point("sourcePosition")?,
            position_variance: point("sourcePositionVariance")?,
            position_type: choice(file, "positionType", &POSITION_TYPES)?.unwrap_or_default(),
            angle: varied("angle")?,
            start_size: varied("startParticleSize")?,
            end_size: Some(varied("finishParticleSize")?).filter(|size| size.value != UNSET),
            start_spin: varied("rotationStart")?,
            end_spin: varied("rotationEnd")?,
            start_color: color("startColor")?,
            end_color: color("finishColor")?,
            mode: choice(file, "emitterType", &MODES)?.unwrap_or_default(),
            is_flipped_y: number("yCoordFlipped")? < 0.0,
            gravity: point("gravity")?,
            speed: varied("speed")?,
            radial_acceleration: varied_by("radialAcceleration", "radialAccelVariance")?,
            tangential_acceleration: varied_by("tangentialAcceleration", "tangentialAccelVariance")?,
            rotation_is_direction: file.flag("rotationIsDir")?.unwrap_or(false),
            start_radius: orbit("maxRadius")?,
            end_radius: Some(orbit("minRadius")?).filter(|radius| radius.value != UNSET),
            rotate_per_second: orbit("rotatePerSecond")?,
        })
    }
}

fn max_particles(file: PlistDict<'_>) -> Result<usize> {
    match file.number("maxParticles")? {
        None => Err(Error::malformed("this is not a particle emitter: it has no `maxParticles`")),
        Some(count) if count < 0.0 => Err(Error::malformed(format!("`maxParticles` is {count}, which is negative"))),
        Some(count) if count as usize > PARTICLES => {
            Err(Error::new(ErrorKind::Limit, format!("`maxParticles` is {count}; the limit is {PARTICLES}")))
        }
        Some(count) => Ok(count as usize),
    }
}

/// Picks the blend that shows the engine's premultiplied texture as the file's blend function does in Cocos.
fn blend(file: PlistDict<'_>, is_straight_in_cocos: bool) -> Result<Blend> {
    let source = choice(file, "blendFuncSource", &FACTORS)?.unwrap_or(BlendFactor::One);
    // Creator does not premultiply its textures.
    let is_straight_in_cocos =
        is_straight_in_cocos || file.number("blendFuncSource")? == Some(CREATOR_SOURCE_ALPHA.into());
    let destination = choice(file, "blendFuncDestination", &FACTORS)?.unwrap_or(BlendFactor::OneMinusSourceAlpha);
    Ok(match (source, destination) {
        // Only for this pair does Cocos premultiply a particle's colour.
        (BlendFactor::One, BlendFactor::OneMinusSourceAlpha) => Blend::Normal,
        // In Cocos these multiply a straight texture by its alpha. The engine's texture is premultiplied already.
        (BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha) if is_straight_in_cocos => Blend::Normal,
        (BlendFactor::SourceAlpha, BlendFactor::One) if is_straight_in_cocos => Blend::Add,
        _ => Blend::Factors(source, destination),
    })
}

/// Reads a key whose number stands for one of `choices`.
fn choice<T: Copy>(file: PlistDict<'_>, key: &str, choices: &[(u16, T)]) -> Result<Option<T>> {
    let Some(number) = file.number(key)? else { return Ok(None) };
    let chosen = choices.iter().find(|(known, _)| f32::from(*known) == number);
    chosen.map(|(_, value)| Some(*value)).ok_or_else(|| {
        let known: Vec<String> = choices.iter().map(|(known, _)| known.to_string()).collect();
        Error::malformed(format!("`{key}` is {number}; the choices are {}", known.join(", ")))
    })
}
