"""Paints 64 px tiles from a description of their surroundings, so that every edge is rounded and joins up."""

from dataclasses import dataclass
from functools import cache
from math import tau
from random import Random

import numpy as np
from PIL import Image

from props import Foliage, clump
from svg import Drawing, box, disc, group, leaf, line, oval, path

SIZE = 64
DETAILS = ("daisies", "asters", "red leaves", "gold leaves", "clover", "pebbles")
DETAIL_VARIANTS = 3
WATER_FRAMES = 4

# Row by row: a tile's 4 corners, or the 9 cells around and including it.
Flags = tuple[bool, ...]

# Turf, its darker patches, and its blades.
TURFS = {
    "grass": ("#56713d", "#4f6a3b", "#68844a"),
    "marsh": ("#3f5f4b", "#395747", "#4e7258"),
    "moss": ("#4b5f3b", "#445738", "#5d7346"),
}
HEDGE_EDGE: Foliage = ("#1b3029", "#28452f", "#345838", "#4f7645")
HEDGE_DEEP: Foliage = ("#182a26", "#1f372c", "#264230", "#30503a")
HEDGE_RUST: Foliage = ("#1b3029", "#41482b", "#5c592e", "#8f7336")
HEDGE_CLUMPS = ((12, 8, 21), (44, 15, 22), (22, 38, 22), (54, 47, 21))

Y, X = np.mgrid[0:SIZE, 0:SIZE] + 0.5
# Repeats every tile, so edges can waver and still meet.
WOBBLE = (
    np.sin(tau * (X + Y) / SIZE)
    + np.sin(tau * (X - 2 * Y) / SIZE + 1) * 0.6
    + np.sin(tau * (2 * X + Y) / SIZE + 2) * 0.5
) / 2


@dataclass(frozen=True, order=True)
class Ground:
    turf: str
    patch: Flags
    dirt: Flags
    paving: Flags
    variant: int


@dataclass(frozen=True, order=True)
class Detail:
    name: str
    variant: int


@dataclass(frozen=True, order=True)
class Terrain:
    water: Flags
    hedge: Flags
    bridge: str
    variant: int

    @property
    def tall(self) -> bool:
        return self.hedge[4]

    @property
    def solid(self) -> bool:
        return self.tall or (self.water[4] and not self.bridge)


def between_corners(corners: Flags, x: np.ndarray | float = X, y: np.ndarray | float = Y) -> np.ndarray:
    u, v = x / SIZE, y / SIZE
    return (corners[0] * (1 - u) + corners[1] * u) * (1 - v) + (corners[2] * (1 - u) + corners[3] * u) * v


def coverage(cells: Flags, reach: float, x: np.ndarray | float = X, y: np.ndarray | float = Y) -> np.ndarray:
    """The cells blurred over `reach` px: one half along a straight border, so the art agrees with collisions."""

    def weights(at: np.ndarray | float) -> list[np.ndarray]:
        first, second = (0.5 + 0.5 * np.sin(np.clip((at - edge) / reach, -1, 1) * tau / 4) for edge in (0, SIZE))
        return [1 - first, first - second, second]

    across, down = weights(x), weights(y)
    return sum(present * across[i % 3] * down[i // 3] for i, present in enumerate(cells))


def flood(
    tile: Image.Image, field: np.ndarray, level: float, colour: str, opacity: float = 1, softness: float = 0.02
) -> None:
    layer = Image.new("RGBA", tile.size, colour)
    alpha = np.clip((field - level) / softness + 0.5, 0, 1) * opacity
    layer.putalpha(Image.fromarray((alpha * 255).round().astype(np.uint8)))
    tile.alpha_composite(layer)


@cache
def render(shapes: str) -> Image.Image:
    return Drawing(SIZE, SIZE, shapes, (0, 0)).render() if shapes else Image.new("RGBA", (SIZE, SIZE))


def scatter(random: Random, count: int) -> list[tuple[int, int]]:
    """Points clear of each other and of the tile's edges."""
    slots = random.sample([(x, y) for x in (13, 32, 51) for y in (13, 32, 51)], count)
    return [(x + random.randint(-4, 4), y + random.randint(-4, 4)) for x, y in slots]


def flagstones(corners: Flags, variant: int) -> str:
    random = Random(variant)
    layouts = (
        ((0, 0, 38, 32), (38, 0, 26, 32), (0, 32, 26, 32), (26, 32, 38, 32)),
        ((0, 0, 30, 38), (30, 0, 34, 27), (0, 38, 30, 26), (30, 27, 34, 37)),
        ((0, 0, 27, 28), (27, 0, 37, 28), (0, 28, 40, 36), (40, 28, 24, 36)),
        ((0, 0, 36, 26), (36, 0, 28, 36), (0, 26, 36, 38), (36, 36, 28, 28)),
    )
    shapes = []
    for x, y, width, height in layouts[variant]:
        cover = between_corners(corners, x + width / 2, y + height / 2)
        colour = random.choice(("#687063", "#636c61", "#6d7365", "#606c5a"))
        if cover > 0.45:
            gap = 1.5 if cover > 0.85 else 4
            left, top, w, h = x + gap, y + gap, width - 2 * gap, height - 2 * gap
            shapes += [box(left, top, w, h, 8, "#3f4a40"), box(left, top, w, h - 2.5, 8, colour)]
            if random.random() < 0.3:
                shapes += [oval(left + 8, top + 5, 7, 4.5, "#58704a"), disc(left + 5, top + 10, 4, "#58704a")]
            elif random.random() < 0.25:
                shapes.append(line(f"M{left + w - 8} {top + 1}l-3 6l2 5", "#505a50", 1.3))
    return "".join(shapes)


def paint_ground(ground: Ground) -> Image.Image:
    turf, patch, blade = TURFS[ground.turf]
    tile = Image.new("RGBA", (SIZE, SIZE), turf)
    flood(tile, between_corners(ground.patch) + 0.07 * WOBBLE, 0.5, patch)
    dirt = between_corners(ground.dirt) + 0.05 * WOBBLE
    flood(tile, dirt, 0.5, patch)
    flood(tile, dirt, 0.62, "#5d5038")
    flood(tile, dirt, 0.69, "#6e5d43")
    marks = []
    for x, y in scatter(Random(ground.variant), 4 if any(ground.dirt) else ground.variant):
        if dirt[y, x] > 0.78:
            marks.append(oval(x, y, 2 + x % 3, 1.5 + x % 3 / 2, "#7e6d50" if y % 2 else "#61513b"))
        elif dirt[y, x] < 0.4:
            marks.append(line(f"M{x - 3} {y + 3}l-2.5 -4.5M{x} {y + 3}v-7M{x + 3} {y + 3}l2.5 -4", blade, 1.8))
    tile.alpha_composite(render("".join(marks) + flagstones(ground.paving, ground.variant)))
    return tile


def paint_detail(detail: Detail) -> Image.Image:
    random = Random(f"{detail.name} {detail.variant}")

    def petals(count: int, radius: float, colour: str) -> str:
        return "".join(group(disc(0, -radius * 1.2, radius, colour), turn=360 * i / count) for i in range(count))

    def one() -> str:
        return {
            "daisies": line("M0 0V7", "#759150", 1.4) + petals(5, 2, "#d6d2a8") + disc(0, 0, 1.6, "#d9a040"),
            "asters": line("M0 0V7", "#759150", 1.4) + petals(5, 2, "#9d8cc4") + disc(0, 0, 1.5, "#d9c070"),
            "red leaves": leaf(0, 0, 13, random.uniform(0, 180), random.choice(("#a3553a", "#b06a38"))),
            "gold leaves": leaf(0, 0, 12, random.uniform(0, 180), random.choice(("#ad8a3e", "#a87238"))),
            "clover": petals(3, 2.6, "#6b8c50"),
            "pebbles": oval(0, 1, 4.5, 3, "#3c4a3a") + oval(0, 0, 4, 2.7, "#788070"),
        }[detail.name]

    return render(
        "".join(group(one(), x=x, y=y, scale=random.uniform(0.8, 1.1)) for x, y in scatter(random, 2 + detail.variant))
    )


def planks(terrain: Terrain) -> str:
    """Drawn for a crossing from west to east, and turned for the other kind."""
    direction, side = terrain.bridge.split()
    top = 5 if side == "first" else -5
    rail = 7 if side == "first" else 57
    shapes = [box(0, top, SIZE, SIZE, 0, "#46302a")]
    for i, colour in enumerate(("#8f6540", "#835b3b", "#966c45", "#875f3d")):
        shapes += [
            box(i * 16 + 0.8, top, 14.4, SIZE, 2, colour),
            line(f"M{i * 16 + 5 + i % 2 * 5} {20 + i * 13 % 17}v13", "#735034", 1.2),
        ]
    shapes += [box(0, rail - 3, SIZE, 8, 0, "#46302a"), box(0, rail - 4, SIZE, 6, 0, "#a87848")]
    shapes += [disc(x, rail, 6, "#5a3a2c") + disc(x, rail - 0.7, 4.3, "#bf9060") for x in (16, 48)]
    deck = "".join(shapes)
    return deck if direction == "across" else f'<g transform="matrix(0 1 1 0 0 0)">{deck}</g>'


def hedge(terrain: Terrain) -> str:
    """Clumps repeat from tile to tile, and each tile draws those of its neighbours that reach into it."""
    shapes = []
    places = [
        (y + dy, x + dx, radius, i)
        for i, (x, y, radius) in enumerate(HEDGE_CLUMPS)
        for dx in (-SIZE, 0, SIZE)
        for dy in (-SIZE, 0, SIZE)
    ]
    for y, x, radius, i in sorted(places):
        cover = coverage(terrain.hedge, 40, x, y)
        if cover > 0.56 and max(abs(x - 32), abs(y - 32)) < 32 + radius + 2:
            colours = HEDGE_DEEP if cover > 0.995 else HEDGE_EDGE
            # Only this clump lies wholly inside the tile, so only it may vary.
            if (x, y, radius) == HEDGE_CLUMPS[2] and terrain.variant and colours == HEDGE_EDGE:
                colours = HEDGE_RUST
            shapes.append(clump(x, y, radius, colours, Random(i)))
    return "".join(shapes)


def paint_terrain(terrain: Terrain) -> list[Image.Image]:
    """One picture, or the frames of an animation."""
    tile = Image.new("RGBA", (SIZE, SIZE))
    water = coverage(terrain.water, 56) + 0.022 * WOBBLE
    flood(tile, water, 0.43, "#34482f", softness=0.014)
    for level, colour in ((0.48, "#5c4a38"), (0.56, "#6aa3a0"), (0.595, "#3a7883"), (0.8, "#30677a")):
        flood(tile, water, level, colour, softness=0.014)
    if any(terrain.hedge):
        thicket = coverage(terrain.hedge, 40)
        flood(tile, thicket, 0.3, "#14231f", 0.28)
        flood(tile, thicket, 0.66, HEDGE_DEEP[0])
        tile.alpha_composite(render(hedge(terrain)))
    elif terrain.bridge:
        tile.alpha_composite(render(planks(terrain)))
    elif terrain.variant == 1 and water[32, 32] > 0.85:
        pad = path("M0 0L10 -3A11 8 0 1 0 10 4Z", "#5c9160")
        tile.alpha_composite(
            render(
                group(pad, x=28, y=29)
                + group(pad, x=42, y=42, scale=0.55)
                + disc(25, 26, 3.4, "#e0a0b0")
                + disc(25, 26, 1.4, "#f5dc90")
            )
        )
    elif terrain.variant == 2 and water[32, 32] > 0.85:
        return [Image.alpha_composite(tile, render(ripples(tau * i / WATER_FRAMES))) for i in range(WATER_FRAMES)]
    return [tile]


def ripples(phase: float) -> str:
    return "".join(
        line(
            f"M{x + 2 * np.sin(phase + shift)} {y}q4 3 8 0q4 3 8 0", "#6aa3a8", 1.8, 0.55 + 0.3 * np.cos(phase + shift)
        )
        for x, y, shift in ((18, 25, 0), (29, 38, 2.5))
    )
