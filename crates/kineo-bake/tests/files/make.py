"""Makes the files in this folder. Needs fonttools, numpy, pillow and soundfile."""

import numpy as np
import soundfile
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from PIL import Image

CHARACTERS = {"space": " ", "A": "A", "V": "V", "eacute": "é", "Eacute": "É", "zhe": "ж", "sun": "日"}
GLYPHS = [".notdef", *CHARACTERS]


def draw(pen, name, is_truetype):
    if name != "space":
        pen.moveTo((0, 0))
        pen.lineTo((250, 700))
        if is_truetype:
            pen.qCurveTo((500, 700), (500, 0))
        else:
            pen.curveTo((400, 700), (500, 400), (500, 0))
        pen.closePath()
    return pen


def font(path, is_truetype):
    builder = FontBuilder(1000, isTTF=is_truetype)
    builder.setupGlyphOrder(GLYPHS)
    builder.setupCharacterMap({ord(character): name for name, character in CHARACTERS.items()})
    if is_truetype:
        builder.setupGlyf({name: draw(TTGlyphPen(None), name, True).glyph() for name in GLYPHS})
        hinted = "<0 0 -80 0 <device NULL> <device NULL> <device 11 -1> <device NULL>>"
        builder.addOpenTypeFeatures(f"feature kern {{ pos A V {hinted}; pos [V A] [A eacute] -30; }} kern;")
    else:
        strings = {name: draw(T2CharStringPen(600, None), name, False).getCharString() for name in GLYPHS}
        builder.setupCFF("Wedge", {}, strings, {})
        pairs = KernTable_format_0()
        pairs.coverage = 1
        pairs.kernTable = {("A", "V"): -80, ("V", "A"): -30}
        builder.font["kern"] = kern = newTable("kern")
        kern.version, kern.kernTables = 0, [pairs]
    builder.setupHorizontalMetrics({name: (600, 0) for name in GLYPHS})
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=100)
    builder.save(path)


font("wedge.ttf", True)
font("wedge.otf", False)

# Red, green, blue and white quarters, with a comment that must not ship.
quarters = Image.fromarray(np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]]))
quarters = quarters.resize((160, 128), Image.NEAREST)
for suffix in ["jpg", "webp"]:
    exif = Image.Exif()
    exif[0x10E] = "secret"
    quarters.save(f"quarters.{suffix}", exif=exif)
    exif[0x112] = 6
    quarters.resize((32, 16)).save(f"turned.{suffix}", exif=exif, lossless=True)

Image.new("RGB", (2049, 512), "red").save("wide.webp", quality=0)

tone = np.sin(np.arange(11025) * 0.125)[:, None] * [0.5, 0.25]
soundfile.write("tone.ogg", tone, 44100)
soundfile.write("tone.mp3", tone, 44100)
