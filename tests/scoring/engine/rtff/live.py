"""Live games on nasty matches, with managers who try anything."""

import random

import msgspec

from rtff_scoring.engine.rtff import Game, Lock, Match, Play, Sub, moves, ruleset_for, write_record
from rtff_shared.match_log import MatchEvent, Sheet
from tests.scoring.engine.rtff.nasty import EVERYBODY, nasty_record
from tests.scoring.engine.rtff.story import CARDS, SHEET

RESERVE_SEED = "never revealed"
THE_SHEET = msgspec.convert(SHEET, Sheet)


def events_of(log):
    return msgspec.convert([entry for entry in log if "id" in entry], list[MatchEvent])


def any_command(chance, game, at):
    manager = chance.choice(game.managers)
    where = {"after": game.position, "at": at, "manager": manager}
    legal = moves(game, manager)
    if chance.random() < 0.15:
        off, on = chance.choice(game.squads[manager] or EVERYBODY), chance.choice(EVERYBODY)
        return Sub(**where, off=off, on=on)
    if legal.hand and chance.random() < 0.5:
        option = chance.choice(legal.hand)
        footballer, call = chance.choice(option.targets or [None]), chance.choice(option.calls or [None])
        return Play(**where, card=option.card, footballer=footballer, call=call)
    footballer = chance.choice([*game.squads[manager], chance.choice(EVERYBODY)])
    return Play(**where, card=chance.choice(sorted(CARDS)), footballer=footballer, call="pass")


class LiveGame:
    """Played as a server would: the match grows event by event, and commands fall in the gaps."""

    def __init__(self, number, watch=lambda game: None, house_rules=None, version=1, corrections=False):
        chance, record = random.Random(number), nasty_record(number, house_rules, corrections)
        events = list({event.id: event for event in reversed(events_of(record["log"]))}.values())
        events.sort(key=lambda event: int(event.id[1:]))
        squads = next(entry["squads"] for entry in record["log"] if entry["type"] == "draft_locked")
        self.seed, self.managers = f"seed-{number}", list(squads)
        self.match = Match(THE_SHEET, (), ruleset_for(version, house_rules))
        self.game = game = Game(self.match, self.managers, self.seed, RESERVE_SEED)
        self.commands, self.refusals, self.news = [], [], []
        lock_after = chance.choice((0, chance.randrange(len(events))))
        for event in events:
            # Commands crowd round the hour, so that one is often the first entry to reach it.
            near_hour = self.match.at < game.pitch.hour_at <= event.at
            times = [self.match.at, event.at, round(chance.uniform(self.match.at, event.at), 1)]
            times += [game.pitch.hour_at] * near_hour
            if game.position == lock_after:
                self.apply(Lock(after=game.position, at=self.match.at, squads=squads))
                watch(game)
            for at in sorted(times):
                if chance.random() < (0.9 if near_hour else 0.08):
                    self.apply(any_command(chance, game, min(max(at, self.match.at), event.at)))
                    watch(game)
            self.match.append(event)
            game.advance(news=self.news)
            watch(game)

    def apply(self, command):
        self.commands.append(command)
        expected = self.game.check(command)
        self.refusals.append(self.game.apply(command, self.news))
        assert self.refusals[-1] == expected

    @property
    def record(self):
        names = {each: each for each in self.managers}
        return write_record(self.match, names, self.seed, self.commands, RESERVE_SEED)

    @property
    def inputs(self):
        return self.match, self.managers, self.seed, self.commands
