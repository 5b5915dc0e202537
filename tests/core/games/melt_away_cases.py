"""Melt Away's worked cases. They also run under MicroPython."""

from coldsnap.game import OVER
from coldsnap.games.melt_away import rules
from coldsnap.games.melt_away.notation import token


def cell(name):
    return rules.ROW * int(name[1:]) + ord(name[0]) - ord("a") + 1


def cells(names):
    return [cell(name) for name in names.split()]


def position(*families, vacant=None, water="", phase=rules.REMOVING, actions="normal", young="no"):
    """Each family names its mother's cell first. Chicks that it leaves out are off the board."""
    state = rules.start(len(families), {"actions": actions, "young": young})
    for seat, family in enumerate(families):
        for index, place in enumerate(cells(family)):
            number = rules.PENGUIN * (seat + 1) + index
            state.cells[place], state.places[number] = number, place
            state.vacant -= 1
            state.placed += 1
    for place in state.area:
        if state.cells[place] == rules.VACANT:
            if place in cells(water) or (vacant is not None and place not in cells(vacant)):
                state.melt(place)
    # A chick that is off the board has no steps.
    state.family = lambda seat: bytearray(place for place in rules.Floe.family(state, seat) if place)
    state.phase = phase
    return state


def legal(state):
    return sorted(token(state, step) for step in state.legal())


def play(state, tokens):
    for name in tokens.split():
        state.apply({token(state, step): step for step in state.legal()}[name])
    return state


def the_four(actions="normal"):
    return position("d4 f4", "b4 a5", actions=actions)


def case_a1_starting_places():
    state = rules.start(2, {"actions": "normal", "young": "no"})
    assert len(legal(state)) == 12
    play(state, " ".join("chick@" + name for name in "g3 g2 e6 f5 c7 b7 a5 a6 c2 b3".split()))
    assert legal(state) == ["mother@" + name for name in "a4 a7 d1 d7 e1 f1 g1 g4".split()]


def case_a2_open_cells():
    for tiles, is_open in (
        ("e4 e3 d3", 1),
        ("e4 d3", 1),
        ("e4 c4", 0),
        ("e4 d3 c5", 0),
        ("e4 e3 d3 c4", 0),
    ):
        assert rules.OPEN[position("d4", "a7", vacant=tiles).around[cell("d4")]] == is_open
    full = position("g4", "a4", phase=rules.MOVING)
    assert rules.OPEN[full.around[cell("g4")]] and not rules.OPEN[full.around[cell("g3")]]
    assert legal(full) == ["g4-f4", "g4-f5", "g4-g3"]


def case_a3_steps_and_a_switch():
    state = position("d4 e4", "a7 c4", vacant="d5 e3", phase=rules.MOVING)
    assert [name for name in legal(state) if ">" not in name] == "d4-d5 d4-e3 d4=e4 e4-d5 e4-e3".split()


def case_a4_sailing_east():
    for ice, stops in (("f4", "b4 c4 d4 e4"), ("e3 c5", "b4 c4"), ("e3 d5", "b4 c4 d4 e4 f4 g4")):
        state = position("a4", "", vacant=ice, phase=rules.MOVING)
        assert [name[3:] for name in legal(state) if name.endswith("4")] == stops.split()


def case_a5_swimming():
    state = position("b4", "g1", water="c4 d4 d5 e5", phase=rules.SWIMMING)
    assert legal(state) == ["b4~" + name for name in "b5 c3 c5 d3 d6 e3 e4".split()] + ["skip"]


def case_a6_a_chain_of_suns_and_a_fish():
    state = play(the_four(), "x:d7 sun x:d1 sun x:g1 fish f4-e5")
    assert state.turn == 0
    assert play(state, "e5-e4").turn == 1 and state.phase == rules.REMOVING


def case_a7_the_orca():
    state = play(the_four(), "x:d7 orca")
    assert legal(state) == ["orca:a5", "skip"]
    assert len(legal(play(state, "orca:a5"))) == 32
    assert play(state, "to:g1").turn == 0 and state.phase == rules.MOVING


def case_a8_scores():
    for young, scores in (("no", [2, 0]), ("yes", [3, 1])):
        state = play(position("d4 e4 e3 d3", "d5 c4 e5", vacant="a7", young=young), "x:a7")
        assert state.turn == OVER and state.scores() == scores and state.winners() == [0]


def case_a9_a_whole_family_cuts_a_fish_short():
    state = play(position("d4 e3 d3 c4 c5 f4", "a7 d5"), "x:d7 fish f4-e4")
    assert state.turn == OVER and state.scores()[0] == 4


def case_a10_saving_a_tile():
    state = play(the_four("saved"), "x:d7 sun keep f4-e4")
    assert state.held[0] == rules.SUN
    assert legal(play(state, "x:d1 blank a5-a6 x:g1 blank")) == ["keep", "use"]
    assert play(state, "use").phase == rules.REMOVING and state.held[0] == rules.BLANK


def case_a11_exchanging_a_tile():
    state = the_four("exchange")
    state.held[0] = rules.SUN
    assert legal(play(state, "x:d7 fish exchange x:d1 blank")) == ["keep", "use"]
    assert state.held[0] == rules.FISH
