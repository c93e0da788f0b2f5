"""The tileset: two rows for each theme.

The first row has a wall for each set of joined sides: bit 0 is up, 1 right, 2 down and 3 left.
The second has other fillings for walls, and scenery.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from paint import ASSETS, Canvas, Mask, mix
from palette import CYAN, GOLD, INK, ROSE, Ramp

SIZE = 16
COLUMNS = 16


@dataclass
class Style:
    name: str
    stone: Ramp
    crust: Ramp
    light: Ramp


STYLES = [
    Style("dusk", [0x1F1033, 0x341A45, 0x4E2552, 0x7A3A5C, 0xB85C66], [0xB85C66, 0xF0966E, 0xFFD9A0], GOLD),
    Style("night", [0x0A0E2C, 0x141C48, 0x1F2E68, 0x34509A, 0x5482CC], [0x5482CC, 0x8CC4F5, 0xE0F6FF], CYAN),
    Style("eclipse", [0x12081A, 0x241028, 0x3A1832, 0x62243C, 0x9E3442], [0xB8323C, 0xFF6A3C, 0xFFC070], ROSE),
]


def masonry(c: Canvas, style: Style, seed: int, ramp: Ramp) -> None:
    """Bricks, facets or plates that join up on every side."""
    x, y = c.x.astype(int), c.y.astype(int)
    if style.name == "dusk":
        joint = (y % 8 == 7) | ((x + y // 8 * 8) % 16 == 3)
    elif style.name == "night":
        joint = ((x + y) % 16 == 7) | ((x - y) % 16 == 0) & ((x + y) % 32 > 7) & ((x + y) % 32 < 23)
    else:
        joint = (y + np.abs(x - 7.5).astype(int) ** 2 // 12) % 8 == 7
    c.fill(~joint, ramp[1])
    c.fill(np.roll(joint, 1, 0), ramp[2])
    c.fill(joint, ramp[0])
    random = Random(seed)
    for _ in range(3):
        c.fill(c.box(random.randrange(14), random.randrange(16), 2, 1) & ~joint, random.choice([ramp[0], ramp[2]]))


def wall(style: Style, sides: int, seed: int = 0) -> Canvas:
    c = Canvas(SIZE, SIZE)
    masonry(c, style, sides + seed, style.stone)
    far = np.full_like(c.x, 99)
    edges = [c.y, SIZE - c.x, SIZE - c.y, c.x]
    up, right, down, left = (far if sides >> side & 1 else edge for side, edge in enumerate(edges))
    corner = np.minimum(up, down) + np.minimum(left, right) - 2.5
    inside = np.minimum.reduce([up, right, down, left, corner])
    c.fill(inside < 5, style.stone[0])
    c.fill(inside < 4, style.stone[3])
    c.fill(inside < 3, style.stone[4])
    c.fill(inside < 2, style.crust[1])
    drip = np.array([0, 1, 1, 0, 0, 2, 2, 1, 0, 0, 0, 1, 2, 1, 0, 0])
    c.grade(up < 4 + drip, style.crust, 1.25 - up / 4.5)
    c.fill(inside < 1, INK)
    c.pixels[inside < 0] = 0
    return c


def carved(style: Style) -> Canvas:
    c = wall(style, 15)
    diamond = np.abs(c.x - 8) + np.abs(c.y - 8)
    c.fill(diamond < 6.5, style.stone[0])
    c.fill((diamond < 5.5) & (diamond > 4.5), style.stone[3])
    c.fill(diamond < 2.5, style.light[1])
    return c


def rear_ramp(style: Style) -> Ramp:
    """Scenery is flatter and hazier than walls, so that nobody takes it for solid."""
    haze = mix(style.stone[2], style.stone[3], 0.35)
    return [mix(color, haze, 0.72) for color in style.stone]


def rear(style: Style, cut: str = "") -> Canvas:
    c, ramp = Canvas(SIZE, SIZE), rear_ramp(style)
    masonry(c, style, 5, ramp)
    holes: dict[str, Mask] = {
        "arch left": c.oval(16, 16, 15),
        "arch right": c.oval(0, 16, 15),
        "window": c.box(5, 7, 6, 7) | c.oval(8, 7, 3, 4),
    }
    if cut:
        c.fill(np.roll(holes[cut], -1, 0) & (c.y < 15), ramp[4])
        c.pixels[holes[cut]] = 0
    return c


def column(style: Style, capital: bool) -> Canvas:
    c, ramp = Canvas(SIZE, SIZE), rear_ramp(style)
    c.grade(c.box(3, 0, 10, 16), ramp, 0.05 + c.x / 17 - (c.x.astype(int) % 3 == 0) * 0.25)
    if capital:
        c.grade(c.box(0, 0, 16, 3) | c.box(2, 3, 12, 2), ramp, 1 - c.y / 6)
    return c


def growth(style: Style, seed: int, hanging: bool) -> Canvas:
    """Reeds, crystals or thorns."""
    c, random = Canvas(SIZE, SIZE), Random(seed)
    for x in random.sample(range(3, 14, 2), 4):
        height, lean = random.uniform(5, 14), random.uniform(-2.5, 2.5)
        half = {"dusk": 0.9, "night": 2.4, "eclipse": 1.7}[style.name]
        blade = c.polygon((x - half, 16), (x + lean - half / 2, 19 - height), (x + lean, 16 - height), (x + half, 16))
        c.grade(blade, [*style.stone[2:], style.crust[1]], (16 - c.y) / height * 0.7 + (c.x > x + lean / 2) * 0.25)
    c.pixels = c.pixels[::-1] if hanging else c.pixels
    return c


def lamp(style: Style, hanging: bool) -> Canvas:
    c = Canvas(SIZE, SIZE)
    c.fill(c.box(5, 6, 6, 7) | c.box(4, 6, 8, 1) | c.box(7, 4, 2, 12), INK)
    c.grade(c.box(6, 7, 4, 5), style.light[:3], 1.1 - np.hypot(c.x - 8, c.y - 9.5) / 3)
    c.pixels = c.pixels[::-1] if hanging else c.pixels
    return c


def extras(style: Style) -> list[Canvas]:
    return [
        wall(style, 15, 1),
        wall(style, 15, 2),
        carved(style),
        *(rear(style, cut) for cut in ("", "window", "arch left", "arch right")),
        column(style, False),
        column(style, True),
        *(growth(style, seed, hanging) for hanging in (False, True) for seed in (1, 2)),
        lamp(style, False),
        lamp(style, True),
        Canvas(SIZE, SIZE),
    ]


def terrain_set(number: int, style: Style) -> str:
    """Lets Tiled's terrain brush join walls up."""
    first = number * COLUMNS * 2
    tiles = "".join(
        f'   <wangtile tileid="{first + sides}" wangid="{",".join(f"{sides >> side & 1},0" for side in range(4))}"/>\n'
        for sides in range(1, 16)
    )
    color = f'   <wangcolor name="wall" color="#{style.crust[1]:06x}" tile="-1" probability="1"/>\n'
    return f'  <wangset name="{style.name}" type="edge" tile="{first}">\n{color}{tiles}  </wangset>\n'


def make() -> None:
    tiles = [tile for style in STYLES for tile in [wall(style, sides) for sides in range(16)] + extras(style)]
    sheet = Canvas.sheet(tiles, COLUMNS)
    sheet.save("tiles/terrain.png")
    (ASSETS / "tiles/terrain.tsx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<tileset version="1.8" name="terrain" tilewidth="{SIZE}" tileheight="{SIZE}" '
        f'tilecount="{len(tiles)}" columns="{COLUMNS}">\n'
        f' <image source="terrain.png" width="{sheet.width}" height="{sheet.height}"/>\n'
        f" <wangsets>\n{''.join(terrain_set(*each) for each in enumerate(STYLES))} </wangsets>\n"
        "</tileset>\n",
        encoding="utf-8",
    )
