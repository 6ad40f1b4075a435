"""What must hold of any recording, whoever made it."""

from collections import Counter, defaultdict

from rtff_shared.match_log import (
    Abandoned,
    Action,
    FullTime,
    PeriodEnded,
    PeriodStarted,
    Retraction,
    Substitution,
)


def actions(recording, *names):
    return [
        each for each in recording.log if isinstance(each, Action) and (not names or each.action in names)
    ]


def substitutions(recording):
    return [each for each in recording.log if isinstance(each, Substitution)]


def counts(recording):
    return Counter(each.action for each in actions(recording))


def assert_sound(recording):
    sheet, log = recording.match, recording.log
    ids = [each.id for each in sheet.footballers]
    assert len(set(ids)) == len(ids)
    for team in (sheet.home, sheet.away):
        assert sum(each.starter for each in team.footballers) == 11
    assert len({each.id for each in log}) == len(log)
    assert [each.at for each in log] == sorted(each.at for each in log)
    assert log[0] == PeriodStarted(log[0].id, 0, 1)
    assert isinstance(log[-1], FullTime | Abandoned)
    if isinstance(log[-1], FullTime):
        whistles = [
            (type(each), each.period) for each in log if isinstance(each, PeriodStarted | PeriodEnded)
        ]
        expected = [(kind, period) for period in (1, 2, 3, 4) for kind in (PeriodStarted, PeriodEnded)]
        assert whistles in (expected[:4], expected)
    assert {each.footballer for each in actions(recording)} <= set(ids)
    assert {each.retracts for each in log if isinstance(each, Retraction)} <= {
        each.id for each in actions(recording)
    }
    actions_off_the_pitch(recording)


def actions_off_the_pitch(recording):
    """Follows the match as the rules do, and fails on a substitution that they would ignore."""
    on_pitch = {each.id for each in recording.match.footballers if each.starter}
    unused = {each.id for each in recording.match.footballers} - on_pitch
    booked, strays = set(), []
    for event in recording.log:
        if isinstance(event, Substitution):
            assert event.off in on_pitch
            assert event.on in unused
            on_pitch ^= {event.off, event.on}
            unused.remove(event.on)
        elif isinstance(event, Action):
            if event.footballer not in on_pitch:
                strays.append(event)
            if event.action == "red_card" or (event.action == "yellow_card" and event.footballer in booked):
                on_pitch.discard(event.footballer)
                unused.discard(event.footballer)
            elif event.action == "yellow_card":
                booked.add(event.footballer)
    return strays


def standing(log):
    """Each footballer's actions once retractions and chalked-off goals have been applied."""
    kept = {}
    for event in log:
        if isinstance(event, Retraction):
            assert event.retracts in kept
            del kept[event.retracts]
        elif isinstance(event, Action) and event.action == "goal_chalked_off":
            goals = [id for id, each in kept.items() if each == (event.footballer, "goal")]
            del kept[goals[-1]]
        elif isinstance(event, Action):
            kept[event.id] = (event.footballer, event.action)
    totals = defaultdict(Counter)
    for footballer, action in kept.values():
        totals[footballer][action] += 1
    return totals


def assert_equals_counters(log, capture):
    totals, counters = standing(log), capture.counters()
    assert any(counters.values())
    for footballer in totals.keys() | counters.keys():
        uncounted = Counter(
            {each: totals[footballer][each] for each in ("own_goal", "yellow_card", "red_card")}
        )
        assert totals[footballer] - uncounted == counters.get(footballer, Counter()), footballer


def big_moments(recording):
    names = ("goal", "assist", "own_goal", "yellow_card", "red_card", "goal_chalked_off")
    penalties = ("penalty_conceded", "penalty_missed", "penalty_saved")
    return [(each.footballer, each.action) for each in actions(recording, *names, *penalties)]
