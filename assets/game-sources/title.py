"""The title screen's backdrop: a wood at dusk, empty in the middle for the menu."""

from math import sin
from pathlib import Path
from random import Random

import props
from svg import Drawing, blurred, box, disc, group, leaf, line, oval, path, sparkle


def treeline(base: float, height: float, colour: str, random: Random) -> str:
    """Distant trees, lower towards the middle."""
    shapes = [box(0, base, 1280, 720 - base, 0, colour)]
    for x in range(-10, 1300, int(height / 3.4)):
        size = height * random.uniform(0.7, 1.1) * (0.4 + 1.5 * (abs(x - 640) / 640) ** 2)
        if random.random() < 0.55:
            tree = path("M0 -100L14 -66H8L22 -36H14L30 -4H6V9H-6V-4H-30L-14 -36H-22L-8 -66H-14Z", colour)
        else:
            tree = "".join(disc(*c, colour) for c in ((0, -56, 21), (-17, -36, 20), (17, -36, 20), (0, -26, 18))) + box(
                -4, -20, 8, 30, 0, colour
            )
        shapes += [group(tree, x=x, y=base, scale=size / 100), oval(x, base + 4, height / 3, height / 9, colour)]
    return "".join(shapes)


def at_dusk(*shapes: str) -> str:
    tint = '<feColorMatrix values=".62 0 0 0 .02 0 .5 0 0 .01 0 0 .62 0 .07 0 0 0 1 0"/>'
    return f'<filter id="tint" color-interpolation-filters="sRGB">{tint}</filter><g filter="url(#tint)">{"".join(shapes)}</g>'


def write(folder: Path) -> None:
    random = Random(5)
    between = random.uniform
    shapes = [box(0, 0, 1280, 540, 0, "dusk")]
    shapes += [sparkle(between(0, 1280), between(0, 250), between(1.5, 4), "#d9c4e8") for _ in range(60)]
    shapes += [
        blurred(18, disc(985, 170, 40, "#ffe9cc", 0.3)),
        path("M985 138A32 32 0 1 0 1016 178A27 27 0 0 1 985 138Z", "cream"),
    ]
    shapes += [treeline(*row, random) for row in ((478, 110, "#a85a66"), (510, 135, "#74406a"), (548, 160, "#46305a"))]
    shapes += [
        path("M0 545Q300 520 620 575T1280 560V720H0Z", "#2e3f48"),
        path("M0 575Q280 530 560 610T1280 625V720H0Z", "#36504a"),
        blurred(14, oval(310, 596, 150, 32, "#e0a050", 0.3)),
        oval(300, 594, 112, 24, "#7d6248"),
        oval(298, 592, 98, 18, "#8f7050"),
    ]
    for _ in range(70):
        x, y = between(0, 1280), between(635, 715)
        shapes.append(line(f"M{x} {y}l-4 -8m8 8v-11m4 11l4 -7", "#466452", 2.2))
        shapes.append(
            leaf(between(0, 1280), y, between(8, 14), between(-40, 40), random.choice(("#8a4a3c", "#946238")))
        )
    stands = (
        (props.pine(), 1105, 600, 1.5),
        (props.beech(), 40, 625, 2.0),
        (props.maple(), 1250, 665, 2.15),
        (props.rock(), 1060, 650, 1.4),
        (props.bush(), 105, 655, 1.6),
        (props.bush(), 1190, 700, 1.9),
    )
    shapes.append(
        at_dusk(
            *(
                oval(x, y + 3, 36 * s, 8 * s, "#10201a", 0.4) + group(prop, x=x, y=y, scale=s)
                for prop, x, y, s in stands
            )
        )
    )
    boughs = [
        props.clump(side + direction * x, y, radius, colours, random)
        for side, direction, colours in ((0, 1, props.RED), (1280, -1, props.AMBER))
        for x, y, radius in ((10, 120, 75), (105, 60, 75), (205, 15, 65), (290, -15, 50), (10, 20, 90))
    ]
    shapes += [
        at_dusk(*boughs),
        group(props.mushrooms(), x=170, y=660, scale=1.3),
        group(props.mushrooms(), x=1000, y=668),
    ]
    shapes.append(
        path(
            "M0 700"
            + "".join(f"L{x} {692 + 9 * sin(x / 90) - between(6, 22)}L{x + 7} 708" for x in range(0, 1290, 13))
            + "V720H0Z",
            "#1e2636",
        )
    )
    for _ in range(30):
        x, y = 640 + random.choice((-1, 1)) * between(230, 600), between(300, 670)
        shapes += [blurred(4, disc(x, y, 7, "#ffb03a", 0.7)), disc(x, y, between(1.3, 2.6), "#fff0a8")]
    image = Drawing(1280, 720, "".join(shapes), (0, 0)).render()
    image.convert("RGB").save(folder / "title.png", optimize=True)
