"""Shapes as SVG text, the shared palette, and rasterising."""

import io
import subprocess
import zlib
from dataclasses import dataclass

from PIL import Image

INK = "#3b2340"
CREAM = "#fff6e4"

# Top and bottom colours. Any fill or stroke may name one of these.
GRADIENTS = {
    "fur": ("#ffa94d", "#f06a2c"),
    "cream": (CREAM, "#f9d3a6"),
    "tunic": ("#4aa8e8", "#3474cc"),
    "scarf": ("#ff6470", "#d93654"),
    "slime": ("#7fe3f5", "#2f8fe0"),
    "royal": ("#cf9bff", "#7445d1"),
    "hide": ("#dc9a6a", "#a3573f"),
    "wisp": ("#f0dcff", "#a47bf0"),
    "gold": ("#ffe47a", "#f5a52e"),
    "flame": ("#ffb03a", "#f0452c"),
    "bark": ("#6e4034", "#96603f"),
    "stone": ("#b4b2b8", "#77758a"),
    "plank": ("#b97a48", "#87502f"),
    "panel": ("#46291f", "#33201c"),
    "portal": ("#ffb04a", "#fff6c8"),
    "dusk": ("#231c45", "#3f2b5c", "#7a4068", "#d9745a", "#f5a860"),
}


@dataclass(frozen=True)
class Drawing:
    """SVG shapes whose origin lies at `anchor`, in fractions of the size from the top left."""

    width: int
    height: int
    shapes: str
    anchor: tuple[float, float] = (0.5, 0.5)
    trim: bool = True

    def render(self) -> Image.Image:
        gradients = "".join(_gradient(name, colours) for name, colours in GRADIENTS.items())
        placed = group(self.shapes, x=self.width * self.anchor[0], y=self.height * self.anchor[1])
        document = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}"'
            f' stroke-linecap="round" stroke-linejoin="round">{gradients}{placed}</svg>'
        )
        png = subprocess.run(["rsvg-convert"], input=document.encode(), stdout=subprocess.PIPE, check=True)
        return Image.open(io.BytesIO(png.stdout)).convert("RGBA")


def standing(width: int, height: int, shapes: str) -> Drawing:
    """A drawing whose origin is where the game expects feet."""
    return Drawing(width, height, shapes, (0.5, 0.9))


def _gradient(name: str, colours: tuple[str, ...]) -> str:
    stops = "".join(f'<stop offset="{i / (len(colours) - 1)}" stop-color="{c}"/>' for i, c in enumerate(colours))
    return f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>'


def _paint(colour: str) -> str:
    return f"url(#{colour})" if colour in GRADIENTS else colour


def path(d: str, fill: str, opacity: float = 1) -> str:
    return f'<path d="{d}" fill="{_paint(fill)}" opacity="{opacity}"/>'


def line(d: str, colour: str, width: float, opacity: float = 1) -> str:
    return f'<path d="{d}" fill="none" stroke="{_paint(colour)}" stroke-width="{width}" opacity="{opacity}"/>'


def oval(x: float, y: float, rx: float, ry: float, fill: str, opacity: float = 1) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{_paint(fill)}" opacity="{opacity}"/>'


def disc(x: float, y: float, radius: float, fill: str, opacity: float = 1) -> str:
    return oval(x, y, radius, radius, fill, opacity)


def box(x: float, y: float, width: float, height: float, radius: float, fill: str, opacity: float = 1) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"'
        f' fill="{_paint(fill)}" opacity="{opacity}"/>'
    )


def group(*shapes: str, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1, squash: float = 1) -> str:
    """`turn` is in degrees clockwise; `squash` above 1 widens and flattens, keeping the area."""
    transform = f"translate({x} {y}) rotate({turn}) scale({scale * squash} {scale / squash})"
    return f'<g transform="{transform}">{"".join(shapes)}</g>'


def mirrored(*shapes: str) -> str:
    """The shapes and their reflection about x = 0."""
    return f'{"".join(shapes)}<g transform="scale(-1 1)">{"".join(shapes)}</g>'


def shaded(d: str, fill: str, *markings: str) -> str:
    """A filled path with markings clipped to it."""
    name = f"clip{zlib.crc32(d.encode())}"
    clip = f'<clipPath id="{name}"><path d="{d}"/></clipPath>'
    return f'{clip}{path(d, fill)}<g clip-path="url(#{name})">{"".join(markings)}</g>'


def blurred(radius: float, *shapes: str) -> str:
    blur = f'<filter id="blur{radius}" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="{radius}"/></filter>'
    return f'{blur}<g filter="url(#blur{radius})">{"".join(shapes)}</g>'


def leaf(x: float, y: float, length: float, turn: float, fill: str) -> str:
    return group(path("M-5 0Q0 -5 5 0Q0 5 -5 0Z", fill), x=x, y=y, turn=turn, scale=length / 10)


def sparkle(x: float, y: float, radius: float, fill: str) -> str:
    return group(path("M0 -5Q1 -1 5 0Q1 1 0 5Q-1 1 -5 0Q-1 -1 0 -5Z", fill), x=x, y=y, scale=radius / 5)
