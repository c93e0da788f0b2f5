"""Turns an instrument, which is a list of layers, into the sound of one note."""

from dataclasses import dataclass
from functools import cache
from typing import Sequence

import numpy as np

from signals import RATE, Band, Signal, filtered, samples

# A constant, or pairs of seconds and value.
Curve = float | Sequence[Sequence[float]]

TABLE = 4096
BANDS: tuple[Band, ...] = ("lowpass", "bandpass", "highpass")


@dataclass(frozen=True)
class Layer:
    """One oscillator with its envelope and filters. README.md describes the fields."""

    wave: str | Sequence[float] = "sine"
    level: float = 1
    hz: float | None = None
    ratio: float = 1
    at: float = 0
    attack: float = 0.002
    decay: float = 0.3
    sustain: float = 0
    release: float | None = None
    bend: Curve = 0
    vibrato: Sequence[float] = (0, 0, 0)
    tremolo: Sequence[float] = (0, 0)
    fm: Sequence[float] = (0, 0, 1)
    detune: float = 0
    drive: float = 0
    lowpass: Curve | None = None
    bandpass: Curve | None = None
    highpass: Curve | None = None
    resonance: float = 0.707


def hertz(key: float) -> float:
    return float(440 * 2 ** ((key - 69) / 12))


def follow(curve: Curve, time: Signal, in_octaves: bool = False) -> Signal:
    times, values = np.array([[0, curve]] if isinstance(curve, (int, float)) else curve, dtype=float).T
    return np.asarray(2 ** np.interp(time, times, np.log2(values)) if in_octaves else np.interp(time, times, values))


@cache
def wavetable(wave: str | tuple[float, ...], harmonics: int) -> Signal:
    """One cycle with no more than so many harmonics, so that none aliases."""
    n = np.arange(1, harmonics + 1)
    shapes = {
        "sine": 1.0 * (n == 1),
        "triangle": np.sin(n * np.pi / 2) / n**2,
        "saw": 0.6 / n,
        "square": (n % 2) / n,
        "pulse": np.sin(n * np.pi / 4) / n,
    }
    if isinstance(wave, str) and wave not in shapes:
        raise ValueError(f'no wave "{wave}"; there are {", ".join(shapes)}, noise and crackle')
    levels = shapes[wave] if isinstance(wave, str) else np.array(wave[:harmonics])
    return np.fft.irfft(np.concatenate([[0], -0.5j * TABLE * levels]), TABLE)


def oscillate(layer: Layer, pitch: float, time: Signal, random: np.random.Generator) -> Signal:
    if layer.wave == "noise":
        return random.standard_normal((1, len(time))) / 2
    if layer.wave == "crackle":
        return 4 * random.standard_normal((1, len(time))) * (random.random(len(time)) < pitch / RATE)
    rate, depth, onset = layer.vibrato
    wobble = depth * np.sin(2 * np.pi * rate * time) * np.minimum(time / max(onset, 1e-9), 1) ** 2
    frequency = pitch * 2 ** ((follow(layer.bend, time) + wobble) / 12)
    wave = layer.wave if isinstance(layer.wave, str) else tuple(layer.wave)
    harmonics = min(int(0.48 * RATE / frequency.max()), TABLE // 8)
    table = wavetable(wave, harmonics)
    cycles = np.cumsum(frequency) / RATE

    def voice(cents: float, phase: float) -> Signal:
        turns = cycles * 2 ** (cents / 1200) + phase
        ratio, index, decay = layer.fm
        turns += index / (2 * np.pi) * 0.001 ** (time / decay) * np.sin(2 * np.pi * ratio * turns)
        return np.asarray(np.interp(turns % 1 * TABLE, np.arange(TABLE + 1), np.append(table, table[0])))

    if not layer.detune:
        return voice(0, 0)[np.newaxis]
    return 0.7 * voice(0, 0) + 0.5 * np.array([voice(side * layer.detune, random.random()) for side in (-1, 1)])


def envelope(layer: Layer, held: float) -> Signal:
    """Starts and ends at zero. A layer with no release rings out, however short the note."""
    if layer.release is None and layer.sustain:
        raise ValueError("a layer with a sustain needs a release")
    end = layer.attack + layer.decay if layer.release is None else held + layer.release
    time = np.arange(samples(end)) / RATE
    fall = 0.001 ** (np.maximum(time - layer.attack, 0) / layer.decay)
    shape = np.minimum(time / layer.attack, 1) * (layer.sustain + (1 - layer.sustain) * fall)
    rate, depth = layer.tremolo
    shape *= 1 - depth * np.sin(np.pi * rate * time) ** 2
    return np.asarray(shape * np.minimum((end - time) / (layer.release or 0.005), 1) ** 2)


def render_layer(layer: Layer, key: float, held: float, random: np.random.Generator) -> Signal:
    shape = envelope(layer, held)
    # The filters wrap round, so they get room to ring, in a length that the FFT is quick at.
    time = np.arange((len(shape) // 2048 + 2) * 2048) / RATE
    sound = oscillate(layer, (layer.hz or hertz(key)) * layer.ratio, time, random)
    for band in BANDS:
        if (cutoff := getattr(layer, band)) is not None:
            sound = filtered(sound, band, follow(cutoff, time, in_octaves=True), layer.resonance)
    sound = sound[:, : len(shape)] * shape
    if layer.drive:
        sound = np.tanh(sound * layer.drive) / np.tanh(layer.drive)
    return np.pad(sound * layer.level, ((0, 0), (samples(layer.at), 0)))


def render_note(layers: Sequence[Layer], key: int, held: float) -> Signal:
    """The stereo sound of MIDI key `key`, held for `held` seconds."""
    random = np.random.default_rng(key)
    sounds = [render_layer(layer, key, held, random) for layer in layers]
    note = np.zeros((2, max(sound.shape[-1] for sound in sounds)))
    for sound in sounds:
        note[:, : sound.shape[-1]] += sound
    return note
