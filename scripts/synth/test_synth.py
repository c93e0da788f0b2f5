"""Run with `python3 -m unittest discover scripts/synth`."""

import unittest

import numpy as np

from instruments import Layer, render_note
from mixing import Effect, Score, render_effect, render_score
from notation import Note, read_line
from signals import CEILING, RATE, limited, loudness

ORGAN = {"organ": [Layer(wave="triangle", attack=0.01, sustain=1, release=0.3)]}


def score(**lines):
    parts = {"tune": {"instrument": "organ", "reverb": 0.5}}
    return Score(tempo=240, form="a", parts=parts, sections={"a": {"chords": "C | G"} | lines}, room=0.5)


def spectrum(key, wave):
    note = render_note([Layer(wave=wave, attack=0.01, sustain=1, release=0.1)], key, 1)
    return np.abs(np.fft.rfft(note[0, :RATE] * np.hanning(RATE)))


class Synth(unittest.TestCase):
    def test_notes_are_in_tune(self):
        for key, hertz in [(33, 55), (69, 440), (96, 2093)]:
            for wave in ["sine", "triangle", "saw", "square", "pulse"]:
                self.assertEqual(spectrum(key, wave).argmax(), hertz)

    def test_a_high_note_does_not_alias(self):
        levels = spectrum(96, "saw")
        self.assertLess(levels[:2000].max(), levels.max() / 10_000)

    def test_a_note_is_held_over_a_bar_line(self):
        self.assertEqual(read_line(". c4! | - .", ["C", "C"], 4, 60), [Note(60, 0.5, 1, 1.35)])

    def test_a_pattern_repeats_and_follows_the_chords(self):
        keys = [note.key for note in read_line("1 3", ["Am", "F G"], 4, 48)]
        self.assertEqual(keys, [57, 60, 53, 59])

    def test_a_loop_is_the_same_wherever_it_starts(self):
        first = render_score(score(tune=". | . . . c4"), ORGAN, looped=True)
        second = render_score(score(tune=". . . c4 | ."), ORGAN, looped=True)
        np.testing.assert_allclose(np.roll(first, RATE, axis=1), second, atol=1e-6)

    def test_an_effect_has_its_loudness_and_silent_ends(self):
        effect = render_effect(Effect(seconds=0.3, layers=[{"wave": "noise"}], loudness=-25), {})
        self.assertAlmostEqual(loudness(effect), -25)
        self.assertLess(np.abs(effect[0, [0, -1]]).max(), 0.001)

    def test_no_peak_passes_the_ceiling(self):
        peaks = np.random.default_rng(0).standard_cauchy((2, 9000)) / 100
        self.assertLessEqual(np.abs(limited(peaks)).max(), CEILING + 1e-6)

    def test_a_mistake_names_its_place(self):
        for line, message in [("c4 d4 e4 f4 g4", "bar 1 has 5 steps"), ("h4", '"h" is not a note'), (".|.|.", "3 bars")]:
            with self.assertRaisesRegex(ValueError, f"section a: tune: {message}"):
                render_score(score(tune=line), ORGAN, looped=True)
