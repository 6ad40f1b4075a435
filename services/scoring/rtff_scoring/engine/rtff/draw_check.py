"""Whether the deals and CHAOS draws in a record are those that its seeds give."""

from collections import Counter

from ..chance import seed_hash
from .commands import Play
from .deals import chaos_draw, dealt_cards, drawable
from .game import Game
from .record import CardsDealt, Record


class DrawCheck:
    """It is shown each deal and play just before the game is."""

    def __init__(self, record: Record, game: Game) -> None:
        self.hour_reached = False
        self.locked_before_hour = False
        self._game = game
        self._deals: Counter[str] = Counter()
        self._has_seed = record.seed is not None
        self._seeds = [str(record.seed), *(each.seed for each in record.later_seeds)]
        hashes = [record.seed_hash, *(each.seed_hash for each in record.later_seeds)]
        self._ok = (
            self._has_seed
            # A seed that is used again had been revealed, so its draws could be foreseen.
            and len(set(self._seeds)) == len(self._seeds)
            and all(given in (None, seed_hash(seed)) for seed, given in zip(self._seeds, hashes, strict=True))
        )

    def see_deal(self, entry: CardsDealt) -> None:
        if (seed := self._seed_to_draw_from()) is not None:
            game = self._game
            self._deals[entry.manager] += 1
            number = self._deals[entry.manager]
            self._ok = (
                entry.manager in game.managers
                and number <= self._deals_due()
                and sorted(entry.cards)
                == sorted(dealt_cards(seed, number, entry.manager, len(game.managers), game.ruleset))
            )

    def see_play(self, play: Play) -> None:
        game = self._game
        card = game.ruleset.cards.get(play.card)
        draws = card and card.becomes and game.check(play) is None
        if card and draws and (seed := self._seed_to_draw_from()) is not None:
            drawn = chaos_draw(seed, game.accepted, card, drawable(game, play.at))
            self._ok = drawn == (play.footballer, play.effect)

    def verdict(self) -> bool | None:
        if not self._has_seed:
            return None
        return self._ok and all(self._deals[each] == self._deals_due() for each in self._game.managers)

    def _seed_to_draw_from(self) -> str | None:
        """None once the check has failed, as it does here if the record lacks the seed."""
        reopenings = self._game.pitch.reopenings
        self._ok = self._ok and reopenings < len(self._seeds)
        return self._seeds[reopenings] if self._ok else None

    def _deals_due(self) -> int:
        return self._game.locked + (self.locked_before_hour and self.hour_reached)
