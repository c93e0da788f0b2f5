"""Cuts sprites.svg into the game's pictures. Needs Pillow and rsvg-convert.

Each <svg id="NAME"> in a <g id="FOLDER"> becomes assets/FOLDER/NAME.png.
"""

import io
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

SOURCE = Path(__file__).with_name("sprites.svg")
ASSETS = Path(__file__).parent.parent / "assets"
SVG = "{http://www.w3.org/2000/svg}"


def cut(sheet: Image.Image, frame: ElementTree.Element) -> Image.Image:
    x, y, width, height = (int(frame.attrib[name]) for name in ("x", "y", "width", "height"))
    return sheet.crop((x, y, x + width, y + height))


def main() -> None:
    rendered = subprocess.run(["rsvg-convert", SOURCE], check=True, capture_output=True).stdout
    sheet = Image.open(io.BytesIO(rendered)).convert("RGBA")
    for group in ElementTree.parse(SOURCE).findall(f"{SVG}g"):
        folder = ASSETS / group.attrib["id"]
        folder.mkdir(exist_ok=True)
        for frame in group.findall(f"{SVG}svg"):
            cut(sheet, frame).save(folder / f"{frame.attrib['id']}.png", optimize=True)


if __name__ == "__main__":
    main()
