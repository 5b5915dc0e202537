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
