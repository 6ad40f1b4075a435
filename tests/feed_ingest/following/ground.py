"""Feed-ingest's poller and console in this process, with a mock provider and a clock that the test moves."""

from datetime import UTC, datetime

import msgspec

from rtff_feed_ingest import store
from rtff_feed_ingest.following.poller import Poller
from rtff_feed_ingest.following.subscriptions import subscriptions
from rtff_feed_ingest.wiring import service
from rtff_shared.match_log import Action, FullTime
from rtff_shared.messages.games import GameOpened, MatchesChosen
from rtff_shared.messages.matches import MatchAdvanced
from tests.feed_ingest.providers.checks import assert_equals_counters, standing

# In the past, because the service never believes a feed to be complete beyond the present.
KICKOFF = int(datetime(2024, 5, 4, 15, tzinfo=UTC).timestamp())


class Ground:
    def __init__(self, runtime, console, mock):
        self.database, self.mock = runtime.database, mock
        self._console, self._token = console, runtime.settings.operator_token
        self.now = KICKOFF - 1800
        self.capture = self.id = None

    @property
    def subscription(self):
        (subscription,) = subscriptions()
        assert subscription.url == self.mock.url
        return subscription

    def poller(self):
        """A new one every time, so that nothing can be remembered but in the database."""
        return Poller(self.subscription, lambda: self.now)

    def wait(self, seconds=0):
        """Lets the time pass, then does all that is due."""
        self.now += seconds
        while self.poller().take_turn(self.database):
            self.now += 0.5
            with self.database.connection() as db:
                # The poller outlives a fault in following one fixture, and a test must not.
                assert not db.execute("SELECT error FROM providers WHERE error ~ 'Fixture \\d'").fetchall()

    def announce(self, capture, kickoff=KICKOFF, status="NS", **options):
        capture.schedule(kickoff, **options)
        self.mock.fixtures[capture.id] = capture.blank(capture.at(status), "lineups", "counters")
        self.capture, self.id = capture, f"{capture.slug}-{capture.id}"

    def open(self, capture):
        """As far as the line-ups, and a game."""
        self.announce(capture)
        self.show("NS")
        self.open_game()
        self.now = KICKOFF - 30
        return capture

    def open_game(self):
        with self.database.transaction() as db:
            service.handlers[GameOpened](db, GameOpened("CODE", "CODE", self.id, (), (), "host", 60))

    def choose(self, *match_ids, room="ROOM", at=None):
        with self.database.transaction() as db:
            service.handlers[MatchesChosen](db, MatchesChosen(room, match_ids, at or self.now))

    def view(self, match_id=None):
        return self._console.get(f"/v1/matches/{match_id or self.id}").json

    def show(self, status, minute=0, added=0, *, after=30, without=()):
        self.show_reply(self.capture.blank(self.capture.at(status, minute, added), *without), after)

    def show_reply(self, reply, after=30):
        self.mock.fixtures[self.capture.id] = reply
        self.wait(after)

    def play(self, first, last, step=1):
        for minute in range(first, last + 1, step):
            self.show("1H" if minute <= 45 else "2H" if minute <= 90 else "ET", minute, after=60 * step)

    def finish(self, status="FT"):
        """Every match must end with each footballer's standing actions equal to the capture's counters."""
        self.blow(status)
        assert_equals_counters(self.log, self.capture)

    def blow(self, status="FT"):
        self.show(status, self.capture.length)
        self.wait(120)
        assert isinstance(self.log[-1], FullTime)

    @property
    def match(self):
        with self.database.connection() as db:
            return store.find(db, self.id)

    @property
    def log(self):
        with self.database.connection() as db:
            return [line.event for line in store.read_log(db, self.id)]

    @property
    def batches(self):
        with self.database.connection() as db:
            rows = db.execute("SELECT body FROM outbox WHERE type = 'MatchAdvanced' ORDER BY number")
            return [msgspec.json.decode(row.body, type=MatchAdvanced) for row in rows]

    @property
    def score(self):
        return self.match.progress.goals(self.match.sheet)

    @property
    def parked(self):
        return [(each["payload"], each["reason"]) for each in self.get(f"matches/{self.id}")["parked_events"]]

    @property
    def provider(self):
        (state,) = self.get("feed/providers")["items"]
        return state

    def standing(self, footballer, action):
        return standing(self.log)[str(footballer)][action]

    def sent(self, footballer, *actions):
        wanted = [(str(footballer), each) for each in actions]
        return [
            each for each in self.log if isinstance(each, Action) and (each.footballer, each.action) in wanted
        ]

    def whistles(self):
        kinds = ((each.__struct_config__.tag, getattr(each, "period", "")) for each in self.log)
        others = ("action", "retraction", "substitution", "clock")
        return [f"{kind} {period}".strip() for kind, period in kinds if kind not in others]

    def get(self, path):
        return self._call("GET", path, None)

    def act(self, name, **body):
        return self._call("POST", f"matches/{self.id}/{name}", body)

    def enter(self, footballer, *actions):
        self.act(
            "events",
            events=[{"type": "action", "footballer": str(footballer), "action": each} for each in actions],
        )

    def retract(self, event):
        self.act("events", events=[{"type": "retraction", "retracts": event.id}])

    def dismiss(self, number):
        self._call("DELETE", f"matches/{self.id}/parked/{number}", None)

    def _call(self, method, path, body):
        headers = {"Authorization": f"Bearer {self._token}"}
        reply = self._console.open(f"/v1/operator/{path}", method=method, json=body, headers=headers)
        assert reply.status_code < 300, reply.json
        return reply.get_json(silent=True)
