"""The ship, its enemies, shots, pickups and icons. Sheets are rows of 32 by 32 frames."""

from collections.abc import Callable
from math import cos, sin, tau

import numpy as np

from paint import Canvas, Mask, Point
from palette import BONE, CYAN, GOLD, HOT_CYAN, HOT_VENOM, INK, IRON, JADE, PEARL, ROSE, VENOM, WHITE, Ramp


def animate(name: str, frames: int, draw: Callable[[Canvas, float], None]) -> None:
    """Saves a sheet. `draw` gets each frame's phase, from 0 to tau."""
    canvases = [Canvas.centered() for _ in range(frames)]
    for number, canvas in enumerate(canvases):
        draw(canvas, tau * number / frames)
    Canvas.sheet([canvas.outlined() for canvas in canvases]).save(f"sprites/{name}.png")


def mirrored(mask: Mask) -> Mask:
    return mask | mask[::-1]


def ship(c: Canvas, phase: float) -> None:
    spread = 0.84 + 0.18 * cos(phase)

    def wings(*points: Point) -> Mask:
        return mirrored(c.polygon(*((x, y * spread) for x, y in points)))

    c.solid(wings((-1, 0), (-6, -8), (-11, -8), (-15, -6), (-10, -4), (-7, 0)), PEARL[:4], 1)
    fore = wings((7, 0), (4, -7), (-2, -12), (-10, -14.5), (-8, -9), (-3, -5), (-2, 0))
    c.solid(fore, PEARL[1:], 2)
    c.fill(fore & (np.abs(c.y) > (11.5 + (c.x + 4) * 0.45) * spread), GOLD[2])
    c.fill(mirrored(c.oval(-0.5, -6.8 * spread, 2.1, 1.9 * spread)), CYAN[1])
    c.fill(mirrored(c.oval(-0.5, -6.8 * spread, 1.0)), CYAN[3])
    c.solid(c.oval(-8, 0, 4, 2.2), GOLD, 1)
    c.solid(c.oval(2, 0, 10, 3.2) | c.polygon((8, -2.4), (15, 0), (8, 2.4)), PEARL, 2)
    c.solid(c.oval(6, 0, 3.6, 1.7), CYAN, 1)


def pod(c: Canvas, phase: float) -> None:
    for petal in range(3):
        angle = (phase + petal * tau) / 3
        corners = [(angle - 0.8, 4.0), (angle - 0.35, 7.5), (angle + 0.6, 9.0), (angle + 0.5, 4.0)]
        c.solid(c.polygon(*((cos(turn) * far, sin(turn) * far) for turn, far in corners)), PEARL[1:], 1)
    c.fill(c.oval(0, 0, 5.2), INK)
    c.orb(0, 0, 4.3, GOLD)


def flyer(c: Canvas, phase: float) -> None:
    tip = 8 + 3.5 * cos(phase)
    c.solid(c.line(1.8, (4, 0), (8, sin(phase) * 1.5), (12, -sin(phase) * 2)), JADE[1:], 1)
    wing = mirrored(c.polygon((-5, 0), (-2, -tip * 0.8), (7, -tip - 1), (4, -tip * 0.5), (7, -3), (3, 0)))
    c.solid(wing, JADE[1:], 1)
    c.solid(c.oval(-2, 0, 7, 4), JADE, 2)
    c.fill(mirrored(c.polygon((-7, -3.4), (-12, -1.5), (-7, -1))), BONE[3])
    c.orb(-3.5, 0, 2.8, VENOM)


def darter(c: Canvas, phase: float) -> None:
    c.orb(9, 0, 4.5 + cos(phase) * 1.5, VENOM, 2.2)
    c.solid(mirrored(c.polygon((-2, 0), (10, -8), (6, -2), (6, 0))), JADE[1:], 1)
    c.solid(c.polygon((-14, 0), (-1, -4.2), (7, -2), (7, 2), (-1, 4.2)), BONE, 1)
    c.fill(c.oval(-1, 0, 3.6, 2.2), INK)
    c.orb(-1, 0, 2.8, VENOM, 1.5)


def warden(c: Canvas, phase: float) -> None:
    for row in (-7, -2.5, 2.5, 7):
        points = [(x, row * (0.8 + x / 40) + sin(phase + x / 2.5 + row) * 1.4) for x in range(3, 15, 2)]
        c.solid(c.line(2.2, *points), JADE[1:], 1)
    c.solid(mirrored(c.polygon((2, -9), (-4, -14.5), (-15, -10), (-7, -9), (-4, -5))), BONE, 1)
    shell = c.oval(-2, 0, 10.5, 11) & (c.x < 6)
    c.solid(shell, JADE, 6)
    c.fill(shell & c.oval(-6, 0, 9.5, 10) & ~c.oval(-7, 0, 9.5, 10), JADE[0])
    c.solid(c.oval(-6, 0, 6.4), IRON, 2)
    c.orb(-6.5, 0, 4.8 + 0.4 * cos(phase), VENOM)
    c.fill(c.oval(-7.5, 0, 1, 3.2), INK)


def turret(c: Canvas, phase: float) -> None:
    c.solid(c.oval(0, 1, 8.5, 8) & (c.y < 6), JADE, 4)
    c.solid(c.polygon((-12, 9), (-9, 4), (9, 4), (12, 9)), BONE, 1)
    c.fill(c.oval(0, -0.5, 4.2), INK)
    c.orb(0, -0.5, 3 + 0.4 * cos(phase), VENOM)


def barrel() -> Canvas:
    c = Canvas.centered()
    c.solid(c.box(2, -2, 10, 4), BONE, 1)
    c.solid(c.box(11, -3, 3, 6), JADE[1:], 1)
    return c.outlined()


def lobber(c: Canvas, phase: float) -> None:
    swell = cos(phase) * 0.7
    c.solid(c.polygon((-12, 9), (-13, 2), (-6, 6), (6, 6), (13, 2), (12, 9)), JADE[:4], 1)
    c.orb(-2, -10 - swell, 3.4, VENOM)
    c.solid(c.oval(0, 2, 8.5 + swell, 7) | c.polygon((-5, -8 - swell), (1, -9 - swell), (4, 0), (-5, 0)), JADE, 4)
    c.solid(c.line(2.6, (-7, -7.5 - swell), (3, -9.5 - swell)), BONE, 1)
    for x, y, size in [(-4, 2, 2.0), (1.5, 4, 2.4), (4, -0.5, 1.5)]:
        c.orb(x, y, size, VENOM[:4])


def jumper(c: Canvas, phase: float) -> None:
    bob = cos(phase) * 0.8
    for side in (-1, 1):
        c.solid(c.line(2.2, (side * 3, 2), (side * 10, -5 + bob), (side * 12, 8)), BONE, 1)
        c.solid(c.line(1.8, (side * 2, 2), (side * 6, 3 + bob), (side * 6, 8)), BONE[:3], 1)
    c.solid(c.polygon((-4, -4 + bob), (-1, -12 + bob), (1, -7 + bob), (5, -10 + bob), (5, -3 + bob)), JADE[1:], 1)
    c.solid(c.oval(0, -1 + bob, 7, 5.5), JADE, 3)
    for x in (-3.5, 1.5):
        c.fill(c.oval(x, -1 + bob, 2.8), INK)
        c.orb(x, -1 + bob, 2, VENOM[1:])


def serpent_head(gape: float) -> Canvas:
    c = Canvas.centered(64, 64)
    for tip, root in [((-27, -13), -4), ((-22, -22), 0), ((-9, -24), 6)]:
        c.solid(mirrored(c.polygon((root, -6), tip, (root - 12, -4))), BONE, 2)
    c.orb(10, 0, 9, VENOM, 2 + gape)
    for x in (14, 19, 24):
        c.fill(mirrored(c.polygon((x - 2, -gape - 2), (x + 1, -gape + 3.5), (x + 2, -gape - 2))), BONE[3])
    jaws = mirrored(c.polygon((-2, 0), (12, -gape - 1), (27, -gape - 1), (25, -gape - 5), (8, -13), (-4, -12)))
    c.solid(jaws, JADE, 3)
    c.solid(c.oval(-4, 0, 13, 13.5), JADE, 8)
    c.solid(c.polygon((-18, 0), (-6, -5), (13, 0), (-6, 5)), BONE, 2)
    c.orb(-5, 0, 4.2, GOLD, 3)
    c.fill(mirrored(c.polygon((-2, -12), (7, -10.5), (12, -4), (2, -5.5))), INK)
    c.fill(mirrored(c.polygon((0, -10.5), (6, -9.3), (9.5, -5.4), (3, -6.8))), VENOM[2])
    return c.outlined()


def serpent_segment(whole: bool) -> Canvas:
    c = Canvas.centered()
    if whole:
        c.solid(mirrored(c.polygon((4, -7), (-8, -15), (-6, -6))), BONE, 1)
        c.solid(c.oval(0, 0, 10.5, 10), JADE, 6)
        c.fill(c.oval(0, 0, 10, 9.5) & c.oval(4, 0, 11, 12) & ~c.oval(5, 0, 11, 12), JADE[0])
        # The sun that it swallowed shines through.
        c.fill(c.oval(-1, 0, 4.8), INK)
        c.orb(-1, 0, 3.8, GOLD)
    else:
        c.solid(mirrored(c.line(2.4, (2, 0), (1, -6), (-4, -10))), BONE[:3], 1)
        c.solid(c.oval(0, 0, 8, 3.2), BONE[:3], 2)
        c.fill(c.oval(0, 0, 2), JADE[2])
    return c.outlined()


def sign(c: Canvas, name: str) -> Mask:
    """The sign of a pickup, or of an on-screen button."""
    if name == "spread":
        return mirrored(c.line(1.6, (-4, 0), (4, -4.5))) | c.line(2, (-4, 0), (5, 0))
    if name == "pod":
        return c.oval(0, 0, 2.4) | c.oval(0, 0, 5.6) & ~c.oval(0, 0, 4)
    if name == "beam":
        return c.oval(2.5, 0, 3.8) | c.polygon((2, -3.6), (-8, 0), (2, 3.6))
    if name == "pause":
        return c.box(-4, -4, 3, 8) | c.box(1, -4, 3, 8)
    return c.oval(-2.8, -1.6, 2.6) | c.oval(2.8, -1.6, 2.6) | c.polygon((-5, 0), (5, 0), (0, 5.4))


def pickup(name: str, ramp: Ramp) -> Callable[[Canvas, float], None]:
    def draw(c: Canvas, phase: float) -> None:
        c.grade(c.oval(0, 0, 9.6), GOLD[1:], 0.5 + 0.5 * np.cos(np.arctan2(c.y, c.x) - phase))
        c.fill(c.oval(0, 0, 7.6), INK)
        c.grade(sign(c, name), ramp[2:], 0.45 - c.y / 12)

    return draw


def gem(c: Canvas, phase: float) -> None:
    half = 2.6 + 1.4 * cos(phase)
    c.grade(c.polygon((0, -5), (half, 0), (0, 5), (-half, 0)), GOLD[1:4], 0.5 - c.y / 12 - c.x / 8)


def checkpoint(c: Canvas, phase: float) -> None:
    c.solid(c.polygon((-6, -6), (0, -13), (6, -6)) | c.polygon((-5, 6), (0, 13), (5, 6)), PEARL, 1)
    c.orb(0, 0, 3.6 + 0.5 * cos(phase), GOLD, 5)


def shots() -> None:
    bolt = Canvas.centered(16, 6)
    bolt.grade(bolt.oval(3, 0, 4.5, 2.2) | bolt.oval(0, 0, 8, 1.2), HOT_CYAN, 0.7 + bolt.x / 14 - abs(bolt.y) / 5)
    bolt.save("shots/bolt.png")

    beam = Canvas.centered(96, 28)
    nose = np.where(beam.x > 32, (beam.x - 32) / 15, (32 - beam.x) / (62 + 18 * np.cos(beam.y * 1.3)))
    reach = np.hypot(nose, beam.y / 13 * (1 + np.clip(32 - beam.x, 0, 99) / 60))
    beam.grade(reach < 1, HOT_CYAN, 1.2 - reach, dither=0.6)
    beam.save("shots/beam.png")

    ring = Canvas.centered(64, 64)
    ring.fill(ring.oval(0, 0, 31) & ~ring.oval(0, 0, 29), WHITE)
    ring.save("shots/ring.png")

    for name, radius in [("venom", 3.9), ("glob", 4.9)]:
        ball = Canvas.centered(12, 12)
        ball.orb(0, 0, radius, HOT_VENOM)
        ball.outlined().save(f"shots/{name}.png")


def icons() -> None:
    for name in ("pod", "beam", "pause"):
        icon = Canvas.centered(18, 18)
        icon.fill(sign(icon, name), WHITE)
        icon.save(f"icons/{name}.png")

    heart = Canvas.centered(14, 14)
    heart.solid(sign(heart, "repair"), ROSE, 1)
    heart.outlined().save("icons/heart.png")

    life = Canvas.centered(14, 14)
    life.solid(mirrored(life.polygon((6, 0), (0, -4), (-5, -5.8), (-2, -2), (-5, 0))), PEARL[1:], 1)
    life.fill(life.oval(1, 0, 1.8, 1), CYAN[1])
    life.outlined().save("icons/life.png")

    tab = Canvas.centered()
    ship(tab, 0)
    tab.outlined().save("icons/game.png")


def make() -> None:
    for draw in (ship, pod, flyer, darter, warden, gem):
        animate(draw.__name__, 6, draw)
    for draw in (turret, lobber, jumper, checkpoint):
        animate(draw.__name__, 4, draw)
    barrel().save("barrel.png")
    for name, ramp in [("spread", CYAN), ("pod", GOLD), ("repair", ROSE)]:
        animate(f"pickup-{name}", 6, pickup(name, ramp))
    serpent_head(1).save("serpent/head.png")
    serpent_head(6).save("serpent/head-open.png")
    serpent_segment(True).save("serpent/segment.png")
    serpent_segment(False).save("serpent/bones.png")
    shots()
    icons()
