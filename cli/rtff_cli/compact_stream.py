"""Reads a game's compact stream, as docs/client-guide.md describes it."""

from typing import Any

from rtff_cli.client import Event

Json = dict[str, Any]


class CompactGame:
    """`view` is the game as a read would give it, and `news` is all that the stream has told."""

    def __init__(self) -> None:
        self.view: Json = {}
        self.news: list[Json] = []
        self._words: dict[str, str] = {}

    def take(self, event: Event) -> None:
        if event.name == "state":
            self.view = dict(event.data)
            self._words = self.view.pop("words")
            self.news += self.view.pop("news")
            return
        rows, at, footballers, *changes = event.data
        before = self.view
        view = {**before, "seq": int(event.id or 0), "at": at}
        view["footballers"] = self._changed(view["footballers"], footballers)
        for change in changes:
            view = self._changed(view, change)
        view.pop("age", None)
        news = [self._item(view, row) for row in rows]
        lines = [item for item in news if item["type"] == "line"]
        if lines and view["standings"] is before["standings"]:
            view["standings"] = _standings_after(view, lines)
        if view["board"] is not before["board"]:
            squads = {seat["manager"]: seat["squad"] for seat in view["board"]["seats"]}
            view["standings"] = [{**row, "squad": squads[row["manager"]]} for row in view["standings"]]
        self.view = view
        self.news += news

    def _item(self, view: Json, row: list[Any] | Json) -> Json:
        item = {"seq": view["seq"], "at": view["at"], "minute": view["match"]["minute"]}
        if isinstance(row, list):
            manager, footballer, action = map(self._text, row[:3])
            item |= {"type": "line", "kind": "action", "manager": manager, "footballer": footballer}
            item |= {"action": action, "event": row[3], "points": row[4], "worth": row[4]}
            row = row[5] if row[5:] else {}
        return dict(self._changed(item, row))

    def _changed(self, old: Any, change: Any) -> Any:
        if isinstance(change, str):
            return self._text(change)
        if isinstance(change, list):
            start, removed, *added = change
            old = old or []
            return [*old[:start], *(self._changed(None, each) for each in added), *old[start + removed :]]
        if not isinstance(change, dict):
            return change
        if isinstance(old, list):
            return [
                self._changed(each, change[str(n)]) if str(n) in change else each
                for n, each in enumerate(old)
            ]
        new = dict(old or {})
        for short, each in change.items():
            name = self._text(short)
            if each == "":
                del new[name]
            else:
                new[name] = self._changed(new.get(name), each)
        return new

    def _text(self, short: str) -> str:
        return short[1:] if short.startswith("'") else self._words[short]


def _standings_after(view: Json, lines: list[Json]) -> list[Json]:
    before = {row["manager"]: row for row in view["standings"]}
    rows = {manager["id"]: dict(before[manager["id"]]) for manager in view["managers"]}
    for line in lines:
        rows[line["manager"]]["total"] += line["points"]
    for row in rows.values():
        row["place"] = 1 + sum(other["total"] > row["total"] for other in rows.values())
    return sorted(rows.values(), key=lambda row: row["place"])
