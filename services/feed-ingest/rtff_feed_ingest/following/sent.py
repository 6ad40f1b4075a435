"""The actions that stand for what a provider has said, and what the operator has done about them."""

import secrets
from collections.abc import Iterator

import msgspec

from rtff_shared.match_log import Action, ActionName, MatchEvent, Retraction

ID_PREFIX = "feed-"
SAME_ACTION = 300
"""The provider's action is the one entered by hand, unless it is this many seconds of play later."""
SAME_MINUTE = 120
# A late report of one of these is likelier than a second one.
RARE: tuple[ActionName, ...] = ("penalty_saved", "penalty_missed", "penalty_conceded", "red_card")


class Sent(msgspec.Struct, array_like=True):
    """One action that the provider has. `clock` is the stadium's, in seconds."""

    id: str
    clock: int
    by_hand: bool = False
    struck_out: bool = False
    """The operator took it back. It stays here so that it is neither sent nor retracted again."""
    unlisted: bool = False


class Entered(msgspec.Struct, array_like=True):
    """One that the operator added, and that the provider does not have yet."""

    id: str
    noticed_at: float
    clock: int | None = None
    """Unknown until the feed has passed its entry, since the clock stands still while a provider fails."""


class Account(msgspec.Struct, array_like=True):
    """Of one action by one footballer, oldest first."""

    sent: list[Sent] = []
    entered: list[Entered] = []

    def add(self, action: ActionName, clock: int) -> str | None:
        """The id under which to send it, or None if the operator already has."""
        for each in self.entered:
            if each.clock is None or action in RARE or clock <= each.clock + SAME_ACTION:
                self.entered.remove(each)
                self.sent.append(Sent(each.id, clock, by_hand=True))
                return None
        self.sent.append(Sent(new_id(), clock))
        return self.sent[-1].id

    def withdraw(self, sent: Sent) -> str | None:
        """The id to retract, or None if the operator has had the last word on it."""
        self.sent.remove(sent)
        if sent.by_hand and not sent.struck_out:
            self.entered.append(Entered(sent.id, 0, sent.clock))
        return None if sent.by_hand or sent.struck_out else sent.id

    def likeliest_withdrawn(self) -> Sent:
        """A counter that falls does not say which action went."""
        return max(reversed(self.sent), key=lambda each: (each.struck_out, not each.by_hand))

    def compare(self, clocks: list[int]) -> tuple[list[int], list[Sent]]:
        """The indexes of these listed times that are new, and what stands that is no longer listed.

        Ids are no help: one provider has none, and the other changes them. Minutes are edited too.
        """
        new, gone = list(range(len(clocks))), list(self.sent)
        pairs = [(abs(clocks[index] - sent.clock), index, sent) for index in new for sent in gone]
        for distance, index, sent in sorted(pairs, key=lambda pair: pair[0]):
            is_another = sent.struck_out and distance > (0 if sent.unlisted else SAME_MINUTE)
            if index in new and sent in gone and not is_another:
                new.remove(index)
                gone.remove(sent)
                sent.clock = clocks[index]
        for sent in self.sent:
            sent.unlisted = sent in gone
        return new, [each for each in gone if not each.struck_out]

    def strike_out(self, id: str) -> None:
        self.entered = [each for each in self.entered if each.id != id]
        for each in self.sent:
            each.struck_out |= each.id == id


class Accounts(msgspec.Struct):
    by_footballer: dict[str, dict[ActionName, Account]] = {}

    def of(self, footballer: str, action: ActionName) -> Account:
        return self.by_footballer.setdefault(footballer, {}).setdefault(action, Account())

    def __iter__(self) -> Iterator[tuple[str, ActionName, Account]]:
        for footballer, accounts in self.by_footballer.items():
            for action, account in accounts.items():
                yield footballer, action, account

    def note_correction(self, event: MatchEvent, standing_goals: set[str], now: float) -> None:
        if isinstance(event, Retraction):
            for _, _, account in self:
                account.strike_out(event.retracts)
        elif isinstance(event, Action):
            self.of(event.footballer, event.action).entered.append(Entered(event.id, now))
            if event.action == "goal_chalked_off":
                goals = self.of(event.footballer, "goal")
                for id in {each.id for each in goals.sent} | {each.id for each in goals.entered}:
                    if id not in standing_goals:
                        goals.strike_out(id)

    def date_corrections(self, complete_until: float, clock: int) -> None:
        for _, _, account in self:
            for each in account.entered:
                if each.clock is None and each.noticed_at <= complete_until:
                    each.clock = clock


def new_id() -> str:
    return f"{ID_PREFIX}{secrets.token_hex(6)}"
