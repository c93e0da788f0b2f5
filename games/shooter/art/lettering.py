"""The bitmap font, from glyphs.txt, and the logo."""

from pathlib import Path

import numpy as np

from paint import ASSETS, Canvas, Mask, Point, grid, grow, shift
from palette import GOLD, INK, PEARL, ROSE, WHITE

CELL = 10
# The logo's letters, as strokes in a box 4 wide and 6 high.
STROKES: dict[str, list[list[Point]]] = {
    "V": [[(0, 0), (2, 6), (4, 0)]],
    "E": [[(3.4, 0), (0, 0), (0, 6), (3.4, 6)], [(0, 3), (2.6, 3)]],
    "S": [[(3.4, 0), (1, 0), (0, 1), (0, 2), (3.6, 4), (3.6, 5), (2.6, 6), (0, 6)]],
    "P": [[(0, 6), (0, 0), (2.6, 0), (3.6, 1), (3.6, 2.6), (2.6, 3.6), (0, 3.6)]],
    "R": [[(0, 6), (0, 0), (2.6, 0), (3.6, 1), (3.6, 2.3), (2.6, 3.3), (0, 3.3)], [(2, 3.3), (3.8, 6)]],
    "W": [[(0, 0), (1.4, 6), (3, 1.5), (4.6, 6), (6, 0)]],
    "I": [[(0, 0), (0, 6)]],
    "N": [[(0, 6), (0, 0), (3.8, 6), (3.8, 0)]],
    "G": [[(3.6, 0), (1, 0), (0, 1), (0, 5), (1, 6), (3.8, 6), (3.8, 3.2), (2.3, 3.2)]],
}


def read_glyphs() -> dict[str, Mask]:
    glyphs = {}
    for block in Path(__file__).with_name("glyphs.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        for character, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            glyphs[character] = grid(rows)
    return glyphs


def font() -> None:
    """Each glyph carries its own dark outline, so that text reads on any background."""
    cells, lines = [], ["char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15"]
    for number, (character, glyph) in enumerate(read_glyphs().items()):
        width = glyph.shape[1]
        cell, mask = Canvas(CELL, CELL), np.pad(glyph, ((1, 2), (1, CELL - 1 - width)))
        cell.fill(grow(mask | shift(mask, 0, 1)), INK)
        cell.grade(mask, [0xD8D2EE, WHITE], 1.1 - cell.y / 9)
        cells.append(cell)
        for code in sorted({ord(character), ord(character.lower())}):
            lines.append(
                f"char id={code} x={number % 16 * CELL} y={number // 16 * CELL} width={width + 2} "
                f"height={CELL} xoffset=-1 yoffset=1 xadvance={width + 1} page=0 chnl=15"
            )
    page = Canvas.sheet(cells, 16)
    page.save("font.png")
    header = [
        'info face="Vesper" size=12',
        f"common lineHeight=12 base=9 scaleW={page.width} scaleH={page.height} pages=1",
        'page id=0 file="font.png"',
        f"chars count={len(lines)}",
    ]
    (ASSETS / "font.fnt").write_text("\n".join(header + lines) + "\n", encoding="utf-8")


def logo() -> None:
    c, unit, left = Canvas(300, 56, (14, 9)), 4.7, 0.0
    letters = np.zeros_like(c.painted)
    for letter in "VESPERWING":
        for stroke in STROKES[letter]:
            letters |= c.line(5.4, *(((left + x + (6 - y) * 0.22) * unit, y * unit) for x, y in stroke))
        left += max(x for stroke in STROKES[letter] for x, _ in stroke) + 2.05
    letters |= c.polygon((-12, 38), (240, 35), (274, 35), (240, 38.6))
    c.fill(letters | shift(letters, 0, 1) | shift(letters, 1, 2) | shift(letters, 1, 3), ROSE[0])
    c.grade(letters, [ROSE[1], ROSE[2], GOLD[2], GOLD[3], GOLD[4], PEARL[3]], 1.0 - c.y / 38, dither=0.7)
    c.fill(letters & ~shift(letters, 0, 1) & (c.y < 33), WHITE)
    c.outlined().save("logo.png")


def make() -> None:
    font()
    logo()
