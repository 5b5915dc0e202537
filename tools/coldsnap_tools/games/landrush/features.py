"""The network's inputs. The core's survey.py counts the same on a board, and a test compares the two."""

# Where each count stands in a seat's list.
STASH = 0  # the total, then smalls, mediums and larges
LAST_FEW = 4  # one of these is set while the total is 1 to 7
SCARCE = 11  # for each size: none left, one left
SCORE = 17
TRACTS = 18  # for each kind
# The rest count tiles, by what the seat could do if it drew one.
GROWS = 30  # for each kind: add to such a tract
JOINS = 42  # join two tracts
ONE_SHORT = 43  # take over, if its tract were one longer
STALKS = 44  # grow to two squares from a rival's lone pyramid
STRAYS = 45  # grow to two squares from a rival's longer tract
BRIDGES = 46  # start a tract two squares from its own
FINISHES = 47  # play out
CLOSED = 48  # nothing
SWINGS = 49  # for each band: change the scores by that much, at best
TAKES = 56  # take over one pyramid, two, or more
SPOILS = 59  # the sum of the tiles' best swings by take-over
SEAT_FEATURES = 60

KINDS = 12
MOST_SWING = 15
SWING_BANDS = b"\0\1\1\2\3\3\4\4\4\5\5\5\6\6\6\6"

# The network's inputs are the mover's counts, a rival's, then a flag for each lead in the race and in score.
RACE_LEAD = 124
MOST_RACE_LEAD = 4
SCORE_LEAD = 139
MOST_SCORE_LEAD = 10
INPUTS = 150
HIDDEN = 24
# Each stage, found from the smallest stash, has output weights of its own.
STAGES = b"\0\0\1\2\3\3\4\4\4\5\5\5\6\6\6\6"
