"""A club's round on a provider's match, and the check that it started once and counted once."""

from rtff_cli.client import ApiError
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.engine.rtff.game import places_of
from tests.faults.game_checks import check_stream
from tests.faults.phones import Screen
from tests.support.rounds import FOUR_SEATS, entered_round, once, soon
from tests.support.waiting import eventually

_MEMBERS = 5
_SETTLING_SECONDS = 120


class ClubRound:
    """Nobody picks, so the kick-off finishes both tables' drafts while its events race them to scoring."""

    def __init__(self, nobody, provider, evidence):
        self._evidence = evidence
        options = {"match_id": provider.sheet["id"], "house_rules": FOUR_SEATS}
        self._path, self._people = entered_round(nobody, _MEMBERS, **options)
        self._admin, self._club = self._people[0], self._path.partition("/rounds")[0]
        # A retry may come after any wait, so the time is given afresh until it is taken.
        eventually(self._bring_forward, timeout=_SETTLING_SECONDS)
        self.screens = [Screen(self._people[-1], self._path, evidence)]

    def _bring_forward(self):
        try:
            return self._admin.patch(self._path, {"draft_at": soon(seconds=0.5)})
        except ApiError as error:
            if error.code not in ("malformed", "round_not_open"):
                raise
            return error.code == "round_not_open"

    def wait_for_the_draft(self):
        self._tables = once("playing", self._admin, self._path, _SETTLING_SECONDS)["tables"]
        seated = sorted(manager for table in self._tables for manager in table["managers"])
        entered = sorted(person.id for person in self._people)
        self._evidence.expect("rounds", f"{self._path}: the seats", seated, entered)
        self._can_finish = seated == entered
        if not self._can_finish:
            self._admin.delete(self._path)

    def close(self):
        self.screens[0].close()

    def check(self):
        if not self._can_finish:
            return
        admin, path, expect = self._admin, self._path, self._evidence.expect
        view = once("finished", admin, path, _SETTLING_SECONDS)
        check_stream(self.screens[0], self._evidence)
        seats = [
            [(table["code"], table["managers"]) for table in each] for each in (view["tables"], self._tables)
        ]
        expect("rounds", f"{path}: the tables", *seats)
        totals = {}
        for person in self._people:
            (room,) = person.get("/v1/guests/me/games")["items"]
            record = person.get(f"/v1/games/{room['code']}/record")
            kinds = [entry["type"] for entry in record["log"] if entry["type"] in ("draft_locked", "action")]
            expect(
                "rounds", f"{path}: the first of {room['code']}'s lock and actions", kinds[0], "draft_locked"
            )
            totals[person.id] = audit(read_record(record)).game.totals()[person.id]
        audited = {manager: (totals[manager], place) for manager, place in places_of(totals).items()}
        board = {row["manager"]: (row["total"], row["place"]) for row in view["board"]}
        expect("rounds", f"{path}: the board", board, audited)
        season = {
            row["manager"]: (row["played"], row["total"]) for row in admin.items(f"{self._club}/standings")
        }
        expect(
            "rounds", f"{path}: the standings", season, {each: (1, total) for each, total in totals.items()}
        )
        told = [each["kind"] for each in admin.get(self._club, since=0)["news"]]
        times = [told.count(kind) for kind in ("round_started", "round_finished")]
        expect("rounds", f"{path}: the times that it started and finished", times, [1, 1])
        self._evidence.count("rounds")
