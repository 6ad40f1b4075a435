import pytest

from rtff_feed_ingest.providers import UnreadableMatch
from rtff_shared.match_log import Abandoned, FullTime, PeriodStarted, Retraction
from tests.feed_ingest.following import captures
from tests.feed_ingest.following.captures import ApiFootball
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.checks import (
    actions,
    actions_off_the_pitch,
    assert_equals_counters,
    assert_sound,
    big_moments,
    standing,
    substitutions,
)
from tests.feed_ingest.providers.formats import FORMATS

polled = pytest.mark.parametrize("kind", captures.FORMATS)


def cards(recording):
    return [each.action for each in actions(recording, "yellow_card", "red_card")]


@pytest.mark.parametrize("provider", FORMATS)
def test_every_provider_tells_the_same_match(read, provider):
    recording = read(FORMATS[provider]())

    assert_sound(recording)
    assert sorted(big_moments(recording)) == sorted(invented.BIG_MOMENTS)
    assert [(each.off, each.on) for each in substitutions(recording)] == invented.SUBSTITUTIONS
    assert (recording.match.home.name, recording.match.away.name) == ("Harbour", "Moor")
    footballers = {each.id: each for each in recording.match.footballers}
    assert footballers["110"].name == invented.ACCENTED
    assert [footballers[each].position for each in ("101", "102", "106", "111")] == ["GK", "DF", "MF", "FW"]
    assert 600 <= actions(recording, "goal")[0].at < 660


@pytest.mark.parametrize(
    ("provider", "missing", "message"),
    [
        ("wyscout", "events.json", "events file is missing"),
        ("wyscout", "players.json", "players file is missing"),
        ("statsbomb", "events.json", "events file is missing"),
        ("opta", "f7.xml", "F7 file of line-ups is missing"),
        ("opta", "f24.xml", "F24 file of events is missing"),
        ("stats-perform", "ma1.json", "MA1 file is missing"),
        ("stats-perform", "ma3.json", "MA3 file of events is missing"),
    ],
)
def test_a_missing_file_is_named(read, provider, missing, message):
    files = FORMATS[provider]()
    del files[missing]
    with pytest.raises(UnreadableMatch, match=message):
        read(files)


def test_files_of_two_matches_are_refused(read):
    files = invented.opta()
    with pytest.raises(UnreadableMatch, match="F7 file is of another"):
        read(files | {"f7.xml": files["f7.xml"].replace('uID="f7"', 'uID="f8"')})


def test_wyscout_takes_a_goal_that_its_events_lack_from_the_match_record(read, caplog):
    files = invented.wyscout()
    del files["events.json"]["events"][1]
    assert next((each.footballer, each.at) for each in actions(read(files), "goal")) == ("110", 603)

    del files["events.json"]["events"][1]
    assert len(actions(read(files), "goal")) == 1
    assert "lack 1 of the goals of its home side" in caplog.text


def test_opta_chalks_off_a_goal_deleted_after_review(read):
    files = invented.stats_perform()
    goal = files["ma3.json"]["liveData"]["event"][1]
    goal |= {"typeId": 84, "qualifier": [{"qualifierId": 436, "value": "16"}]}
    recording = read(files)

    assert big_moments(recording)[:3] == [("107", "assist"), ("110", "goal"), ("110", "goal_chalked_off")]
    assert sum(isinstance(each, Retraction) for each in recording.log) == 2
    assert standing(recording.log)["107"] == {"key_pass": 1, "pass": 1}


@polled
def test_a_saved_reply_gives_its_counters_while_each_footballer_is_on_the_pitch(read, kind):
    capture = kind.invented()
    recording = read({"reply": capture.reply()})

    assert_equals_counters(recording.log, capture)
    assert actions_off_the_pitch(recording) == []
    assert recording == read({"reply": capture.reply()})
    missed, saved = actions(recording, "penalty_missed", "penalty_saved")
    assert missed.at == saved.at


@polled
@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ([("yellow", 20), ("yellow", 20)], ["yellow_card"]),
        ([("yellow", 20), ("yellow", 70)], ["yellow_card", "yellow_card"]),
        ([("yellow", 20), ("red", 70), ("yellow", 70)], ["yellow_card", "yellow_card"]),
        ([("yellow", 20), ("second_yellow", 20)], ["yellow_card", "yellow_card"]),
        ([("yellow", 20), ("red", 70)], ["yellow_card", "red_card"]),
        ([("yellow", 69), ("upgraded", 70), ("red", 70)], ["red_card"]),
        ([("red", 70), ("red", 70), ("yellow", 80)], ["red_card"]),
    ],
)
def test_cards_are_sent_as_the_rules_read_them(read, kind, listed, expected):
    capture = kind.invented(eventful=False)
    for card, minute in listed:
        capture.add(card, minute, 105)
    assert cards(read({"reply": capture.reply()})) == expected


@polled
def test_a_cancelled_goal_is_sent_and_chalked_off_and_his_real_one_stands(read, kind):
    capture = kind.invented()
    capture.add("cancelled", 40, 110)
    capture.add("cancelled", 41, 110)
    capture.add("confirmed", 53, 210)
    recording = read({"reply": capture.reply()})

    scored = [action for who, action in big_moments(recording) if who == "110" and "goal" in action]
    assert scored == ["goal", "goal", "goal_chalked_off"]
    assert_equals_counters(recording.log, capture)


@polled
def test_a_goal_left_in_the_list_after_its_cancellation_does_not_stand(read, kind):
    capture = kind.invented(eventful=False)
    capture.add("cancelled", 41, 110)
    reply = capture.at("FT", 90)
    reply["events"].append(capture.add("goal", 40, 110, 107))

    assert big_moments(read({"reply": capture.reply(reply)})) == [
        ("110", "goal"),
        ("110", "goal_chalked_off"),
    ]


@polled
def test_a_substitute_sent_off_in_the_minute_that_he_came_on_did_come_on(read, kind):
    capture = kind.invented(eventful=False)
    for event in [("red", 80, 112), ("sub", 80, 109, 112), ("yellow", 80, 109)]:
        capture.add(*event)
    recording = read({"reply": capture.reply()})

    assert [(each.off, each.on) for each in substitutions(recording)] == [("109", "112")]
    assert actions_off_the_pitch(recording) == []


@polled
def test_one_of_several_fixtures_must_be_chosen(read, kind):
    first, second = kind.invented(7), kind.invented(8, eventful=False)
    files = {"reply": first.reply(first.at("FT", 90), second.at("FT", 90))}

    with pytest.raises(UnreadableMatch, match=r"--match ID:\n  7  Harbour v Moor\n  8  Harbour v Moor"):
        read(files)
    with pytest.raises(UnreadableMatch, match="no match 9"):
        read(files, "9")
    assert read(files, "8").match.id == f"{kind.slug}-8"


@polled
def test_a_match_that_was_not_finished_gets_no_final_whistle(read, kind, caplog):
    capture = kind.invented()
    with pytest.raises(UnreadableMatch, match="has not been played"):
        read({"reply": capture.reply(capture.at("PST"))})
    assert isinstance(read({"reply": capture.reply(capture.at("ABD", 55))}).log[-1], Abandoned)
    assert not isinstance(read({"reply": capture.reply(capture.at("2H", 55))}).log[-1], FullTime | Abandoned)
    assert "was not over" in caplog.text


@polled
def test_what_cannot_be_scored_is_left_out_with_a_warning(read, kind, caplog):
    capture = kind.invented()
    capture.add("novelty", 12, 104)
    capture.add("yellow", 13, 199)
    reply = capture.at("FT", 90)
    reply["events"].append({"type_id": "goal"})

    assert sorted(big_moments(read({"reply": capture.reply(reply)}))) == sorted(invented.BIG_MOMENTS)
    assert caplog.text.count("Left out an event") == 3


def test_api_football_old_replies_give_percentages_and_count_stoppage_time_on(read):
    capture = ApiFootball.invented(eventful=False)
    capture.add("yellow", 93, 104)
    reply = capture.at("FT", 90)
    for team in reply["players"]:
        for each in team["players"][:11]:
            each["statistics"][0]["passes"] = {"total": 40, "accuracy": "75"}
    recording = read({"reply": capture.reply(reply)})

    assert standing(recording.log)["104"]["pass"] == 30
    assert [each.period for each in recording.log if isinstance(each, PeriodStarted)] == [1, 2]
    assert actions(recording, "yellow_card")[0].at == 92.5 * 60


def test_api_football_tells_a_coach_from_the_footballer_with_his_id(read):
    capture = ApiFootball.invented(eventful=False)
    capture.raw["lineups"][0]["coach"] = {"id": 104, "name": "Ada Gaffer"}
    capture.add("red", 30, 104)["player"]["name"] = "A. Gaffer"
    capture.add("yellow", 40, 104)
    assert cards(read({"reply": capture.reply()})) == ["yellow_card"]


def test_api_football_knows_a_footballer_without_an_id_by_name(read):
    capture = ApiFootball.invented(eventful=False)
    capture.add("yellow", 40, 104)["player"]["id"] = None
    capture.raw["lineups"][0]["startXI"][3]["player"]["id"] = 0
    recording = read({"reply": capture.reply()})

    his = next(each.id for each in recording.match.footballers if each.name == "Player 104")
    assert standing(recording.log)[his]["yellow_card"] == 1
    assert standing(recording.log)[his]["pass"] == 22


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"errors": {"plan": "Not in your plan."}, "response": []}, "error: plan: Not in your plan"),
        ({"errors": [], "response": []}, "holds no fixture"),
        ({"message": "Invalid token provided"}, "an error, not a match: Invalid token"),
        ({"data": {"id": 7, "state_id": 5}}, "include=participants"),
    ],
)
def test_a_saved_error_says_what_the_provider_said(read, reply, message):
    with pytest.raises(UnreadableMatch, match=message):
        read({"reply": reply})
