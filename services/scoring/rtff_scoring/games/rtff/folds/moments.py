"""A match's highlights, as the rules took them."""

from typing import Any, get_args

from rtff_scoring.engine.rtff import Match
from rtff_scoring.games.rtff.schemas import Moment
from rtff_shared.match_log import Action, Reopened, Retraction, Substitution

_KINDS = frozenset(get_args(Moment.__annotations__["kind"]))


class Moments:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.items: tuple[Moment, ...] = ()

    def note_last_event(self) -> None:
        match = self._match
        event, step = match.events[-1], match.steps[-1]
        if event is None or ((match.pitches[-2].over or isinstance(event, Reopened)) and not step.reopens):
            return
        if step.reopens:
            self.items = tuple(each for each in self.items if each.kind != "full_time")
        elif step.undoes is not None:
            self.items = tuple(each for each in self.items if each.id != step.undoes)
        if isinstance(event, Retraction):
            if gone := self._take_back(event.retracts, step):
                when = step.at, match.pitch.minute(step.at)
                self.items += (Moment(event.id, *when, "retraction", gone.footballer, action=gone.kind),)
            return
        if step.retracts is not None:
            self._take_back(None, step)
        kind: Any = event.__struct_config__.tag
        details = {
            name: getattr(event, name, None) for name in ("footballer", "off", "on", "period", "reason")
        }
        if isinstance(event, Action):
            # A second yellow is scored as a red, and a card for a man already sent off is not scored.
            kind = step.actions[0].action if step.actions else event.action
            if not (step.actions or step.chalked_off or kind == "own_goal"):
                return
        elif isinstance(event, Substitution) and step.replaces is None:
            return
        if kind in _KINDS:
            self.items += (Moment(event.id, step.at, match.pitch.minute(step.at), kind, **details),)

    def _take_back(self, asked: str | None, step: Any) -> Moment | None:
        retracted = step.retracts.event if step.retracts else None
        for moment in self.items:
            # Games take no notice of an own goal's retraction, so the step does not name it.
            if moment.id == retracted or (moment.id, moment.kind) == (asked, "own_goal"):
                self.items = tuple(each for each in self.items if each is not moment)
                return moment
        return None
