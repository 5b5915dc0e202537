"""What Snowman Meltdown's vectors and worked cases do not show: its events and its text board."""

import random
from pathlib import Path

from coldsnap import record
from coldsnap.game import OVER
from coldsnap.games.snowman_meltdown import notation, rules

VECTORS = Path(__file__).parents[2] / "vectors" / "snowman-meltdown"


def test_the_events_alone_tell_the_whole_game(sample):
    for seed in range(sample(9, 300)):
        chooser, seats = random.Random(seed), 2 + seed % 3
        state = rules.start(seats, {})
        teams, coins, fields = [[] for _ in range(seats)], [6] * seats, [rules.NOWHERE] * seats
        while state.turn != OVER:
            events = []
            state.apply(chooser.choice(state.legal()), events)
            for kind, seat, detail, *rest in events:
                if kind == rules.LAID and seat >= 0:
                    teams[seat].append(4 * detail + 3)
                elif kind == rules.MOVED:
                    cell, price, east, south = rest
                    assert rules.shifted(detail >> 2, east, south) == cell
                    assert len({abs(east), abs(south)} - {0}) == 1
                    teams[seat].remove(detail)
                    teams[seat].append(4 * cell + (detail & 3))
                    coins[seat] -= price
                elif kind == rules.MELTED:
                    teams[seat].remove(detail)
                    teams[seat] += [detail - 1] * (detail & 3 > 1)
                elif kind == rules.PAID:
                    coins[seat] -= 1
                    coins[rest[0]] += 1
                elif kind == rules.RAISED:
                    coins[seat] -= 1
                    fields[seat] = detail
                elif kind == rules.LIFTED:
                    fields[seat] = rules.NOWHERE
                elif kind == rules.OUT:
                    coins[seat] = 0
            assert [sorted(team) for team in teams] == [state.team(seat) for seat in range(seats)]
            assert (coins, fields) == (list(state.coins), list(state.fields))


def test_the_text_board_shows_tiles_snowmen_fields_coins_and_clocks():
    lines = notation.board(record.load(VECTORS / "unfinished.csnap").match.state).splitlines()
    assert lines[2:5] == [
        "1 | \\ crowns 1 | | suns 0   | - moons 2  | - moons 5  |",
        "  | C:3        | S:3        |            | C:3 #      |",
        "  | M:3        |            |            | M:2        |",
    ]
    assert "Seat 1, crowns (C): coins 2, clock 0 of 3" in lines
