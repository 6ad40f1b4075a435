"""The game record, format 1: its types, and writing one."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec

from rtff_shared.match_log import MatchEvent, Seconds, Sheet

from ..chance import seed_hash
from .commands import Command, Lock, Sub
from .deals import dealt_cards
from .game import Game
from .house_rules import HouseRules
from .match import Match
from .news import News, Notice


class _Entry(msgspec.Struct, frozen=True, tag_field="type", omit_defaults=True):
    at: Seconds


class DraftLocked(_Entry, frozen=True, tag="draft_locked"):
    squads: dict[str, tuple[str, ...]]


class CardsDealt(_Entry, frozen=True, tag="cards_dealt"):
    manager: str
    cards: tuple[str, ...]


# What a manager asked for may be any JSON: nonsense is for the rules to refuse, and spoils no record.
class CardPlayed(_Entry, frozen=True, tag="card_played"):
    manager: Any
    card: Any
    footballer: Any = None
    call: Any = None
    effect: Any = None


class ManagerSub(_Entry, frozen=True, tag="manager_sub"):
    manager: Any
    off: Any = None
    on: Any = None


GameEntry = DraftLocked | CardsDealt | CardPlayed | ManagerSub


class Manager(msgspec.Struct, frozen=True):
    id: str
    name: str = ""


class LaterSeed(msgspec.Struct, frozen=True):
    """For the draws that follow one `reopened`."""

    seed: str
    seed_hash: str | None = None


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: Literal[1]
    game: Literal["rtff"] | None = None
    rules_version: Any = None
    house_rules: HouseRules | None = None
    seed: str | int | None = None
    seed_hash: str | None = None
    later_seeds: tuple[LaterSeed, ...] = ()
    match: Sheet
    managers: tuple[Manager, ...] = ()
    log: tuple[MatchEvent | GameEntry, ...]


def write_record(
    match: Match,
    managers: Mapping[str, str],
    seed: str,
    commands: Iterable[Command],
    reserve_seed: str | None = None,
) -> dict[str, Any]:
    """The JSON-ready record of a game so far. `managers` maps ids to names. It reveals the seeds."""
    game = Game(match, list(managers), seed, reserve_seed)
    waiting = deque(commands)
    log: list[MatchEvent | GameEntry] = []
    news: list[News] = []

    def log_deals() -> None:
        for notice in news:
            if isinstance(notice, Notice) and notice.deal:
                for manager in managers:
                    cards = dealt_cards(
                        game.current_seed or seed, notice.deal, manager, len(managers), match.ruleset
                    )
                    log.append(CardsDealt(notice.at, manager, cards))
        news.clear()

    for position in range(match.position + 1):
        while waiting and waiting[0].after <= position:
            command = waiting.popleft()
            if game.apply(command, news):
                continue
            if isinstance(command, Lock):
                log.append(DraftLocked(game.at, command.squads))
                log_deals()
            else:
                entry = (
                    ManagerSub(game.at, command.manager, command.off, command.on)
                    if isinstance(command, Sub)
                    else _as_played(news)
                )
                log_deals()
                log.append(entry)
        if position < match.position:
            game.advance(position + 1, news)
            log_deals()
            if event := match.events[position]:
                log.append(event)

    later_seeds = [game.seed_after(number + 1) for number in range(match.pitch.reopenings)]
    record = Record(
        format=1,
        game="rtff",
        rules_version=match.ruleset.version,
        house_rules=match.ruleset.house_rules or None,
        seed=seed,
        seed_hash=seed_hash(seed),
        later_seeds=tuple(LaterSeed(each, seed_hash(each)) for each in later_seeds),
        match=match.sheet,
        managers=tuple(Manager(*each) for each in managers.items()),
        log=tuple(log),
    )
    written: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(record))
    return written


def _as_played(news: list[News]) -> CardPlayed:
    played = next(each for each in news if isinstance(each, Notice) and each.kind == "card_played")
    return CardPlayed(played.at, played.manager, played.card, played.footballer, played.call, played.effect)
