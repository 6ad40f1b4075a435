"""What a game gives the scoring service, and how a list of games becomes that service."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from flask_smorest import Blueprint

from rtff_scoring.games.common.version import version_routes
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.inbox import Handlers
from rtff_shared.messages import Message
from rtff_shared.messages.descriptions import GameDescription, GamesDescribed
from rtff_shared.operations import Figures
from rtff_shared.outages import GiveBack, Outage
from rtff_shared.personal_data import PersonalData
from rtff_shared.runtime import Runtime
from rtff_shared.service import Service
from rtff_shared.worker import Task, Timer

DESCRIBE_TIMER = "describe_games"
_MIGRATIONS = Path(__file__).parents[2] / "migrations"


@dataclass(frozen=True)
class GameType:
    descriptions: Sequence[GameDescription]
    """One for each version of its rules."""
    handlers: Handlers
    """A message with a `kind` goes to that game alone. Any other goes to every game that handles it."""
    routes: Sequence[Blueprint] = ()
    timers: Sequence[Timer] = ()
    tasks: Sequence[Task] = ()
    figures: Figures = lambda _: {}
    personal_data: Sequence[PersonalData] = ()
    give_back: GiveBack = lambda _db, _outage: None

    @property
    def kind(self) -> str:
        return self.descriptions[0].kind


def scoring_service(games: Sequence[GameType]) -> Service:
    return Service(
        name="scoring",
        migrations=_MIGRATIONS,
        routes=[
            *(routes for game in games for routes in game.routes),
            version_routes([each for game in games for each in game.descriptions]),
        ],
        handlers={message: _handler(games, message) for game in games for message in game.handlers},
        timers=[
            # A timer first runs when its worker starts. The later runs mend a copy that was lost.
            Timer(DESCRIBE_TIMER, 3600, partial(_describe, games)),
            *(timer for game in games for timer in game.timers),
        ],
        tasks=[task for game in games for task in game.tasks],
        personal_data=[part for game in games for part in game.personal_data],
        figures=lambda db: {name: value for game in games for name, value in game.figures(db).items()},
        give_back=partial(_give_back, games),
    )


def _handler(games: Sequence[GameType], message_type: type[Message]) -> Callable[[Db, Message], None]:
    handlers = {game.kind: game.handlers[message_type] for game in games if message_type in game.handlers}

    def handle(db: Db, message: Message) -> None:
        kind = getattr(message, "kind", None)
        if kind is not None and kind not in handlers:
            raise LookupError(f"no game of kind {kind!r} takes a {message_type.__name__}")
        for each in handlers if kind is None else [kind]:
            handlers[each](db, message)

    return handle


def _give_back(games: Sequence[GameType], db: Db, outage: Outage) -> None:
    for game in games:
        game.give_back(db, outage)


def _describe(games: Sequence[GameType], runtime: Runtime) -> None:
    descriptions = tuple(each for game in games for each in game.descriptions)
    with runtime.database.transaction() as db:
        outbox.send(db, GamesDescribed(descriptions, time.time()))
