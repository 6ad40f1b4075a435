"""A worker's share of the live games: it folds those that are watched, and sends on what changes."""

import gc
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue

from msgspec.structs import replace
from prometheus_client import Counter, Gauge

from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.entries import decode_entry
from rtff_scoring.games.rtff.live import shards, signals
from rtff_scoring.games.rtff.live.signals import Interest, Updates, Watch, WhoWatches
from rtff_scoring.games.rtff.live.watched import WatchedGame, WatchedMatch
from rtff_scoring.games.rtff.live.watchlist import Watchlist
from rtff_shared import tracing
from rtff_shared.broker import BrokerDown
from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent
from rtff_shared.runtime import Runtime
from rtff_shared.streams.updates import Update
from rtff_shared.worker import Task

GAMES_WATCHED = Gauge(
    "rtff_games_watched", "Games that this worker keeps folded because somebody watches them"
)
GAMES_DECLINED = Counter(
    "rtff_games_declined",
    "Requests to fold a game for which this worker lacked the rules or the room",
)
# Small enough that a streams process is writing the first games while the worker folds the rest.
_GAMES_A_SIGNAL = 200
# Small enough that a crowd of new readers does not hold up an event for long.
_GAMES_A_LOAD = 40
# In a crowd, changed legal moves wait while the news is written: working them out takes far longer.
_GAMES_IN_A_CROWD, _HANDS_PAUSE_SECONDS = 100, 0.3
# Writing hands takes longer than working them out, and the next event must not queue behind them.
_REST_FOR_EACH_SECOND_OF_HANDS = 2


class Publisher:
    """One thread, `publish`, owns the folds. The others only queue up work for it."""

    def __init__(self) -> None:
        self._work: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._runtime: Runtime
        self._owned: frozenset[int] = frozenset()
        self._watched = Watchlist()
        self._to_load: dict[str, dict[str, Interest]] = {}
        self._moved_matches: dict[str, tuple[int, int, float]] = {}
        self._moved_games: set[str] = set()
        self._to_confirm: set[str] = set()
        self._owed_hands: dict[str, None] = {}
        self._hands_rest_until = self._hands_paused_at = 0.0
        self._has_missed_notices = False
        self._next_sweep = 0.0

    @property
    def tasks(self) -> list[Task]:
        return [self._publish, self._hear_database, self._hear_streams, self._keep_shards]

    def _hear_database(self, runtime: Runtime) -> None:
        runtime.database.listen(
            store.MOVED_CHANNEL,
            lambda notice: self._work.put(partial(self._note_move, notice)),
            lambda: self._work.put(self._note_missed_notices),
            runtime.stopping.is_set,
        )

    def _hear_streams(self, runtime: Runtime) -> None:
        runtime.broker.listen(
            [signals.WATCH_TOPIC],
            lambda _, body: self._work.put(partial(self._note_watch, signals.decode_watch(body))),
            lambda: self._work.put(lambda: self._ask_who_watches(self._owned)),
            runtime.stopping.is_set,
        )

    def _keep_shards(self, runtime: Runtime) -> None:
        shards.keep_a_fair_share(runtime, lambda owned: self._work.put(partial(self._note_shards, owned)))

    def _publish(self, runtime: Runtime) -> None:
        self._runtime = runtime
        GAMES_WATCHED.set_function(lambda: len(self._watched.games))
        # The consumer must not wait long for its turn behind a fold; nor an event, behind a full collection.
        sys.setswitchinterval(0.001)
        gc.set_threshold(50_000, 20, 1000)
        # After a failure the folds may be half moved, so start again from what the readers have.
        self._reload(list(self._watched.games))
        while not runtime.stopping.is_set():
            with suppress(Empty):
                self._work.get(timeout=self._seconds_to_spare())()
                while True:
                    self._work.get_nowait()()
            if self._moved_matches or self._moved_games or self._to_load or self._has_missed_notices:
                with runtime.database.connection() as db:
                    self._follow_moves(db)
                    self._load_some(db)
            self._confirm()
            self._send_owed_hands()
            self._drop_lapsed()

    def _seconds_to_spare(self) -> float:
        if self._to_load:
            return 0
        return max(self._hands_rest_until - time.monotonic(), 0) if self._owed_hands else 0.5

    def _note_move(self, notice: str) -> None:
        kind, rest = notice.split(" ", 1)
        if kind == "game":
            self._note_entry(*rest.split(" ", 2))
            return
        if kind == "rehomed":
            # The game has gone to another match.
            self._reload([rest] if rest in self._watched.games else [])
            return
        edition, position, accepted_at, match_id = rest.split(" ", 3)
        if match_id in self._watched.matches:
            oldest = self._moved_matches.get(match_id, (0, 0, 0.0))[2] or float(accepted_at)
            self._moved_matches[match_id] = (int(edition), int(position), oldest)

    def _note_entry(self, code: str, number: str, entry: str) -> None:
        if game := self._watched.games.get(code):
            if entry:
                game.folded.take(int(number), decode_entry(entry))
            (self._to_confirm if game.folded.revision >= int(number) else self._moved_games).add(code)

    def _note_missed_notices(self) -> None:
        self._has_missed_notices = True

    def _note_shards(self, owned: frozenset[int]) -> None:
        gained, self._owned = owned - self._owned, owned
        for code in [
            code for code in (*self._watched.games, *self._to_load) if signals.shard_of(code) not in owned
        ]:
            self._drop(code)
        self._ask_who_watches(gained)

    def _ask_who_watches(self, of_shards: frozenset[int]) -> None:
        if of_shards:
            self._signal(signals.WHO_WATCHES_TOPIC, WhoWatches(of_shards))

    def _note_watch(self, watch: Watch) -> None:
        for interest in watch.interests:
            code = interest.code
            if game := self._watched.games.get(code):
                self._set_audience(game, watch.topic, interest, resend_hands=not watch.renewal)
                self._to_confirm.add(code)
            elif interest.viewers and signals.shard_of(code) in self._owned:
                self._to_load.setdefault(code, {})[watch.topic] = interest

    def _set_audience(self, game: WatchedGame, topic: str, interest: Interest, resend_hands: bool) -> None:
        game.audience[topic] = (interest, time.monotonic() + signals.LEASE_SECONDS)
        if not interest.viewers:
            del game.audience[topic]
        game.note_audience(resend_hands=resend_hands)
        if not game.audience:
            self._drop(interest.code)

    def _follow_moves(self, db: Db) -> None:
        """A match goes only as far as its notice said: every command before that has had its notice too."""
        if self._has_missed_notices:
            for match_id in self._watched.matches:
                if row := store.match_row(db, match_id):
                    self._moved_matches[match_id] = (row.edition, row.position, 0)
            self._moved_games.update(self._watched.games)
            self._has_missed_notices = False
        moved_matches, self._moved_matches = self._moved_matches, {}
        moved_games, self._moved_games = self._moved_games & self._watched.games.keys(), set()
        self._to_confirm |= moved_games
        if moved_games:
            revisions = {code: self._watched.games[code].folded.revision for code in moved_games}
            for code, number, entry in store.entries_after(db, revisions):
                self._watched.games[code].folded.take(number, entry)
        for match_id, (edition, position, accepted_at) in moved_matches.items():
            if folds := list(self._watched.matches.get(match_id, {}).values()):
                after = min(each.folded.state.position for each in folds)
                events = store.match_events(db, match_id, after, position) if position > after else []
                for match in folds:
                    unseen = events[match.folded.state.position - after :]
                    with tracing.stage("score watched games", accepted_at, games=len(match.games)):
                        self._follow_match(db, match, edition, unseen, accepted_at)

    def _follow_match(
        self, db: Db, match: WatchedMatch, edition: int, events: list[MatchEvent], accepted_at: float
    ) -> None:
        folded = match.folded
        is_new_edition = edition > folded.feed.edition
        if is_new_edition and folded.renewed(db) is not folded:
            self._reload(list(match.games))
        elif is_new_edition or events:
            position = folded.state.position
            folded.extend(events)
            is_deal = any(step.reaches_hour for step in folded.state.steps[position:])
            hands_follow = len(match.games) > _GAMES_IN_A_CROWD and not is_deal
            if hands_follow:
                self._pause_hands()
            self._send(match, match.next_shared(), match.games.values(), accepted_at, hands=not hands_follow)
            self._to_confirm = {code for code in self._to_confirm if code not in match.games}

    def _load_some(self, db: Db) -> None:
        codes = list(islice(self._to_load, _GAMES_A_LOAD))
        if not codes:
            return
        # The match is read before the game, so that no command is missing from before its head.
        for match_id, rules in store.folds_needed_by(db, codes):
            self._watched.fold_match(db, match_id, rules)
        for header, entries in store.games_with_entries(db, codes):
            interests = self._to_load[header.code]
            if game := self._watched.add(header, entries, min(each.since for each in interests.values())):
                for topic, interest in interests.items():
                    self._set_audience(game, topic, interest, resend_hands=True)
            else:
                self._leave_to_streams(header.code, interests)
        for code in codes:
            del self._to_load[code]
        for match, games in self._watched.by_match(codes).items():
            self._send(match, match.all_shared(), games, hands=not self._to_load)

    def _leave_to_streams(self, code: str, topics: Iterable[str]) -> None:
        """For a game that this worker cannot fold. Its streams catch themselves up whenever they ask."""
        GAMES_DECLINED.inc()
        for topic in topics:
            self._signal(topic, Updates(0, 0, b"", [Update.gap(code)]))

    def _confirm(self) -> None:
        """Sends games on their own: after a command, or to let a reader who asks see whether it is behind."""
        codes, self._to_confirm = self._to_confirm, set()
        for match, games in self._watched.by_match(codes).items():
            self._send(match, b"", games)

    def _send_owed_hands(self) -> None:
        if self._to_load or time.monotonic() < self._hands_rest_until:
            return
        codes, began = list(islice(self._owed_hands, _GAMES_A_LOAD)), time.thread_time()
        for code in codes:
            del self._owed_hands[code]
        for match, games in self._watched.by_match(codes).items():
            self._send(match, b"", games)
        rest = (time.thread_time() - began) * _REST_FOR_EACH_SECOND_OF_HANDS
        self._hands_rest_until = time.monotonic() + rest

    def _pause_hands(self) -> None:
        """For half the time at most, however fast events come."""
        if (now := time.monotonic()) > self._hands_paused_at + 2 * _HANDS_PAUSE_SECONDS:
            self._hands_paused_at, self._hands_rest_until = now, now + _HANDS_PAUSE_SECONDS

    def _send(
        self,
        match: WatchedMatch,
        shared: bytes,
        games: Iterable[WatchedGame],
        accepted_at: float = 0,
        hands: bool = True,
    ) -> None:
        edition = match.folded.feed.edition
        batches: defaultdict[str, list[Update]] = defaultdict(list)
        for game in games:
            update = game.next_update(hands)
            if game.owes_hands:
                self._owed_hands[game.code] = None
            for topic in game.audience:
                batch = batches[topic]
                batch.append(update)
                if len(batch) == _GAMES_A_SIGNAL:
                    self._signal(topic, Updates(edition, accepted_at, shared, batches.pop(topic)))
        for topic, batch in batches.items():
            self._signal(topic, Updates(edition, accepted_at, shared, batch))

    def _signal(self, topic: str, signal: Updates | WhoWatches) -> None:
        # Readers notice what was lost, and both sides start afresh when the broker is back.
        with suppress(BrokerDown):
            self._runtime.broker.signal(topic, signals.encode(signal))

    def _reload(self, codes: list[str]) -> None:
        for code in codes:
            game = self._watched.games[code]
            self._drop(code)
            audience = game.audience.items()
            self._to_load[code] = {
                topic: replace(interest, since=game.seq) for topic, (interest, _) in audience
            }

    def _drop(self, code: str) -> None:
        self._to_load.pop(code, None)
        self._watched.drop(code)

    def _drop_lapsed(self) -> None:
        if (now := time.monotonic()) >= self._next_sweep:
            self._next_sweep = now + signals.RENEWAL_SECONDS
            for code, game in list(self._watched.games.items()):
                for topic in [topic for topic, (_, lapses) in game.audience.items() if lapses < now]:
                    self._set_audience(game, topic, Interest(code, (), 0), resend_hands=False)
