"""Who is not at the table. The server excuses them from chaos windows by setting their `auto_pass`.

That is an ordinary entry of the log, made `by` the table, so rulesets and audits know nothing of absence.
"""

import msgspec

from rtff_scoring.engine.totally_football.match import MatchState
from rtff_scoring.engine.totally_football.moves import Entry, Move

# An onlooker who lets this many windows in a row run out is not looking.
WINDOWS_MISSED = 2


class Absence(msgspec.Struct, frozen=True):
    windows_missed: int = 0
    is_excused: bool = False
    own_auto_pass: bool = False
    """What they had chosen before, and get back."""
    has_moved: bool = False
    """Since being excused."""


Absences = dict[str, Absence]
"""Of a manager who has none, the engine's count of missed decisions says whether they are away."""
Change = tuple[Entry, bool]
"""An entry for the log, and whether its manager is away from then on."""


def after(absences: Absences, before: MatchState, entry: Entry, away: bool | None) -> Absences:
    manager, was = entry.manager, absences.get(entry.manager)
    if away:
        return absences | {manager: Absence(is_excused=True, own_auto_pass=before.seats[manager].auto_pass)}
    if away is False:
        return absences | {manager: Absence()}
    if entry.by == "clock" and before.seats[manager].side is None:
        return absences | {manager: Absence(windows_missed=was.windows_missed + 1 if was else 1)}
    if was is None:
        return absences
    if entry.by == "manager" and was.is_excused and entry.move.type != "auto_pass":
        return absences | {manager: msgspec.structs.replace(was, has_moved=True)}
    is_missed = entry.by == "clock" and entry.move.type != "pass"
    if entry.by == "manager" or (is_missed and not was.is_excused):
        return {each: absence for each, absence in absences.items() if each != manager}
    return absences


def owed(absences: Absences, match: MatchState, has_windows: bool) -> Change | None:
    """What the moves so far call for."""
    for manager, absence in absences.items():
        if absence.has_moved and (change := welcome(absences, match, manager)):
            return change
        is_gone = has_windows and absence.windows_missed >= WINDOWS_MISSED
        if is_gone and (change := excuse(absences, match, manager)):
            return change
    return None


def excuse(absences: Absences, match: MatchState, manager: str) -> Change | None:
    seat = match.seats.get(manager)
    if seat is None or not seat.opted_in or is_excused(absences, manager):
        return None
    # It counts among the manager's changes of preference, and one must be left with which to undo it.
    if seat.changes + 2 > match.rules.preference_changes:
        return None
    return Entry(manager, Move("auto_pass", on=True), "table"), True


def welcome(absences: Absences, match: MatchState, manager: str) -> Change | None:
    if not is_excused(absences, manager) or match.seats[manager].changes >= match.rules.preference_changes:
        return None
    return Entry(manager, Move("auto_pass", on=absences[manager].own_auto_pass), "table"), False


def is_excused(absences: Absences, manager: str) -> bool:
    return manager in absences and absences[manager].is_excused
