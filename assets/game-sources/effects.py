"""Sound effects and jingles. The tuned ones share the music's key of G major."""

from pathlib import Path

from synth import (
    Sound,
    arpeggio,
    bass,
    bell,
    flute,
    glide,
    hertz,
    lute,
    mix,
    noise,
    pad,
    reverb,
    save,
    shaped,
    woodblock,
)


def whoosh(bands: tuple[int, ...], gap: float, seconds: float) -> Sound:
    return mix(
        (i * gap, shaped(noise(low, low * 1.7, seconds), seconds * 0.35, seconds * 0.65)) for i, low in enumerate(bands)
    )


def splat() -> Sound:
    bubbles = [
        (start, 0.5 * shaped(glide(low, low * 2.2, 0.07), decay=25))
        for start, low in ((0.05, 380), (0.11, 520), (0.18, 690))
    ]
    return mix(
        [
            (0, shaped(glide(380, 80, 0.2, (1, 0.3)), decay=13)),
            (0, 0.8 * shaped(noise(400, 2200, 0.2), decay=22)),
            *bubbles,
        ]
    )


def hurt() -> Sound:
    yelp = shaped(glide(760, 250, 0.3, (1, 0.45, 0.3, 0.12)), 0.008, 0.08, 6)
    return mix(
        [
            (0.015, 0.7 * yelp),
            (0, shaped(glide(170, 60, 0.16), decay=16)),
            (0, 0.6 * shaped(noise(300, 1800, 0.1), decay=35)),
        ]
    )


def gate() -> Sound:
    rumble = shaped(noise(70, 320, 0.9), 0.08, 0.6)
    chimes = arpeggio(bell, "G4 D5 G5 A5 B5 D6 G6", 0.1, 0.9)
    return reverb(
        mix(
            [
                (0, woodblock(150, 0.2)),
                (0, 0.7 * rumble),
                (0.2, 0.45 * chimes),
                (0.1, 0.25 * arpeggio(pad, "G3 D4 B4", 0, 1.5)),
            ]
        ),
        0.6,
        0.3,
    )


def win() -> Sound:
    tune = (
        (0, "D5", 0.15),
        (0.15, "G5", 0.15),
        (0.3, "B5", 0.15),
        (0.45, "C6", 0.3),
        (0.75, "B5", 0.15),
        (0.9, "A5", 0.3),
        (1.2, "D6", 0.15),
        (1.35, "G6", 0.8),
    )
    chords = ((0, "G3 B3 D4"), (0.45, "C4 E4 G4"), (0.9, "D4 F#4 A4"), (1.35, "G3 D4 G4 B4"))
    parts = [(start, 0.5 * flute(hertz(note), seconds + 0.03)) for start, note, seconds in tune]
    parts += [(start, 0.4 * arpeggio(lute, notes, 0.015, 0.9 if start > 1 else 0.5)) for start, notes in chords]
    return reverb(
        mix([*parts, (1.35, 0.4 * bass(hertz("G2"), 0.9)), (1.35, 0.2 * arpeggio(bell, "G5 B5 D6 G6", 0.07, 0.7))]),
        0.6,
        0.25,
    )


def lose() -> Sound:
    return reverb(
        mix(
            [
                (0, 0.5 * arpeggio(flute, "B4 A4 G4 F#4", 0.28, 0.31)),
                (1.12, 0.5 * flute(hertz("E4"), 0.95)),
                (0, 0.35 * arpeggio(lute, "E3 G3 B3", 0.04, 0.55)),
                (0.56, 0.35 * arpeggio(lute, "B2 F#3 A3", 0.04, 0.55)),
                (1.12, 0.35 * arpeggio(lute, "E2 B2 E3 G3", 0.06, 0.95)),
            ]
        ),
        0.6,
        0.25,
    )


def write(folder: Path) -> None:
    # With each one's peak in decibels: what is heard most often is quietest.
    effects = {
        "throw": (
            mix([(0, whoosh((900, 1500, 2200), 0.025, 0.09)), (0, 0.4 * shaped(glide(420, 840, 0.09), decay=18))]),
            -11,
        ),
        "hit": (
            mix(
                [
                    (0, woodblock(520, 0.12)),
                    (0, shaped(glide(240, 110, 0.13), decay=22)),
                    (0, 0.4 * shaped(noise(1000, 4000, 0.04), 0.002, decay=70)),
                ]
            ),
            -6,
        ),
        "splat": (splat(), -6),
        "hurt": (hurt(), -4),
        "dash": (whoosh((1900, 1300, 850, 500), 0.04, 0.17), -8),
        "ember": (reverb(arpeggio(bell, "G5 B5 D6 G6", 0.055, 0.55), 0.4, 0.25), -6),
        "berry": (mix([(0, shaped(glide(280, 620, 0.08))), (0.07, 0.7 * arpeggio(bell, "D5 G5 B5", 0.085, 0.35))]), -7),
        "warn": (
            mix(
                (start, shaped(glide(low, low * 1.3, 0.1, (1, 0.3, 0.25)), 0.008))
                for start, low in ((0, 330), (0.11, 440))
            ),
            -14,
        ),
        "gate": (gate(), -4),
        "select": (arpeggio(bell, "D6 G6", 0.04, 0.11), -14),
        "click": (woodblock(hertz("G5"), 0.09), -10),
        "win": (win(), -4),
        "lose": (lose(), -6),
    }
    for name, (sound, peak) in effects.items():
        save(sound, peak, folder / "sounds" / f"{name}.ogg")
