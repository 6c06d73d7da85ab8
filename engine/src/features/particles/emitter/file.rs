//! The keys of a Cocos particle .plist. As in Cocos, a missing number is 0.

use super::{Emitter, EmitterMode, PositionType, Spread, soft_dot};
use crate::assets::{Blend, Texture};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::PARTICLES;
use crate::io::property_list::Table;
use crate::shader::BlendFactor;
use glam::{Vec2, Vec4};

/// As a duration it is for ever, and as an end size or radius it is the start's.
const UNSET: f32 = -1.0;

const CREATOR_SOURCE_ALPHA: u16 = 2;
/// By Creator 3's numbers, and then by OpenGL's. They agree on the first two.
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
/// Creator writes this key. cocos2d-x sets it from code.
const POSITION_TYPES: [(u16, PositionType); 3] =
    [(0, PositionType::Free), (1, PositionType::Relative), (2, PositionType::Grouped)];

/// The texture that a file names or holds.
pub(crate) struct FileTexture {
    pub texture: Texture,
    /// Cocos premultiplies every picture with alpha but a grey PNG.
    pub is_straight_in_cocos: bool,
}

impl Emitter {
    /// `find_texture` is asked only once the file has proved to be an emitter's.
    pub(crate) fn read(file: Table<'_>, find_texture: impl FnOnce() -> Result<Option<FileTexture>>) -> Result<Self> {
        let max_particles = max_particles(file)?;
        let FileTexture { texture, is_straight_in_cocos } =
            find_texture()?.unwrap_or_else(|| FileTexture { texture: soft_dot(), is_straight_in_cocos: false });

        let number = |key: &str| Result::<f32>::Ok(file.number(key)?.unwrap_or(0.0));
        let spread_of = |key: &str, variance: &str| Result::<Spread>::Ok(Spread::new(number(key)?, number(variance)?));
        let spread = |key: &str| spread_of(key, &format!("{key}Variance"));
        let point = |key: &str| Result::<Vec2>::Ok(Vec2::new(number(&format!("{key}x"))?, number(&format!("{key}y"))?));
        let rgba = |key: &str| {
            let [r, g, b, a] = ["Red", "Green", "Blue", "Alpha"].map(|part| number(&format!("{key}{part}")));
            Result::<Vec4>::Ok(Vec4::new(r?, g?, b?, a?))
        };
        let color = |key: &str| Result::<_>::Ok(Spread::new(rgba(key)?, rgba(&format!("{key}Variance"))?));
        // Cocos drops these fractions from Particle Designer 2's files, which are those with a name.
        let is_named = file.text("configName")?.is_some();
        let circling = |key| spread(key).map(|it| if is_named { Spread { value: it.value.trunc(), ..it } } else { it });
        Ok(Self {
            blend: blend(file, is_straight_in_cocos)?,
            max_particles,
            emission_rate: file.number("emissionRate")?.filter(|rate| *rate > 0.0),
            duration: Some(number("duration")?).filter(|duration| *duration != UNSET),
            lifespan: spread("particleLifespan")?,
            source_position: point("sourcePosition")?,
            position_variance: point("sourcePositionVariance")?,
            position_type: choice(file, "positionType", &POSITION_TYPES)?.unwrap_or_default(),
            angle: spread("angle")?,
            start_size: spread("startParticleSize")?,
            end_size: Some(spread("finishParticleSize")?).filter(|size| size.value != UNSET),
            start_spin: spread("rotationStart")?,
            end_spin: spread("rotationEnd")?,
            start_color: color("startColor")?,
            end_color: color("finishColor")?,
            mode: choice(file, "emitterType", &MODES)?.unwrap_or_default(),
            is_flipped_y: number("yCoordFlipped")? < 0.0,
            gravity: point("gravity")?,
            speed: spread("speed")?,
            radial_acceleration: spread_of("radialAcceleration", "radialAccelVariance")?,
            tangential_acceleration: spread_of("tangentialAcceleration", "tangentialAccelVariance")?,
            rotation_is_direction: file.flag("rotationIsDir")?.unwrap_or(false),
            start_radius: circling("maxRadius")?,
            end_radius: Some(circling("minRadius")?).filter(|radius| radius.value != UNSET),
            rotate_per_second: circling("rotatePerSecond")?,
            ..Self::showing(texture.into())
        })
    }
}

fn max_particles(file: Table<'_>) -> Result<usize> {
    match file.number("maxParticles")? {
        None => Err(Error::malformed("this is not a particle emitter: it has no `maxParticles`")),
        Some(count) if count < 0.0 => Err(Error::malformed(format!("`maxParticles` is {count}, which is negative"))),
        Some(count) if count as usize > PARTICLES => {
            Err(Error::new(ErrorKind::Limit, format!("`maxParticles` is {count}; the limit is {PARTICLES}")))
        }
        Some(count) => Ok(count as usize),
    }
}

fn blend(file: Table<'_>, is_straight_in_cocos: bool) -> Result<Blend> {
    let source = choice(file, "blendFuncSource", &FACTORS)?.unwrap_or(BlendFactor::One);
    // Creator does not premultiply its textures.
    let is_straight_in_cocos =
        is_straight_in_cocos || file.number("blendFuncSource")? == Some(CREATOR_SOURCE_ALPHA.into());
    Ok(match (source, choice(file, "blendFuncDestination", &FACTORS)?.unwrap_or(BlendFactor::OneMinusSourceAlpha)) {
        // For this pair alone, Cocos premultiplies a particle's colour.
        (BlendFactor::One, BlendFactor::OneMinusSourceAlpha) => Blend::Normal,
        // There the blend does the premultiplying, which here is done already.
        (BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha) if is_straight_in_cocos => Blend::Normal,
        (BlendFactor::SourceAlpha, BlendFactor::One) if is_straight_in_cocos => Blend::Add,
        (source, destination) => Blend::Factors(source, destination),
    })
}

fn choice<T: Copy>(file: Table<'_>, key: &str, choices: &[(u16, T)]) -> Result<Option<T>> {
    let Some(number) = file.number(key)? else { return Ok(None) };
    let chosen = choices.iter().find(|(known, _)| f32::from(*known) == number);
    chosen.map(|(_, value)| Some(*value)).ok_or_else(|| {
        let known: Vec<String> = choices.iter().map(|(known, _)| known.to_string()).collect();
        Error::malformed(format!("`{key}` is {number}; the choices are {}", known.join(", ")))
    })
}
