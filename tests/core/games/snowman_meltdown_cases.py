"""Worked cases of Snowman Meltdown, as plain functions that run on both runtimes."""

from coldsnap.game import OVER
from coldsnap.games.snowman_meltdown import notation, rules

RING = "a1 a2 a3 b1 b3 c1 c2 c3"


def cell_of(name):
    return "abcd".index(name[0]) + 4 * (int(name[1]) - 1)


def play(state, tokens, events=None):
    for token in tokens.split():
        state.apply({notation.token(state, step): step for step in state.legal()}[token], events)
    return state


def legal(state):
    return " ".join(sorted(notation.token(state, step) for step in state.legal()))


def position(tiles, teams=("b2/3", "d3/3"), coins=(0, 0), suits="suns moons"):
    """`tiles` places some tiles, as in "b2=moons5", and the others fill the board in order."""
    placed = {cell_of(item[:2]): item[3:] for item in tiles.split()}
    spare = [suit + value for suit in rules.SUITS for value in "0125" if suit + value not in placed.values()]
    state = play(rules.start(len(teams), {}), suits)
    for cell in range(16):
        play(state, "tile:" + (placed[cell] if cell in placed else spare.pop()))
    for seat, team in enumerate(teams):
        snowmen = [cell_of(name) * 4 + int(name[3]) for name in team.split()]
        state.snowmen[4 * seat : 4 * seat + 4] = bytes(snowmen + [0] * (4 - len(snowmen)))
        state.coins[seat] = coins[seat]
    return state


def reaches(state):
    """The free and the paid destinations, judged by what each move takes from the purse."""
    found = ([], [])
    for step in state.legal():
        if step < rules.MELT:
            after = state.copy()
            after.apply(step)
            found[state.coins[0] - after.coins[0]].append(notation.cell_name(step & 15))
    return " ".join(sorted(found[0])), " ".join(sorted(found[1]))


def case_m1_a_five_moves_like_a_one():
    for tile in ("b2=moons5", "b2=moons1"):
        assert reaches(position(tile)) == ("a2 c2", "")


def case_m2_a_two_has_one_destination():
    for tile, cell in (("b2=moons2", "d2"), ("b2=crowns2", "d4"), ("b2=arms2", "d4")):
        assert reaches(position(tile)) == (cell, "")
    assert reaches(position("b2=moons2", coins=(1, 0))) == ("d2", RING)


def case_m3_two_diagonal_twos_make_a_trap():
    tiles = "a1=crowns2 c3=arms2"
    assert reaches(position(tiles, ("a1/3", "d3/3"))) == ("c3", "")
    assert reaches(position(tiles, ("c3/3", "d3/3"))) == ("a1", "")
    assert reaches(position(tiles, ("a1/3", "d3/3"), suits="crowns moons")) == ("b2 c3 d4", "")


def case_m4_diagonals_wrap():
    assert reaches(position("d1=arms1", ("d1/3", "d3/3"))) == ("a4 c2", "")
    assert reaches(position("d1=arms2", ("d1/3", "d3/3"))) == ("b3", "")


def case_m5_a_foreign_zero_is_a_trap():
    assert legal(position("b2=moons0")) == "melt:b2/3"
    assert reaches(position("b2=moons0", coins=(1, 0))) == ("", RING)
    assert reaches(position("b2=suns0", coins=(1, 0))) == ("b1 b3", "a1 a2 a3 c1 c2 c3")


def case_m6_a_five_can_lap():
    assert reaches(position("b2=moons5", coins=(1, 0))) == ("a2 c2", "a1 a3 b1 b2 b3 c1 c3 d2")
    state = position("b2=suns5", ("b2/3", "b2/3"))
    assert reaches(state) == ("b1 b2 b3 b4", "")
    state.fields[1] = cell_of("b2")
    assert reaches(state) == ("b1 b3 b4", "")


def case_m7_a_hold_up():
    state = play(position("b2=moons1", ("b2/3", "c2/2"), (0, 1)), "b2/3-c2")
    assert legal(state) == "dry:moons/2 rob:moons/2"
    play(state, "rob:moons/2")
    assert state.turn == 1 and legal(state) == "pay refuse"
    paid = play(state.copy(), "pay")
    assert paid.turn == 0 and legal(paid) == "end field:c2" and paid.scores() == [3, 2]
    play(state, "refuse")
    assert state.scores() == [3, 1] and list(state.coins) == [0, 1]
    assert legal(play(position("b2=moons1", ("b2/3", "c2/2")), "b2/3-c2")) == "dry:moons/2"


def case_m8_the_clock():
    state = position("b2=suns5 d3=moons5")
    play(state, "b2/3-b2 d3/3-d3 " * 3)
    assert legal(state) == "melt:b2/3"
    play(state, "melt:b2/3 melt:d3/3")
    assert state.clocks[0] == 0 and reaches(state) == ("b1 b2 b3 b4", "")


def case_m9_a_field_can_win():
    state = position("b2=moons2", ("b2/1", "d2/3"))
    state.fields[1] = cell_of("d2")
    assert legal(state) == "melt:b2/1"
    play(state, "melt:b2/1")
    assert state.turn == OVER and state.winners() == [1]
    state = position("b2=moons2", ("b2/1", "a2/3", "c2/3"), (0, 0, 0), "suns moons arms")
    state.fields[1], state.fields[2] = cell_of("a2"), cell_of("c2")
    assert reaches(state) == ("d2", "")
