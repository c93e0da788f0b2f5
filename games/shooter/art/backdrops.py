"""Each theme's sky, sun, floor and three ranges of scenery.

A range repeats sideways. Its waterline is the middle of the picture, with its reflection below.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import tau
from random import Random

import numpy as np

from paint import Canvas, Mask, mix, refine, shift
from palette import WHITE, Ramp

WIDTH, HORIZON, SUN_X = 426, 160, 300


@dataclass
class Theme:
    name: str
    sky: Ramp
    """From the top down to the horizon, whose colour is also the fog's in theme.toml."""
    land: Ramp
    floor: Ramp
    sun: Ramp
    sun_y: int
    stars: int
    middle: "Landmark"
    near: "Landmark"


# Draws one thing of a range, at an x and of a height.
Landmark = Callable[[Canvas, Theme, Random, float, float], None]


def silhouette(c: Canvas, mask: Mask, theme: Theme, height: float) -> None:
    """Misty at the foot, with a rim of light on top and towards the sun."""
    c.grade(mask, refine(theme.land[:2], 3), 1.1 + c.y / height * 1.6, dither=0.8)
    c.fill(mask & ~(shift(mask, -1, 0) & shift(mask, 0, 1)) & (c.y < -2), theme.land[2])


def tower(c: Canvas, theme: Theme, random: Random, x: float, height: float) -> None:
    half = height / 11 + 2
    shape = c.box(x - half, -height * 0.72, half * 2, height) | c.oval(x, -height * 0.74, half + 1, half * 1.3)
    shape |= c.polygon((x - 2, -height * 0.8), (x, -height - 4), (x + 2, -height * 0.8))
    shape |= c.box(x - half - 2, -height * 0.66, half * 2 + 4, 2)
    spans, deck = random.randint(1, 4), height * random.uniform(0.3, 0.42)
    shape |= c.box(x, -deck, spans * 12 + half + 3, deck)
    for span in range(spans):
        middle = x + half + 6 + span * 12
        shape &= ~(c.oval(middle, -deck + 8, 4, 5) | c.box(middle - 4, -deck + 8, 8, deck))
    silhouette(c, shape, theme, height)
    c.fill(c.box(x - 1, -height * 0.58, 2, 4), theme.sun[2])


def gate(c: Canvas, theme: Theme, random: Random, x: float, height: float) -> None:
    """A broken ring on a stepped island."""
    radius = height * 0.42
    middle = -radius - 4
    angle = np.arctan2(c.y - middle, c.x - x)
    ring = c.oval(x, middle, radius) & ~c.oval(x, middle, radius * 0.8)
    ring |= c.oval(x, middle, radius + 3) & ~c.oval(x, middle, radius * 0.76) & (angle % (tau / 10) < 0.14)
    gap = random.uniform(-2.6, -0.9)
    ring &= (angle < gap) | (angle > gap + 0.5)
    for step in range(3):
        ring |= c.box(x - radius + step * 7, -3 - step * 3, (radius - step * 7) * 2, 3)
    silhouette(c, ring, theme, height)


def crystals(c: Canvas, theme: Theme, random: Random, x: float, height: float) -> None:
    for lean, share in [(-0.45, 0.5), (0.4, 0.62), (0.05, 1.0), (-0.2, 0.33), (0.7, 0.28)]:
        tall, lean = height * share * random.uniform(0.85, 1), lean + random.uniform(-0.08, 0.08)
        foot, half = x + lean * height * 0.25, tall / 11 + 2
        tip, shoulder = (foot + lean * tall, -tall), foot + lean * tall * 0.8
        shard = c.polygon((foot - half, 0), (shoulder - half, -tall * 0.8), tip, (shoulder + half, -tall * 0.8), (foot + half, 0))
        silhouette(c, shard, theme, height)
        facet = shard & (c.x > foot - lean * c.y + half * 0.2)
        c.grade(facet, refine(theme.land[1:3], 3), -c.y / tall * 0.9, dither=0.8)


def thorns(c: Canvas, theme: Theme, random: Random, x: float, height: float) -> None:
    shape = c.oval(x, 0, height * 0.45, 5)
    for _ in range(4):
        foot, tall = x + random.uniform(-0.3, 0.3) * height, height * random.uniform(0.4, 1)
        rise = np.clip(-c.y / tall, 0, 1)
        shape |= np.abs(c.x - foot - rise**2 * random.uniform(-14, 14)) < (1 - rise) ** 1.5 * tall / 8
    silhouette(c, shape, theme, height)


def ribs(c: Canvas, theme: Theme, _random: Random, x: float, height: float) -> None:
    """What the serpent has shed."""
    for rib in range(4):
        tall, foot = height * (1 - rib * 0.17), x + rib * 17 - 10
        bone = c.oval(foot, -tall * 0.3, tall * 0.42, tall * 0.7) & ~c.oval(foot + 7, -tall * 0.28, tall * 0.4, tall * 0.67)
        silhouette(c, bone & (c.x < foot + 6), theme, height)


THEMES = [
    Theme("dusk", [0x1A1040, 0x35195E, 0x63246E, 0xA83670, 0xE8606A, 0xFFA070], [0x2A1448, 0x5A2464, 0xB8506E],
          [0x2C1650, 0x3A1C5C, 0x8A3A74], [0xF04A5A, 0xFF7850, 0xFFA050, 0xFFC868], 124, 40, tower, gate),
    Theme("night", [0x04051A, 0x080C30, 0x101A4E, 0x1A2E72, 0x28509A, 0x4A88C4], [0x0C1440, 0x1A2C6C, 0x3E68B4],
          [0x0A1038, 0x111C4E, 0x2C58A4], [0x7890D0, 0xA4BCEC, 0xCCE0FA, 0xF0F8FF], 62, 170, crystals, crystals),
    Theme("eclipse", [0x06030E, 0x12061C, 0x280A28, 0x500E30, 0x8E1A34, 0xD8403A], [0x14061A, 0x380E28, 0x9A2A36],
          [0x16061A, 0x240A20, 0xC03A2C], [0x8E1A34, 0xF0503A, 0xFFA858, 0xFFF0C8], 72, 70, thorns, ribs),
    Theme("dawn", [0x2850A8, 0x4878CC, 0x7CA0E0, 0xC4B4DC, 0xFFC8B4, 0xFFE8B4], [0x4A4890, 0x8878B4, 0xFFD0A8],
          [0x4668B4, 0x5878C0, 0xB4B4E4], [0xFFD080, 0xFFE8A0, 0xFFF8D0, WHITE], 84, 0, tower, gate),
]  # fmt: skip


def sky(theme: Theme) -> Canvas:
    c, random = Canvas(WIDTH, HORIZON + 8), Random(3)
    ramp = refine(theme.sky, 4)
    halo = np.clip(1 - np.hypot(c.x - SUN_X, (c.y - theme.sun_y) * 1.2) / 150, 0, 1) ** 2
    light = (c.y / HORIZON) ** 1.5 + halo * 0.3
    if theme.name == "night":
        hem = 62 + 16 * np.sin(c.x / 47) + 7 * np.sin(c.x / 19 + 1)
        folds = 0.7 + 0.3 * np.sin(c.x // 3 * 1.7) * np.sin(c.x / 13)
        light += np.where(c.y < hem, np.exp((c.y - hem) / 20), 0) * folds * np.clip(1.1 - c.x / 270, 0, 1) * 0.7
    c.grade(c.y > 0, ramp, light, dither=0.55)
    for _ in range(theme.stars):
        star = c.box(random.randrange(WIDTH), int(random.random() ** 1.6 * 105), 1, 1)
        c.fill(star & (light < 0.45), mix(theme.sky[3], WHITE, random.choice([0.15, 0.3, 0.7])))
    for _ in range(0 if theme.name == "night" else 11):
        x, y, long = random.uniform(0, WIDTH), random.uniform(40, 135), random.uniform(30, 70)
        cloud = c.oval(x, y, long, 1.6)
        for _ in range(4):
            cloud |= c.oval(x + random.uniform(-0.5, 0.5) * long, y, long * 0.3, random.uniform(2, 7)) & (c.y < y)
        c.grade(cloud, ramp, light - 0.09)
        c.grade(cloud & ~shift(cloud, 0, -1), ramp, light + 0.2)
    return c


def sun(theme: Theme) -> Canvas:
    """As large as the sky, so that it needs no position."""
    c = Canvas(WIDTH, HORIZON, (SUN_X, theme.sun_y))
    distance = np.hypot(c.x, c.y)
    if theme.name == "night":
        c.grade(c.oval(0, 0, 27) & ~c.oval(-10, -6, 24), theme.sun, 0.3 + (c.x + c.y) / 50, dither=0.8)
    elif theme.name == "eclipse":
        angle = np.arctan2(c.y, c.x)
        light = 1 - (distance - 38) / (11 + 3 * np.sin(angle * 9) + 3 * np.sin(angle * 14 + 1))
        c.grade(light > c.dither * 0.3, theme.sun, light**2, dither=0.6)
        c.fill(distance < 38, theme.sky[0])
    else:
        slits = (c.y > 2) & (c.y % 8 < c.y / 14) & (theme.name == "dusk")
        c.grade((distance < 44) & ~slits, refine(theme.sun, 2), 0.55 - c.y / 80, dither=0.7)
    return c


def glitter(theme: Theme) -> Canvas:
    """The sun's path on the floor."""
    c, random = Canvas(WIDTH, 240, (SUN_X, HORIZON)), Random(5)
    for y in range(1, 76, 2):
        for _ in range(2):
            streak = c.oval(random.gauss(0, 9 + y * 0.22), y + 0.5, random.uniform(5, 22) * (1 - y / 130), 0.5)
            c.fill(streak, theme.sun[1], 150 - y // 12 * 22)
    return c


def floor(theme: Theme) -> Canvas:
    c = Canvas(64, 64)
    x, y = c.x.astype(int), c.y.astype(int)
    if theme.name == "night":
        x, y = x + y, x - y
    if theme.name == "eclipse":
        x, y = x + np.abs(y % 32 - 16) // 2, y + np.abs(x % 32 - 16) // 3
    c.grade(c.y > 0, theme.floor[:2], (x // 32 + y // 32) % 2 * 0.9)
    c.fill((x % 32 == 0) | (y % 32 == 0), theme.floor[2])
    return c


def reflected(land: Canvas) -> Canvas:
    c = Canvas(land.width, land.height * 2)
    c.paste(land, 0, 0)
    reach = min(land.height, 36)
    for row in range(reach):
        mirror = np.roll(land.pixels[-1 - row], (0, 1, 0, -1)[row // 2 % 4], axis=0)
        mirror[..., 3] = (mirror[..., 3] > 0) * (0 if row % 4 == 3 else 170 - row * 5 // reach * 32)
        c.pixels[land.height + row] = np.where(mirror[..., 3:] > 0, mirror, 0)
    return c


def mountains(theme: Theme) -> Canvas:
    c, random = Canvas(640, 56, (0, 56)), Random(8)
    for peak in sorted(range(14), key=lambda _: random.random()):
        x, height = peak * 46 + random.uniform(-14, 14), random.uniform(12, 46) * (1 if peak % 7 < 4 else 0.4)
        across = (c.x - x + 320) % 640 - 320
        ridge = np.sin(c.y / 2.3 + peak) * 1.5 + np.sin(c.y / 5.1) * 3
        mask = -c.y < height - np.abs(across) * 0.72 + np.sin(across / 3.1 + peak) * 0.9
        c.fill(mask, theme.land[0])
        c.fill(mask & (across > ridge + (c.y + height) * 0.2), mix(theme.land[1], theme.land[2], 0.6))
    return reflected(c)


def skyline(theme: Theme, landmark: Landmark, heights: list[int], spacing: int) -> Canvas:
    c, random = Canvas(len(heights) * spacing, max(heights) + 8, (0, max(heights) + 8)), Random(spacing)
    for number, height in enumerate(heights):
        landmark(c, theme, random, (number + random.uniform(0.35, 0.5)) * spacing, height)
    return reflected(c)


def make() -> None:
    for theme in THEMES:
        pictures = {
            "sky": sky(theme),
            "sun": sun(theme),
            "glitter": glitter(theme),
            "floor": floor(theme),
            "far": mountains(theme),
            "middle": skyline(theme, theme.middle, [58, 36, 72, 44], 128),
            "near": skyline(theme, theme.near, [112, 70], 310),
        }
        for name, picture in pictures.items():
            picture.save(f"themes/{theme.name}/{name}.png")
