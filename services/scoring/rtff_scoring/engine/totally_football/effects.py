"""The vocabulary that chaos cards are written in. `side` is always the side that the card helps.

No effect reads a chaos hand, which is why a record can be audited while unplayed cards stay sealed.
"""

from typing import Literal

import msgspec

from rtff_scoring.engine.totally_football import squads, sums
from rtff_scoring.engine.totally_football.cards import Stat
from rtff_scoring.engine.totally_football.match import MatchBoost, MatchState, Term
from rtff_scoring.engine.totally_football.pitch import Action, Zone

Whose = Literal["own", "their"]


def _side(whose: Whose, side: int) -> int:
    return side if whose == "own" else 1 - side


class Effect(msgspec.Struct, frozen=True):
    def possible(self, match: MatchState, side: int) -> bool:
        """Judged on public facts alone."""
        return True

    def apply(self, match: MatchState, side: int, label: str) -> None:
        """Nothing, for a reaction that acts on another card: `windows` resolves those."""


class Cancel(Effect, frozen=True):
    """The card just played does nothing."""


class Steal(Effect, frozen=True):
    """The card just played helps this side instead."""

    def possible(self, match: MatchState, side: int) -> bool:
        last = match.pending[-1]
        # A cancellation is the same whoever it is played for.
        cancels = isinstance(match.rules.chaos.kinds[last.kind].effect, Cancel)
        return last.helps != match.sides[side].manager.id and not cancels


class WinDuel(Effect, frozen=True):
    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.change_duel(awarded=side)


class WinTies(Effect, frozen=True):
    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.wins_ties = side


class Boost(Effect, frozen=True):
    whose: Whose
    value: int
    role: Literal["attack", "defence"] | None = None
    actions: tuple[Action, ...] = ()
    from_distance: bool = False

    def possible(self, match: MatchState, side: int) -> bool:
        if match.duel is None:
            return False
        action = match.duel.action
        return (
            self.role in (None, "attack" if side == match.attacking else "defence")
            and (not self.actions or action in self.actions)
            and (not self.from_distance or match.rules.pitch.routes[match.zone][action].penalty < 0)
        )

    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.sides[_side(self.whose, side)].boosts += (Term("chaos", label, self.value),)


class DiceBoost(Effect, frozen=True):
    minus: int

    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.sides[side].boosts += (Term("chaos", label, match.roll() - self.minus),)


class AllMatch(Effect, frozen=True):
    whose: Whose
    stat: Stat
    value: int

    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.sides[_side(self.whose, side)].lasting += (MatchBoost(label, self.stat, self.value),)


class ScaleCard(Effect, frozen=True):
    whose: Whose
    factor: int

    def possible(self, match: MatchState, side: int) -> bool:
        holder = match.sides[_side(self.whose, side)]
        return holder.card is not None and sums.swing(match, side, holder.card) * holder.card_scale != 0

    def apply(self, match: MatchState, side: int, label: str) -> None:
        holder = match.sides[_side(self.whose, side)]
        assert holder.card is not None
        changed = sums.side_changed_by(match, holder.card)
        assert changed is not None
        difference = holder.card.value * holder.card_scale * (self.factor - 1)
        match.sides[changed].boosts += (Term("chaos", label, difference),)
        holder.card_scale *= self.factor


class Reroll(Effect, frozen=True):
    whose: Whose

    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.sides[_side(self.whose, side)].die = match.roll()
        match.passed = frozenset()  # Those who passed had not seen this die.


class Exchange(Effect, frozen=True):
    """A side gives up its own smallest action cards, or theirs at random, for new ones."""

    whose: Whose
    count: int

    def possible(self, match: MatchState, side: int) -> bool:
        return bool(match.sides[_side(self.whose, side)].hand)

    def apply(self, match: MatchState, side: int, label: str) -> None:
        holder = match.sides[_side(self.whose, side)]
        if self.whose == "own":
            cards = sorted(holder.hand, key=lambda card: abs(card.value))
        else:
            cards = match.chance("exchange").shuffled(holder.hand)
        squads.exchange_cards(match, holder, cards[: self.count])


class AttackFirst(Effect, frozen=True):
    def possible(self, match: MatchState, side: int) -> bool:
        return match.attacking != side

    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.attacking = side


class DiscardTheirBest(Effect, frozen=True):
    def possible(self, match: MatchState, side: int) -> bool:
        return bool(match.sides[1 - side].available)

    def apply(self, match: MatchState, side: int, label: str) -> None:
        theirs = match.sides[1 - side]
        best = max(theirs.available, key=match.rules.rating.of)
        squads.discard(theirs, best)
        text = f"{best.name} is discarded."
        match.announce("footballer_lost", text, manager=theirs.manager.id, footballer=best.id)


class TakeBackBest(Effect, frozen=True):
    def possible(self, match: MatchState, side: int) -> bool:
        return bool(match.sides[side].discards)

    def apply(self, match: MatchState, side: int, label: str) -> None:
        own = match.sides[side]
        squads.take_back(match, own, max(own.discards, key=match.rules.rating.of))


class MoveBall(Effect, frozen=True):
    to: Zone
    role: Literal["attack", "defence"]

    def possible(self, match: MatchState, side: int) -> bool:
        return match.zone != self.to and (side == match.attacking) == (self.role == "attack")

    def apply(self, match: MatchState, side: int, label: str) -> None:
        match.zone = self.to
