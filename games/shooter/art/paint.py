"""A small pixel painter: shapes are masks, which are filled flat or shaded with a ramp."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from palette import INK, Ramp

Mask = NDArray[np.bool_]
Field = NDArray[np.float64]
Point = tuple[float, float]

ASSETS = Path(__file__).resolve().parent.parent / "assets"
BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16
# Polygons are drawn this many times too large, so that their corners can lie between pixels.
FINE = 4


def channels(color: int) -> tuple[int, int, int]:
    return color >> 16, color >> 8 & 255, color & 255


def mix(first: int, second: int, share: float) -> int:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(channels(first), channels(second)))
    return red << 16 | green << 8 | blue


def refine(ramp: Ramp, steps: int) -> Ramp:
    """The same ramp, with `steps` colours for each of its intervals."""
    return [mix(a, b, step / steps) for a, b in zip(ramp, ramp[1:]) for step in range(steps)] + ramp[-1:]


def shift(values: NDArray, right: int, down: int) -> NDArray:
    """Moves an array, and fills what it uncovers with zeros."""
    reach = max(abs(right), abs(down))
    height, width = values.shape
    return np.pad(values, reach)[reach - down :, reach - right :][:height, :width]


def grow(mask: Mask) -> Mask:
    return mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)


def grid(rows: Sequence[str]) -> Mask:
    return np.array([[cell == "#" for cell in row] for row in rows])


class Canvas:
    """A picture. `x` and `y` hold each pixel's centre, measured from `origin`."""

    def __init__(self, width: int, height: int, origin: Point = (0, 0)) -> None:
        self.width, self.height, self.origin = width, height, origin
        self.pixels = np.zeros((height, width, 4), np.uint8)
        self.y, self.x = np.mgrid[:height, :width] + 0.5
        self.x, self.y = self.x - origin[0], self.y - origin[1]
        self.dither: Field = np.tile(BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width]

    @staticmethod
    def centered(width: int = 32, height: int = 32) -> Canvas:
        return Canvas(width, height, (width / 2, height / 2))

    @staticmethod
    def sheet(frames: Sequence[Canvas], columns: int | None = None) -> Canvas:
        columns = columns or len(frames)
        width, height = frames[0].width, frames[0].height
        sheet = Canvas(width * columns, height * -(-len(frames) // columns))
        for number, frame in enumerate(frames):
            sheet.paste(frame, number % columns * width, number // columns * height)
        return sheet

    @property
    def painted(self) -> Mask:
        return self.pixels[..., 3] > 0

    def oval(self, x: float, y: float, across: float, down: float | None = None) -> Mask:
        return ((self.x - x) / across) ** 2 + ((self.y - y) / (down or across)) ** 2 <= 1

    def box(self, left: float, top: float, width: float, height: float) -> Mask:
        return (self.x >= left) & (self.x < left + width) & (self.y >= top) & (self.y < top + height)

    def polygon(self, *points: Point) -> Mask:
        fine = Image.new("L", (self.width * FINE, self.height * FINE))
        corners = [((x + self.origin[0]) * FINE - 0.5, (y + self.origin[1]) * FINE - 0.5) for x, y in points]
        ImageDraw.Draw(fine).polygon(corners, 255)
        return np.array(fine.reduce(FINE)) > 127

    def line(self, width: float, *points: Point) -> Mask:
        mask = np.zeros_like(self.painted)
        for (ax, ay), (bx, by) in zip(points, points[1:]):
            dx, dy = bx - ax, by - ay
            along = np.clip(((self.x - ax) * dx + (self.y - ay) * dy) / (dx * dx + dy * dy or 1), 0, 1)
            mask |= np.hypot(self.x - ax - along * dx, self.y - ay - along * dy) <= width / 2
        return mask

    def fill(self, mask: Mask, color: int, alpha: int = 255) -> None:
        self.pixels[mask] = (*channels(color), alpha)

    def grade(self, mask: Mask, ramp: Ramp, light: Field, dither: float = 0) -> None:
        """Fills with the ramp's colours, as `light` runs from 0 to 1."""
        step = np.clip(light * len(ramp) + (self.dither - 0.5) * dither, 0, len(ramp) - 1).astype(int)
        self.pixels[mask] = np.array([(*channels(color), 255) for color in ramp], np.uint8)[step][mask]

    def solid(self, mask: Mask, ramp: Ramp, roundness: int = 3) -> None:
        """Paints a rounded part, lit from above, with a dark line where it covers earlier parts."""
        height = mask.astype(float)
        for _ in range(roundness):
            height = (height + sum(shift(height, *way) for way in [(1, 0), (-1, 0), (0, 1), (0, -1)])) / 5
        down, right = np.gradient(height)
        self.fill(grow(mask) & self.painted, mix(ramp[0], INK, 0.6))
        self.grade(mask, ramp, 0.54 + (down * 1.0 + right * 0.35) * (1 + roundness * 0.25))

    def orb(self, x: float, y: float, across: float, ramp: Ramp, down: float | None = None) -> None:
        """Paints something that shines: brightest in its middle."""
        distance = np.hypot((self.x - x) / across, (self.y - y) / (down or across))
        self.grade(distance <= 1, ramp, 1.15 - distance)

    def outlined(self, color: int = INK) -> Canvas:
        self.fill(grow(self.painted) & ~self.painted, color)
        return self

    def paste(self, other: Canvas, left: int, top: int) -> None:
        self.pixels[top : top + other.height, left : left + other.width][other.painted] = other.pixels[other.painted]

    def save(self, name: str) -> None:
        path = ASSETS / name
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self.pixels).save(path, optimize=True)
