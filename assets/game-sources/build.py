#!/usr/bin/env python3
"""Rebuilds Emberwood's art, maps, particles and sound in assets/game, the same every time.

Needs Python 3.10 or later with numpy, scipy and pillow, and the programs rsvg-convert and oggenc
(Debian: librsvg2-bin and vorbis-tools).
"""

from pathlib import Path

import effects
import maps
import music
import particles
import sprite_sheet
import title

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent.parent / "game"
    folder.mkdir(exist_ok=True)
    for part in (sprite_sheet, title, maps, particles, effects, music):
        part.write(folder)
