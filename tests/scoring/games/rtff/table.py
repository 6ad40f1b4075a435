"""Sets up matches and games in scoring by sending it the messages that its neighbours would."""

import secrets
import time
from itertools import count

import msgspec
import psycopg

from rtff_feed_ingest.simulator import simulate
from rtff_scoring.engine.rtff.deals import dealt_cards
from rtff_shared.broker import Broker, Envelope
from rtff_shared.match_log import Action, PeriodStarted
from rtff_shared.messages.games import DraftLocked, GameOpened, Manager
from rtff_shared.messages.matches import MatchAdvanced, MatchUpdated
from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, issue_token
from tests.support.waiting import eventually

RECORDING = simulate(7)
OUTFIELD = [each.id for each in RECORDING.match.footballers if each.starter and each.position != "GK"]
KICK_OFF = PeriodStarted("kick-off", 0, 1)


def goal(at, footballer):
    return Action(f"goal-{at}", at, footballer, "goal")


class Neighbours:
    def __init__(self, stack):
        self.stack = stack
        self.broker = Broker(stack.amqp_url, stack.amqp_prefix)
        self.db = psycopg.connect(stack.database_url("scoring"), autocommit=True)

    def close(self):
        self.broker.close()
        self.db.close()

    def tell(self, *messages):
        """Returns once each is handled."""
        sent = [Envelope(secrets.token_hex(8), type(m).__name__, msgspec.json.encode(m)) for m in messages]
        self.broker.send([("scoring", each) for each in sent])
        ids = [each.id for each in sent]
        handled = "SELECT FROM inbox WHERE id = ANY(%s)"
        eventually(lambda: self.db.execute(handled, (ids,)).rowcount == len(ids), interval=0.005)

    def client(self, caller):
        return self.stack.client(issue_token(Settings("", "", self.stack.signing_key, ""), caller)[0])

    def match(self, **options):
        return Match(self, **options)


class Match:
    def __init__(self, scoring, **options):
        self.scoring = scoring
        self.id = secrets.token_hex(4)
        self.sheet = msgspec.structs.replace(RECORDING.match, id=self.id)
        self._numbers = count(1)
        scoring.tell(MatchUpdated(self.sheet, 1, "scheduled", **options))

    def batch(self, *events, complete_until=None, occurred=()):
        now = time.time()
        return MatchAdvanced(self.id, next(self._numbers), events, now, complete_until or now, occurred)

    def push(self, *events, **times):
        self.scoring.tell(self.batch(*events, **times))

    def game(self, **options):
        return Game(self, **options)


class Game:
    """Ann holds the first two outfielders and Ben the next two."""

    def __init__(self, match, ann_holds=None, bots=False, locked=True, seed=None, **rules):
        scoring = self._scoring = match.scoring
        self.code = secrets.token_hex(4).upper()
        self.path = f"/v1/games/{self.code}"
        self.ann, self.ben = (scoring.client(Caller("guest", name)) for name in ("ann", "ben"))
        self.spectator = scoring.client(Caller("spectator", room=self.code))
        managers = (Manager("ann", "Ann", bots), Manager("ben", "Ben", bots))
        scoring.tell(GameOpened(self.code, self.code, match.id, managers, ("ann", "ben"), "ann", 60, **rules))
        if ann_holds:
            seed = next(each for each in map(str, count()) if ann_holds in dealt_cards(each, 1, "ann", 2))
        if seed:
            scoring.db.execute("UPDATE games SET seed = %s WHERE code = %s", (seed, self.code))
        if locked:
            squads = {"ann": tuple(OUTFIELD[:2]), "ben": tuple(OUTFIELD[2:4])}
            scoring.tell(DraftLocked(self.code, match.id, squads, time.time()))

    def totals(self):
        return {each["manager"]: each["total"] for each in self.ann.get(self.path)["standings"]}

    def ledger(self, **query):
        return list(self.ann.items(f"{self.path}/ledger", **query))

    def wait_for_bots(self):
        query = (
            "SELECT FROM games JOIN matches ON id = match_id WHERE code = %s AND (over OR bots_due_at > at)"
        )
        eventually(lambda: self._scoring.db.execute(query, (self.code,)).rowcount)

    def wait_for_archive(self):
        query = "SELECT FROM archived_games WHERE code = %s"
        eventually(lambda: self._scoring.db.execute(query, (self.code,)).rowcount)


def play_something(client, game, dice):
    view = client.get(game.path)
    if cards := [card for card in view["hand"] if card["playable"]]:
        card = dice.choice(cards)
        aim = {
            name: dice.choice(card[f] or [None]) for name, f in (("footballer", "targets"), ("call", "calls"))
        }
        client.post(f"{game.path}/plays", {"card": card["card"], **aim})
    elif view["sub"] and view["sub"]["playable"] and dice.random() < 0.3:
        off, on = dice.choice(view["sub"]["off"])["footballer"], dice.choice(view["sub"]["on"])
        client.post(f"{game.path}/subs", {"off": off, "on": on})


class Screen:
    """What a client holds that applies a stream's events one by one."""

    def __init__(self, events):
        self._events = events
        first = next(events)
        assert first.name == "state"
        self.view, self.news = first.data, list(first.data["news"])

    def follow_until(self, condition):
        while not condition(self.view):
            update = next(self._events).data
            changed = {each["id"]: each for each in update.pop("footballers_changed", ())}
            self.view = self.view | update
            self.view["footballers"] = [changed.get(each["id"], each) for each in self.view["footballers"]]
            self.news += update["news"]

    def follow_to(self, read):
        """Fails by time-out, or at the stream's end, unless it comes to show just what a read does."""
        self.follow_until(lambda view: view["seq"] >= read["seq"])
        assert self.view["standings"] == read["standings"]
        self.follow_until(lambda view: _lasting(view) == _lasting(read))


def _lasting(view):
    return {name: value for name, value in view.items() if name not in ("news", "server_time")}
