"""What only one match in hundreds has, and what damaged files must not do."""

from random import Random

import msgspec
import pytest

from rtff_feed_ingest.providers import UnreadableMatch
from rtff_feed_ingest.simulator import simulate
from rtff_shared.match_log import FullTime, PeriodStarted
from tests.feed_ingest.providers import fuzz, invented
from tests.feed_ingest.providers.checks import actions, assert_sound, big_moments, substitutions


def formation(files, team):
    return files["match.json"]["teamsData"][str(team)]["formation"]


def named(files, player):
    squad = formation(files, player // 100)
    return next(each for each in squad["lineup"] + squad["bench"] if each["playerId"] == player)


def changes(recording):
    return [(each.off, each.on) for each in substitutions(recording)]


def his(recording, footballer):
    return [action for who, action in big_moments(recording) if who == footballer]


@pytest.mark.parametrize("player", [109, 112])
def test_wyscout_keeps_a_substitution_that_shares_its_minute_with_a_red_card(read, player):
    files = invented.wyscout()
    named(files, player)["redCards"] = "60"
    recording = read(files)

    assert_sound(recording)
    assert (changes(recording), his(recording, str(player))) == (invented.SUBSTITUTIONS, ["red_card"])


def test_wyscout_takes_a_first_yellow_that_its_events_lack_from_the_match_record(read):
    files = invented.wyscout()
    del files["events.json"]["events"][3]
    named(files, 203).update(yellowCards="21", redCards="71")
    assert his(read(files), "203") == ["yellow_card", "penalty_conceded", "yellow_card"]

    named(files, 203).update(yellowCards="71")
    assert his(read(files), "203") == ["penalty_conceded", "red_card"]


def test_wyscout_believes_the_records_own_goal_only_if_it_makes_up_the_score(read):
    files = invented.wyscout()
    files["events.json"]["events"][4] |= {"playerId": 201, "eventId": 9, "tags": [{"id": 101}]}
    named(files, 204)["ownGoals"] = "1"
    assert [(each.footballer, each.at) for each in actions(read(files), "own_goal")] == [("204", 1800)]

    named(files, 205)["ownGoals"] = "2"
    assert actions(read(files), "own_goal") == []


def test_wyscout_takes_a_footballer_off_for_a_substitute_whom_it_does_not_know(read):
    files = invented.wyscout()
    formation(files, 1)["substitutions"][0]["playerIn"] = 0
    recording = read(files)

    off, on = changes(recording)[0]
    assert (off, {each.id: each.name for each in recording.match.footballers}[on]) == (
        "109",
        "Unnamed substitute",
    )


def test_statsbomb_knows_a_plain_save_of_a_penalty_by_its_link(read):
    files = invented.statsbomb()
    kick, save = files["events.json"][13:15]
    save |= {"goalkeeper": {"type": {"name": "Shot Saved"}}, "related_events": [kick["id"]]}
    assert his(read(files), "201") == ["penalty_saved"]


@pytest.mark.parametrize(("qualifier", "expected"), [(187, ["penalty_saved"]), (188, [])])
def test_opta_says_whether_a_penalty_that_hit_the_post_was_saved(read, qualifier, expected):
    files = invented.stats_perform()
    events = files["ma3.json"]["liveData"]["event"]
    events[14]["typeId"] = 14
    events.append(events[15] | {"typeId": 58, "qualifier": [{"qualifierId": qualifier}]})
    assert his(read(files), "201") == expected


def test_only_a_golden_goal_ends_a_match_in_its_third_period(read):
    files = invented.stats_perform()
    events = files["ma3.json"]["liveData"]["event"]
    events[-1] |= {"periodId": 3, "timeMin": 98}
    recording = read(files)
    assert [each.period for each in recording.log if isinstance(each, PeriodStarted)] == [1, 2, 3]
    assert isinstance(recording.log[-1], FullTime)

    events[-1]["typeId"] = 13
    with pytest.raises(UnreadableMatch, match="period 4 has no events"):
        read(files)


def test_a_goal_or_a_substitution_is_never_left_out_in_silence(read, caplog):
    files = invented.statsbomb()
    files["events.json"][3]["player"]["id"] = 999
    files["events.json"][11]["substitution"] = {}
    recording = read(files)

    assert (len(actions(recording, "goal")), changes(recording)) == (1, [("210", "213")])
    assert "Left out a goal in minute 11" in caplog.text
    assert "somebody not in the line-ups for Player 109 in minute 60" in caplog.text


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record: record.update(log=[]), "no events of play"),
        (lambda record: record["match"].update(id="a b"), "A match's id has"),
        (lambda record: record["match"].update(kickoff="2030-05-04T14:00:00"), "no offset"),
        (lambda record: record["match"]["home"]["footballers"][-1].update(starter=True), "than 11 starters"),
        (lambda record: record["log"][-1].update(at=5), "goes back"),
    ],
)
def test_a_record_that_no_server_would_take_is_refused_at_once(read, damage, message):
    record = msgspec.json.decode(msgspec.json.encode(simulate(1)))
    damage(record)
    with pytest.raises(UnreadableMatch, match=message):
        read({"record": record})


def test_a_game_record_gives_its_match_without_repeats_or_what_follows_the_end(read):
    record = msgspec.json.decode(msgspec.json.encode(simulate(1)))
    deal, late = {"type": "cards_dealt", "at": 0}, {"type": "clock", "id": "late", "at": 9000}
    record["log"] = [deal, record["log"][0], *record["log"], late]
    assert read({"record": record}) == simulate(1)


def test_a_kick_off_that_no_server_would_take_is_refused_at_once(read):
    files = invented.wyscout()
    files["match.json"]["dateutc"] = "9999-12-31 23:59:59"
    with pytest.raises(UnreadableMatch, match="must be in the years"):
        read(files)


@pytest.mark.parametrize("provider", fuzz.samples())
def test_damaged_files_give_a_match_that_a_server_takes_or_a_message(provider):
    files = fuzz.samples()[provider]
    assert {fuzz.survive(fuzz.damaged(files, Random(seed))) for seed in range(25)} == {True, False}
