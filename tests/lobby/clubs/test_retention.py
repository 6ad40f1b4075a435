"""What outlives the retention period, and what does not."""

import pytest

from rtff_lobby.clubs import founding, membership, store
from rtff_lobby.clubs.seasons import changes, view
from rtff_lobby.clubs.seasons import store as seasons
from rtff_shared.problems import Problem
from tests.support.clubs import finish_round


def club_idle_for(service, guest, days):
    def found(db):
        db.execute("INSERT INTO guests VALUES (%s, 'Ann', now() - %s * interval '1 day')", (guest, days))
        club = founding.found(db, "The Anchor", {}, guest, "Ann")
        finish_round(db, club.code, {guest: 7})
        changes.begin_next(db, club.id, {})
        db.execute(
            "UPDATE club_members SET seen_at = now() - %s * interval '1 day' WHERE guest = %s", (days, guest)
        )
        return store.read(db, club.code, guest)

    return service.do(found)


def test_a_living_club_keeps_its_members_and_honours_and_a_dead_one_goes(lobby_service):
    service = lobby_service
    living, silent, empty = (
        club_idle_for(service, *each) for each in (("living", 800), ("silent", 1200), ("empty", 100))
    )
    service.do(membership.leave, empty.id, empty.you)
    service.sql("UPDATE clubs SET changed_at = now() - interval '100 days'")

    for timer in ("dead_clubs", "retention"):
        service.run_timer(timer, retention_days=30)

    assert [row.id for row in service.sql("SELECT id FROM guests")] == ["living"]
    honours = service.do(view.render, living.id, service.do(seasons.read, living.id, 1))["season"]
    assert [(each["name"], each["total"]) for each in honours["champions"]] == [("Ann", 7)]
    for dead in (silent, empty):
        with pytest.raises(Problem, match="unknown_code"):
            service.do(store.read, dead.code)
        assert service.sql("SELECT released_at FROM codes WHERE code = %s", dead.code)[0].released_at
