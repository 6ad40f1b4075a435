"""Reads a game's compact stream, as docs/client-guide.md describes it."""

from typing import Any

from rtff_cli.client import Event

Json = dict[str, Any]
_COLUMNS = ("manager", "footballer", "action", "event", "points")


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
        edits = {self._text(name): each for name, each in event.data.items()}
        rows, table = edits.pop("news", []), edits.pop("standings", None)
        edits.pop("age", None)
        changed = {name: self._changed(self.view.get(name), each) for name, each in edits.items()}
        self.view = view = {**self.view, **changed, "seq": int(event.id or 0)}
        news = [self._item(row) for row in rows]
        self.news += news
        if table:
            view["standings"] = self._changed(view["standings"], table)
        elif lines := [item for item in news if item["type"] == "line"]:
            view["standings"] = _standings_after(view, lines)

    def _item(self, row: list[Any] | Json) -> Json:
        item = {"seq": self.view["seq"], "at": self.view["at"], "minute": self.view["match"]["minute"]}
        if isinstance(row, list):
            item |= {name: self._changed(None, each) for name, each in zip(_COLUMNS, row, strict=False)}
            item |= {"type": "line", "kind": "action", "worth": item["points"]}
            row = row[-1] if len(row) > len(_COLUMNS) else {}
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
