"""Synthesises the two sounds in assets/. Needs numpy and soundfile."""

from pathlib import Path

import numpy as np
import soundfile

RATE = 22050
ASSETS = Path(__file__).parent / "assets"


def note(hertz, seconds, partials, attack):
    """Each partial is a ratio of frequency, a level and a rate of decay."""
    time = np.arange(int(seconds * RATE)) / RATE
    wave = sum(level * np.sin(2 * np.pi * hertz * ratio * time) * np.exp(-decay * time) for ratio, level, decay in partials)
    return wave * np.minimum(time / attack, 1) * np.minimum((seconds - time) / 0.3, 1)


tube = [(1, 0.5, 2), (1.004, 0.15, 2), (2.76, 0.2, 5), (5.4, 0.08, 9)]
soundfile.write(ASSETS / "chime.mp3", note(523.25, 2, tube, 0.002), RATE)

# Four bars of three seconds. Notes that run past the end wrap round, so the loop has no seam.
music = np.zeros(12 * RATE)
for bar, chord in enumerate([(48, 55, 64, 67), (45, 52, 60, 64), (41, 53, 60, 69), (43, 50, 62, 67)]):
    for beat, step in enumerate([0, 1, 2, 3, 2, 1]):
        hertz = 440 * 2 ** ((chord[step] - 69) / 12)
        pluck = note(hertz, 3, [(1, 0.2, 1.2), (2, 0.06, 2), (3, 0.02, 4)], 0.03)
        music[(np.arange(len(pluck)) + (bar * 6 + beat) * RATE // 2) % len(music)] += pluck
soundfile.write(ASSETS / "evening.mp3", music, RATE)
