"""Three phones score each other's footballers, from pasted line-ups to the podium."""

import json
import os
import time

from playwright.sync_api import expect

from tests.cli.commands import rtff
from tests.web.devices import SMALL_PHONE, TV
from tests.web.games import HTML

OFFLINE_SECONDS = float(os.environ.get("RTFF_OFFLINE_SECONDS", "2"))
# Duties pass on after 30 seconds of silence.
SURELY_AWAY_SECONDS = 45
HOME = """⚽ Harbour Town (4-3-3)
1. Holt (GK)
2. Adeyemi, 3. Brandt (c), 4. Castell, 5. Dunne
6. Ødegaard, 7. Ferris, 8. Gallo
9. Hakimi, 10. Ito, 11. Jansen, 12. Keane"""
AWAY = "Lund, Mbeki, Novak, Okafor, Petit, Quist, Rossi, Đorđević, Tanaka, Ulloa, Müller\nSubs: Weiss"
SQUADS = {"Ann": ["Hakimi", "Ødegaard"], "Bo": ["Ulloa", "Tanaka"], "Cy": ["Ito", "Quist"]}


def taps(phone, *names):
    for name in names:
        phone.tap(name, exact=True)


def host(ann):
    ann.open("/").tap("Score it ourselves")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Enter the line-ups")
    ann.page.get_by_label("Line-up: paste").fill(HOME)
    ann.sees("12", "#line-up-problems")
    expect(ann.page.get_by_label("Team name")).to_have_value("Harbour Town")
    ann.check("own-twelve-starters")
    ann.tap("Bench Keane")
    expect(ann.page.locator("#line-up-problems")).to_be_empty()
    ann.check("own-understood")
    ann.tap("Next: the away team")
    ann.page.get_by_label("Team name").fill(HTML)
    ann.page.get_by_label("Line-up: paste").fill(AWAY)
    taps(ann, "Use these line-ups", "Open the room")
    ann.tap("We score it ourselves")
    taps(ann, "Away")
    ann.page.get_by_label("Team name").fill("Real Montaña")
    ann.tap("Use these line-ups")
    ann.sees("Real Montaña", ".ticket")
    ann.check("own-room")
    return ann.page.url.rsplit("/", 1)[1]


def draft(phones):
    ann, wanted = phones["Ann"], {name: list(squad) for name, squad in SQUADS.items()}
    ann.tap("Start the draft")
    for search, found in {"djordjevic": "Đorđević", "mueller real": "Müller", "muller": "Müller"}.items():
        ann.page.get_by_label("Find a footballer").fill(search)
        expect(ann.page.locator(".list .item b")).to_have_text([found])
    ann.tap("Pitch")
    for number in range(1, 7):
        ann.sees(f"Pick {number} of 6", ".turn")
        name = ann.page.locator(".turn h2").text_content().replace("Your pick", "Ann")
        surname = wanted[name].pop(0)
        phones[name].tap(surname)
        phones[name].tap(f"Draft {surname}")


def score_with_no_signal(cy, others):
    """The taps outlast a reload, and a reply that is lost."""

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    cy.context.set_offline(True)
    back_at = time.monotonic() + OFFLINE_SECONDS
    taps(cy, "Tackle: Ulloa", "Goal: Tanaka", "Pass: Tanaka")
    cy.sees("3 taps waiting for signal")
    cy.check("own-offline")
    cy.page.wait_for_timeout(max(0, back_at - time.monotonic()) * 1000)
    if OFFLINE_SECONDS > SURELY_AWAY_SECONDS:
        assert any(each.button("Tanaka", exact=True).count() for each in others)
    cy.page.route("**/events", lambda route: route.abort())
    cy.context.set_offline(False)
    cy.page.reload()
    cy.sees("3 taps waiting for signal")
    cy.page.unroute("**/events")
    cy.page.route("**/events", lose_the_reply, times=1)
    expect(cy.page.locator(".unsent")).to_have_count(0)


def blow_full_time(ann):
    taps(ann, "Referee", "Full time", "End the match")
    ann.page.locator(".podium").wait_for()


def test_three_phones_score_a_pasted_match_from_line_ups_to_podium(api, device, tmp_path):
    phones = {name: device(SMALL_PHONE) for name in SQUADS}
    ann, bo, cy = phones.values()
    code = host(ann)
    for name in ("Bo", "Cy"):
        phones[name].open(f"/j/{code}").page.get_by_label("Your name").fill(name)
        phones[name].tap("Join the game")
        ann.sees(name, ".people")
    draft(phones)
    for phone, rival in ((bo, "Ann"), (cy, "Bo"), (ann, "Cy")):
        for surname in SQUADS[rival]:
            phone.sees(surname, ".duties")

    ann.tap("Kick-off")
    bo.sees("0:", ".scoreboard")
    taps(bo, "Goal: Hakimi", "Foul: Ødegaard", "Undo", "Assist: Ødegaard")
    bo.sees("Assist: ØdegaardEntered")
    taps(ann, "Anybody", "Hakimi", "Goal: Hakimi")
    ann.sees("counted once", ".last-tap")
    bo.check("own-pad")
    score_with_no_signal(cy, (ann, bo))

    taps(ann, "Anybody", "Holt", "Own goal: Holt", "Referee")
    ann.check("own-referee")
    taps(ann, "Substitution", "Ulloa", "Weiss")
    cy.sees("Weiss", ".duties")
    taps(ann, "Referee", "Half time", "Second half", "Taps")
    ann.sees("Goal: TanakaCy", ".taps")
    ann.sees("Foul: ØdegaardBo · undone by Bo", ".taps")
    ann.check("own-taps")
    taps(ann, "Close")
    taps(bo, "Game")
    bo.sees("1–2", ".score")
    bo.check("own-game")

    di = device(TV).open(f"/watch/{code}")
    di.sees("To help, tap Scorers")
    di.tap("Scorers")
    di.page.get_by_label("Your name").fill("Di")
    taps(di, "Offer to keep score", "Close")
    ann.tap("Scorers")
    taps(ann, "Let in: Di")
    ann.page.get_by_label("Footballers").select_option(label="Di")
    taps(di, "Quist", "Block: Quist")
    di.check("own-sole-scorer")
    ann.check("own-scorers")
    taps(ann, "Hand on: Di", "Close")

    # A tap that misses the final whistle is refused, and is taken when the host reopens the match.
    cy.page.route("**/events", lambda route: route.abort())
    cy.tap("Dribble: Weiss")
    blow_full_time(ann)
    cy.page.unroute("**/events")
    cy.sees("1 tap not taken")
    cy.check("own-refused")
    ann.tap("Who entered what")
    taps(ann, "Reopen the match", "Reopen", "Taps")
    ann.sees("Dribble: WeissCy", ".taps")
    taps(ann, "Close")
    blow_full_time(ann)

    token = ann.page.evaluate("JSON.parse(localStorage['rtff.session']).token")
    record = api.as_(token).get(f"/v1/games/{code}/record")
    names = {
        each["id"]: each["name"] for side in ("home", "away") for each in record["match"][side]["footballers"]
    }
    assert [
        f"{names[each['footballer']]} {each['action']}" for each in record["log"] if each["type"] == "action"
    ] == [
        *("Hakimi goal", "Hakimi shot_on_target", "Ødegaard foul"),
        *("Ødegaard assist", "Ødegaard key_pass", "Ødegaard pass"),
        *("Ulloa tackle", "Ulloa duel_won", "Tanaka goal", "Tanaka shot_on_target", "Tanaka pass"),
        *("Holt own_goal", "Quist block", "Weiss dribble", "Weiss duel_won"),
    ]
    (tmp_path / "record.json").write_text(json.dumps(record))
    audited = json.loads(rtff("audit", "--json", tmp_path / "record.json").stdout)["totals"]
    assert all(total > 0 for total in audited.values())
    for phone in phones.values():
        phone.page.locator(".podium").wait_for()
        for manager in record["managers"]:
            row = phone.page.locator(".standings li", has=phone.page.get_by_text(manager["name"], exact=True))
            expect(row.locator(".total")).to_have_text(str(audited[manager["id"]]))

    ann.tap("Rematch")
    taps(ann, "Score a match ourselves", "Harbour Town")
    ann.sees("Subs: 1", "dialog")
