"""Renders a game's audio folder into its assets folder."""

import argparse
import subprocess
import sys
import tempfile
import tomllib
import wave
from pathlib import Path
from typing import Any, Callable, Iterator

from instruments import Layer
from mixing import Effect, Instruments, Score, inside, render_effect, render_score
from signals import RATE, Signal, loudness


def read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def encode(signal: Signal, path: Path, kbps: int) -> None:
    """Ogg has the cleaner seam. MP3 has no 3 kB of headers, which would double a short effect."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        source = str(Path(folder) / "sound.wav")
        with wave.open(source, "wb") as file:
            file.setparams((len(signal), 2, RATE, 0, "NONE", ""))
            file.writeframes((signal.T * 32767).round().astype("=i2").tobytes())
        if path.suffix == ".ogg":
            command = ["oggenc", "--quiet", f"--bitrate={kbps}", "--serial=1", source, "--output"]
        else:
            command = ["lame", "--quiet", "--resample", str(RATE / 1000), "-q", "2", "--abr", str(kbps), source]
        subprocess.run([*command, path.absolute()], check=True)


def render_all(audio: Path, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, Signal, int]]:
    """Each file's path among the assets, its samples and its bit rate."""
    with inside(audio / "instruments.toml"):
        tables = read(audio / "instruments.toml")
        instruments: Instruments = {name: [Layer(**layer) for layer in layers] for name, layers in tables.items()}
    with inside(audio / "effects.toml"):
        for name, table in read(audio / "effects.toml").items():
            if is_wanted(name):
                with inside(name):
                    yield f"sounds/{name}.mp3", render_effect(Effect(**table), instruments), 48
    for folder, target, looped in [("jingles", "sounds/{}.mp3", False), ("music", "music/{}.ogg", True)]:
        for path in sorted((audio / folder).glob("*.toml")):
            if is_wanted(path.stem):
                with inside(path):
                    score = Score(**read(path))
                    yield target.format(path.stem), render_score(score, instruments, looped), score.kbps


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 scripts/synth", description=__doc__)
    parser.add_argument("game", type=Path, help="the folder that holds audio/")
    parser.add_argument("names", nargs="*", help="the sounds to render; all by default")
    arguments = parser.parse_args()
    missing = set(arguments.names)
    for name, signal, kbps in render_all(arguments.game / "audio", lambda name: name in (arguments.names or [name])):
        path = arguments.game / "assets" / name
        encode(signal, path, kbps)
        missing.discard(path.stem)
        seconds, kilobytes = signal.shape[-1] / RATE, path.stat().st_size / 1000
        print(f"{name:28}{seconds:6.2f} s{kilobytes:7.1f} kB{loudness(signal):7.1f} dB  peak {abs(signal).max():.2f}")
    if missing:
        raise ValueError(f"no sound named {', '.join(sorted(missing))}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
