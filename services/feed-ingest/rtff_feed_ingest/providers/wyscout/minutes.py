"""What the match record gives only to the minute, placed among the events."""

from collections import Counter
from collections.abc import Iterable

from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, PERIODS, Timeline, When
from rtff_feed_ingest.providers.wyscout.catalogue import MatchRecord
from rtff_feed_ingest.providers.wyscout.events import (
    GOAL,
    OWN_GOAL,
    RED,
    SAVE_ATTEMPT,
    SECOND_YELLOW,
    YELLOW,
    Event,
)
from rtff_shared.match_log import ActionName

A_MOMENT = 0.001
SHOT_TO_NET = 15
MOST_GOALS = 50
# How far a minute in the match record can be from the events' clock.
RECORDS_ERROR = 180


def add_substitutions(timeline: Timeline, match: MatchRecord, events: list[Event]) -> None:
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
        # Nobody who has been sent off takes part in a substitution, so it came just before the card.
        for card in filter(None, map(timeline.dismissal, (off, on))):
            if card.period == when.period and 0 <= when.second - card.second <= RECORDS_ERROR:
                when = When(card.period, card.second - A_MOMENT)
        timeline.substitute(when, off, on)
        last.setdefault(on, when)


def add_missing_cards(timeline: Timeline, match: MatchRecord, events: list[Event]) -> None:
    """A card shown away from the ball may be in the match record alone. Comes before the events' cards."""
    yellows = Counter(
        each.player for each in events if YELLOW in each.tags and SECOND_YELLOW not in each.tags
    )
    sent_off = {each.player for each in events if each.tags & {RED, SECOND_YELLOW}}
    for side in match.teams_data.values():
        for named in side.formation.squad:
            player = str(named.player_id)
            yellow, red = (_in_play(timeline, each) for each in (named.yellow_cards, named.red_cards))
            # A yellow in the minute of the red is the same card.
            if yellow and not yellows[player] and (player not in sent_off or (red and yellow < red)):
                timeline.act(yellow, player, "yellow_card")
            if red and player not in sent_off and yellows[player] < 2:
                timeline.act(red, player, "red_card")


def add_missing_goals(timeline: Timeline, match: MatchRecord, events: list[Event]) -> None:
    """Where the events lack a scoring shot, the record names the scorer and the beaten keeper the time."""
    for side in match.teams_data.values():
        goals = [
            each
            for each in events
            if each.player and (each.is_goal if each.team == side.team_id else OWN_GOAL in each.tags)
        ]
        opponents = [
            each for other in match.teams_data.values() if other is not side for each in other.formation.squad
        ]
        scored = Counter(each.player for each in goals)
        owed = _tally((each.player_id, each.goals) for each in side.formation.squad) - scored
        owed_own = _tally((each.player_id, each.own_goals) for each in opponents) - scored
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
        missing = side.goals - len(goals)
        deeds: list[tuple[str, tuple[ActionName, ...]]]
        deeds = [(each, ("goal", "shot_on_target")) for each in owed.elements()]
        # The record's own goals are often wrong, so they are believed only if they make up the score.
        if owed.total() + owed_own.total() == missing:
            deeds += [(each, ("own_goal",)) for each in owed_own.elements()]
        for when, (scorer, actions) in zip(unexplained[: max(missing, 0)], deeds, strict=False):
            timeline.act(when, scorer, *actions)


def _tally(counts: Iterable[tuple[int, str | int | None]]) -> Counter[str]:
    return Counter(
        {str(player): min(int(str(count)), MOST_GOALS) for player, count in counts if str(count).isdecimal()}
    )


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
