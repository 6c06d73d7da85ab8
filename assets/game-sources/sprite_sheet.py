"""Packs every frame into a Cocos sprite sheet of format 2."""

import plistlib
from pathlib import Path

from PIL import Image

import characters
import items
import props

WIDTH = 1024
PADDING = 2


def pair(x: object, y: object) -> str:
    return f"{{{x},{y}}}"


def trimmed_bounds(image: Image.Image) -> tuple[int, int, int, int]:
    """Rounded outward to even numbers, so that a frame's offset is a whole number of pixels."""
    left, top, right, bottom = image.getchannel("A").getbbox()
    return left - left % 2, top - top % 2, right + right % 2, bottom + bottom % 2


def write(folder: Path) -> None:
    drawings = characters.frames() | props.frames() | items.frames()
    images = {name: drawing.render() for name, drawing in drawings.items()}
    bounds = {
        name: trimmed_bounds(image) if drawings[name].trim else (0, 0, *image.size) for name, image in images.items()
    }
    sheet = Image.new("RGBA", (WIDTH, 2048))
    frames = {}
    x, y, shelf_height = PADDING, PADDING, 0
    for name in sorted(images, key=lambda name: bounds[name][1] - bounds[name][3]):
        source, (left, top, right, bottom) = images[name], bounds[name]
        piece = source.crop(bounds[name])
        if x + piece.width + PADDING > WIDTH:
            x, y, shelf_height = PADDING, y + shelf_height + PADDING, 0
        sheet.paste(piece, (x, y))
        frames[name] = {
            "frame": pair(pair(x, y), pair(*piece.size)),
            "offset": pair((left + right - source.width) // 2, (source.height - top - bottom) // 2),
            "rotated": False,
            "sourceColorRect": pair(pair(left, top), pair(*piece.size)),
            "sourceSize": pair(*source.size),
        }
        x, shelf_height = x + piece.width + PADDING, max(shelf_height, piece.height)
    sheet = sheet.crop((0, 0, WIDTH, y + shelf_height + PADDING))
    sheet.save(folder / "sprites.png", optimize=True)
    metadata = {"format": 2, "size": pair(*sheet.size), "textureFileName": "sprites.png"}
    (folder / "sprites.plist").write_bytes(plistlib.dumps({"frames": frames, "metadata": metadata}))
