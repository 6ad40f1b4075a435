"""A bot on the far side of the API: the server's own policy, fed by what a phone is told."""

from dataclasses import dataclass
from typing import Any

import msgspec

from rtff_cli.client import Client
from rtff_scoring.engine.rtff.bots import BotView, best_sub, choose
from rtff_shared.match_log import Footballer, Sheet

View = dict[str, Any]


@dataclass(frozen=True)
class Manager:
    client: Client
    id: str
    name: str
    code: str

    def draft(self) -> View:
        draft: View = self.client.get(f"/v1/drafts/{self.code}")
        return draft

    def pick(self, draft: View, sheet: Sheet) -> Footballer:
        available = {each["id"] for each in draft["available"]}
        best = max(
            (each for each in sheet.footballers if each.id in available),
            key=lambda each: (each.position != "GK", each.rating),
        )
        self.client.post(f"/v1/drafts/{self.code}/picks", {"pick": draft["pick"], "footballer": best.id})
        return best

    def look(self, since: int | None = None) -> View:
        view: View = self.client.get(f"/v1/games/{self.code}", since=since)
        return view

    def take_turn(self, must_sub: bool) -> None:
        view = self.look()
        if view["status"] != "live":
            return
        seen = {
            "manager": self.id,
            "sheet": view["sheet"],
            "match": {**view["match"], "at": view["at"], "footballers": view["footballers"]},
            "board": view["board"],
            "moves": {"hand": view["hand"], "sub": view["sub"]},
        }
        choice = (best_sub if must_sub else choose)(msgspec.convert(seen, BotView))
        if choice and choice.card:
            play = {"card": choice.card, "footballer": choice.footballer, "call": choice.call}
            self.client.post(f"/v1/games/{self.code}/plays", {k: v for k, v in play.items() if v})
        elif choice:
            self.client.post(f"/v1/games/{self.code}/subs", {"off": choice.footballer, "on": choice.on})

    def record(self) -> object:
        return self.client.get(f"/v1/games/{self.code}/record")
