"""Landrush's worked cases. Plain functions, so that MicroPython can run them too."""

from coldsnap.game import CHANCE, OVER
from coldsnap.games.landrush import notation, rules

A, B, C = 0, 1, 2


def square(name):
    return "abcdefgh".index(name[0]) + rules.ROW * (int(name[1:]) - 1)


def position(*holdings, stash=None, bonus=5):
    """A is to draw a coin. Each holding is a seat's pyramids, as "a1 m@b1"; `stash` overrides A's."""
    state = rules.start(len(holdings), {"tract-bonus": str(bonus)})
    state.phase, state.turn = rules.DRAWING, CHANCE
    for seat, holding in enumerate(holdings):
        for word in holding.split():
            piece = 4 * seat + (" sml".index(word[0]) if "@" in word else 1)
            state.board[square(word.split("@")[-1])] = piece
            state.stashes[piece] -= 1
            state.stashes[4 * seat] -= 1
    if stash is not None:
        state.stashes[:4] = bytes([len(stash)] + [stash.count(size) for size in "sml"])
    return state


def legal(state):
    return " ".join(sorted(notation.token(state, step) for step in state.legal()))


def play(state, tokens, events=None):
    for token in tokens.split():
        state.apply({notation.token(state, step): step for step in state.legal()}[token], events)
    return state


def case_l1_an_opening_keeps_clear_of_eight_neighbours():
    for token, left in (("m@c3", 87), ("m@a1", 92), ("m@h12", 92), ("m@h6", 90)):
        assert len(play(rules.start(2, {"tract-bonus": "5"}), token).legal()) == left


def case_l2_a_square_beside_a_rival_is_closed():
    assert legal(play(position("", "a1"), "coin:suns0")) == "l@b2 m@b2 s@b2"


def case_l3_a_take_over():
    state = play(position("m@a1", "m@c1"), "coin:suns0 s@b1")
    assert legal(state) == "swap:l swap:m swap:s"
    play(state, "swap:s")
    assert len(state.tract(square("a1"), A)) == 3
    assert list(state.stashes[4:]) == [15, 5, 5, 5]


def case_l4_the_new_tract_must_be_longer():
    assert "b1" not in legal(play(position("a1", "c1 d1"), "coin:suns0"))
    state = play(position("a1 b2", "c1 d1"), "coin:suns0 s@b1 swap:ss")
    assert len(state.tract(square("a1"), A)) == 5


def case_l5_the_stash_must_cover_every_replacement():
    state = play(position("a3 b3", "d3 e3", "c4 c5", stash="ssmml"), "coin:moons2 s@c3")
    assert legal(state) == "swap:smml"
    assert play(state, "swap:smml").turn == OVER
    assert [state.board[square(name)] for name in ("d3", "e3", "c4", "c5")] == [1, 2, 2, 3]
    for third, stash, why in (("c4 c5", "ssmm", rules.TOO_FEW), ("c4 c5 c6", "ssmml", rules.TOO_SHORT)):
        state = play(position("a3 b3", "d3 e3", third, stash=stash), "coin:moons2")
        assert legal(state) == "pass"
        assert state.refusal(square("c3"), A) == why


def case_l6_tract_scores():
    tracts = ["s", "ss", "sm", "ssm", "mmm", "ssl", "lll", "sssl", "llll"]
    scores = [rules.tract_score(*[tract.count(size) for size in "sml"]) for tract in tracts]
    assert scores == [0, 3, 0, 4, 9, 0, 0, 6, 16]


def case_l7_the_bonus_for_one_tract():
    assert position("m@a1 m@b1 m@b2", "").scores() == [14, 0]
    assert position("m@a1 m@b1 m@b2", "", bonus=12).scores() == [21, 0]
    assert position("m@a1 m@b1 m@b2 h9", "").scores() == [9, 0]
    assert position("m@a1 m@b1", "").scores() == [0, 0]


def case_l8_playing_out():
    sorted_out = "a1 b1 c1 d1 m@a3 m@b3 m@c3 m@d3 l@a5 l@b5 l@c5 l@d5"
    one_tract = "l@a9 l@b9 l@c9 l@d9 m@e9 m@f9 m@g9 m@h9 a10 b10 c10"
    assert position(sorted_out, one_tract, "", "").scores() == [37, 28, 0, 0]
    lone = "a1 c1 e1 g1 m@a3 m@c3 m@e3 m@g3 l@a5 l@c5 l@e5 l@g5"
    assert position(lone, "", "", "").scores() == [5, 0, 0, 0]


def case_l9_a_dead_position():
    moves = """m@f5 m@h5 m@h1 m@e8 m@h12 coin:moons1 m@d12 coin:suns0 m@b1 coin:crowns0 l@f1 coin:crowns5 s@f9
    coin:suns3 l@b5 coin:arms4 l@h7 coin:moons3 l@d5 coin:moons5 s@c10 coin:moons5 l@d9 coin:arms1 m@g12
    coin:moons1 s@c12 coin:arms3 l@g6 coin:arms2 s@g4 coin:arms5 m@h9 coin:suns0 s@a2 coin:suns3 s@a6
    coin:suns1 s@b11 coin:crowns2 s@e4 coin:crowns5 l@e9 coin:arms1 m@h11 coin:suns2 s@b3 coin:moons2
    s@d3 coin:moons2 l@c4 coin:arms4 s@g8 coin:arms5 m@g10 coin:crowns3 m@e6 coin:suns4 m@a8 coin:suns5
    l@b9 coin:suns4 m@b7 coin:arms2 l@h3 coin:moons1 m@d11 coin:moons3 m@c6 coin:arms0 l@g2 coin:crowns5
    m@e10 coin:suns1 s@a12 coin:moons4 s@d7 coin:moons0 l@d1 coin:arms0 m@g1 coin:suns2 l@a4
    coin:crowns0 s@e2 coin:crowns1 l@e12 coin:moons0 l@c2 coin:suns5 s@a10 coin:crowns4 s@f8
    coin:crowns1 l@f11 coin:crowns2 l@f3 coin:moons0 s@c1 coin:moons4 m@c8 coin:crowns4 s@f7 coin:arms1
    l@g11"""
    events = []
    state = play(rules.start(5, {"tract-bonus": "5"}), moves, events)
    assert state.turn == OVER and events[-1] == (rules.BLOCKED,)
    assert [state.stashes[4 * seat] for seat in range(5)] == [1] * 5
    assert sum(state.scores()) == sum(state.worth(tract) for tract in state.tracts())


def case_the_board_does_not_wrap():
    assert "s@a2" in legal(play(position("", "h1 h2 a12 b12"), "coin:suns0"))
    assert position("h1 a2", "").scores() == [0, 0]


def case_events_tell_a_whole_take_over():
    events = []
    play(position("a1", "m@c1", stash="sl"), "coin:suns0 s@b1 swap:l", events)
    assert events == [
        (rules.DREW, A, 0),
        (rules.PLACED, A, square("b1"), rules.SMALL),
        (rules.LOST, B, square("c1"), rules.MEDIUM),
        (rules.REPLACED, A, square("c1"), rules.LARGE),
        (rules.PLAYED_OUT, A),
    ]
