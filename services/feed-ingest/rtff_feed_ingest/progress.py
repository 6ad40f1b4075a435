"""Where a match stands after its log so far: enough to check the next event and to describe the match."""

from copy import copy
from typing import Literal

from msgspec.structs import astuple

from rtff_shared import match_log as log
from rtff_shared.pitch import Pitch


class Progress(Pitch):
    """The pitch, and the clock."""

    at: log.Seconds = 0
    period: int = 0
    period_started_at: log.Seconds = 0
    in_play: bool = False
    """Inside a period, even if it is suspended."""
    suspended: bool = False
    ending: Literal["finished", "abandoned"] | None = None
    ended_in_play: bool = False
    """Full time came with no `period_ended` before it, so a reopened match is in play again."""
    corrections: int = 0
    """How many `substitution_undone` and `reopened` the log has."""
    suspended_for: str = ""

    @property
    def over(self) -> bool:
        return self.ending is not None

    def copy(self) -> "Progress":
        return Progress(*map(copy, astuple(self)))

    def apply(self, event: log.MatchEvent) -> None:
        if not self.over:
            self.at = event.at
        self.corrections += isinstance(event, log.SubstitutionUndone | log.Reopened)
        super().apply(event)
        match event:
            case log.PeriodStarted():
                self.in_play = True
                if event.period > self.period:
                    self.period, self.period_started_at = event.period, event.at
            case log.PeriodEnded():
                self.in_play = False
            case log.Suspended():
                self.suspended, self.suspended_for = True, event.reason
            case log.Resumed():
                self.suspended, self.suspended_for = False, ""
            case log.FullTime():
                self.ending, self.ended_in_play, self.in_play = "finished", self.in_play, False
            case log.Reopened() if self.ending == "finished":
                self.ending, self.in_play = None, self.ended_in_play
            case log.Abandoned():
                self.ending, self.in_play = "abandoned", False
