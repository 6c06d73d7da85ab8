"""Turns the plans into Tiled maps and one tileset, which holds the tiles that they use."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from PIL import Image
from scipy import ndimage

import tiles
from plan import BRIDGES, HEDGE, WATER, Plan
from tiles import SIZE, Detail, Flags, Ground, Terrain

COLUMNS = 24
FRAME_MILLISECONDS = 320

Tile = Ground | Terrain | Detail | None


@dataclass(frozen=True)
class Level:
    file: str
    name: str
    par: int
    turf: str
    hedge_trees: str


LEVELS = (
    Level("level1", "Amber Meadow", 60, "grass", "YTYYT"),
    Level("level2", "Murmur Marsh", 90, "marsh", "PPPY"),
    Level("level3", "The Old Grove", 120, "moss", "TPTY"),
)


def ground_layer(plan: Plan, turf: str) -> list[Tile]:
    def corners_touching(letters: str) -> np.ndarray:
        cells = np.pad([[letter in letters for letter in row] for row in plan.rows], 1)
        return cells[1:, 1:] | cells[:-1, 1:] | cells[1:, :-1] | cells[:-1, :-1]

    paving = corners_touching("oG")
    dirt = corners_touching(":")
    noise = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=dirt.shape), 1.1)
    # Patches keep off paths, or the tileset would need every mixture of the two.
    patch = (noise > 0) & ~ndimage.binary_dilation(dirt | paving, np.ones((3, 3)))
    random = Random(turf)
    layer: list[Tile] = []
    for x, y in plan.cells:
        flags = [tuple(grid[y : y + 2, x : x + 2].ravel().tolist()) for grid in (patch, dirt, paving)]
        is_even = all(len(set(corners)) == 1 for corners in flags)
        layer.append(Ground(turf, *flags, random.randrange(4) if is_even else random.choice((0, 2))))
    return layer


def terrain_layer(plan: Plan) -> list[Tile]:
    def around(x: int, y: int, letters: str) -> Flags:
        return tuple(plan.at(x + dx, y + dy) in letters for dy in (-1, 0, 1) for dx in (-1, 0, 1))

    def detail(name: str) -> Detail:
        return Detail(name, random.randrange(tiles.DETAIL_VARIANTS))

    random = Random(2)
    layer: list[Tile] = []
    for x, y in plan.cells:
        letter, water, hedge = plan.at(x, y), around(x, y, WATER), around(x, y, HEDGE)
        if letter in BRIDGES:
            direction, before = ("across", plan.at(x, y - 1)) if letter == "=" else ("along", plan.at(x - 1, y))
            layer.append(Terrain(water, hedge, f"{direction} {'second' if before == letter else 'first'}", 0))
        elif any(water) or any(hedge):
            variants = (0, 0, 1, 2, 2, 2) if water[4] else (0, 0, 1) if hedge[4] else (0,)
            layer.append(Terrain(water, hedge, "", random.choice(variants)))
        elif any(around(x, y, "TY")) and random.random() < 0.7:
            layer.append(detail("red leaves" if any(around(x, y, "T")) else "gold leaves"))
        else:
            is_bare = letter == "." and not any(around(x, y, "o"))
            layer.append(detail(random.choice(tiles.DETAILS)) if is_bare and random.random() < 0.3 else None)
    return layer


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def save(root: Element, file: Path) -> None:
    indent(root, " ")
    ElementTree(root).write(file, encoding="UTF-8", xml_declaration=True)


def write_tileset(used: set[Tile], folder: Path) -> dict[Tile, int]:
    """Returns each tile's global id. Descriptions that look and behave alike share one."""
    painted = [(tile, [tiles.paint_ground(tile)]) for tile in sorted(t for t in used if isinstance(t, Ground))]
    painted += [(tile, [tiles.paint_detail(tile)]) for tile in sorted(t for t in used if isinstance(t, Detail))]
    painted += [(tile, tiles.paint_terrain(tile)) for tile in sorted(t for t in used if isinstance(t, Terrain))]
    root = Element(
        "tileset", version="1.10", name="tiles", tilewidth=str(SIZE), tileheight=str(SIZE), columns=str(COLUMNS)
    )
    image = add(root, "image", source="tiles.png")
    pictures: list[Image.Image] = []
    known: dict[tuple[bytes, tuple[str, ...]], int] = {}
    ids: dict[Tile, int] = {None: 0}
    for tile, frames in painted:
        flags = tuple(flag for flag in ("solid", "tall") if getattr(tile, flag, False))
        key = (frames[0].tobytes(), flags)
        if key not in known:
            first = known[key] = len(pictures)
            pictures += frames
            for index in range(first, len(pictures)) if flags else ():
                entry = add(root, "tile", id=index)
                properties = add(entry, "properties")
                for flag in flags:
                    add(properties, "property", name=flag, type="bool", value="true")
                if index == first and len(frames) > 1:
                    animation = add(entry, "animation")
                    for frame in range(first, len(pictures)):
                        add(animation, "frame", tileid=frame, duration=FRAME_MILLISECONDS)
        ids[tile] = known[key] + 1
    rows = -(-len(pictures) // COLUMNS)
    sheet = Image.new("RGBA", (COLUMNS * SIZE, rows * SIZE))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % COLUMNS * SIZE, index // COLUMNS * SIZE))
    sheet.save(folder / "tiles.png", optimize=True)
    root.set("tilecount", str(rows * COLUMNS))
    image.attrib.update(width=str(sheet.width), height=str(sheet.height))
    save(root, folder / "tiles.tsx")
    return ids


def write_map(level: Level, plan: Plan, layers: dict[str, list[Tile]], ids: dict[Tile, int], folder: Path) -> None:
    root = Element(
        "map",
        version="1.10",
        orientation="orthogonal",
        renderorder="right-down",
        width=str(plan.width),
        height=str(plan.height),
        tilewidth=str(SIZE),
        tileheight=str(SIZE),
        infinite="0",
        nextlayerid=str(len(layers) + 2),
        nextobjectid=str(len(plan.things) + 1),
    )
    properties = add(root, "properties")
    add(properties, "property", name="name", value=level.name)
    add(properties, "property", name="par", type="int", value=level.par)
    add(root, "tileset", firstgid=1, source="tiles.tsx")
    for number, (name, layer) in enumerate(layers.items(), 1):
        rows = (
            ",".join(str(ids[tile]) for tile in layer[i : i + plan.width]) for i in range(0, len(layer), plan.width)
        )
        element = add(root, "layer", id=number, name=name, width=plan.width, height=plan.height)
        add(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    things = add(root, "objectgroup", id=len(layers) + 1, name="things")
    for number, thing in enumerate(plan.things, 1):
        add(add(things, "object", id=number, name=thing.name, type=thing.kind, x=thing.x, y=thing.y), "point")
    save(root, folder / f"{level.file}.tmx")


def write(folder: Path) -> None:
    maps = []
    for level in LEVELS:
        plan = Plan((Path(__file__).parent / "plans" / f"{level.file}.txt").read_text(), level.hedge_trees)
        plan.check()
        maps.append((level, plan, {"ground": ground_layer(plan, level.turf), "terrain": terrain_layer(plan)}))
    ids = write_tileset({tile for _, _, layers in maps for layer in layers.values() for tile in layer}, folder)
    for level, plan, layers in maps:
        write_map(level, plan, layers, ids, folder)
