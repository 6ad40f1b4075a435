"""Scoring a game again from its record alone."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import msgspec

from rtff_shared.match_log import LATEST_AT, MAX_CORRECTIONS, Reopened, SubstitutionUndone

from .commands import Lock, Play, Sub
from .draw_check import DrawCheck
from .game import Game
from .house_rules import BadHouseRules
from .match import Match
from .news import News
from .record import CardPlayed, CardsDealt, DraftLocked, GameEntry, ManagerSub, Record
from .refusals import Refusal
from .ruleset import Ruleset
from .versions import UnknownVersion, ruleset_for

MAX_ENTRIES = 100_000
MAX_GAME_ENTRIES = 10_000
MAX_FOOTBALLERS = 200


class BadRecord(ValueError):
    """The record cannot be scored. The message names the place, as a JSON path."""


class Audit(msgspec.Struct):
    record: Record
    game: Game
    refused: dict[int, Refusal]
    deals_ok: bool | None

    def summary(self) -> dict[str, Any]:
        """What `rtff audit --json` prints."""
        totals = self.game.totals()
        summary: dict[str, Any] = {
            "totals": {each: int(total) if total.is_integer() else total for each, total in totals.items()},
            "places": self.game.places(),
            "refused": [{"index": index, "code": why.code} for index, why in self.refused.items()],
        }
        if self.game.abandoned:
            summary["abandoned"] = True
        if self.deals_ok is not None:
            summary["deals_ok"] = self.deals_ok
        return summary


def read_record(parsed: object) -> Record:
    """Check parsed JSON against the format."""
    # The rules come first: a record of a later version may hold entries that this one cannot parse.
    stated = parsed if isinstance(parsed, dict) else {}
    ruleset = _ruleset(stated.get("rules_version"), stated.get("house_rules"))
    if "house_rules" in stated:
        parsed = stated | {"house_rules": ruleset.house_rules}
    try:
        record = msgspec.convert(parsed, Record)
    except msgspec.ValidationError as error:
        raise BadRecord(str(error).replace("`", "").replace(" - at ", ", at ")) from None
    corrections = sum(isinstance(entry, Reopened | SubstitutionUndone) for entry in record.log)
    for what, count, limit, where in (
        ("footballers", len(record.match.footballers), MAX_FOOTBALLERS, "$.match"),
        ("managers", len(record.managers), ruleset.max_seats, "$.managers"),
        ("entries", len(record.log), MAX_ENTRIES, "$.log"),
        ("reopenings and undone substitutions", corrections, MAX_CORRECTIONS, "$.log"),
    ):
        if count > limit:
            raise BadRecord(f"Expected at most {limit} {what}, got {count}, at {where}")
    if (count := sum(map(_game_entries, record.log))) > MAX_GAME_ENTRIES:
        raise BadRecord(
            f"Expected at most {MAX_GAME_ENTRIES} plays, subs and dealt cards, got {count}, at $.log"
        )
    _require_unique("footballer", [each.id for each in record.match.footballers], "$.match")
    _require_unique("manager", [each.id for each in record.managers], "$.managers")
    return record


def _ruleset(version: Any, house_rules: Any) -> Ruleset:
    try:
        return ruleset_for(1 if version is None else version, house_rules)
    except UnknownVersion as error:
        raise BadRecord(f"{error}, at $.rules_version") from None
    except BadHouseRules as error:
        raise BadRecord(f"{error.reason}, at $.{error.field}") from None


def _game_entries(entry: object) -> int:
    return 1 + len(entry.cards) if isinstance(entry, CardsDealt) else isinstance(entry, GameEntry)


def _require_unique(what: str, ids: list[str], where: str) -> None:
    for each, count in Counter(ids).items():
        if count > 1:
            raise BadRecord(f"The {what} {each!r} is listed twice, at {where}")


def audit(
    record: Record, news: list[News] | None = None, before_entry: Callable[[float, Game], None] | None = None
) -> Audit:
    """`before_entry` is given each entry's time, with the game before it, until the match is over."""
    match = Match(record.match, (), _ruleset(record.rules_version, record.house_rules))
    game = Game(match, [each.id for each in record.managers], None)
    draws = DrawCheck(record, game)
    refused = {}
    clock: float = 0
    for index, entry in enumerate(record.log):
        if not isinstance(entry, GameEntry) and match.has_seen(entry.id):
            continue
        if not match.over:
            if not clock <= entry.at <= LATEST_AT:
                raise BadRecord(
                    f"Expected a time from {clock} to {LATEST_AT}, got {entry.at}, at $.log[{index}].at"
                )
            clock = entry.at
            if before_entry:
                before_entry(clock, game)
            draws.hour_reached = clock >= match.pitch.hour_at
        if not isinstance(entry, GameEntry):
            match.append(entry)
            continue
        game.advance(news=news)
        if refusal := _enter(game, entry, index, draws, news):
            refused[index] = refusal
    game.advance(news=news)
    return Audit(record, game, refused, draws.verdict())


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def _enter(
    game: Game, entry: GameEntry, index: int, draws: DrawCheck, news: list[News] | None
) -> Refusal | None:
    after, at = game.position, entry.at
    match entry:
        case DraftLocked() if not game.locked:
            _check_squads(game, entry, f"$.log[{index}].squads")
            game.apply(Lock(after=after, at=at, squads=entry.squads), news)
            draws.locked_before_hour = game.hour_to_come
        case CardsDealt():
            draws.see_deal(entry)
            game.give(entry.manager, entry.cards)
        case ManagerSub():
            manager, off, on = (_text(each) or "" for each in (entry.manager, entry.off, entry.on))
            return game.apply(Sub(after=after, at=at, manager=manager, off=off, on=on), news)
        case CardPlayed():
            play = Play(
                after=after,
                at=at,
                manager=_text(entry.manager) or "",
                card=_text(entry.card) or "",
                footballer=_text(entry.footballer),
                call=_text(entry.call),
                effect=_text(entry.effect),
            )
            draws.see_play(play)
            return game.apply(play, news)
    return None


def _check_squads(game: Game, lock: DraftLocked, where: str) -> None:
    picks = [pick for squad in lock.squads.values() for pick in squad]
    _require_unique("footballer", picks, where)
    for manager in lock.squads:
        if manager not in game.hands:
            raise BadRecord(f"The manager {manager!r} is not in $.managers, at {where}")
    for pick in picks:
        if pick not in game.match.sides:
            raise BadRecord(f"The footballer {pick!r} is not in $.match, at {where}")
