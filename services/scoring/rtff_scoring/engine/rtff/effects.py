"""What a ruleset says of a match effect. `effect_tracker.py` runs it."""

import msgspec


class After(msgspec.Struct, frozen=True):
    """Armed by any of these actions."""

    actions: tuple[str, ...]


class Nth(msgspec.Struct, frozen=True):
    """Armed once a match, when his count of the action reaches `count`."""

    action: str
    count: int


class Tally(msgspec.Struct, frozen=True):
    """Each group is counted apart. When one reaches `count` the effect is armed and all restart."""

    groups: tuple[tuple[str, ...], ...]
    count: int


class QuietHour(msgspec.Struct, frozen=True):
    """Armed at the 60th minute for a starter on the pitch who is under every one of these counts."""

    under: dict[str, int]


class Reprice(msgspec.Struct, frozen=True):
    """The action has another worth while he already has `count` of it, and no `unless`."""

    action: str
    count: int
    worth: int
    unless: str | None = None


class Effect(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    name: str
    cause: str
    text: str
    armed_by: After | Nth | Tally | QuietHour | None = None
    spent_on: tuple[str, ...] = ()
    positive_only: bool = False
    times: float = 1
    reprice: Reprice | None = None

    def is_built_by(self, action: str) -> bool:
        match self.armed_by:
            case After(actions):
                return action in actions
            case Nth(counted):
                return action == counted
            case Tally(groups):
                return any(action in group for group in groups)
            case _:
                return False
