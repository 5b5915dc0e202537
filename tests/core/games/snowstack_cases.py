"""Snowstack's worked cases, as plain functions so that MicroPython can run them too."""

from coldsnap.game import CHANCE, OVER
from coldsnap.games.snowstack import facts, rules
from coldsnap.games.snowstack.notation import PART_LETTERS, token

BARE = "b . . . . b"
BASES = "b b b b b b"


def position(*sheets, doubles_gone=0, scoring="parts", grid=facts.OPTIONS[1].default):
    """Seat 1 to roll. A sheet is six words, a column each, from the bottom up; `.` is empty."""
    if len(sheets) == 1:
        sheets += (BARE,)
    state = rules.start(len(sheets), {"scoring": scoring, "grid": grid})
    for seat, sheet in enumerate(sheets):
        for column, word in enumerate(sheet.split()):
            for letter in word.strip("."):
                state._draw(seat, PART_LETTERS.index(letter), column, None)
    state.bases_due = 0
    state.doubles_left -= doubles_gone
    state.turn = CHANCE
    return state


def play(state, tokens):
    for word in tokens.split():
        state.apply({token(state, step): step for step in state.legal()}[word])
    return state


def legal(state):
    return " ".join(sorted(token(state, step) for step in state.legal()))


def case_s1_a_roll_offers_a_base_or_a_head():
    assert legal(play(position(BARE), "1+6")) == "b@2 b@3 b@4 b@5 h@1 h@6 pass"


def case_s2_a_roll_offers_two_middles():
    assert legal(play(position(BARE), "3+5")) == "1@1 1@6 2@6 pass"


def case_s3_a_middle_leaves_a_space_for_the_head():
    for part, columns in (("1", "123456"), ("2", "23456"), ("3", "456"), ("4", "6")):
        state = play(position(BASES, grid=part * 24), "2+3")
        assert legal(state) == " ".join([part + "@" + column for column in columns] + ["pass"])


def case_s4_what_a_column_still_takes():
    for word, takes in (("b2", "12h"), ("b22", "h"), ("bh", "")):
        room = position("b . . . . " + word).rooms[5]
        assert "".join(PART_LETTERS[part] for part in range(6) if rules.fits(part, room)) == takes


def case_s5_a_double_counts_when_nothing_fits():
    state = play(position(BASES), "1+1")
    assert legal(state) == "pass"
    assert play(state, "pass").doubles_left == 5


def case_s6_both_scorings():
    assert position("b1h bh . b3 b b21h").scores()[0] == 15
    assert position("b1h bh . b3 b b21h", scoring="snowballs").scores()[0] == 18


def case_s7_a_tie_shares_the_win():
    state = play(position("b . . . . b1", "b . . . . b111", doubles_gone=5), "6+6 h@1")
    assert (state.turn, state.scores(), state.winners()) == (OVER, [5, 5], [0, 1])


def case_s8_a_full_sheet_wins_only_before_the_sixth_double():
    for roll, winner in (("5+6", 0), ("6+6", 1)):
        state = position("b1h b2h b2h b3h b3h b4", "b1h b11h b11h b111h b111h b1111", doubles_gone=5)
        play(state, roll + " h@6")
        assert (state.turn, state.scores(), state.winners()) == (OVER, [24, 31], [winner])
