"""Seeded games of six managers, whose cards and subs are spread over a whole real match."""

import os
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, groupby
from pathlib import Path
from random import Random

import click

from rtff_draft.pools import LineUps
from rtff_feed_ingest.providers import convert
from rtff_feed_ingest.simulator import simulate
from rtff_scoring.engine.rtff import Command, Game, Lock, Match, Play, Sub, fold
from rtff_scoring.forecast.form import Form
from rtff_scoring.games.rtff.description import describe
from rtff_shared.match_log import MatchEvent
from rtff_shared.messages.forecasts import DraftForecast, StarterForecast
from rtff_shared.messages.matches import MatchUpdated

MANAGERS = 6
MATCHES = Path(os.environ.get("RTFF_MATCHES") or Path(__file__).parents[3] / "shared" / "matches")
_WORLD_CUP_FINAL = "2058017"
_DIFFERENT_GAMES = 500
_CARDS_PLAYED = 0.8
_SUBS_MADE = 0.3


@dataclass(frozen=True)
class Script:
    code: str
    managers: tuple[str, ...]
    seed: str
    commands: list[Command]

    def before(self, position: int) -> list[Command]:
        return [command for command in self.commands if command.after <= position]


class Fixture:
    """A whole match, of which the server is told a part at a time."""

    def __init__(self) -> None:
        if (folder := MATCHES / "wyscout" / _WORLD_CUP_FINAL).exists():
            self.name, recording = "France v Croatia, 2018", convert([folder], _WORLD_CUP_FINAL)
        else:
            click.echo(f"There is no {folder}, so the match is a simulated one.", err=True)
            self.name, recording = "simulated", simulate(1)
        self.sheet, self.log = recording.match, recording.log
        self.match = Match(self.sheet, self.log)
        self.hour = bisect_left(self.match.times, self.match.pitch.hour_at)
        """The position of the event that brings the second deal."""
        self.squads = self._bots_draft()

    def minute(self, minute: int) -> int:
        """The last position before that minute of the second half."""
        return bisect_left(self.match.times, self.match.pitch.hour_at + (minute - 60) * 60) - 1

    def seconds_after(self, position: int) -> Iterator[list[MatchEvent]]:
        """The rest of the log, as one batch for each second in which something happened."""
        return (list(batch) for _, batch in groupby(self.log[position:], lambda event: event.at))

    def game(self, script: Script, stored: int, position: int) -> Game:
        """The game at `position`, if the server was given its commands up to `stored`."""
        return fold(self.match, script.managers, script.seed, script.before(stored), position)

    def _bots_draft(self) -> list[tuple[str, ...]]:
        """Bots all want the same twelve, so an action changes nearly every table or nearly none."""
        ruleset = self.match.ruleset
        expected = Form().outlook(self.sheet).expected(ruleset)
        forecast = DraftForecast("", {each: StarterForecast(points) for each, points in expected.items()})
        pool = LineUps(MatchUpdated(self.sheet, 1, "scheduled"), describe(ruleset).preferences, forecast)
        squads: list[tuple[str, ...]] = [()] * MANAGERS
        for seat in (*range(MANAGERS), *reversed(range(MANAGERS))):
            taken = [each for squad in squads for each in squad]
            squads[seat] += (pool.best_first(taken, squads[seat], bot=True)[0].id,)
        return squads


def crowd(fixture: Fixture, games: int, upto: int) -> list[Script]:
    """Scripts are used again under other codes, since the server shares nothing between games."""
    scripts = [_script(fixture, f"G{number}", upto) for number in range(min(games, _DIFFERENT_GAMES))]
    return [replace(each, code=f"G{n}") for n, each in zip(range(games), cycle(scripts), strict=False)]


def legal_play(game: Game, manager: str, dice: Random) -> Play | None:
    hand = game.hands[manager]
    for card in map(game.ruleset.cards.__getitem__, dice.sample(hand, len(hand))):
        among = game.squads[manager] if card.target == "own" else sorted(game.pitch.on)
        for footballer in dice.sample(among, min(len(among), 6)):
            play = Play(
                after=game.position,
                at=game.at,
                manager=manager,
                card=card.id,
                footballer=None if card.target in ("none", "drawn") else footballer,
                call=dice.choice(card.calls) if card.calls else None,
            )
            if game.check(play) is None:
                return play
    return None


def _script(fixture: Fixture, code: str, upto: int) -> Script:
    dice = Random(code)
    managers = tuple(dice.randbytes(8).hex() for _ in range(MANAGERS))
    script = Script(code, managers, dice.randbytes(32).hex(), [])
    lock = Lock(after=0, at=0, squads=dict(zip(managers, fixture.squads, strict=True)))
    game = fold(fixture.match, managers, script.seed, [lock], to=0)
    script.commands.append(lock)
    end = fixture.match.position
    turns = [
        (dice.randrange(dealt, until), manager, kind)
        for manager in managers
        for dealt, until in ((1, fixture.hour), (fixture.hour, end))
        for kind, chance in (("sub", _SUBS_MADE), *[("card", _CARDS_PLAYED)] * 3)
        if dice.random() < chance
    ]
    for position, manager, kind in sorted(turn for turn in turns if turn[0] <= upto):
        game.advance(position)
        command = legal_play(game, manager, dice) if kind == "card" else _sub(game, manager, dice)
        if command and game.apply(command) is None:
            script.commands.append(command)
    return script


def _sub(game: Game, manager: str, dice: Random) -> Sub:
    on = dice.choice(sorted(game.pitch.on - game.holders.keys()))
    return Sub(after=game.position, at=game.at, manager=manager, off=dice.choice(game.squads[manager]), on=on)
