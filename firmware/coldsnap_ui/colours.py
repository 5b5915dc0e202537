"""The sixteen colours, by their place in the palette."""

from coldsnap import const

NIGHT = const(0)
NAVY = const(1)
SEA = const(2)
BLUE = const(3)
SKY = const(4)
ICE = const(5)
WHITE = const(6)
GREY = const(7)
RED = const(8)
ORANGE = const(9)
YELLOW = const(10)
GREEN = const(11)
PINE = const(12)
VIOLET = const(13)
PINK = const(14)
WINE = const(15)

# A livery is a colour and a hat: one for each of six seats, and a neutral one.
NEUTRAL = const(6)
LIVERY = bytes((RED, YELLOW, VIOLET, GREEN, BLUE, PINK, ICE))
LIVERY_INK = bytes((WHITE, NAVY, WHITE, NAVY, WHITE, NAVY, NAVY))

# Red, green and blue for each colour.
PLAIN = (
    b"\x0b\x10\x29\x1a\x26\x54\x25\x47\x8c\x3c\x82\xd9\x8c\xc8\xf0\xd2\xec\xfa\xff\xff\xff\x74\x83\xad"
    b"\xe2\x3a\x48\xff\x97\x38\xff\xe2\x60\x45\xd1\x9a\x17\x78\x6b\x91\x60\xe6\xff\xa6\xd0\x86\x20\x4a"
)
HIGH_CONTRAST = (
    b"\x00\x00\x00\x00\x08\x30\x08\x28\x78\x18\x68\xe0\xa8\xe0\xff\xe8\xf8\xff\xff\xff\xff\x98\xa0\xb8"
    b"\xf0\x10\x18\xff\x88\x00\xff\xf0\x20\x20\xf0\x90\x00\x70\x58\xa0\x58\xff\xff\xb0\xe0\x78\x00\x30"
)
