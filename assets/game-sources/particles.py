"""Cocos particle systems and their two textures."""

import plistlib
from pathlib import Path

from svg import Drawing, blurred, disc, line, path

Colour = tuple[float, float, float, float]
GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA = 1, 770, 771
ADDITIVE = {"blendFuncSource": GL_SRC_ALPHA, "blendFuncDestination": GL_ONE}
ZERO_UNLESS_GIVEN = """
    angle gravityx gravityy speed speedVariance radialAcceleration radialAccelVariance tangentialAcceleration
    tangentialAccelVariance particleLifespanVariance startParticleSizeVariance finishParticleSizeVariance
    rotationStart rotationStartVariance rotationEnd rotationEndVariance
    sourcePositionx sourcePositiony sourcePositionVariancex sourcePositionVariancey
""".split()


def system(
    start: Colour, finish: Colour, variance: Colour = (0, 0, 0, 0), **keys: float | str
) -> dict[str, float | str]:
    colours = {
        "startColor": start,
        "finishColor": finish,
        "startColorVariance": variance,
        "finishColorVariance": variance,
    }
    channels = {
        prefix + channel: float(value)
        for prefix, colour in colours.items()
        for channel, value in zip(("Red", "Green", "Blue", "Alpha"), colour)
    }
    defaults = {
        "emitterType": 0,
        "yCoordFlipped": 1,
        "angleVariance": 180,
        "textureFileName": "spark.png",
        "blendFuncSource": GL_ONE,
        "blendFuncDestination": GL_ONE_MINUS_SRC_ALPHA,
    }
    return dict.fromkeys(ZERO_UNLESS_GIVEN, 0) | defaults | channels | keys


SYSTEMS = {
    "pickup": system(
        (1, 0.85, 0.35, 1),
        (1, 0.4, 0.1, 0),
        **ADDITIVE,
        duration=0.08,
        maxParticles=190,
        particleLifespan=0.55,
        particleLifespanVariance=0.15,
        speed=190,
        speedVariance=90,
        radialAcceleration=-200,
        gravityy=90,
        startParticleSize=24,
        startParticleSizeVariance=8,
        finishParticleSize=5,
    ),
    "splat": system(
        (1, 1, 1, 1),
        (0.9, 0.93, 1, 0.1),
        duration=0.08,
        maxParticles=130,
        particleLifespan=0.45,
        particleLifespanVariance=0.12,
        speed=170,
        speedVariance=80,
        gravityy=-320,
        startParticleSize=28,
        startParticleSizeVariance=10,
        finishParticleSize=6,
        sourcePositionVariancex=12,
        sourcePositionVariancey=10,
    ),
    "dust": system(
        (0.92, 0.84, 0.68, 0.6),
        (0.85, 0.78, 0.65, 0),
        duration=0.12,
        maxParticles=44,
        particleLifespan=0.4,
        particleLifespanVariance=0.1,
        speed=50,
        speedVariance=25,
        gravityy=60,
        startParticleSize=18,
        startParticleSizeVariance=6,
        finishParticleSize=38,
        sourcePositionVariancex=12,
        sourcePositionVariancey=4,
    ),
    "gate": system(
        (1, 0.85, 0.4, 1),
        (1, 0.45, 0.1, 0),
        **ADDITIVE,
        duration=-1,
        maxParticles=44,
        particleLifespan=1.7,
        particleLifespanVariance=0.5,
        angle=90,
        angleVariance=10,
        speed=60,
        speedVariance=25,
        gravityy=25,
        startParticleSize=15,
        startParticleSizeVariance=6,
        finishParticleSize=4,
        sourcePositionVariancex=50,
        sourcePositionVariancey=10,
    ),
    # Leaves are born in view, so they start small, which draws less notice.
    "leaves": system(
        (0.95, 0.55, 0.2, 1),
        (0.9, 0.45, 0.18, 0),
        (0.05, 0.2, 0.05, 0),
        textureFileName="leaf.png",
        duration=-1,
        maxParticles=30,
        particleLifespan=6,
        particleLifespanVariance=1.5,
        angle=245,
        angleVariance=20,
        speed=45,
        speedVariance=15,
        gravityx=-3,
        gravityy=-2,
        startParticleSize=10,
        finishParticleSize=28,
        finishParticleSizeVariance=5,
        rotationStartVariance=180,
        rotationEndVariance=500,
        sourcePositionVariancex=700,
        sourcePositionVariancey=400,
    ),
}


def write(folder: Path) -> None:
    Drawing(32, 32, blurred(2.6, disc(0, 0, 9.5, "#fff"))).render().save(folder / "spark.png")
    blade = path("M-8 8C-11 -4 -2 -10 10 -10C10 2 4 11 -8 8Z", "#fff") + line(
        "M-10 10L5 -5M-3 3V-3M-3 3H3", "#c4c4c4", 1.2
    )
    Drawing(24, 24, blade).render().save(folder / "leaf.png")
    for name, keys in SYSTEMS.items():
        (folder / f"{name}.plist").write_bytes(plistlib.dumps(keys))
