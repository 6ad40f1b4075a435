import pytest

from rtff_lobby.rounds.model import Table, board_of, even_tables
from rtff_lobby.rounds.teams import ways_to_write


@pytest.mark.parametrize("seats", [4, 5, 7, 11, 16])
def test_tables_are_as_few_and_as_even_as_can_be(seats):
    for count in range(1, 501):
        tables = even_tables([str(n) for n in range(count)], seats)
        sizes = [len(table) for table in tables]
        assert sorted(int(each) for table in tables for each in table) == list(range(count))
        assert max(sizes) <= seats
        assert max(sizes) - min(sizes) <= 1
        assert (len(tables) - 1) * seats < count


def table(totals, places=None, status="finished"):
    return Table("CODE", 1, list(totals), status, totals, places or {}, 0)


def placed(*tables):
    return [(each.manager, each.total, each.place) for each in board_of(tables)]


def test_equal_totals_share_a_place_across_tables_and_the_next_is_skipped():
    tables = table({"a": 10.25, "b": -1}), table({"c": 10.25, "d": 0}), table({"e": 99}, status="void")
    assert placed(*tables) == [("a", 10.25, 1), ("c", 10.25, 1), ("d", 0, 3), ("b", -1, 4)]


def test_a_tables_champion_is_above_a_runner_up_with_as_many_points():
    tables = table({"a": 9, "b": 6}, {"a": 1, "b": 2}), table({"c": 6, "d": 3}, {"c": 1, "d": 2})
    assert [(manager, place) for manager, _, place in placed(*tables)] == [
        ("a", 1),
        ("c", 2),
        ("b", 3),
        ("d", 4),
    ]


@pytest.mark.parametrize(
    ("typed", "listed", "is_same"),
    [
        ("bayern muenchen.", "FC Bayern München", True),
        ("BAYERN\u00a0MUNCHEN", "Bayern München", True),
        ("paris saint germain", "Paris Saint-Germain", True),
        ("Arsenal", "Arsenal W", False),
        ("Manchester", "Manchester City", False),
        ("FC", "AFC", False),
    ],
)
def test_a_followed_team_is_known_by_its_whole_name_however_typed(typed, listed, is_same):
    assert bool(ways_to_write(typed) & ways_to_write(listed)) == is_same
