"""A game's compact stream: what its phones have been sent, and the change that brings them level.

The match's part of a change is worked out once for all games, and a game's once for all its phones.
"""

import time
from itertools import count
from typing import Any, Self
from weakref import WeakValueDictionary

import msgspec

from rtff_scoring.games.rtff.live.signals import MATCH_MEMBERS
from rtff_scoring.games.rtff.live.words import game_words, match_words
from rtff_scoring.games.rtff.schemas import PrivatePart
from rtff_shared.streams.changes import Words, change, whole
from rtff_shared.streams.frames import NO_NEWS, item, item_if_any, read_members
from rtff_shared.streams.updates import Update, View

_SECONDS_A_PHONE_GUESSES = 60
"""A phone runs the match's clock on by itself for this long, so a greater leap is not gathered."""
_KEPT_APART = frozenset(("seq", "news", "sheet", "standings", *MATCH_MEMBERS, *PrivatePart.__annotations__))
_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode
_serials = count()
_known_parts: WeakValueDictionary[bytes, "MatchPart"] = WeakValueDictionary()


class MatchPart:
    """The members that all of a match's games share, at one moment. Equal ones are one object."""

    def __init__(self, encoded: bytes) -> None:
        self.members: dict[str, Any] = _decode(encoded)
        self.words = match_words(tuple(each["id"] for each in self.members["footballers"]))
        self.heard_at = time.monotonic()
        self._serial = next(_serials)
        self._next: tuple[bytes, MatchPart] | None = None
        self._changes: dict[int, tuple[bytes, bool]] = {}

    @classmethod
    def of(cls, view: View) -> "MatchPart":
        encoded = _encode({name: view[name] for name in MATCH_MEMBERS})
        return _known_parts.get(encoded) or _known_parts.setdefault(encoded, cls(encoded))

    def after(self, shared: bytes) -> "MatchPart":
        if not shared:
            return self
        if self._next is None or self._next[0] != shared:
            later = self.members | read_members(shared)
            changed = {each["id"]: each for each in later.pop("footballers_changed", ())}
            later["footballers"] = [changed.get(each["id"], each) for each in later["footballers"]]
            self._next = (shared, MatchPart.of(later))
        return self._next[1]

    def since(self, earlier: "MatchPart") -> tuple[bytes, bool]:
        """An event's items after its news, and whether every phone must have them at once."""
        if earlier._serial not in self._changes:
            old, new = earlier.members, self.members
            is_big = old["moments"] != new["moments"] or new["at"] - old["at"] >= _SECONDS_A_PHONE_GUESSES
            footballers = change(old["footballers"], new["footballers"], self.words)
            others = change(old, {**new, "at": old["at"], "footballers": old["footballers"]}, self.words)
            changes = item(whole(new["at"], self.words)) + item(footballers)
            self._changes[earlier._serial] = (changes + item_if_any(others), is_big)
        return self._changes[earlier._serial]


class GamePart(msgspec.Struct, frozen=True):
    """The public members that are one game's own."""

    own_words: dict[str, str]
    sheet_hash: int
    encoded: dict[str, bytes]
    has_places: bool
    """All of `standings` that a phone cannot work out from the ledger's lines and the board."""

    def after(self, public: dict[str, Any], words: Words) -> tuple["GamePart", dict[str, Any]]:
        has_places, edits = self.has_places, {}
        if (table := public.pop("standings", None)) and (has_places := _has_places(table)) != self.has_places:
            edits[words["standings"]] = [0, len(table), *[whole(row, words) for row in table]]
        encoded = {name: _encode(value) for name, value in public.items()}
        for name, value in public.items():
            if (before := self.encoded.get(name)) != encoded[name]:
                edits[words[name]] = change(before and _decode(before), value, words)
        return GamePart(self.own_words, self.sheet_hash, self.encoded | encoded, has_places), edits


class GameScreen(msgspec.Struct, frozen=True):
    """A `Screen`. It is level when the match that it shows is the latest, and else holds the rest back."""

    seq: int
    game: GamePart
    shown: MatchPart
    latest: MatchPart
    waiting_since: float = 0

    @classmethod
    def of(cls, view: View) -> Self:
        match = MatchPart.of(view)
        table = _decode(_encode(view["standings"]))
        words = game_words(sorted(row["manager"] for row in table), match.words)
        encoded = {name: _encode(value) for name, value in view.items() if name not in _KEPT_APART}
        # The only member that differs between a game's phones, and it never changes.
        del encoded["you"]
        game = GamePart(words, hash(_encode(view["sheet"])), encoded, _has_places(table))
        return cls(view["seq"], game, match, match)

    @property
    def words(self) -> Words:
        return self.latest.words.plus(self.game.own_words)

    def after(self, update: Update, shared: bytes, now: float) -> tuple["GameScreen", bytes | None]:
        """As hot as the worker's `next_update`."""
        if update.seq == self.seq:
            return self, None
        game, latest = self.game, self.latest.after(shared)
        changes, is_big = latest.since(self.shown)
        news, edited = update.news_after(self.seq), b""
        if update.public:
            game, edits = game.after(read_members(update.public), self.words)
            edited = item_if_any(edits)
        if news != NO_NEWS:
            news = _rows(_decode(news), update.seq, latest, self.words)
        elif not (is_big or edited):
            return GameScreen(update.seq, game, self.shown, latest, self.waiting_since or now), None
        return GameScreen(update.seq, game, latest, latest), news + changes + edited

    def caught_up(self, now: float) -> tuple["GameScreen", bytes]:
        changes, _ = self.latest.since(self.shown)
        if self.latest.members["at"] != self.shown.members["at"] and (age := int(now - self.latest.heard_at)):
            changes += item({self.latest.words["age"]: age})
        level = GameScreen(self.seq, self.game, self.latest, self.latest) if self.waiting_since else self
        return level, NO_NEWS + changes

    def level_with(self, view: View) -> tuple["GameScreen", bytes | None]:
        screen = GameScreen.of(view)
        if screen.game.sheet_hash != self.game.sheet_hash:
            return screen, None
        public = {name: _decode(value) for name, value in screen.game.encoded.items()}
        _, edits = self.game.after({**public, "standings": _decode(_encode(view["standings"]))}, self.words)
        news = _rows(_decode(_encode(view["news"])), screen.seq, screen.latest, self.words)
        if screen == self and news == NO_NEWS:
            return self, b""
        return screen, news + screen.latest.since(self.shown)[0] + item_if_any(edits)


def _has_places(table: list[dict[str, Any]]) -> bool:
    return all(row["place"] is not None for row in table)


def _rows(news: list[dict[str, Any]], seq: int, match: MatchPart, words: Words) -> bytes:
    """An action's line is a row. Nothing is said that the event around it already says. Uses up `news`."""
    usual = {"seq": seq, "at": match.members["at"], "minute": match.members["match"]["minute"]}
    rows: list[Any] = []
    for each in news:
        if each["kind"] != "action":
            rows.append(change(usual, each, words))
            continue
        take = each.pop
        del each["type"], each["kind"]
        row = [words[take("manager")], words[take("footballer")], words[take("action")], take("event")]
        row.append(whole(points := take("points"), words))
        if each != (expected := {**usual, "worth": points}):
            row.append(change(expected, each, words))
        rows.append(row)
    return _encode(rows)
