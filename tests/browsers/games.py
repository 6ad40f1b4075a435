"""One whole game of each kind: the phone taps, and its rival plays through the API."""

import uuid

from tests.support.waiting import eventually
from tests.web.football import FootballRoom
from tests.web.games import PushedMatch


def rtff(phone, stack):
    cup = f"Cup {uuid.uuid4().hex[:6]}"
    match = PushedMatch(stack.operator(), kickoff="2001-01-01T15:00:00Z", competition=cup)
    phone.open("/")
    phone.sees(cup)
    phone.check("home")
    phone.tap(cup)
    phone.type("[name=name]", "Ann")
    phone.check("host")
    phone.tap("Open the room")
    phone.sees("Share the link")
    code = phone.driver.current_url.split("/")[-1]
    session = stack.client().post("/v1/guests", {"name": "Bo"})
    bo = stack.client().as_(session["token"])
    bo.post(f"/v1/lobbies/{code}/members")
    phone.sees("Bo", ".people")
    phone.check("room")

    phone.tap("Chat")
    phone.type("[aria-label=Message]", "Good luck")
    phone.tap("Send")
    bo.post(f"/v1/lobbies/{code}/messages", {"text": "You’ll need it 🔥"})
    phone.sees("Good luck", ".said.mine:not(.unsent)")
    phone.sees("You’ll need it 🔥", ".chat")
    phone.check("chat")
    phone.driver.back()
    phone.has_gone("dialog")

    phone.tap("Start the draft")
    phone.sees("Pick 1 of 4")
    bo.put(f"/v1/drafts/{code}/queue", {"footballers": ["a9", "a10"], "autopick": True})
    for surname in ("Hakimi", "Ødegaard"):
        phone.sees("Your pick", ".turn")
        phone.tap(surname, ".spot")
        phone.sees(f"Draft {surname}")
        phone.check("draft")
        phone.tap(f"Draft {surname}")
    phone.sees("Warming up")

    match.kick_off()
    match.does("h9", "goal")
    match.does("a9", "pass", "tackle")
    phone.sees("Goal: Hakimi", ".feed")
    phone.check("live")
    phone.tap("Goal: Hakimi")
    phone.sees("+40", ".receipt")
    phone.check("receipt")
    phone.tap("Close")
    phone.has_gone("dialog")
    phone.tap(selector=".hand .boost")
    phone.tap("Ødegaard", "dialog button")
    phone.check("card")
    phone.tap("Play on Ødegaard")
    phone.has_gone("dialog")
    phone.tap("Sub", ".dock button")
    phone.tap("Ødegaard", "dialog button")
    phone.tap("Vidal")
    phone.check("sub")
    phone.tap("Sub for")
    phone.has_gone("dialog")

    phone.open(f"/j/{code}")
    phone.sees("Vidal", ".squad")
    match.send("full_time")
    phone.sees("You win!")
    phone.sees("34", ".podium")
    phone.check("full-time")


def totally_football(phone, stack):
    room = FootballRoom(stack.client(), "Bartholomew")
    phone.open(f"/j/{room.code}")
    phone.type("[name=name]", "Ann")
    phone.check("invitation")
    phone.tap("Join the game")
    phone.sees("Waiting for Bartholomew to start")
    room.start()
    room.host.put(f"{room.draft_path}/queue", {"footballers": [], "autopick": True})
    for star in range(4):
        phone.sees("Your pick", ".turn")
        phone.tap(selector=".stars .pick")
        if not star:
            phone.check("star-draft")
        picks = len(room.host.get(room.draft_path)["picks"])
        phone.tap("Draft ", ".dock .primary")
        eventually(lambda picks=picks: len(room.host.get(room.draft_path)["picks"]) > picks)
        phone.has_gone(".pick[aria-pressed=true]")

    rival = room.draft_stars().sessions[0]["id"]
    while not (view := room.match())["result"]:
        if rival in view["waiting"]:
            room.move(rival, view["legal"][0]["move"])
        else:
            _decide(phone, room, view)

    phone.sees("Rematch")
    goals = {side["manager"] == rival: side["goals"] for side in view["sides"]}
    phone.sees(f"{goals[False]}–{goals[True]}", ".tally")
    phone.sees("Bartholomew wins" if view["result"]["winner"] == rival else "You win!", ".final")
    phone.check("final-whistle")
    phone.tap("All duels")
    phone.sees("Duel 1:", "dialog h3")
    phone.check("every-duel")


def _decide(phone, room, view):
    """Takes the first choice on offer, and passes in a window. Each sort of decision is checked once."""
    # Tapping only on a screen that has caught up, as a person would.
    if view["news"]:
        phone.sees(view["news"][-1]["text"], ".commentary p:first-child")
    phone.sees("", ".dock.awaited .primary, .dock.awaited .pick")
    if "move" in view["waiting"].values() and phone.find(".dock .pick"):
        phone.tap(selector=".dock .pick")
    phone.sees("", ".dock .primary")
    if view["stage"] not in phone.screens:
        phone.check(view["stage"])
    phone.tap(selector=".dock .primary")
    eventually(lambda: room.match()["seq"] > view["seq"])
