"""What the match record gives only to the minute, placed among the events."""

from collections import Counter

from rtff_feed_ingest.providers.interface import caveats
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, PERIODS, Timeline, When
from rtff_feed_ingest.providers.wyscout.catalogue import Match
from rtff_feed_ingest.providers.wyscout.events import (
    GOAL,
    OWN_GOAL,
    RED,
    SAVE_ATTEMPT,
    SECOND_YELLOW,
    YELLOW,
    Event,
)

A_MOMENT = 0.001
SHOT_TO_NET = 15


def add_substitutions(timeline: Timeline, match: Match, events: list[Event]) -> None:
    """Each is put near its minute, after one footballer's last touch and before the other's first."""
    in_play = [each for each in events if not each.is_misconduct]
    first = {each.player: each.when for each in reversed(in_play)}
    last = {each.player: each.when for each in in_play}
    replacements = [each for side in match.teams_data.values() for each in side.formation.replacements]
    for each in sorted(replacements, key=lambda each: each.minute):
        off, on = str(each.player_out), str(each.player_in)
        when = _when(timeline, each.minute)
        earliest, latest = last.get(off, When(1, 0)), first.get(on)
        # If the two overlap, a touch was given to the wrong footballer, and the minute is all there is.
        if latest is None or earliest < latest:
            when = max(when, When(earliest.period, earliest.second + A_MOMENT))
            if latest:
                when = min(when, When(latest.period, latest.second - A_MOMENT))
        timeline.substitute(when, off, on)
        last.setdefault(on, when)


def add_missing_cards(timeline: Timeline, match: Match, events: list[Event]) -> None:
    """A card shown away from the ball may be in the match record alone."""
    booked = {each.player for each in events if each.tags & {YELLOW, SECOND_YELLOW}}
    yellows = [each.player for each in events if YELLOW in each.tags]
    sent_off = {each.player for each in events if each.tags & {RED, SECOND_YELLOW}}
    for side in match.teams_data.values():
        for named in side.formation.lineup + side.formation.reserves:
            player = str(named.player_id)
            yellow, red = (_in_play(timeline, each) for each in (named.yellow_cards, named.red_cards))
            if yellow and player not in booked | sent_off:
                timeline.act(yellow, player, "yellow_card")
            if red and player not in sent_off and yellows.count(player) < 2:
                timeline.act(red, player, "red_card")


def add_missing_goals(timeline: Timeline, match: Match, events: list[Event]) -> None:
    """Where the events lack a scoring shot, the record names the scorer and the beaten keeper the time."""
    for side in match.teams_data.values():
        goals = [
            each
            for each in events
            if each.player and (each.is_goal if each.team == side.team_id else OWN_GOAL in each.tags)
        ]
        squad = side.formation.lineup + side.formation.reserves
        owed = Counter(
            {str(each.player_id): int(str(each.goals)) for each in squad if str(each.goals).isdecimal()}
        )
        owed -= Counter(each.player for each in goals)
        unexplained = [
            each.when
            for each in events
            if each.team != side.team_id and each.kind == SAVE_ATTEMPT and GOAL in each.tags
            if not any(
                goal.when.period == each.when.period
                and abs(goal.when.second - each.when.second) <= SHOT_TO_NET
                for goal in goals
            )
        ]
        missing = max(side.score, side.score_after_extra_time) - len(goals)
        for when, scorer in zip(unexplained[: max(missing, 0)], owed.elements(), strict=False):
            timeline.act(when, scorer, "goal", "shot_on_target")
            missing -= 1
        if missing > 0:
            caveats.warning("Wyscout's events lack %d of the goals of its %s side.", missing, side.side)


def _in_play(timeline: Timeline, minute: str | int | None) -> When | None:
    if not str(minute).isdecimal() or not int(str(minute)):
        return None
    when = _when(timeline, int(str(minute)))
    return when if when.second < (timeline.length(when.period) or 0) else None


def _when(timeline: Timeline, minute: int) -> When:
    """The 46th minute is half time; any other is taken at its middle."""
    played = [each for each in PERIODS if timeline.length(each) is not None and FIRST_MINUTE[each] < minute]
    period = max(played, default=1)
    minutes_in = minute - FIRST_MINUTE[period]
    second = 0 if minutes_in <= 1 else minutes_in * 60 - 30
    return When(period, min(second, timeline.length(period) or 0))
