"""Instruments, mixing and Ogg Vorbis encoding."""

import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from scipy import signal

RATE = 44100
Sound = np.ndarray
# Takes a frequency in hertz and a length in seconds.
Instrument = Callable[[float, float], Sound]


def hertz(note: str) -> float:
    """Of a name such as "A4", "F#5" or "Bb3"."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12)


def clock(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE)) / RATE


def shaped(sound: Sound, attack: float = 0.004, release: float = 0.03, decay: float = 0) -> Sound:
    """Starts and ends at zero, so it cannot click. `decay` is an exponential rate per second."""
    t = np.arange(len(sound)) / RATE
    ramps = np.clip(t / attack, 0, 1) * np.clip((t[-1] - t) / release, 0, 1)
    return sound * np.sin(ramps * np.pi / 2) ** 2 * np.exp(-decay * t)


def glide(start: float, end: float, seconds: float, harmonics: tuple[float, ...] = (1,)) -> Sound:
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, len(clock(seconds)))) / RATE
    return sum(level * np.sin(n * phase) for n, level in enumerate(harmonics, 1))


def noise(low: float, high: float, seconds: float) -> Sound:
    white = np.random.default_rng(int(low + high)).normal(size=len(clock(seconds)))
    band = signal.sosfilt(signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos"), white)
    return band / band.std() / 3


def struck(frequency: float, seconds: float, partials: Iterable[tuple[float, float, float]]) -> Sound:
    """Each partial is a frequency ratio, a level and a decay rate."""
    t = clock(seconds)
    ringing = sum(
        level * np.sin(2 * np.pi * frequency * ratio * t) * np.exp(-decay * t) for ratio, level, decay in partials
    )
    return shaped(ringing, 0.003, min(0.12, seconds / 3))


def lute(frequency: float, seconds: float) -> Sound:
    # A string plucked a fifth of the way along.
    return struck(frequency, seconds, ((n, np.sin(n * np.pi / 5) / n**1.3, 2.2 + 1.3 * n) for n in range(1, 12)))


def bass(frequency: float, seconds: float) -> Sound:
    # Strong overtones let small speakers imply the fundamental.
    return struck(frequency, seconds, ((1, 1, 2.5), (2, 0.55, 4), (3, 0.25, 6), (4, 0.1, 9)))


def bell(frequency: float, seconds: float) -> Sound:
    return struck(frequency, seconds, ((1, 1, 4), (2, 0.25, 7), (4, 0.12, 14), (5.4, 0.03, 30)))


def woodblock(frequency: float, seconds: float) -> Sound:
    return struck(frequency, seconds, ((1, 1, 45), (2.4, 0.35, 80), (3.9, 0.12, 120)))


def flute(frequency: float, seconds: float) -> Sound:
    t = clock(seconds)
    vibrato = 1 + 0.005 * np.sin(2 * np.pi * 5.3 * t) * np.clip((t - 0.15) / 0.25, 0, 1)
    phase = 2 * np.pi * frequency * np.cumsum(vibrato) / RATE
    tone = np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.11 * np.sin(3 * phase) + 0.03 * np.sin(4 * phase)
    return shaped(tone + 0.07 * noise(1500, 4000, seconds) * np.exp(-12 * t), 0.025, 0.06, 0.7)


def pad(frequency: float, seconds: float) -> Sound:
    voices = sum(glide(frequency * detune, frequency * detune, seconds, (1, 0.3, 0.12)) for detune in (0.998, 1, 1.003))
    return shaped(voices / 3, seconds * 0.3, seconds * 0.35)


def mix(parts: Iterable[tuple[float, Sound]]) -> Sound:
    """Adds up sounds, each starting at its time in seconds."""
    placed = [(round(start * RATE), sound) for start, sound in parts]
    total = np.zeros(max(start + len(sound) for start, sound in placed))
    for start, sound in placed:
        total[start : start + len(sound)] += sound
    return total


def arpeggio(instrument: Instrument, notes: str, gap: float, seconds: float) -> Sound:
    return mix((i * gap, instrument(hertz(note), seconds)) for i, note in enumerate(notes.split()))


def reverb(sound: Sound, seconds: float, wet: float) -> Sound:
    room = shaped(noise(250, 4500, seconds), 0.03, 0.1, 6 / seconds)
    return mix([(0, sound), (0, signal.fftconvolve(sound, room) * wet / np.linalg.norm(room))])


def looped(sound: Sound, seconds: float) -> Sound:
    """Folds what rings on past the end into the start, so the join is like any other bar line."""
    length = round(seconds * RATE)
    return np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0)


def save(sound: Sound, peak_decibels: float, file: Path) -> None:
    samples = (sound / np.abs(sound).max() * 10 ** (peak_decibels / 20) * 32767).round().astype("<i2")
    file.parent.mkdir(exist_ok=True)
    # A fixed serial number makes the file the same on every build.
    command = [
        "oggenc",
        "--quiet",
        "--raw",
        "--raw-chan=1",
        f"--raw-rate={RATE}",
        "--quality=3",
        "--serial=1",
        "-o",
        str(file),
        "-",
    ]
    subprocess.run(command, input=samples.tobytes(), check=True)
