"""Draws every picture in ../assets. Needs Pillow and numpy: `python3 art/make.py`."""

import backdrops
import lettering
import sprites
import tiles

if __name__ == "__main__":
    for part in (backdrops, lettering, sprites, tiles):
        part.make()
