"""Tables, head-to-head records and bests, worked by hand."""

from rtff_lobby.clubs.seasons.bests import bests
from rtff_lobby.clubs.seasons.model import FinishedRound, Result
from rtff_lobby.clubs.seasons.standings import Meetings, head_to_head, table


def played(*boards):
    return [
        FinishedRound(
            str(number),
            "A v B",
            {
                who: Result(total, 1 + sum(other > total for other in board.values()))
                for who, total in board.items()
            },
        )
        for number, board in enumerate(boards, 1)
    ]


SEASON = played(
    {"ann": 10, "bo": 9.75},
    {"ann": 8.25, "bo": -2},
    {"ann": 3, "bo": 30, "cy": 12},
    {"ann": 11, "bo": 11, "cy": 10.5},
)


def summary(rows):
    return [(row.place, row.manager, row.played, row.wins, row.total) for row in rows]


def test_by_points():
    rows = table(SEASON, "points", None)
    assert summary(rows) == [(1, "bo", 4, 2, 48.75), (2, "ann", 4, 3, 32.25), (3, "cy", 2, 0, 22.5)]
    assert [(row.best, row.form) for row in rows] == [
        (30, [2, 2, 1, 1]),
        (11, [1, 1, 3, 1]),
        (12, [None, None, 2, 3]),
    ]


def test_by_wins_and_then_by_points():
    assert [row.manager for row in table(SEASON, "wins", None)] == ["ann", "bo", "cy"]
    assert summary(table(SEASON[1:3], "wins", None))[:2] == [(1, "bo", 2, 1, 28), (2, "ann", 2, 1, 11.25)]


def test_the_best_rounds_give_a_latecomer_a_chance():
    rows = table(SEASON, "points", 2)
    assert summary(rows) == [(1, "bo", 4, 2, 41), (2, "cy", 2, 0, 22.5), (3, "ann", 4, 2, 21)]
    assert [row.counted for row in rows] == [2, 2, 2]


def test_by_wins_the_best_rounds_are_the_wins_before_the_high_scores():
    rounds = played({"ann": 2, "bo": 1}, {"ann": 20, "bo": 21})
    assert summary(table(rounds, "wins", 1)) == [(1, "bo", 2, 1, 21), (2, "ann", 2, 1, 2)]


def test_those_who_are_level_share_a_place_and_the_next_is_skipped():
    rounds = played({"ann": 5, "bo": 4, "cy": 1}, {"ann": 1, "bo": 2, "cy": 3})
    assert [(row.place, row.manager) for row in table(rounds, "points", None)] == [
        (1, "ann"),
        (1, "bo"),
        (3, "cy"),
    ]


def test_form_is_of_the_last_five_rounds():
    rounds = played(*({"ann": n, "bo": 3.5} for n in range(1, 8)))
    assert table(rounds, "points", None)[0].form == [2, 1, 1, 1, 1]


def test_head_to_head_counts_the_rounds_that_both_played():
    assert head_to_head(SEASON, "ann") == {"bo": Meetings(2, 1, 1), "cy": Meetings(1, 0, 1)}
    assert head_to_head(SEASON, "nobody") == {}


def marks(rounds):
    return {each.kind: (each.value, each.managers, each.round.id) for each in bests(rounds)}


def test_bests_go_to_whoever_set_them_first():
    assert marks(SEASON) == {
        "highest_total": (30, ["bo"], "3"),
        "biggest_win": (18, ["bo"], "3"),
        "winning_run": (2, ["ann"], "2"),
    }


def test_a_round_played_alone_or_shared_has_no_margin():
    assert marks(played({"ann": -1}, {"bo": -3, "cy": -3})) == {"highest_total": (-1, ["ann"], "1")}
    assert marks([]) == {}
