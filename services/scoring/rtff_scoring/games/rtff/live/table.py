"""A watched game's standings as JSON, kept so that most lines change only one number in it."""

import math

import msgspec

from rtff_scoring.engine.rtff import Game, Line, News, ranking

_encode = msgspec.json.Encoder().encode
_MEMBER = b',"standings":%b'
_BEFORE_TOTAL = b'%b,"total":'


class Table:
    __slots__ = ("_member", "_order", "_totals", "_transfers")
    _member: bytes

    def __init__(self, game: Game) -> None:
        self._make(game)

    def follow(self, game: Game, news: list[News]) -> bytes:
        """Takes all the news since it last looked. Gives the standings, unless they cannot have changed."""
        if len(game.transfers) != self._transfers:
            return self._make(game)
        totals, changed = self._totals, b""
        for line in news:
            if type(line) is Line:
                row = self._order.index(line.manager) + 1
                above, before, below = totals[row - 1 : row + 2]
                totals[row] = after = before + line.points
                if not (above > before > below and above > after > below):
                    return self._make(game)
                head, key, rest = self._member.partition(_BEFORE_TOTAL % _encode(line.manager))
                self._member = changed = b"".join((head, key, _encode(after), rest[rest.index(b",") :]))
        return changed

    def _make(self, game: Game) -> bytes:
        rows = ranking(game.totals(), game.squads)
        self._transfers = len(game.transfers)
        self._order = tuple([row.manager for row in rows])
        self._totals = [math.inf, *[row.total for row in rows], -math.inf]
        self._member = _MEMBER % _encode(rows)
        return self._member
