"""Choosing a format, and following a competition to its champion."""

import uuid

from playwright.sync_api import expect

from tests.web.games import HTML, PushedMatch, Table


def room_of(table):
    return table.host.get(f"/v1/lobbies/{table.code}")


def draft_round(table, strikers):
    """Each manager still in takes the striker given, and a defender."""
    code = room_of(table)["games"][-1]["code"]
    table.draft(*([striker, f"a{number}"] for number, striker in enumerate(strikers, 2)), code=code)


def test_an_rtff_knockout_runs_through_its_bracket_to_a_champion(api, operator, phone, tv):
    town = f"Town {uuid.uuid4().hex[:6]}"
    first, second = PushedMatch(operator), PushedMatch(operator, home_name=town)
    table = Table(api, first.id, "Ann", "Bo", HTML)
    ann, screen = table.seat(phone()), tv().open(f"/tv/{table.code}/table")
    ann.tap("Change the format")
    ann.tap("Knockout")
    expect(ann.button("Knockout", pressed=True)).to_be_visible()
    ann.check("setup")
    ann.tap("Close")
    ann.tap("Start the draft")
    ann.sees("Pick 1 of 6")
    strikers = ["h9", "h10", "h11"]
    draft_round(table, strikers)
    first.kick_off()
    first.does("h9", "goal")
    ann.page.get_by_role("link", name="Semi-finals").click()
    ann.sees("Bye", ".tie.bye")
    expect(ann.page.locator(".tie.playing .goals")).to_have_count(2)
    ann.check("bracket-live")
    ann.page.get_by_role("link", name="Go to your match").click()
    ann.sees("1–0", ".score")

    first.does("h10", "tackle")
    first.send("full_time")
    # The draw is random, and Ann has the most points whether or not she has an opponent.
    (mine,) = (
        each
        for each in room_of(table)["competition"]["rounds"][0]["fixtures"]
        if table.sessions[0]["id"] in (each["home"], each["away"])
    )
    ann.sees("A bye for you" if mine["status"] == "bye" else "You beat", ".headline")
    expect(ann.page.locator(".pairings .tie")).to_have_count(2)
    expect(ann.page.locator(".podium")).to_have_count(0)
    ann.check("round-result")
    ann.page.get_by_role("link", name="See the competition").click()
    final = ann.page.locator(".rounds section", has=ann.page.get_by_role("heading", name="Final", exact=True))
    expect(final).to_contain_text("Ann")
    expect(final).not_to_contain_text("To be decided")
    ann.check("bracket-between")
    ann.tap("Choose the next match")
    ann.sheet.get_by_label("Find a match").fill(f"montana {town}")
    expect(ann.sheet.locator("option")).to_have_text([f"{town} v Real Montaña"])
    ann.check("next-match")
    ann.tap("Start the draft")
    ann.sees("Pick 1 of 4")
    screen.sees("Ann", ".rounds section:last-child .tie.playing")
    draft_round(table, strikers)
    second.kick_off()
    second.does("h9", "goal")
    second.send("full_time")
    ann.sees("You beat", ".headline")
    ann.page.get_by_role("link", name="See the competition").click()
    ann.sees("ChampionAnn", ".champion")
    ann.check("champion")
    screen.sees("ChampionAnn", ".champion")
    screen.check("tv-champion")


def test_a_round_robins_table_follows_its_results(api, operator, phone):
    first, second = PushedMatch(operator), PushedMatch(operator)
    table = Table(api, first.id, "Ann", "Bo", "Cy", "Di", format="round_robin")
    table.host.patch(f"/v1/lobbies/{table.code}", {"match_ids": [first.id, second.id]})
    table.start()
    draft_round(table, ["h9", "h10", "h11", "h8"])
    first.kick_off()
    first.does("h10", "goal")
    first.send("full_time")
    ann = table.seat(phone()).open(f"/j/{table.code}/table")
    leader = ann.page.locator(".league tbody tr").first
    expect(leader).to_contain_text("Bo")
    expect(leader.locator("td")).to_have_text(["1", "1", "0", "0", "+40", "3"])
    ann.check("league")
    ann.tap("Start the next round")
    ann.sees("Pick 1 of 8")
    assert room_of(table)["games"][-1]["match_id"] == second.id


def test_a_host_opens_totally_football_and_sets_it_up(api, phone):
    ann = phone().open("/")
    ann.tap("Totally Football")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Open the room")
    ann.sees("A competition needs two managers")
    ann.tap("Add a bot")
    ann.tap("Change the format")
    ann.tap("Head to head")
    ann.sheet.get_by_role("group", name="Best of").get_by_role("button", name="5").click()
    ann.tap("Off", exact=True)
    expect(ann.button("Off", pressed=True)).to_be_visible()
    ann.check("setup-totally-football")
    ann.tap("Close")
    ann.sees("Head to head: best of 5", ".setup")
    ann.check("room-totally-football")
    code = ann.page.url.rsplit("/", 1)[1]
    room = api.as_(api.post(f"/v1/lobbies/{code}/spectators")["token"]).get(f"/v1/lobbies/{code}")
    assert (room["kind"], room["options"]["traits"]) == ("totally-football", False)
