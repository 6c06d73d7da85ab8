"""Two loops in six-eight time: a lullaby for the title and a jig for the wood.

A bar is a chord and six quavers, where `-` holds the note before and `.` is a rest.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from synth import (
    Instrument,
    Sound,
    arpeggio,
    bass,
    bell,
    flute,
    glide,
    hertz,
    looped,
    lute,
    mix,
    noise,
    pad,
    reverb,
    save,
    shaped,
    woodblock,
)

Bars = list[list[str]]
Parts = Iterator[tuple[float, Sound]]

# Two bass notes, then three for the lute.
CHORDS = {
    "G": "G2 D3 G3 B3 D4",
    "C": "C3 G2 G3 C4 E4",
    "D": "D3 A2 A3 D4 F#4",
    "Em": "E2 B2 G3 B3 E4",
    "Am": "A2 E3 A3 C4 E4",
    "Bm": "B2 F#2 B3 D4 F#4",
}
LULLABY = """
G B4 - D5 G5 - -   | Em G5 F#5 E5 B4 - - | C C5 - E5 G5 - A5 | D F#5 - E5 D5 - -
Em E5 - G5 B5 - A5 | C G5 - E5 C5 - E5   | Am E5 - C5 A4 - C5 | D D5 - - A4 - -
"""
JIG_OPENING = "G G5 - D5 B4 D5 G5 | G B5 - A5 G5 - D5 | C E5 G5 E5 C5 E5 G5 | D F#5 - E5 D5 - . | G G5 - D5 B4 D5 G5 | Em B5 - A5 G5 - E5"
JIG_MIDDLE = "Em E5 - B4 E5 F#5 G5 | Bm F#5 - D5 B4 - D5 | C E5 - G5 C6 - G5 | G B5 A5 G5 D5 - ."
JIG = f"""
{JIG_OPENING} | Am C5 E5 A5 A5 G5 E5 | D F#5 - - D5 E5 F#5
{JIG_OPENING} | D A5 F#5 D5 D5 E5 F#5 | G G5 - - - . .
{JIG_MIDDLE} | Am C5 - E5 A5 - G5 | Em G5 F#5 E5 B4 - . | C C5 D5 E5 G5 - E5 | D D5 - - - . .
{JIG_MIDDLE} | C E5 G5 C6 C6 B5 A5 | G B5 - G5 D5 - G5 | Am A5 - E5 C5 - E5 | D D5 - . D5 E5 F#5
"""


def parse(score: str) -> Bars:
    return [bar.split() for bar in re.split(r"[|\n]", score.strip())]


def melody(bars: Bars, quaver: float, instrument: Instrument, level: float, ring: float) -> Parts:
    steps = [step for bar in bars for step in bar[1:]]
    for i, step in enumerate(steps):
        if step not in "-.":
            held = next(n for n, later in enumerate([*steps[i + 1 :], "."], 1) if later != "-")
            accent = 1 if i % 3 == 0 else 0.8
            yield i * quaver, level * accent * instrument(hertz(step), held * quaver + ring)


def lullaby(bars: Bars, quaver: float) -> Parts:
    yield from melody(bars, quaver, bell, 0.4, 0.9)
    yield from melody(bars, quaver, flute, 0.14, 0.04)
    for number, (chord, *_) in enumerate(bars):
        start = number * 6 * quaver
        root, _, low, middle, high = CHORDS[chord].split()
        yield start, 0.3 * bass(hertz(root), 6 * quaver)
        yield start, 0.07 * arpeggio(pad, f"{low} {middle} {high}", 0, 7.5 * quaver)
        yield start, 0.3 * arpeggio(lute, f"{root} {low} {middle} {high} {middle} {low}", quaver, 2.5 * quaver)


def jig(bars: Bars, quaver: float) -> Parts:
    random = Random(1)
    # The lead changes hands every eight bars, so that the loop wears well.
    leads = ((flute, 0.3, 0.02), (lute, 0.4, 0.15), (bell, 0.36, 0.25))
    for section, players in enumerate(((0,), (0, 1), (2, 1), (0, 2))):
        for rank, player in enumerate(players):
            instrument, level, ring = leads[player]
            for start, sound in melody(
                bars[section * 8 : section * 8 + 8], quaver, instrument, level / (1 + rank), ring
            ):
                yield section * 48 * quaver + start, sound
    drum = shaped(glide(130, 58, 0.18), decay=18)
    shaker = shaped(noise(4500, 9000, 0.07), 0.008, decay=45)
    for number, (chord, *_) in enumerate(bars):
        root, fifth, *strings = CHORDS[chord].split()
        for beat, note in ((0, root), (3, fifth)):
            start = (number * 6 + beat) * quaver
            yield start, 0.34 * bass(hertz(note), 2.7 * quaver)
            yield start, 0.22 * drum if beat == 0 else 0.09 * woodblock(hertz("D5"), 0.1)
            yield start + 0.01, 0.12 * arpeggio(lute, " ".join(strings), 0.012, 2 * quaver)
            yield start + 2 * quaver, 0.16 * arpeggio(lute, " ".join(reversed(strings)), 0.008, 1.2 * quaver)
            for step, level in enumerate((0.09, 0.04, 0.07)):
                yield start + step * quaver, level * random.uniform(0.8, 1.1) * shaker


def write(folder: Path) -> None:
    for name, score, arrange, quaver, wet in (("title", LULLABY, lullaby, 0.42, 0.4), ("wood", JIG, jig, 0.18, 0.22)):
        bars = parse(score)
        loop = looped(reverb(mix(arrange(bars, quaver)), 1.5, wet), len(bars) * 6 * quaver)
        save(loop, -14, folder / "sounds" / f"{name}.ogg")
