"""Worked positions of Bottoms Up. They run on CPython and MicroPython."""

from coldsnap.game import OVER
from coldsnap.games.bottoms_up import notation, rules


def piece(name):
    return notation.LETTERS.index(name[0]) << 2 | int(name[1])


def position(piles, without="", only=None, secrets="rg", lone="ignored"):
    """Seat 1 to take. The stash has every other piece, less the kinds in `without`, or just `only`."""
    state = rules.start(len(secrets), {"lone-pieces": lone})
    for letter in secrets:
        state.apply(rules.SECRET | notation.LETTERS.index(letter))
    state.phase = rules.TAKE
    for names in piles:
        pile = bytes([piece(name) for name in names.split()])
        state.piles.append(pile)
        for each in pile:
            state.stash[each] -= 1
        if len(pile) >= state.least:
            state.points[pile[-1] >> 2] += pile[-1] & 3
    for name in without.split():
        state.stash[piece(name)] = 0
    if only is not None:
        state.stash = bytearray(24)
        for name in only.split():
            state.stash[piece(name)] += 1
    state.left = sum(state.stash)
    for colour in range(6):
        state.reserve[colour] = sum([size * state.stash[colour * 4 + size] for size in (1, 2, 3)])
    return state


def legal(state):
    return sorted([notation.token(state, step) for step in state.legal()])


def play(state, tokens, events=None):
    for token in tokens.split():
        state.apply({notation.token(state, step): step for step in state.legal()}[token], events)
    return state


def put(name, *piles, **stash):
    return play(position(piles, **stash), "take:%s on:1" % name)


def table(state):
    return [" ".join([notation.piece_name(each) for each in pile]) for pile in state.piles if pile]


def case_b1_red_shrinks_or_destroys():
    assert table(put("r1", "g3")) == ["g2 r1"]
    assert table(put("r1", "g3", without="g2")) == ["g1 r1"]
    assert table(put("r1", "g3", without="g2 g1")) == ["r1"]
    assert table(put("r1", "g1")) == ["r1"]


def case_b2_green_grows_or_spawns():
    assert table(put("g1", "r1")) == ["r2 g1"]
    assert table(put("g1", "r1", without="r2")) == ["r1 g1"]
    assert table(put("g1", "r3")) == ["r3 g1", "r1"]


def case_b3_blue_offers_the_stash():
    assert legal(put("b1", "r2")) == ["paint:b", "paint:g", "paint:k", "paint:w", "paint:y"]
    assert legal(put("b1", "r2", without="b2 g2 k2 w2")) == ["paint:y"]
    state = put("b1", "r2", without="b2 g2 k2 w2 y2")
    assert (state.turn, state.phase, table(state)) == (1, rules.TAKE, ["r2 b1"])


def case_b4_old_pairs_act_again():
    assert table(put("r2", "b3 r1")) == ["b2 r2"]
    assert table(play(put("b1", "g3 r2"), "paint:g")) == ["g2 g2 b1"]


def case_b5_white_reflects():
    assert table(put("w1", "g1")) == ["g2 w1"]
    assert table(put("w1", "r2")) == ["r1 w1"]
    assert table(put("r3", "w2")) == ["w1 r2"]
    assert table(put("w1", "w2")) == ["w2 w1"]
    assert table(put("g3", "w3")) == ["w3 g3", "w1", "g1"]
    assert table(put("r1", "w1")) == []


def case_b6_black_blocks_its_own_pairs():
    assert table(put("r3", "k1")) == ["k1 r3"]
    assert table(put("k1", "w1")) == ["w1 k1"]
    assert table(put("k1", "b3 r1")) == ["b2 r1 k1"]


def case_b7_yellow_sends_only_to_stacks():
    state = put("y2", "r1", "k1 g3", "b1")
    assert legal(state) == ["to:2", "to:new"]
    assert table(play(state, "to:2")) == ["y2", "k1 g2 r1", "b1"]


def case_b8_a_pair_that_lost_its_lower_piece_is_skipped():
    assert table(put("g1", "w3 r1")) == ["w2 g1"]


def case_b9_tops_of_stacks_score():
    piles = ("k1 r3", "g2 k1 r1", "r3", "r3 b2", "k2 g3")
    assert position(piles, secrets="rgb").scores() == [4, 3, 2]
    assert position(piles, secrets="rgb", lone="scored").scores() == [7, 3, 2]


def case_b10_the_last_piece_ends_the_game():
    state = put("r1", "g3", only="r1")
    assert (state.turn, table(state), state.scores(), legal(state)) == (OVER, ["r1"], [0, 0], [])


def case_b11_yellow_stops_after_64_moves():
    state = play(put("y1", "w1", "k1 k1", "k2 k2"), "to:2 to:2 to:3 to:3 " * 15 + "to:2 to:2 to:3")
    assert legal(state) == ["to:3", "to:new"]
    assert legal(play(state, "to:3")) == ["to:new"]


def case_b12_an_emptied_number_is_free_at_once():
    assert table(play(put("y2", "w1", "k1"), "to:new to:new")) == ["y2", "k1", "w1"]
