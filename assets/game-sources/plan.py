"""Reads a level's ASCII plan and checks that it can be played.

Cells: `#` hedge, `~` water, `=` and `|` bridges (two cells wide), `:` dirt path, `o` flagstones,
`.` turf, `X` a tree in the hedge, and the letters in ACTORS and PROPS, which stand on turf.
"""

from dataclasses import dataclass
from math import dist
from random import Random

import numpy as np
from scipy import ndimage

from tiles import SIZE

HEDGE, WATER, BRIDGES = "#X", "~=|", "=|"
ACTORS = {"@": "hero", "G": "gate", "*": "ember", "+": "berry", "s": "slime", "b": "boar", "w": "wisp", "K": "king"}
PROPS = {
    "T": "tree_0",
    "Y": "tree_1",
    "P": "tree_2",
    "u": "bush_0",
    "r": "rock_0",
    "n": "stump_0",
    "m": "mushroom_0",
    "i": "reeds_0",
}
BODY_RADIUS, OBSTACLE_RADIUS = 20, 22
SAFE_DISTANCE = 7 * SIZE


@dataclass(frozen=True)
class Thing:
    kind: str
    name: str
    x: int
    y: int


class Plan:
    def __init__(self, text: str, hedge_trees: str) -> None:
        """Each `X` becomes the next of the tree letters in `hedge_trees`."""
        self.rows = text.split()
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.cells = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.things: list[Thing] = []
        random = Random(0)
        planted = 0
        for column, row in self.cells:
            letter, x, y = self.at(column, row), column * SIZE + SIZE // 2, row * SIZE + SIZE // 2
            if letter == "X":
                letter, planted = hedge_trees[planted % len(hedge_trees)], planted + 1
            if letter in ACTORS:
                self.things.append(Thing(ACTORS[letter], "", x, y))
            elif letter in PROPS:
                # Off centre, to hide the grid.
                self.things.append(
                    Thing("prop", PROPS[letter], x + random.randint(-10, 10), y + random.randint(-10, 10))
                )

    def at(self, x: int, y: int) -> str:
        """Beyond the map, its edge continues."""
        return self.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]

    def check(self) -> None:
        step = 4
        solid = np.array([[letter in HEDGE + "~" for letter in row] for row in self.rows])
        if not (solid[[0, -1]].all() and solid[:, [0, -1]].all()):
            raise ValueError("the border is open")
        free = (
            ndimage.distance_transform_edt(~solid.repeat(SIZE // step, 0).repeat(SIZE // step, 1)) * step
            > BODY_RADIUS + step
        )
        y, x = np.indices(free.shape) * step
        for thing in self.things:
            if thing.name.startswith(("tree", "rock", "stump")):
                free &= np.hypot(x - thing.x, y - thing.y) > BODY_RADIUS + OBSTACLE_RADIUS
        regions, _ = ndimage.label(free)
        (hero,) = (thing for thing in self.things if thing.kind == "hero")
        reached = free & (regions == regions[hero.y // step, hero.x // step])
        for thing in self.things:
            if thing.kind != "prop" and not reached[thing.y // step, thing.x // step]:
                raise ValueError(f"{thing} cannot be reached")
            if (
                thing.kind in ("slime", "boar", "wisp", "king")
                and dist((thing.x, thing.y), (hero.x, hero.y)) < SAFE_DISTANCE
            ):
                raise ValueError(f"{thing} is too near the start")
