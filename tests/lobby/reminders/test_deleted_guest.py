from rtff_lobby.personal_data import PARTS
from rtff_lobby.reminders.personal_data import REMINDERS
from rtff_shared.personal_data import former_name
from tests.support.lone_service import scheduled_match


def test_a_deleted_guest_leaves_no_reminder_and_is_not_named_in_one_that_was_waiting(lobby):
    (ann, anns_phone), (bo, bos_phone) = lobby.subscriber("Ann"), lobby.subscriber("Bo")
    lobby.service.deliver(match := scheduled_match())
    code = ann.post("/v1/lobbies", {"match_id": match.sheet.id})["code"]
    bo.post(f"/v1/lobbies/{code}/members")
    ann.post("/v1/guests/me/reminders/calendar")
    for person in (ann, bo):
        lobby.remind(person, "card_on_you", "Ann played JINX on Annan.", room=code)
    assert [each["room"] for each in lobby.service.do(REMINDERS.export, ann.id)["notifications"]] == [code]

    lobby.service.do(lambda db: [part.forget(db, ann.id) for part in PARTS])
    lobby.send()
    assert bos_phone.told("card_on_you") == [f"{former_name(ann.id)} played JINX on Annan."]
    assert anns_phone.pushes == []
    assert not any(lobby.service.do(REMINDERS.export, ann.id).values())
