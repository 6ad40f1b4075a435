"""Totally Football for the browser tests: decks that leave no goal to chance, rooms, and a manager's taps."""

import json
import re

from playwright.sync_api import expect

from rtff_scoring.games.totally_football.deck_files import OUR_DECKS
from tests.support.waiting import eventually
from tests.web.games import Table

PATIENT = {"pick_seconds": 120, "move_seconds": 120, "window_seconds": 30, "bot_seconds": 0}


def write_decks(folder):
    """Shoot is 3 and save is 6, and no action card changes either. So only a Red Card scores in open play,
    and a last shot from build-up can at best tie."""
    decks = {path.stem: json.loads(path.read_text()) for path in OUR_DECKS.glob("*.json")}
    for card in decks["squad"] + decks["keepers"] + decks["stars"]:
        card["stats"] |= {"save": 6} if card["position"] == "GK" else {"shoot": 3}
    decks["actions"] = [card for card in decks["actions"] if card["stat"] not in ("shoot", "save")]
    decks["chaos"] = [{"kind": "red_card", "count": 11}, {"kind": "varcical", "count": 5}]
    for name, cards in decks.items():
        (folder / f"{name}.json").write_text(json.dumps(cards))
    return folder


class FootballRoom(Table):
    def __init__(self, api, *names, **options):
        self.sessions = [api.post("/v1/guests", {"name": name}) for name in names]
        self.clients = {each["id"]: api.as_(each["token"]) for each in self.sessions}
        self.host, *others = self.clients.values()
        self.code = self.host.post("/v1/lobbies", {"kind": "totally-football"} | PATIENT | options)["code"]
        for each in others:
            each.post(f"/v1/lobbies/{self.code}/members")
        self.draft_path = f"/v1/star-drafts/{self.code}"

    def room(self):
        return self.host.get(f"/v1/lobbies/{self.code}")

    def live_games(self):
        return [game for game in self.room()["games"] if game["status"] == "playing"]

    def draft_stars(self):
        """Leaves every pick to the server, and waits for the first match."""
        for client in self.clients.values():
            if client.get(self.draft_path)["next_automatic"]:
                client.put(f"{self.draft_path}/queue", {"footballers": [], "autopick": True})
        self.path = f"/v1/duels/{eventually(self.live_games)[0]['code']}"
        return self

    def match(self, manager=None):
        return self.clients.get(manager, self.host).get(self.path)

    def chaos_kinds(self, manager):
        return [card["kind"] for card in self.match(manager)["you"]["chaos_cards"]]

    def move(self, manager, move):
        self.clients[manager].post(f"{self.path}/moves", move)

    def play_until(self, reached, action=None):
        """Everybody makes their first legal move through the API, or their first with this action."""
        view = self.match()
        while not reached(view):
            if view["you"]["manager"] not in view["waiting"]:
                view = self.match(next(iter(view["waiting"])))
            manager, moves = view["you"]["manager"], [each["move"] for each in view["legal"]]
            wanted = [each for each in moves if action and each.get("action") == action]
            self.move(manager, (wanted or moves)[0])
            view = self.match(next((each for each in view["waiting"] if each != manager), manager))
        return view

    def manager(self, device, manager):
        number = list(self.clients).index(manager)
        return Manager(self.seat(device, number), **self.sessions[number])


def press(button):
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


class Manager:
    """Somebody at a phone, who plays only by what the dock offers."""

    def __init__(self, device, id, name, **_):
        self.device, self.id, self.name = device, id, name
        self.dock = device.page.get_by_role("region", name="Your move")

    def is_asked(self, title):
        expect(self.dock.get_by_role("heading")).to_have_text(re.compile(title))

    def select(self, text=""):
        press(self.dock.locator(".pick", has_text=text).first)

    def confirm(self, name=None):
        """Returns once the move is made and this phone shows what followed."""
        button = self.dock.locator(".primary:enabled", has_text=name).element_handle()
        button.click()
        button.wait_for_element_state("hidden")

    def choose(self, title, text=""):
        self.is_asked(title)
        self.select(text)
        self.confirm()

    def attack(self, action):
        """Shoots if the zone does not allow it."""
        self.is_asked("Your attack|You have the ball")
        actions = self.dock.get_by_role("group", name="Action", exact=True).get_by_role("button")
        expect(actions.last).to_contain_text("Shoot")
        wanted = actions.filter(has_text=re.compile(f"^{action}"))
        press(wanted if wanted.count() else actions.last)
        self.choose("Your attack|You have the ball")

    def pass_every_window(self):
        """A player's chaos cards are behind a button, and an onlooker's always open."""
        toggle = self.dock.locator(".chaos-toggle")
        if is_player := toggle.count():
            press(toggle)
        press(self.device.button("Stop asking me"))
        if is_player:
            toggle.click()

    def carry_on(self, title):
        self.is_asked(title)
        self.confirm("Carry on")
