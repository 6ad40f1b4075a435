"""What Wyscout's events are worth. It names no blocker, victim or cause of a penalty: those are inferred."""

from collections.abc import Iterator

from rtff_feed_ingest.providers.timeline import Timeline
from rtff_feed_ingest.providers.wyscout import events as code
from rtff_feed_ingest.providers.wyscout.events import Event
from rtff_shared.match_log import ActionName

Earned = dict[Event, set[ActionName]]

PASSING_SET_PIECES = (code.CORNER, code.FREE_KICK, code.FREE_KICK_CROSS, code.GOAL_KICK, code.THROW_IN)
FOULS_ON_SOMEBODY = (code.PLAIN_FOUL, code.VIOLENT_FOUL)
EDGE_OF_THE_BOX = 18
# A video review can put minutes, and more play, between a foul and its penalty.
LONGEST_REVIEW = 480


def add_actions(timeline: Timeline, events: list[Event]) -> None:
    earned: Earned = {event: set(_plain_actions(event)) for event in events}
    victims: dict[Event, str] = {}
    for index, event in enumerate(events):
        if code.BLOCKED in event.tags and _is_shot(event):
            _credit_blocker(earned, event, _near(events, index, +3, seconds=5))
        if code.ASSIST in event.tags:
            _credit_assist(earned, event, _near(events, index, +15, seconds=30))
        if event.detail in FOULS_ON_SOMEBODY:
            victims[event] = _settle_foul(earned, event, _near(events, index, -4, seconds=10))
        if event.detail == code.PENALTY:
            _blame_penalty(earned, event, _near(events, index, -200, seconds=LONGEST_REVIEW))
            _settle_penalty(earned, event, _near(events, index, +3, seconds=10))
    for event in events:
        if not event.player:
            continue
        if earned[event]:
            timeline.act(event.when, event.player, *earned[event])
        if code.SECOND_YELLOW in event.tags:
            timeline.second_yellow(event.when, event.player)
        if victims.get(event):
            timeline.act(event.when, victims[event], "fouled", "duel_won")


def _is_shot(event: Event) -> bool:
    return event.kind == code.SHOT or event.detail in (code.FREE_KICK_SHOT, code.PENALTY)


def _plain_actions(event: Event) -> Iterator[ActionName]:
    tags = event.tags
    if code.YELLOW in tags and code.SECOND_YELLOW not in tags:
        yield "yellow_card"
    if code.RED in tags and code.SECOND_YELLOW not in tags:
        yield "red_card"
    if tags & {code.ASSIST, code.KEY_PASS}:
        yield "key_pass"
    if code.OWN_GOAL in tags:
        yield "own_goal"
    elif event.kind == code.SAVE_ATTEMPT:
        if code.GOAL not in tags:
            yield "save"
    elif event.is_goal:
        yield from ("goal", "shot_on_target")
    elif _is_shot(event):
        if code.BLOCKED not in tags:
            yield "shot_on_target" if code.ACCURATE in tags else "shot_off_target"
    elif event.kind == code.PASS or event.detail in PASSING_SET_PIECES:
        if code.ACCURATE in tags:
            yield "pass"
            # Any touch on an opponent's pass is tagged. Counting those that keep the ball matches others.
            if code.INTERCEPTION in tags:
                yield "interception"
    elif event.kind == code.DUEL:
        yield from _duel(event)
    elif event.kind == code.OFFSIDE:
        yield "offside"
    elif event.kind == code.FOUL and not event.is_misconduct:
        yield "foul"


def _duel(event: Event) -> Iterator[ActionName]:
    if event.detail == code.LOOSE_BALL:
        return
    take_on = event.tags & {code.TAKE_ON_LEFT, code.TAKE_ON_RIGHT}
    if code.WON in event.tags:
        yield "duel_won"
        if event.detail == code.DEFENDING_DUEL:
            yield "tackle"
        elif event.detail == code.ATTACKING_DUEL and take_on:
            yield "dribble"
    elif code.LOST in event.tags:
        yield "duel_lost"
        if event.detail == code.DEFENDING_DUEL and take_on:
            yield "dribbled_past"


def _near(events: list[Event], index: int, reach: int, seconds: float) -> list[Event]:
    """Up to `reach` events after this one, or before it if negative; nearest first."""
    when = events[index].when
    nearby = (
        events[index + 1 : index + 1 + reach] if reach > 0 else events[max(index + reach, 0) : index][::-1]
    )
    return [
        each
        for each in nearby
        if each.when.period == when.period and abs(each.when.second - when.second) <= seconds
    ]


def _credit_blocker(earned: Earned, shot: Event, after: list[Event]) -> None:
    for event in after:
        if event.team != shot.team and event.kind != code.DUEL:
            if not earned[event] & {"save", "own_goal"} and event.kind != code.SAVE_ATTEMPT:
                earned[event] = earned[event] - {"interception"} | {"block"}
            return


def _credit_assist(earned: Earned, ball: Event, after: list[Event]) -> None:
    if any(
        "goal" in earned[each] and each.team == ball.team and each.player != ball.player for each in after
    ):
        earned[ball].add("assist")


def _settle_foul(earned: Earned, foul: Event, before: list[Event]) -> str:
    """Names the victim: the last opponent to be involved. The foul takes the place of their duel."""
    victim = next((each for each in before if each.team != foul.team and each.player), None)
    if victim is None:
        return ""
    earned[foul].add("duel_lost")
    for event in before[: before.index(victim) + 2]:
        is_theirs = event.kind == code.DUEL and event.player in (foul.player, victim.player)
        if is_theirs and not earned[event] & {"dribble", "dribbled_past"}:
            earned[event] -= {"duel_won", "duel_lost", "tackle"}
    return victim.player


def _blame_penalty(earned: Earned, kick: Event, before: list[Event]) -> None:
    fouls = [each for each in before if each.team != kick.team and "foul" in earned[each]]
    suspects = [each for each in fouls if each.x <= EDGE_OF_THE_BOX or each in before[:3]]
    if suspects:
        earned[suspects[0]].add("penalty_conceded")


def _settle_penalty(earned: Earned, kick: Event, after: list[Event]) -> None:
    if code.GOAL in kick.tags:
        return
    earned[kick].add("penalty_missed")
    reply = next((each for each in after if each.kind == code.SAVE_ATTEMPT or _is_shot(each)), None)
    if reply and "save" in earned[reply] and code.ACCURATE in reply.tags:
        earned[reply].add("penalty_saved")
        # A saved penalty is tagged as inaccurate.
        earned[kick] = earned[kick] - {"shot_off_target"} | {"shot_on_target"}
