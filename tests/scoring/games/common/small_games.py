"""Two games that neither the lobby nor the draft has heard of: one on a real match, and one at a table."""

from rtff_scoring.games.common.protocol import GameType
from rtff_shared import outbox
from rtff_shared.inbox import NotYet
from rtff_shared.messages import descriptions as described
from rtff_shared.messages.games import DraftLocked, GameFinished, GameOpened, Result
from rtff_shared.messages.tables import (
    DealtCard,
    FixtureFinished,
    FixtureOpened,
    FixtureStarted,
    KickOffAwaited,
    StarBoard,
    StarsDealt,
    StarsDrafted,
    TableOpened,
)


def shirts():
    """Each footballer is worth the number in his id, times the room's `stake`."""
    description = described.GameDescription(
        kind="shirts",
        game_kind="count",
        title="Shirts",
        rules_version=7,
        seats=3,
        formats=("single", "round_robin"),
        default_format="round_robin",
        played=described.OnRealMatch(footballers=12, rounds=3, order="straight", rounds_rule="shirts_each"),
        options={"stake": described.WholeNumber(1, 10, default=1)},
        house_rules={"shirts_each": described.WholeNumber(1, 6)},
        preferences=described.Preferences({}, {"GK": 0, "DF": 0}),
        league=described.League(win=5, draw=2),
        tie_break=described.TieBreak("biggest_shirt", "by the biggest shirt"),
    )
    games = {}

    def open_game(_db, opened):
        games[opened.code] = opened

    def count(db, locked):
        if locked.code not in games:
            raise NotYet("the game has not been opened")
        opened = games[locked.code]
        totals = {
            manager: opened.options["stake"] * sum(int(each[1:]) for each in squad)
            for manager, squad in locked.squads.items()
        }
        results = tuple(
            Result(manager, total, 1 + sum(other > total for other in totals.values()), 0)
            for manager, total in totals.items()
        )
        outbox.send(db, GameFinished(locked.code, opened.room, results))

    return GameType([description], {GameOpened: open_game, DraftLocked: count})


def high_card():
    """Everybody drafts one card. Each match is level at the room's `score`, and the higher card wins it."""
    description = described.GameDescription(
        kind="high-card",
        game_kind="cut",
        title="High Card",
        rules_version=1,
        seats=2,
        formats=("knockout",),
        default_format="knockout",
        played=described.AtTable(),
        options={"score": described.WholeNumber(0, 9, default=0)},
        preferences=described.Preferences({}, {}),
        league=described.League(win=1, draw=0),
        tie_break=described.TieBreak("higher_card", "on the cut"),
    )
    held = {}

    def deal(db, opened):
        order = tuple(each.id for each in opened.managers)
        cards = tuple(DealtCard(str(rank), rank, False, {}) for rank in range(1, len(order) + 1))
        outbox.send(db, StarsDealt(opened, {}, (StarBoard(cards, order),)))

    def note_cards(_db, drafted):
        held[drafted.room] = {manager: int(card) for manager, (card,) in drafted.stars.items()}

    def cut(db, fixture):
        if fixture.room not in held:
            raise NotYet("the cards have not been drafted")
        cards = {side: held[fixture.room][side] for side in fixture.sides}
        goals = dict.fromkeys(cards, fixture.options["score"])
        outbox.send(db, FixtureStarted(fixture.code, fixture.room))
        outbox.send(db, FixtureFinished(fixture.code, fixture.room, goals, cards, max(cards, key=cards.get)))

    handlers = {
        TableOpened: deal,
        StarsDrafted: note_cards,
        KickOffAwaited: lambda *_: None,
        FixtureOpened: cut,
    }
    return GameType([description], handlers)
