"""Reads lines of notes and chords. README.md describes the notation."""

import re
from dataclasses import dataclass, replace
from typing import Sequence

LETTERS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
# Semitones from the root to the third, the fifth and the seventh, or else the octave.
QUALITIES = {
    "": (4, 7, 12),
    "m": (3, 7, 12),
    "7": (4, 7, 10),
    "m7": (3, 7, 10),
    "maj7": (4, 7, 11),
    "m6": (3, 7, 9),
    "sus2": (2, 7, 12),
    "sus4": (5, 7, 12),
    "dim": (3, 6, 12),
    "m7b5": (3, 6, 10),
}
STEP = re.compile(r"[a-g][#b]?\d[!?]?|[13578][',]*[!?]?|[*x][!?]?|\S")


@dataclass(frozen=True)
class Note:
    """A MIDI key, with its start and length in bars."""

    key: int
    start: float
    length: float
    strength: float


def pitch_class(name: str) -> int:
    return LETTERS[name[0].lower()] + {"": 0, "#": 1, "b": -1}[name[1:]]


def key_of(name: str) -> int:
    if not re.fullmatch(r"[a-g][#b]?\d", name):
        raise ValueError(f'"{name}" is not a note, such as c4 or f#5')
    return pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


def chord_tones(name: str) -> list[int]:
    """The root, third, fifth and seventh, in semitones above C."""
    match = re.fullmatch(r"([A-G][#b]?)(.*)", name)
    if not match or match[2] not in QUALITIES:
        raise ValueError(f'"{name}" is not a chord, such as C, F#m or Bbmaj7')
    return [pitch_class(match[1]) + interval for interval in (0, *QUALITIES[match[2]])]


def keys_of(step: str, chord: str, lowest: int) -> list[int]:
    if step == "x":
        return [lowest]
    if step[0] not in "*13578":
        return [key_of(step)]
    tones = chord_tones(chord)
    if step == "*":
        # Within one octave, each voice moves as little as it can from chord to chord.
        return sorted({lowest + (tone - lowest) % 12 for tone in tones})
    root = lowest + (tones[0] - lowest) % 12
    interval = 12 if step[0] == "8" else tones["1357".index(step[0])] - tones[0]
    return [root + interval + 12 * (step.count("'") - step.count(","))]


def read_line(line: str, chords: Sequence[str], beats: int, lowest: int) -> list[Note]:
    """The notes of `line`, repeated to fill as many bars as `chords` has."""
    bars = [STEP.findall(bar) for bar in line.split("|")]
    if len(chords) % len(bars):
        raise ValueError(f"{len(bars)} bars do not fill a section of {len(chords)}")
    notes: list[Note] = []
    sounding: list[Note] = []
    for bar, harmony in enumerate(chords):
        steps, names = bars[bar % len(bars)], harmony.split() or [""]
        if not steps or (beats * 24) % len(steps):
            raise ValueError(f"bar {bar + 1} has {len(steps)} steps, which do not divide {beats} beats")
        for index, step in enumerate(steps):
            if step == "-":
                sounding = [replace(note, length=note.length + 1 / len(steps)) for note in sounding]
                continue
            notes += sounding
            chord = names[index * len(names) // len(steps)]
            keys = [] if step == "." else keys_of(step.rstrip("!?") or step, chord, lowest)
            strength = {"!": 1.35, "?": 0.5}.get(step[-1], 1.0)
            sounding = [Note(key, bar + index / len(steps), 1 / len(steps), strength) for key in keys]
    return notes + sounding
