"""Managers and onlookers who are not at the table."""

import msgspec

from rtff_scoring.engine.totally_football import bot, view
from rtff_scoring.engine.totally_football.audit import audit_record
from rtff_scoring.engine.totally_football.moves import Entry, Move
from rtff_scoring.engine.totally_football.record import write_record
from rtff_scoring.games.totally_football import absence
from rtff_scoring.games.totally_football.duel import AWAY_SECONDS, DuelStep
from tests.scoring.engine.totally_football.random_play import opened, random_setup
from tests.scoring.engine.totally_football.story import Story
from tests.support.people import finish_draft, started
from tests.support.waiting import eventually


def moved(duel, manager, move):
    return duel.after_legal(DuelStep(Entry(manager, move), duel.moved_at))


def step(duel, onlooker="cat"):
    """The two sides are quick, and the onlooker does nothing."""
    if duel.due_at > duel.moved_at and (side := next((m for m in duel.waiting if m != onlooker), None)):
        return moved(duel, side, bot.default(view.view(duel.match, side)))
    return duel.after_legal(duel.overdue_step(duel.due_at))


def changed(duel, decide, manager):
    entry, away = decide(duel.absences, duel.match, manager)
    return duel.after_legal(DuelStep(entry, duel.moved_at, away))


def test_a_whole_match_waits_twice_for_an_absent_onlooker_and_its_record_audits():
    setup = random_setup(1)
    onlooker = setup.onlookers[0].id
    duel = moved(opened(setup), onlooker, Move("opt_in", on=True))
    while not duel.is_over:
        duel = step(duel, onlooker)
    assert (duel.moved_at, duel.is_away(onlooker)) == (2 * 5, True)
    record = write_record(duel.match, [each.entry for each in duel.steps], duel.code)
    audit = audit_record(msgspec.json.decode(msgspec.json.encode(record)))
    assert (audit["result_ok"], audit["refused"]) == (True, [])


def test_an_onlooker_who_passes_now_and_then_is_waited_for_and_one_who_plays_again_is_too():
    duel = moved(opened(Story(cat=["molehill"]).match.setup), "cat", Move("opt_in", on=True))
    for passes in (False, True, False, True, False, False):
        assert not duel.is_away("cat")
        while list(duel.waiting) != ["cat"]:
            duel = step(duel)
        duel = moved(duel, "cat", Move("pass", duel.match.turn)) if passes else step(duel)
    duel = step(duel)
    assert (duel.is_away("cat"), duel.match.seats["cat"].auto_pass) == (True, True)

    while not (cards := [o.move for o in view.view(duel.match, "cat").hand.legal if o.move.type == "chaos"]):
        duel = step(duel)
    duel = step(moved(duel, "cat", cards[0]))
    assert (duel.is_away("cat"), duel.match.seats["cat"].auto_pass) == (False, False)


def test_coming_back_restores_the_whole_clock_and_the_managers_own_choice():
    duel = changed(
        moved(opened(Story().match.setup), "ann", Move("auto_pass", on=True)), absence.excuse, "ann"
    )
    assert (duel.deadline("ann"), duel.deadline("bob")) == (AWAY_SECONDS, 30)
    duel = duel.after_legal(duel.overdue_step(duel.due_at))
    duel = changed(duel, absence.welcome, "ann")
    assert (duel.is_away("ann"), duel.match.seats["ann"].auto_pass) == (False, True)

    while duel.match.seats["ann"].missed < 2:
        duel = duel.after_legal(duel.overdue_step(duel.due_at))
    assert duel.is_away("ann")


def test_nobody_is_excused_who_has_too_few_changes_left_to_undo_it():
    duel = opened(Story().match.setup)
    for _ in range(duel.match.rules.preference_changes - 1):
        duel = moved(duel, "ann", Move("auto_pass", on=False))
    assert absence.excuse(duel.absences, duel.match, "ann") is None


def test_leaving_the_room_reaches_a_match_in_play_and_one_still_to_open(api):
    code, people = started(api, 2, kind="totally-football", pick_seconds=120, move_seconds=120)
    (ann, bo), seat = people, f"/v1/lobbies/{code}/members"

    def away():
        return [each["id"] for each in ann.get(f"/v1/duels/{code}")["managers"] if each["away"]]

    bo.delete(f"{seat}/me")
    eventually(lambda: ann.get(f"/v1/star-drafts/{code}")["away"] == [bo.id])
    finish_draft(people, f"/v1/star-drafts/{code}")
    assert away() == [bo.id]
    bo.post(seat)
    eventually(lambda: away() == [])
    bo.delete(f"{seat}/me")
    eventually(lambda: away() == [bo.id])
