"""A club that has members always has an admin."""

from functools import partial

from tests.support.people import guest, race, refusal


def test_the_last_admin_is_followed_by_the_longest_member_who_still_comes(club, api):
    di = guest(api, "Di")
    di.post(f"{club.path}/members")
    club.backdate("seen_at", 11, club.bo)
    club.ann.delete(f"{club.path}/members/me")
    assert (club.admins(di), club.told(di)[-2:]) == (["Cy"], ["Ann has left.", "Cy is now an admin."])
    assert club.ann.post(f"{club.path}/members")["you"]["admin"] is False


def test_two_admins_who_leave_at_once_leave_an_admin(club):
    club.ann.put(f"{club.path}/admins/{club.bo.id}")
    race(*(partial(each.delete, f"{club.path}/members/me") for each in (club.ann, club.bo)))
    assert club.admins(club.cy) == ["Cy"]


def test_whoever_joins_an_empty_club_runs_it(club):
    for each in (club.ann, club.bo, club.cy):
        each.delete(f"{club.path}/members/me")
    assert club.bo.post(f"{club.path}/members")["you"]["admin"]


def test_an_admin_cannot_unseat_an_earlier_one_nor_the_last_step_down(club, operator):
    ann, bo, admins = club.ann, club.bo, f"{club.path}/admins"
    assert refusal(ann.delete, f"{admins}/{ann.id}") == (409, "last_admin")
    ann.put(f"{admins}/{bo.id}")
    for call, route in ((bo.delete, "admins"), (bo.delete, "members"), (bo.put, "bans"), (bo.put, "mutes")):
        assert refusal(call, f"{club.path}/{route}/{ann.id}") == (409, "cannot_moderate")
    ann.delete(f"{admins}/{bo.id}")
    assert club.admins(bo) == ["Ann"]
    operator.put(f"{admins}/{club.cy.id}")
    operator.delete(f"{admins}/{ann.id}")
    assert club.admins(bo) == ["Cy"]


def test_a_member_of_standing_can_step_up_while_no_admin_comes(club):
    bo, cy, admins = club.bo, club.cy, f"{club.path}/admins"
    club.backdate("joined_at", 11, bo)
    club.backdate("seen_at", 9, club.ann)
    assert refusal(bo.put, f"{admins}/{bo.id}") == (403, "not_admin")
    club.backdate("seen_at", 11, club.ann)
    assert [each.get(club.path)["can_step_up"] for each in (bo, cy)] == [True, False]
    assert refusal(cy.put, f"{admins}/{cy.id}") == refusal(bo.put, f"{admins}/{cy.id}") == (403, "not_admin")

    club.ann.get(club.path)
    assert refusal(bo.put, f"{admins}/{bo.id}") == (403, "not_admin")
    club.backdate("seen_at", 11, club.ann)
    bo.put(f"{admins}/{bo.id}")
    assert club.admins(cy) == ["Ann", "Bo"]
