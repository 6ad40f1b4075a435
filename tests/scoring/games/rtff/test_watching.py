"""A worker's updates, applied one after another, always add up to a fresh view. No server is needed."""

from collections import Counter
from random import Random

import msgspec

from rtff_scoring.games.rtff import views
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.folds.match import FoldedMatch
from rtff_scoring.games.rtff.live.signals import Interest
from rtff_scoring.games.rtff.live.watched import WatchedGame
from rtff_scoring.games.rtff.rules import GameRules
from rtff_scoring.games.rtff.schemas import FeedInfo
from rtff_scoring.games.rtff.store import GameHeader
from rtff_shared.messages.games import Manager
from tests.scoring.engine.rtff.live import THE_SHEET, LiveGame


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def parts(members):
    return msgspec.json.decode(b"{%b}" % members[1:])


def test_updates_add_up_to_the_view_and_most_carry_no_hand():
    sent = Counter()
    for number in range(40):
        live, dice = LiveGame(number), Random(number)
        commands = [each for each, refusal in zip(live.commands, live.refusals, strict=True) if not refusal]
        managers, viewers = tuple(Manager(each, each) for each in live.managers), tuple(live.managers[:2])
        match = FoldedMatch(THE_SHEET, FeedInfo(1, False, 1, 0), GameRules())
        header = GameHeader("C", "C", "m", managers, viewers, live.seed, "reserve", match.rules)
        folded = FoldedGame(header, match, [])
        watched = WatchedGame(folded, since=-1)
        watched.audience["topic"] = (Interest("C", viewers, -1), 0)
        watched.note_audience(resend_hands=True)
        events, public, private, news = list(live.match.events), {}, {}, []
        while events or commands:
            if commands and commands[0].after <= match.state.position:
                folded.take(folded.revision + 1, StoredEntry(commands.pop(0), 0))
            else:
                room = commands[0].after - match.state.position if commands else len(events)
                match.extend([events.pop(0) for _ in range(min(dice.choice((1, 1, 3)), room))])
            for hands in dice.choice(([True], [False, True])):
                update = watched.next_update(hands)
                public |= parts(update.public)
                private |= {viewer: parts(members) for viewer, members in (update.private or {}).items()}
                news += msgspec.json.decode(update.news)
            sent[bool(update.private)] += 1

            assert public == as_json(
                {**views.board_part(folded), "standings": views.standings_of(folded.state)}
            )
            assert private == {viewer: as_json(views.private_part(folded, viewer)) for viewer in viewers}
        assert news == as_json(live.news)
    assert sent[False] > sent[True]
