"""Writes the test tones. Needs numpy and soundfile."""

import numpy as np
import soundfile


def tone(hertz, seconds, rate):
    # A cosine ends where it is loudest, so any flaw in a loop's seam shows.
    return 0.5 * np.cos(2 * np.pi * hertz * np.arange(seconds * rate) / rate)


soundfile.write("tone.wav", tone(400, 0.25, 8000), 8000)
soundfile.write("tone.mp3", tone(400, 0.5, 22050), 22050)
soundfile.write("sides.ogg", np.stack([tone(400, 0.5, 22050), tone(600, 0.5, 22050)], 1), 22050)
soundfile.write("long.ogg", tone(400, 9, 22050), 22050)
soundfile.write("long.mp3", tone(400, 9, 22050), 22050)
soundfile.write("long.wav", tone(400, 9, 8000), 8000, "PCM_U8")
