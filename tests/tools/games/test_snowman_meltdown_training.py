"""Snowman Meltdown's training and its look-ahead baseline."""

import random

from coldsnap.game import OVER
from coldsnap.games.snowman_meltdown import duel, rules, tables
from coldsnap.rng import Random
from coldsnap_tools.games.snowman_meltdown import lookahead, train


def test_a_seed_always_gives_the_same_table(monkeypatch):
    monkeypatch.setattr(train, "_GAMES", 5)
    reports = []
    texts = [train.train(seed, lambda *report: reports.append(report)) for seed in (1, 1, 2)]
    made = [{}, {}, {}]
    for text, names in zip(texts, made):
        exec(text, names)
    assert texts[0] == texts[1] and made[0]["TABLES"] != made[2]["TABLES"]
    assert list(map(len, made[0]["TABLES"])) == list(map(len, tables.TABLES))
    assert sum(map(len, tables.TABLES)) == train.WEIGHTS <= 4096
    assert reports[:5] == [(done, 5) for done in range(1, 6)]


def test_training_adjusts_exactly_the_weights_that_the_player_adds_up():
    chooser = random.Random(1)
    weights = chooser.randbytes(train.WEIGHTS)
    checked = 0
    for _ in range(5):
        state = rules.start(2, {})
        while state.phase != rules.ACTING:
            state.apply(chooser.choice(state.legal()))
        pair = duel.Duel(train.split(weights))
        list(pair.survey(state, 0, 1))
        position = duel.position_of(state, 0, 0, 1)
        while terms := train.terms(pair, position):
            assert pair.judge(position) == sum((weights[index] - 128) * times for index, times in terms)
            position = chooser.choice(list(pair.turns(position)))
            checked += 1
    assert checked > 100


def test_the_look_ahead_beats_random_play():
    for seed in range(6):
        state, chooser, seat = rules.start(2, {}), random.Random(seed), seed % 2
        while state.turn != OVER:
            state.apply(
                lookahead.choose(state, Random(seed)) if state.turn == seat else chooser.choice(state.legal())
            )
        assert state.winners() == [seat]
