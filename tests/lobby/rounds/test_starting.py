"""When a round starts, and what its tables' results make of it. The test chooses the order of everything."""

from datetime import timedelta
from itertools import permutations

import msgspec
import pytest
from msgspec.structs import replace

from rtff_lobby import playing
from rtff_lobby.clubs import members
from rtff_lobby.clubs import store as clubs
from rtff_lobby.rounds import entries, live_totals, planning, store, teams, view
from rtff_lobby.rounds.personal_data import ROUNDS
from rtff_lobby.store import matches
from rtff_shared.clock import iso, now
from rtff_shared.match_log import Team
from rtff_shared.messages.games import (
    GameFinished,
    GameOpened,
    GameReopened,
    MatchesChosen,
    Result,
    TableTotals,
)
from rtff_shared.messages.tables import FixtureFinished, FixtureOpened, StarsDrafted, TableOpened
from rtff_shared.tokens import OPERATOR
from tests.support.lone_service import scheduled_match
from tests.support.rounds import FOUR_SEATS


@pytest.fixture
def lobby(lobby_service):
    yield lobby_service
    lobby_service.sql("DELETE FROM clubs")


def at(match, kickoff):
    return replace(match, sheet=replace(match.sheet, kickoff=iso(kickoff)))


def without_line_ups(match):
    return replace(match, sheet=replace(match.sheet, home=Team("Harbour"), away=Team("Alder")))


def a_club(lobby, size, house_rules=FOUR_SEATS):
    club = lobby.do(clubs.create, "The Anchor", house_rules)
    for n in range(size):
        lobby.do(members.add, club.id, f"m{n}", f"Fan {n}")
    return club


class Evening:
    def __init__(self, lobby, entered, match=None, **body):
        self.lobby, self.match, self.club = lobby, match, a_club(lobby, entered)
        if match:
            lobby.deliver(match)

        def add(db):
            chosen = match and matches.lock(db, match.sheet.id)
            made = planning.add(db, self.club, {"draft_at": now() + timedelta(hours=1), **body}, chosen)
            for n in range(entered):
                entries.enter(db, store.lock(db, self.club.id, made.id), f"m{n}", None, None)
            return made.id

        self.id = lobby.do(add)
        self.run()

    def run(self):
        while self.lobby.run_timer(store.TIMER) == 0:
            pass

    def pass_time(self, **span):
        moved = ", ".join(f"{name} = {name} - %s" for name in ("draft_at", "due_at", "created_at"))
        self.lobby.sql(f"UPDATE rounds SET {moved}", *[timedelta(**span)] * 3)
        self.run()
        return self

    def hear(self, match=None, **changes):
        self.match = replace(match or self.match, version=self.match.version + 1, **changes)
        self.lobby.deliver(self.match)
        self.run()

    @property
    def view(self):
        shown = self.lobby.do(view.render, f"{self.club.code}/{self.id}", OPERATOR)
        return msgspec.json.decode(msgspec.json.encode(shown))

    @property
    def stored(self):
        rows = self.lobby.sql("SELECT * FROM round_results ORDER BY place, manager")
        return [{"manager": row.manager, "total": row.total, "place": row.place} for row in rows]

    @property
    def told(self):
        return [row.kind for row in self.lobby.sql("SELECT kind FROM club_news ORDER BY seq")]

    def results(self, points, reopenings=0):
        """Each table's. Manager mN has `points(N)`."""
        return [
            GameFinished(
                table["code"],
                table["code"],
                tuple(Result(each, points(int(each[1:])), 1, 0) for each in table["managers"]),
                reopenings,
            )
            for table in self.view["tables"]
        ]


def test_it_starts_once_when_both_its_time_and_its_line_ups_have_come(lobby):
    match = scheduled_match()
    evening = Evening(lobby, 9, without_line_ups(match))
    assert [each.match_ids for each in lobby.sent(MatchesChosen)] == [(match.sheet.id,)]
    assert (evening.pass_time(hours=2).view["status"], evening.view["waiting_for"]) == ("open", "line_ups")

    evening.hear(match)
    evening.hear(status="live")

    opened = lobby.sent(GameOpened)
    assert [len(each.managers) for each in opened] == [3, 3, 3]
    assert sorted(manager.id for each in opened for manager in each.managers) == [f"m{n}" for n in range(9)]
    assert {(each.host, each.round.tables, each.round.locks_at_kick_off) for each in opened} == {
        ("", 3, True)
    }
    assert [each.house_rules for each in opened] == [FOUR_SEATS] * 3
    assert [table["code"] for table in evening.view["tables"]] == [each.code for each in opened]
    assert evening.told == ["round_made", "round_started"]


@pytest.mark.parametrize(("entered", "locks_at_once"), [(4, False), (5, True)])
def test_after_kick_off_only_a_lone_table_has_time_to_draft(lobby, entered, locks_at_once):
    Evening(lobby, entered, replace(scheduled_match(), status="live")).pass_time(hours=2)
    rounds = [each.round for each in lobby.sent(GameOpened)]
    assert {(each.locks_at_kick_off, each.after_kick_off) for each in rounds} == {(locks_at_once, True)}


def test_a_postponed_round_waits_and_then_keeps_its_distance_from_the_new_kick_off(lobby):
    kickoff = now().replace(microsecond=0) + timedelta(hours=2)
    evening = Evening(lobby, 2, at(scheduled_match(), kickoff))
    evening.hear(status="postponed")
    waiting = evening.pass_time(days=3).view
    assert (waiting["status"], waiting["waiting_for"]) == ("open", "new_date")
    before = lobby.do(store.read, evening.club.id, evening.id)

    evening.hear(at(evening.match, kickoff + timedelta(days=7)), status="scheduled")

    after = lobby.do(store.read, evening.club.id, evening.id)
    assert (after.status, after.draft_at - before.draft_at) == ("open", timedelta(days=7))
    assert after.revision == before.revision + 1
    assert evening.pass_time(days=7).view["status"] == "playing"
    assert evening.told == ["round_made", "round_changed", "round_changed", "round_started"]


@pytest.mark.parametrize(
    ("entered", "happens", "why"),
    [
        (0, lambda it: it.pass_time(hours=2), "Nobody is in."),
        (2, lambda it: it.hear(status="abandoned"), "The match was abandoned."),
        (2, lambda it: it.hear(status="finished"), "The match ended before the draft."),
        (
            2,
            lambda it: (it.hear(without_line_ups(it.match)), it.pass_time(days=2)),
            "The line-ups never came.",
        ),
    ],
)
def test_a_round_that_cannot_be_played_is_void_and_gives_up_its_match(lobby, entered, happens, why):
    evening = Evening(lobby, entered, scheduled_match())
    happens(evening)
    assert (evening.view["status"], evening.view["why_void"]) == ("void", why)
    assert (lobby.sent(GameOpened), lobby.sent(MatchesChosen)[-1].match_ids) == ([], ())


def test_a_match_abandoned_in_play_counts_for_nothing(lobby):
    evening = Evening(lobby, 5, scheduled_match()).pass_time(hours=2)
    evening.hear(status="abandoned")
    lobby.deliver(*(replace(each, results=()) for each in evening.results(float)))
    assert (evening.view["status"], evening.view["board"], evening.stored) == ("void", [], [])


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_corrected_result_replaces_the_first_in_whatever_order_they_come(lobby, order):
    evening = Evening(lobby, 5, scheduled_match()).pass_time(hours=2)
    first, corrected = evening.results(float), evening.results(lambda n: -n / 4, reopenings=1)
    stages = first, [GameReopened(each.code, each.code, 1) for each in first], corrected
    for stage in order:
        lobby.deliver(*stages[stage], *stages[stage])
        shown = evening.view
        assert evening.stored == (shown["board"] if shown["status"] == "finished" else [])
    assert evening.stored == [{"manager": f"m{n}", "total": -n / 4, "place": n + 1} for n in range(5)]


def test_live_totals_go_only_forwards_and_never_over_a_result(lobby):
    evening = Evening(lobby, 5, scheduled_match()).pass_time(hours=2)
    table, seqs = evening.view["tables"][0], [evening.view["seq"]]
    manager = table["managers"][0]

    def after(seq, total):
        lobby.do(live_totals.note_totals, [TableTotals(evening.id, table["code"], seq, {manager: total})])
        seqs.append(evening.view["seq"])
        return next(row["total"] for row in evening.view["board"] if row["manager"] == manager)

    assert [after(5, 1.25), after(9, 7), after(8, 3)] == [1.25, 7, 7]
    assert seqs[0] < seqs[1] < seqs[2] == seqs[3]
    lobby.deliver(evening.results(lambda _: 2)[0])
    assert (after(10, 50), evening.view["status"], evening.stored) == (2, "playing", [])


def test_retention_spares_a_round_in_play_and_afterwards_its_board(lobby):
    evening = Evening(lobby, 5, scheduled_match()).pass_time(hours=2)

    def rooms_left():
        lobby.sql("UPDATE rooms SET changed_at = now() - interval '1 year'")
        lobby.sql("UPDATE matches SET updated_at = now() - interval '1 year'")
        lobby.run_timer("retention", retention_days=90)
        return len(lobby.sql("SELECT code FROM rooms"))

    assert rooms_left() == 2
    evening.hear(status="finished")
    lobby.deliver(*evening.results(float))
    finished = evening.view
    assert (rooms_left(), len(evening.stored)) == (0, 5)
    assert evening.view == finished | {"match": None}
    assert [each["place"] for each in lobby.do(ROUNDS.export, "m4")] == [1]


def test_whoever_is_forgotten_leaves_the_open_rounds(lobby):
    evening = Evening(lobby, 2, scheduled_match())
    lobby.do(ROUNDS.forget, "m0")
    assert [each["id"] for each in evening.view["entries"]] == ["m1"]


@pytest.mark.parametrize(
    ("format", "entered", "board"),
    [
        ("knockout", 3, [(6, 1), (3, 2), (0, 3)]),
        ("round_robin", 3, [(6, 1), (3, 2), (0, 3)]),
        ("knockout", 17, [(12, 1), (9, 2), (9, 3)]),
    ],
)
def test_an_evening_of_totally_football_is_won_by_its_champion(lobby, format, entered, board):
    evening = Evening(lobby, entered, kind="totally-football", format=format, break_seconds=0).pass_time(
        hours=2
    )
    lobby.deliver(*(StarsDrafted(each.room, {}) for each in lobby.sent(TableOpened)))
    played = 0
    while evening.view["status"] == "playing":
        while lobby.run_timer(playing.FIXTURE_TIMER) == 0:
            pass
        fixture = lobby.sent(FixtureOpened)[played]
        winner = min(fixture.sides)
        goals = {side: int(side == winner) for side in fixture.sides}
        lobby.deliver(FixtureFinished(fixture.code, fixture.room, goals, None, winner))
        played += 1
    assert [(row["total"], row["place"]) for row in evening.stored[:3]] == board
    assert len(evening.stored) == entered


def test_totally_football_needs_two(lobby):
    evening = Evening(lobby, 1, kind="totally-football").pass_time(hours=2)
    assert evening.view["why_void"] == "Totally Football needs two, and only one is in."


def test_a_followed_teams_matches_become_rounds_once_each(lobby):
    club, saturday = a_club(lobby, 1), now().replace(microsecond=0) + timedelta(days=3)
    wanted, replay, far, past, other = (
        at(scheduled_match(), saturday + timedelta(days=days)) for days in (0, 0, 30, -4, 1)
    )
    other = replace(other, sheet=replace(other.sheet, home=Team("Harbour W")))
    lobby.deliver(wanted, replace(replay, private=True), far, past, other)
    lobby.do(teams.follow, club.id, teams.FollowedTeam("harbour fc", 45))

    lobby.run_timer(teams.TIMER)
    (made,) = lobby.do(store.of_club, club.id)
    assert (made.match_id, made.draft_at) == (wanted.sheet.id, saturday - timedelta(minutes=45))
    assert lobby.sent(MatchesChosen) == []

    lobby.do(planning.call_off, made)
    lobby.run_timer(teams.TIMER)
    assert [each.status for each in lobby.do(store.of_club, club.id)] == ["void"]
