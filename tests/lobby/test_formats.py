"""The competitions' arithmetic, which knows no server."""

from collections import Counter
from itertools import combinations, permutations

import pytest
from msgspec.structs import replace

from rtff_lobby.competitions.fixtures import Outcome
from rtff_lobby.competitions.head_to_head import head_to_head
from rtff_lobby.competitions.knockout import knockout
from rtff_lobby.competitions.round_robin import round_robin
from tests.support.lone_service import TOTALLY_FOOTBALL

LEAGUE = TOTALLY_FOOTBALL.league
FIELDS = range(2, 17)


def field(size):
    return list("abcdefghijklmnop"[:size])


def by_scores(**scores):
    """`ab=(2, 1)` is a's win over b, whoever is at home."""

    def judge(_round, _slot, home, away):
        score = scores[home + away] if home + away in scores else scores[away + home][::-1]
        return Outcome(score, None if score[0] == score[1] else home if score[0] > score[1] else away)

    return judge


def played_out(competition_with):
    """Plays all that is playable, wave after wave. The earlier letter wins."""
    results, waves = {}, []
    while not (competition := competition_with(lambda *fixture: results.get(fixture))).champions:
        waves.append(wave := competition.playable())
        sides = [side for fixture in wave for side in fixture.sides]
        assert 0 < len(sides) == len(set(sides))
        for each in wave:
            score = (1, 0) if each.home < each.away else (0, 1)
            results[each.round, each.slot, each.home, each.away] = Outcome(score, min(each.sides))
    assert competition.playable() == []
    return competition, waves


def places(competition):
    return {row.manager: row.place for row in competition.table}


@pytest.mark.parametrize("size", FIELDS)
def test_a_round_robin_pairs_everybody_once_and_byes_score_nothing(size):
    competition, waves = played_out(lambda judge: round_robin(field(size), 1, judge, LEAGUE))
    met = sorted(tuple(sorted(fixture.sides)) for wave in waves for fixture in wave)
    assert met == list(combinations(field(size), 2))
    assert len(waves[0]) == size // 2
    byes = [fixture.home for each in competition.rounds for fixture in each.fixtures if fixture.bye]
    assert sorted(byes) == (field(size) if size % 2 else [])
    assert [row.points for row in competition.table] == [3 * wins for wins in reversed(range(size))]


@pytest.mark.parametrize("size", [2, 5, 16])
def test_two_legs_give_everybody_a_home_match_against_everybody(size):
    _, waves = played_out(lambda judge: round_robin(field(size), 2, judge, LEAGUE))
    assert sorted((each.home, each.away) for wave in waves for each in wave) == list(
        permutations(field(size), 2)
    )


@pytest.mark.parametrize("size", FIELDS)
def test_a_knockout_puts_out_all_but_one_with_byes_in_the_first_round_only(size):
    competition, waves = played_out(lambda judge: knockout(field(size)[::-1], judge))
    assert competition.champions == ["a"]
    assert sorted(max(fixture.sides) for wave in waves for fixture in wave) == field(size)[1:]
    byes = Counter(fixture.round for each in competition.rounds for fixture in each.fixtures if fixture.bye)
    assert byes == Counter({1: 2 ** (size - 1).bit_length() - size})
    assert competition.rounds[-1].name == "Final"


def test_a_head_to_head_stops_once_it_is_decided():
    competition, waves = played_out(lambda judge: head_to_head(["b", "a"], 5, judge, LEAGUE))
    assert (competition.champions, len(waves)) == (["a"], 3)
    assert [each.fixtures[0].needed for each in competition.rounds] == [True] * 3 + [False] * 2


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        pytest.param({"ab": (1, 0), "bc": (3, 0), "ca": (1, 0)}, {"b": 1, "a": 2, "c": 3}, id="difference"),
        pytest.param({"ab": (1, 0), "bc": (2, 1), "ca": (4, 3)}, {"c": 1, "a": 2, "b": 3}, id="scored"),
        pytest.param({"ab": (1, 0), "bc": (1, 0), "ca": (1, 0)}, {"a": 1, "b": 1, "c": 1}, id="a circle"),
        pytest.param({"ab": (0, 0), "bc": (0, 0), "ca": (0, 0)}, {"a": 1, "b": 1, "c": 1}, id="all drawn"),
        pytest.param({"ab": (1, 1), "bc": (2, 0), "ac": (2, 0)}, {"a": 1, "b": 1, "c": 3}, id="two level"),
        pytest.param(
            {"ba": (1, 0), "ac": (1, 0), "ad": (1, 0), "cb": (1, 0), "bd": (1, 0), "dc": (1, 0)},
            {"b": 1, "a": 2, "d": 3, "c": 4},
            id="results between those level",
        ),
    ],
)
def test_the_table_breaks_ties_in_order_and_then_shares_the_place(scores, expected):
    for draw in permutations(expected):
        competition = round_robin(draw, 1, by_scores(**scores), LEAGUE)
        assert places(competition) == expected
        assert set(competition.champions) == {manager for manager, place in expected.items() if place == 1}


@pytest.mark.parametrize(
    ("then_by", "top_two"),
    [(("difference", "head_to_head"), (2, 1)), (("head_to_head", "difference"), (1, 2)), ((), (1, 1))],
)
def test_the_game_says_what_parts_those_level_on_points(then_by, top_two):
    judge = by_scores(ab=(1, 0), ca=(1, 0), ad=(1, 0), bc=(5, 0), bd=(1, 0), dc=(1, 0))
    placed = places(round_robin(field(4), 1, judge, replace(LEAGUE, then_by=then_by)))
    assert (placed["a"], placed["b"]) == top_two
