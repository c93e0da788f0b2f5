"""The game's colours. A ramp runs from shadow to highlight.

Colour says whose a thing is: the player is pearl and cyan, whatever hurts is green, and whatever
helps is gold. Scenery uses none of the green.
"""

Ramp = list[int]

INK = 0x120A24
WHITE = 0xFFFFFF

PEARL: Ramp = [0x5B4E8C, 0x9890C4, 0xD2CDEB, 0xF6F2FF, WHITE]
CYAN: Ramp = [0x14508C, 0x1E8FD0, 0x3CD2F5, 0xA5F6FF, WHITE]
GOLD: Ramp = [0x8C3A1E, 0xD9782A, 0xFFB43C, 0xFFE08A, 0xFFFBE0]
ROSE: Ramp = [0x7A1446, 0xC82864, 0xFF5A82, 0xFFA5B4, WHITE]
JADE: Ramp = [0x0B2E3A, 0x11574F, 0x1E8C64, 0x4CC47A, 0xB4F0AA]
VENOM: Ramp = [0x2E7A14, 0x6EC81E, 0xB4FF32, 0xE6FF96, WHITE]
# The game brightens these past white, so they start dark and pure, or they would lose their colour.
HOT_CYAN: Ramp = [0x0A3C96, 0x0A6EC8, 0x1EA0E6, 0x78D2FF]
HOT_VENOM: Ramp = [0x14780A, 0x28B40A, 0x46DC14, 0xA0FF78]
BONE: Ramp = [0x4A4A5A, 0x8C9488, 0xC8D2B4, 0xF0F5DC]
IRON: Ramp = [0x171430, 0x2A2848, 0x454868, 0x6E7494]
