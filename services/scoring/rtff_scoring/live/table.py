"""A watched game's standings as JSON, kept so that most lines change only one number in it."""

import math

import msgspec

from rtff_scoring.engine.rtff import Game, ranking

_encode = msgspec.json.Encoder().encode
_MEMBER = b',"standings":%b'
_TOTAL = msgspec.Raw(b"\0")
"""Stands for a total, and can be in no encoded id."""


class Table:
    __slots__ = ("_order", "_template", "_totals")

    def __init__(self, game: Game) -> None:
        rows = ranking(game.totals(), game.squads)
        self._order = tuple([row.manager for row in rows])
        self._totals = [math.inf, *[row.total for row in rows], -math.inf]
        for row in rows:
            msgspec.structs.force_setattr(row, "total", _TOTAL)
        self._template = _MEMBER % _encode(rows).replace(b"%", b"%%").replace(b"\0", b"%a")

    def credit(self, manager: str, points: float) -> bool:
        """False if a place may have changed, and the table must be made again."""
        totals, index = self._totals, self._order.index(manager) + 1
        above, before, below = totals[index - 1 : index + 2]
        totals[index] = after = before + points
        return above > before > below and above > after > below

    def as_member(self) -> bytes:
        return self._template % tuple(self._totals[1:-1])
