"""The real matches, against facts that were counted from their files by other code."""

import json
import re
import unicodedata

import pytest

from rtff_feed_ingest.providers import UnreadableMatch, convert
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE
from rtff_shared.match_log import PeriodStarted
from tests.feed_ingest.following import captures
from tests.feed_ingest.providers.checks import (
    actions,
    actions_off_the_pitch,
    assert_equals_counters,
    assert_sound,
    counts,
    substitutions,
)

WYSCOUT = (2057958, 2057964, 2057970, 2057991, 2058005, 2058017)
WITH_FACTS = [
    *(f"wyscout/{each}" for each in WYSCOUT),
    "opta/1009316",
    *(each for each in captures.REAL if each.startswith("api-football")),
]
FACT = re.compile(r"(?:(Y2?|R) )?(.+) (\d+)(?:\+(\d+))?'(?: (og|pen))?")


def converted(matches, name):
    return convert([captures.real_folder(matches, name)], name.split("/")[1])


def words(name):
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return set(re.findall(r"\w{3,}", plain.lower()))


def assert_told(recording, events, facts, tolerance=1):
    """Each fact has an event of its own, with the same footballers and kind, at about its minute."""
    names = {each.id: each.name for each in recording.match.footballers}
    starts = [each for each in recording.log if isinstance(each, PeriodStarted)]
    left = list(events)

    def fits(event, people, minute, mark):
        start = max((each for each in starts if each.at <= event.at), key=lambda each: each.period)
        played = FIRST_MINUTE[start.period] + (event.at - start.at) // 60 + 1
        ids = [event.footballer] if len(people) == 1 else [event.off, event.on]
        return (
            all(words(person) & words(names[id]) for person, id in zip(people, ids, strict=True))
            and abs(played - minute) <= tolerance
            and (len(people) == 2 or (event.action == "own_goal") == (mark == "og"))
        )

    for fact in facts:
        _, who, minute, added, mark = FACT.fullmatch(fact).groups()
        found = [each for each in left if fits(each, who.split(" > "), int(minute) + int(added or 0), mark)]
        assert found, fact
        left.remove(found[0])
    assert left == []


@pytest.mark.parametrize("name", WITH_FACTS)
def test_goals_cards_and_substitutions_are_those_of_the_match(matches, name):
    facts = json.loads((matches / "facts.json").read_text(encoding="utf-8"))[name]
    recording = converted(matches, name)
    chalked_off = {each.footballer for each in actions(recording, "goal_chalked_off")}
    goals = [each for each in actions(recording, "goal", "own_goal") if each.footballer not in chalked_off]

    assert_sound(recording)
    assert actions_off_the_pitch(recording) == []
    assert_told(recording, goals, facts["goals"])
    assert_told(recording, actions(recording, "yellow_card", "red_card"), facts["cards"])
    # Wyscout's minutes are moved to fit between the two footballers' touches.
    assert_told(recording, substitutions(recording), facts["substitutions"], tolerance=2)
    assert 600 < counts(recording)["pass"] < 1300


@pytest.mark.parametrize(
    ("name", "conceded", "missed", "saved"),
    [
        ("wyscout/2058017", 1, 0, 0),
        ("wyscout/2057964", 2, 1, 1),
        ("wyscout/2058005", 1, 1, 1),
        ("api-football/1145511", 1, 1, 1),
        ("api-football/1149519", 0, 0, 0),
        ("sportmonks/19683241", 1, 0, 0),
    ],
)
def test_penalties_in_play_count_and_shoot_outs_do_not(matches, name, conceded, missed, saved):
    found = counts(converted(matches, name))
    assert [found[f"penalty_{each}"] for each in ("conceded", "missed", "saved")] == [conceded, missed, saved]


@pytest.mark.parametrize("name", captures.REAL)
def test_a_saved_reply_gives_exactly_its_counters(matches, name):
    assert_equals_counters(converted(matches, name).log, captures.real(matches, name))


def test_sportmonks_has_extra_time_and_no_card_for_the_coach(matches):
    recording = converted(matches, "sportmonks/19683241")

    assert_sound(recording)
    assert [each.period for each in recording.log if isinstance(each, PeriodStarted)] == [1, 2, 3, 4]
    assert (counts(recording)["yellow_card"], len(substitutions(recording))) == (6, 11)


def test_real_errors_and_lists_of_fixtures_are_explained(matches):
    for file in (matches / "api-football" / "errors").iterdir():
        with pytest.raises(UnreadableMatch, match="answered with an error"):
            convert([file])
    with pytest.raises(UnreadableMatch, match="hold 71 matches"):
        convert([matches / "api-football" / "fixture-list"])
