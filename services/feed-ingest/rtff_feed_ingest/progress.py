"""Where a match stands after its log so far: enough to check the next event and to describe the match."""

from typing import Literal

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

    @property
    def over(self) -> bool:
        return self.ending is not None

    def apply(self, event: log.MatchEvent) -> None:
        self.at = event.at
        super().apply(event)
        match event:
            case log.PeriodStarted():
                self.in_play = True
                if event.period > self.period:
                    self.period, self.period_started_at = event.period, event.at
            case log.PeriodEnded():
                self.in_play = False
            case log.Suspended() | log.Resumed():
                self.suspended = isinstance(event, log.Suspended)
            case log.FullTime():
                self.ending, self.in_play = "finished", False
            case log.Abandoned():
                self.ending, self.in_play = "abandoned", False
