"""What the computer player counts in a position. Training counts the same, in bulk."""

from coldsnap import const

# Where each count stands in a seat's list.
STASH = const(0)  # the total, then smalls, mediums and larges
LAST_FEW = const(4)  # one of these is set while the total is 1 to 7
SCARCE = const(11)  # for each size: none left, one left
SCORE = const(17)
TRACTS = const(18)  # for each kind
# The rest count tiles, by what the seat could do if it drew one.
GROWS = const(30)  # for each kind: add to such a tract
JOINS = const(42)  # join two tracts
ONE_SHORT = const(43)  # take over, if its tract were one longer
STALKS = const(44)  # grow to two squares from a rival's lone pyramid
STRAYS = const(45)  # grow to two squares from a rival's longer tract
BRIDGES = const(46)  # start a tract two squares from its own
FINISHES = const(47)  # play out
CLOSED = const(48)  # nothing
SWINGS = const(49)  # for each band: change the scores by that much, at best
TAKES = const(56)  # take over one pyramid, two, or more
SPOILS = const(59)  # the sum of the tiles' best swings by take-over
SEAT_FEATURES = const(60)

KINDS = const(12)
MOST_SWING = const(15)
SWING_BANDS = b"\0\1\1\2\3\3\4\4\4\5\5\5\6\6\6\6"

# The network's inputs are the mover's counts, a rival's, then a flag for each lead in the race and in score.
RACE_LEAD = const(124)
MOST_RACE_LEAD = const(4)
SCORE_LEAD = const(139)
MOST_SCORE_LEAD = const(10)
INPUTS = const(150)
HIDDEN = const(24)
# Each stage, found from the smallest stash, has output weights of its own.
STAGES = b"\0\0\1\2\3\3\4\4\4\5\5\5\6\6\6\6"
