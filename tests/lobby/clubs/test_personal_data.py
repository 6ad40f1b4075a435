from tests.support.clubs import finish_round


def test_a_deleted_founder_leaves_results_and_an_admin_but_no_name_or_word(club, db):
    ann, bo, path = club.ann, club.bo, club.path
    finish_round(db, club.code, {ann.id: 9, bo.id: 4})
    ann.post(f"{path}/seasons")
    ann.patch(f"{path}/members/me", {"name": "Zelda"})
    ann.post(f"{path}/messages", {"text": "My secret"})
    bo.post(f"{path}/messages", {"text": "Well played"})
    exported = str(ann.get("/v1/guests/me/export"))
    assert ("My secret" in exported, "The Anchor" in exported, "Well played" in exported) == (
        True,
        True,
        False,
    )

    ann.delete("/v1/guests/me")
    former = f"Former player {ann.id[:4]}"
    [champion] = bo.get(f"{path}/seasons")["items"][1]["champions"]
    assert (champion["name"], champion["total"]) == (former, 9)
    assert club.admins(bo) == ["Bo"]
    assert {f"{former} wins Season 1.", "Well played"} <= set(club.told(bo))
    everything = str([bo.get(path, since=0), club.members(bo), bo.get(f"{path}/standings", season=1)])
    assert [word for word in ("Ann", "Zelda", "secret") if word in everything] == []
