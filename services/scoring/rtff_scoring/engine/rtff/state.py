"""All that a game remembers. It keeps no ledger: what an old action paid can be worked out again."""

import hashlib
from collections.abc import Iterable, Sequence
from sys import intern

import msgspec

from rtff_shared.match_log import Seconds

from .cards import Card
from .clock import NEVER
from .match import Match
from .news import CardFactor, Line, News, Notice, NoticeKind
from .timeline import Pitch, ScoredAction


class PlacedCard(msgspec.Struct, eq=False, gc=False):
    """A timed card, for as long as it is on one footballer (on none, for MULTIPLIER)."""

    card: Card
    rule: Card
    """The card whose behaviour it has: itself, or what CHAOS drew."""
    by: str
    footballer: str | None
    call: str | None
    play: int
    since: Seconds
    until: Seconds
    after: int
    upto: float = NEVER
    """It applies at the positions above `after`, up to and including this one."""

    def covers(self, scored: ScoredAction) -> bool:
        rule = self.rule
        if rule.actions:
            return scored.action in rule.actions
        if rule.calls:
            return scored.action == self.call
        return scored.worth > 0 or not rule.positive_only

    def factor(self) -> CardFactor:
        drawn = None if self.rule is self.card else self.rule.id
        return CardFactor(self.card.id, self.by, self.rule.times, self.play, drawn)


class State:
    """`Game` offers these members to other programs, so they and their arguments keep their names."""

    __slots__ = (
        "accepted",
        "banked",
        "changes",
        "command_at",
        "cut_short",
        "deals",
        "extras",
        "gambles",
        "hands",
        "history",
        "holders",
        "hour_to_come",
        "locked",
        "managers",
        "match",
        "multipliers",
        "next_expiry",
        "position",
        "reserve_seed",
        "ruleset",
        "seed",
        "slots",
        "squads",
        "transfers",
        "waits",
    )

    def __init__(
        self, match: Match, managers: Sequence[str], seed: str | None, reserve_seed: str | None = None
    ) -> None:
        self.match = match
        self.ruleset = match.ruleset
        self.managers = tuple(map(intern, managers))
        self.seed = seed
        self.reserve_seed = reserve_seed
        """Never revealed. Full time reveals `seed`, so a reopened match draws from seeds made from this."""
        self.position = 0
        self.accepted = 0
        self.command_at: Seconds = 0
        self.locked = False
        self.hour_to_come = False
        self.deals = 0
        self.changes = 0
        self.hands: dict[str, tuple[str, ...]] = dict.fromkeys(self.managers, ())
        self.squads: dict[str, tuple[str, ...]] = dict.fromkeys(self.managers, ())
        self.holders: dict[str, str] = {}
        """Whom each footballer pays. One who was replaced stays in, for actions that are reported late."""
        self.banked = dict.fromkeys(self.managers, 0.0)
        """A total is this plus the running sums of the manager's footballers: most actions need no work."""
        self.slots: dict[str, PlacedCard] = {}
        self.multipliers: dict[str, PlacedCard] = {}
        self.gambles: tuple[PlacedCard, ...] = ()
        self.waits: dict[str, Seconds] = {}
        """Until when each footballer is safe from sabotage."""
        self.next_expiry: Seconds = NEVER
        self.cut_short: tuple[tuple[PlacedCard, ...], tuple[tuple[str, Seconds], ...]] = ((), ())
        """The cards and waits that full time ended, which run on if the match is reopened."""
        self.transfers: list[tuple[int, str, str | None]] = []
        self.history: list[PlacedCard] = []
        """Every timed card that has been placed."""
        self.extras: tuple[tuple[ScoredAction, Line], ...] = ()
        """TIME WARP extras and GAMBLE losses, which go if their action is taken back."""

    @property
    def seq(self) -> int:
        """Counts the match's events and the accepted commands, so it numbers every change to the game."""
        return self.position + self.accepted

    @property
    def at(self) -> Seconds:
        return max(self.match.times[self.position], self.command_at)

    @property
    def pitch(self) -> Pitch:
        return self.match.pitches[self.position]

    @property
    def current_seed(self) -> str | None:
        """The seed of the next draw."""
        reopenings = self.pitch.reopenings
        return self.seed_after(reopenings) if reopenings and self.seed is not None else self.seed

    def seed_after(self, reopening: int) -> str:
        if self.reserve_seed is None:
            raise ValueError("The match was reopened, so the game needs a reserve_seed for its draws.")
        return hashlib.sha256(f"{self.reserve_seed}/reopened/{reopening}".encode()).hexdigest()

    def totals(self) -> dict[str, float]:
        totals = self.banked.copy()
        histories, position = self.match.by_footballer, self.position
        is_at_head = position == self.match.position
        for footballer, manager in self.holders.items():
            history = histories[footballer]
            totals[manager] += history.sums[-1] if is_at_head else history.sum_at(position)
        return totals

    def transfer(self, footballer: str, manager: str | None) -> None:
        """From now on he pays this manager, or nobody."""
        so_far = self.match.by_footballer[footballer].sum_at(self.position)
        if footballer in self.holders:
            self.banked[self.holders.pop(footballer)] += so_far
        if manager is not None:
            self.holders[footballer] = manager
            self.banked[manager] -= so_far
        self.transfers.append((self.position, footballer, manager))

    def replace_in_squad(self, manager: str, off: str, on: str) -> None:
        self.squads[manager] = tuple([on if each == off else each for each in self.squads[manager]])
        self.transfer(on, manager)
        self.changes += 1

    def holder_of(self, deed: ScoredAction) -> str | None:
        for position, footballer, manager in reversed(self.transfers):
            if footballer == deed.footballer and position < deed.position:
                return manager
        return None

    def cards_of(self, deed: ScoredAction) -> tuple[PlacedCard | None, dict[str, PlacedCard]]:
        """The card that covered a past action, and the MULTIPLIERs that were running."""
        covering, multipliers = None, {}
        for placed in self.history:
            if deed.at < placed.until and placed.after < deed.position <= placed.upto:
                if placed.footballer is None:
                    multipliers[placed.by] = placed
                elif placed.footballer == deed.footballer and placed.covers(deed):
                    covering = placed
        return covering, multipliers

    def place(self, placed: PlacedCard) -> None:
        if placed.footballer is None:
            self.multipliers[placed.by] = placed
        else:
            self.slots[placed.footballer] = placed
        if placed.call:
            self.gambles += (placed,)
        self.history.append(placed)
        self.next_expiry = min(self.next_expiry, placed.until)
        self.changes += 1

    def lift(self, placed: PlacedCard, why: NoticeKind, news: list[News] | None) -> None:
        """Take a timed card out of play."""
        if placed.footballer is None:
            del self.multipliers[placed.by]
        else:
            del self.slots[placed.footballer]
        if placed.call:
            self.gambles = tuple([each for each in self.gambles if each is not placed])
        placed.upto = self.position
        self.changes += 1
        if news is not None:
            news.append(self.card_notice(why, placed, placed.until if why == "card_expired" else self.at))

    def in_play(self) -> Iterable[PlacedCard]:
        return (*self.slots.values(), *self.multipliers.values())

    def expire(self, at: Seconds, news: list[News] | None) -> None:
        """End the cards and sabotage waits that have run out by `at`."""
        upcoming: Seconds = NEVER
        ended = []
        for placed in self.in_play():
            if placed.until <= at:
                ended.append(placed)
            elif placed.until < upcoming:
                upcoming = placed.until
        if news is not None:
            ended.sort(key=lambda placed: placed.until)
        for placed in ended:
            self.lift(placed, "card_expired", news)
        for footballer, until in tuple(self.waits.items()):
            if until <= at:
                del self.waits[footballer]
                self.changes += 1
            elif until < upcoming:
                upcoming = until
        self.next_expiry = upcoming

    def minute(self, at: Seconds) -> str:
        """The display minute of a time at or shortly before this position's."""
        pitch = self.pitch
        if at < pitch.period_started_at:
            pitch = self.match.pitches[self.position - 1]
        return pitch.minute(at)

    def card_notice(self, kind: NoticeKind, placed: PlacedCard, at: Seconds) -> Notice:
        return Notice(
            self.seq,
            at,
            self.minute(at),
            kind,
            manager=placed.by,
            card=placed.card.id,
            effect=placed.factor().effect,
            footballer=placed.footballer,
            call=placed.call,
            target=self.holders.get(placed.footballer or ""),
            until=placed.until if kind in ("card_played", "card_moved") else None,
        )
