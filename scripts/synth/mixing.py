"""Renders a score or an effect to samples."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Iterator, Mapping, Sequence

import numpy as np

from instruments import Layer, render_note
from notation import Note, key_of, read_line
from signals import Signal, add_wrapped, at_loudness, convolved, echoes, filtered, limited, panned, room, samples

Table = Mapping[str, Any]
Instruments = Mapping[str, Sequence[Layer]]


@dataclass(frozen=True)
class Part:
    """One player of a score. README.md describes the fields of these three classes."""

    instrument: str
    level: float = 0
    pan: float = 0
    reverb: float = 0
    echo: float = 0
    lowest: str = "c4"
    gate: float = 0.92
    transpose: int = 0


@dataclass(frozen=True)
class Score:
    tempo: float
    form: str
    parts: Mapping[str, Table]
    sections: Mapping[str, Table]
    beats: int = 4
    transpose: int = 0
    room: float = 1.8
    loudness: float = -20
    kbps: int = 48


@dataclass(frozen=True)
class Effect:
    seconds: float
    layers: Sequence[Table] = ()
    play: Mapping[str, str] = field(default_factory=dict)
    step: float = 0.08
    reverb: float = 0
    loudness: float = -20


@contextmanager
def inside(place: object) -> Iterator[None]:
    """Puts `place` in front of the message of any mistake in the definitions."""
    try:
        yield
    except (ArithmeticError, OSError, TypeError, ValueError) as error:
        raise ValueError(f"{place}: {error}") from error


def named(table: Table, kind: str, name: str) -> Any:
    if name not in table:
        raise ValueError(f'no {kind} "{name}"; there are: {", ".join(table)}')
    return table[name]


def lines_of(name: str, sections: Mapping[str, Table]) -> dict[str, str]:
    """A section's own lines, over those of the section that it is like."""
    lines = dict(named(sections, "section", name))
    others = {other: table for other, table in sections.items() if other != name}
    return lines_of(lines.pop("like"), others) | lines if "like" in lines else lines


def arrange(score: Score) -> tuple[dict[str, list[Note]], int]:
    """Each part's notes from the first section to the last, and the number of bars."""
    notes: dict[str, list[Note]] = {name: [] for name in score.parts}
    bars = 0
    for name in score.form.split():
        with inside(f"section {name}"):
            lines = lines_of(name, score.sections)
            chords = named(lines, "line", "chords").split("|")
            del lines["chords"]
            for player, line in lines.items():
                with inside(player):
                    part = Part(**named(score.parts, "part", player))
                    shift = score.transpose + part.transpose
                    notes[player] += [
                        Note(note.key + shift, note.start + bars, note.length * part.gate, note.strength)
                        for note in read_line(line, chords, score.beats, key_of(part.lowest))
                    ]
        bars += len(chords)
    return notes, bars


def perform(notes: Sequence[Note], layers: Sequence[Layer], bar_seconds: float, length: int) -> Signal:
    track = np.zeros((2, length))
    sounds: dict[tuple[int, float], Signal] = {}
    random = np.random.default_rng(len(notes))
    for note in notes:
        sound = note.key, round(note.length * bar_seconds, 3)
        if sound not in sounds:
            sounds[sound] = render_note(layers, *sound)
        touch = note.strength * random.uniform(0.92, 1.08)
        add_wrapped(track, sounds[sound] * touch, samples(note.start * bar_seconds))
    return track


def render_score(score: Score, instruments: Instruments, looped: bool) -> Signal:
    """Stereo. In a loop, the last notes and their reverberation ring on into the first bar."""
    notes, bars = arrange(score)
    beat = 60 / score.tempo
    length = samples(bars * score.beats * beat)
    # The FFT is slow at lengths with a large prime factor. This moves the tempo by less than 0.2%.
    rounded = round(length / 2048) * 2048 if length > 2**19 else length
    beat *= rounded / length
    tail = samples(score.room / 2)
    mix, to_room, to_echo = np.zeros((3, 2, rounded if looped else rounded + tail + samples(8)))
    for name, table in score.parts.items():
        with inside(f"part {name}"):
            part = Part(**table)
            layers = named(instruments, "instrument", part.instrument)
            track = perform(notes[name], layers, score.beats * beat, mix.shape[-1])
            track = panned(at_loudness(track, part.level), part.pan)
        mix += track
        to_room += track * part.reverb
        to_echo += track * part.echo
    mix += convolved(to_room, room(score.room))
    mix += filtered(convolved(to_echo, echoes(beat * 0.75)), "lowpass", 3000)
    mix = limited(at_loudness(filtered(mix, "highpass", 28), score.loudness))
    return mix if looped else faded(mix[:, : rounded + tail], tail)


def render_effect(effect: Effect, instruments: Instruments) -> Signal:
    """Mono, so that a game can pan it."""
    length = samples(effect.seconds)
    mix = np.zeros((2, (length // 2**15 + 9) * 2**15))
    if effect.layers:
        add_wrapped(mix, render_note([Layer(**layer) for layer in effect.layers], 69, effect.seconds), 0)
    for name, line in effect.play.items():
        steps = line.split()
        notes = read_line("|".join(steps), [""] * len(steps), 1, 60)
        mix += perform(notes, named(instruments, "instrument", name), effect.step, mix.shape[-1])
    mix += effect.reverb * convolved(mix, room(effect.seconds * 1.5))
    mono = filtered(mix.mean(axis=0, keepdims=True), "highpass", 28)[:, :length]
    return limited(at_loudness(faded(mono, length // 4), effect.loudness))


def faded(signal: Signal, length: int) -> Signal:
    return signal * np.minimum(np.arange(signal.shape[-1])[::-1] / length, 1)
