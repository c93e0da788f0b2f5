"""Filters, rooms and meters. Each treats its signal as a loop, so a loop stays seamless.

A signal has one row for each channel.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Band = Literal["lowpass", "bandpass", "highpass"]

RATE = 32000
# Lossy encoders overshoot, and the engine has no limiter.
CEILING = 0.7


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def response(band: Band, cutoff: float, resonance: float, length: int) -> NDArray[np.complex128]:
    """The spectrum of a two-pole analogue filter."""
    s = 1j * np.fft.rfftfreq(length, 1 / RATE) / cutoff
    numerator = {"lowpass": s**0, "bandpass": s / resonance, "highpass": s * s}[band]
    return np.asarray(numerator / (s * s + s / resonance + 1), dtype=np.complex128)


def filtered(signal: Signal, band: Band, cutoff: float | Signal, resonance: float = 0.707) -> Signal:
    """A moving cutoff fades between fixed filters, which numpy runs far faster than a recurrence."""
    length = signal.shape[-1]
    spectrum = np.fft.rfft(signal)
    octaves = np.log2(cutoff)
    lowest, span = np.min(octaves), np.ptp(octaves)
    steps = int(np.ceil(span * 4))
    spacing = span / steps if steps else 1.0
    result = np.zeros_like(signal)
    for step in range(steps + 1):
        octave = lowest + step * spacing
        share = np.maximum(1 - np.abs(octaves - octave) / spacing, 0)
        result += share * np.fft.irfft(spectrum * response(band, 2**octave, resonance, length), length)
    return result


def convolved(signal: Signal, impulse: Signal) -> Signal:
    length = signal.shape[-1]
    wrapped = np.zeros((len(impulse), length))
    add_wrapped(wrapped, impulse, 0)
    return np.fft.irfft(np.fft.rfft(signal) * np.fft.rfft(wrapped), length)


def add_wrapped(track: Signal, sound: Signal, start: int) -> None:
    """Mixes `sound` into `track`. What runs past the end comes in at the beginning."""
    while sound.shape[-1]:
        start %= track.shape[-1]
        fits = min(sound.shape[-1], track.shape[-1] - start)
        track[:, start : start + fits] += sound[:, :fits]
        sound, start = sound[:, fits:], start + fits


def room(seconds: float) -> Signal:
    """A stereo impulse of unit energy that falls by 60 dB in `seconds`, and darkens as it does."""
    time = np.arange(samples(seconds)) / RATE
    noise = np.random.default_rng(1).standard_normal((2, len(time)))
    noise = filtered(filtered(noise, "highpass", 220), "lowpass", 6000 * 0.25 ** (time / seconds))
    impulse = noise * 0.001 ** (time / seconds) * np.clip((time - 0.012) / 0.02, 0, 1)
    return np.asarray(impulse / np.sqrt(np.sum(impulse**2) / 2))


def echoes(seconds: float) -> Signal:
    """A stereo impulse of repeats that alternate between the sides."""
    impulse = np.zeros((2, 5 * samples(seconds) + 1))
    for repeat in range(5):
        impulse[repeat % 2, (repeat + 1) * samples(seconds)] = 0.5**repeat
    return impulse


def panned(signal: Signal, pan: float) -> Signal:
    angle = (pan + 1) * np.pi / 4
    return np.asarray(signal * np.sqrt(2) * np.array([[np.cos(angle)], [np.sin(angle)]]))


def moving_mean(values: Signal, width: int) -> Signal:
    sums = np.cumsum(np.pad(values, (width // 2 + 1, (width - 1) // 2), mode="wrap"))
    return np.asarray((sums[width:] - sums[:-width]) / width)


def loudness(signal: Signal) -> float:
    """Decibels of full scale in the loud passages, over 0.2 s and weighted roughly as the ear is."""
    signal = np.pad(signal, ((0, 0), (0, max(samples(0.2) - signal.shape[-1], 0))))
    heard = filtered(signal, "highpass", 60, 0.5)
    power = np.mean(heard**2 + 1.5 * filtered(heard, "highpass", 1500) ** 2, axis=0)
    power = moving_mean(power, samples(0.2))
    if power.max() <= 0:
        raise ValueError("it is silent")
    return float(10 * np.log10(np.mean(power[power > power.max() / 5])))


def at_loudness(signal: Signal, decibels: float) -> Signal:
    return signal * gain(decibels - loudness(signal))


def limited(signal: Signal) -> Signal:
    """Turns peaks down to the ceiling, smoothly and ahead of time."""
    allowed = CEILING / np.maximum(np.abs(signal).max(axis=0), CEILING)
    for doubling in range(8):
        allowed = np.minimum(allowed, np.minimum(np.roll(allowed, 2**doubling), np.roll(allowed, -(2**doubling))))
    return signal * moving_mean(allowed, 2**9 - 1)
