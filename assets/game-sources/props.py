"""Trees, undergrowth and the gate, with the origin where they meet the ground."""

from math import cos, sin, tau
from random import Random

from svg import Drawing, box, disc, group, leaf, line, mirrored, oval, path, shaded, sparkle, standing

# Shade, body, light and highlight.
Foliage = tuple[str, str, str, str]
RED: Foliage = ("#9e2f3a", "#cf4a38", "#ea7040", "#ffa060")
AMBER: Foliage = ("#b85a2a", "#e58a2e", "#f7b043", "#ffd978")
GREEN: Foliage = ("#35603c", "#55873f", "#79a84c", "#b0cc68")


def clump(x: float, y: float, radius: float, colours: Foliage, random: Random) -> str:
    """A scalloped mass of leaves, lit from the upper left."""

    def scallop(dx: float, dy: float, size: float, fill: str) -> str:
        start = random.random()
        angles = [tau * (start + (i + random.uniform(-0.2, 0.2)) / 9) for i in range(9)]
        points = [f"{x + radius * (dx + size * cos(a))} {y + radius * (dy + size * 0.8 * sin(a))}" for a in angles]
        bulge = radius * size * 0.38
        return path(f"M{points[-1]}" + "".join(f"A{bulge} {bulge} 0 0 1 {p}" for p in points), fill)

    shade, body, light, highlight = colours
    leaves = (
        leaf(
            x + radius * random.uniform(-0.6, 0.5),
            y + radius * random.uniform(-0.55, 0.3),
            4 + radius / 9,
            random.uniform(20, 80),
            highlight,
        )
        for _ in range(int(radius / 9))
    )
    return (
        scallop(0, 0, 0.88, shade)
        + scallop(-0.03, -0.13, 0.8, body)
        + scallop(-0.16, -0.3, 0.48, light)
        + "".join(leaves)
    )


def trunk() -> str:
    return shaded(
        "M-24 4Q-13 -4 -13 -26Q-13 -54 -34 -84H34Q13 -56 13 -26Q13 -4 25 4Q17 8 9 4Q1 11 -7 4Q-16 8 -24 4Z",
        "bark",
        path("M6 -84Q3 -20 10 8H40V-84Z", "#4e2c2c", 0.4),
        line("M-7 -38Q-6 -20 -10 -8M0 -12V-2", "#b9825a", 2),
        oval(1, -29, 3.2, 5, "#4e2c2c"),
    )


def broadleaf(colours: Foliage, clumps: list[tuple[int, int, int]], seed: int) -> str:
    random = Random(seed)
    # The oval closes every gap, so that the crown hides what stands behind it.
    return trunk() + oval(0, -128, 68, 66, colours[0]) + "".join(clump(*c, colours, random) for c in clumps)


def maple() -> str:
    clumps = [
        (-46, -92, 41),
        (46, -92, 41),
        (0, -86, 42),
        (-52, -136, 38),
        (52, -136, 38),
        (-26, -176, 40),
        (28, -174, 40),
        (0, -134, 47),
    ]
    return broadleaf(RED, clumps, 1)


def beech() -> str:
    clumps = [
        (-24, -84, 39),
        (30, -86, 40),
        (-54, -114, 37),
        (54, -118, 37),
        (0, -120, 46),
        (-36, -156, 39),
        (36, -158, 39),
        (0, -181, 43),
    ]
    return broadleaf(AMBER, clumps, 2)


def pine() -> str:
    def tier(y: float, half: float, height: float, fill: str) -> str:
        step = half * 2 / 5
        hem = "".join(f"q{-step / 2} {16 + sag / 2} {-step} {sag}" for sag in (8, 4, 0, -4, -8))
        needles = "".join(f"M{half * k} {y - 9 - 12 * abs(k)}l{k * 9} 9" for k in (-0.55, -0.28, 0, 0.28))
        outline = f"M-4 {y - height}Q0 {y - height - 6} 4 {y - height}Q{half * 0.5} {y - height * 0.35} {half} {y}{hem}Q{-half * 0.5} {y - height * 0.35} -4 {y - height}Z"
        side = path(f"M0 {y - height - 9}L{half * 0.35} {y + 30}H{half + 9}V{y - height - 9}Z", "#143c48", 0.3)
        return group(path(outline, "#1a474c"), y=5) + shaded(outline, fill, side, line(needles, "#8fd0a8", 2.4, 0.55))

    tiers = ((-66, 88, 100, "#2a7068"), (-104, 74, 84, "#32806f"), (-140, 57, 68, "#3d9178"), (-172, 38, 50, "#4ba381"))
    return trunk() + "".join(tier(*t) for t in tiers)


def bush() -> str:
    random = Random(3)
    berries = "".join(
        disc(x, y, 2.8, "#f0505a") + disc(x - 0.8, y - 0.8, 0.9, "#ffd0c0")
        for x, y in ((-18, -14), (-3, -30), (8, -12), (20, -19), (-6, -8))
    )
    return (
        "".join(clump(*c, GREEN, random) for c in ((0, -27, 21), (-16, -12, 19), (16, -12, 19), (0, -9, 16))) + berries
    )


def rock() -> str:
    return group(
        shaded(
            "M-27 -2Q-29 -18 -17 -31Q-13 -36 -6 -37L9 -38Q15 -37 19 -30Q29 -14 27 -2Q25 6 0 6Q-25 6 -27 -2Z",
            "stone",
            path("M12 -40L9 -16L-4 8H32V-40Z", "#4f4d68", 0.35),
            path("M-26 -20Q-19 -16 -16 -22Q-9 -18 -6 -26Q3 -25 3 -40H-26Z", "#79a84c"),
            line("M14 -20L18 -13L16 -6M-16 -7L-10 -4", "#5f5d75", 1.6),
        ),
        oval(24, 2, 7, 5, "stone"),
    )


def stump() -> str:
    side = shaded(
        "M-20 -26H20Q19 -6 28 1Q20 6 12 3Q4 10 -6 4Q-18 7 -28 1Q-19 -6 -20 -26Z",
        "bark",
        line("M-12 -16L-14 -3M0 -13V0M12 -16L14 -5", "#5a3230", 2),
    )
    rings = "".join(
        oval(0, -26, r, r * 0.5, c)
        for r, c in ((21, "#96603f"), (18, "#ebc089"), (13, "#cf9a66"), (11, "#ebc089"), (6, "#cf9a66"), (4, "#ebc089"))
    )
    return side + rings + leaf(24, -22, 13, -50, "#79a84c")


def mushrooms() -> str:
    spots = "".join(oval(x, y, r, r * 0.8, "#ffe9cc") for x, y, r in ((-8, -21, 3), (2, -26, 2.6), (9, -18, 2.8)))
    one = path("M-4 -14H4L6 0Q0 4 -6 0Z", "cream") + shaded(
        "M-16 -15C-15 -34 15 -34 16 -15Q0 -8 -16 -15Z", "#c9503f", spots
    )
    return group(one, x=-6, turn=-5) + group(one, x=13, y=2, turn=12, scale=0.6)


def reeds() -> str:
    blades = "".join(
        path(f"M{x - 3} 3Q{x - 2} {-h * 0.6} {x * 2.4} {-h}Q{x + 3} {-h * 0.5} {x + 3} 3Z", c)
        for x, h, c in (
            (-10, 30, "#55873f"),
            (10, 34, "#55873f"),
            (-5, 42, "#79a84c"),
            (6, 26, "#8fb655"),
            (0, 32, "#79a84c"),
        )
    )
    cattail = line("M0 0V-54", "#8fb655", 2) + box(-3.2, -50, 6.4, 17, 3.2, "plank")
    return group(cattail, x=-3, turn=-5) + group(cattail, x=4, turn=15, scale=0.88) + blades


def gate(is_open: bool) -> str:
    random = Random(4)
    doorway = "M-45 2V-80A45 45 0 0 1 45 -80V2Z"
    if is_open:
        inside = shaded(
            doorway,
            "portal",
            oval(0, -38, 30, 58, "#fffbe0", 0.55),
            oval(0, -30, 18, 44, "#fff", 0.6),
            *(sparkle(x, y, r, "#fff") for x, y, r in ((-16, -92, 6), (17, -76, 5), (4, -106, 3))),
            mirrored(
                path("M-46 4L-31 -6V-96L-46 -112Z", "plank"), line("M-45 -24L-32 -30M-45 -74L-32 -70", "#4a3a48", 4)
            ),
        )
    else:
        inside = shaded(
            doorway,
            "plank",
            mirrored(line("M15 -125V2M30 -125V2", "#6e4034", 1.6)),
            line("M0 -125V2", "#4e2c2c", 3),
            line("M-45 -22H45M-45 -84H45", "#4a3a48", 7),
            mirrored(*(disc(x, y, 1.7, "#b4b2b8") for x in (8, 22, 36) for y in (-22, -84))),
            line(doorway, "#33201c", 14, 0.35),
            disc(0, -53, 17, "gold"),
            disc(0, -53, 13.5, "#4e2c2c"),
            path("M0 -64C3 -58 8 -56 8 -50A8 7 0 0 1 -8 -50C-8 -55 -2 -58 0 -64Z", "#a8603f"),
        )
    blocks = "".join(box(42, y, 24, 26, 4, "stone") for y in (-80, -54, -28)) + box(38, -10, 33, 16, 4, "stone")
    wedge = group(path("M-10 -42H10L15 -64Q0 -69 -15 -64Z", "stone"))
    arch = "".join(group(wedge, y=-80, turn=(i - 3) * 25.7) for i in range(7))
    keystone = box(-13, -152, 26, 34, 6, "stone") + path(
        "M0 -146L8 -135L0 -124L-8 -135Z", "flame" if is_open else "#55536b"
    )
    ivy = "".join(
        clump(*c, AMBER if c[1] < -90 else GREEN, random)
        for c in ((-57, -100, 14), (-44, -122, 16), (53, -111, 14), (-63, -6, 14), (64, -3, 12))
    )
    return inside + line("M-54 -6V-80A54 54 0 0 1 54 -80V-6", "#55536b", 20) + mirrored(blocks) + arch + keystone + ivy


def frames() -> dict[str, Drawing]:
    return {
        **{f"tree_{i}": standing(192, 256, tree) for i, tree in enumerate((maple(), beech(), pine()))},
        "bush_0": standing(80, 80, bush()),
        "rock_0": standing(72, 80, rock()),
        "stump_0": standing(72, 80, stump()),
        "mushroom_0": standing(64, 64, mushrooms()),
        "reeds_0": standing(64, 64, reeds()),
        "gate_closed": standing(160, 176, gate(False)),
        "gate_open": standing(160, 176, gate(True)),
    }
