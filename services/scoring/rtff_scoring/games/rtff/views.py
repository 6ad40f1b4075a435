"""Everything that leaves the server about a game is built here, from what its reader may see."""

from collections import Counter
from typing import Any, cast

import msgspec

from rtff_scoring.engine.chance import seed_hash
from rtff_scoring.engine.rtff import Game, Standing, board, moves
from rtff_scoring.games.rtff.folds.cache import CurrentGame
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.schemas import BoardPart, GameStatus, GameView, PrivatePart

NOTHING_PRIVATE: PrivatePart = {"hand": [], "sub": None, "pending": []}
_encode = msgspec.json.Encoder().encode


def status_of(game: Game) -> GameStatus:
    """A game has no result if its match was abandoned, or ended before its draft did."""
    if game.abandoned or (game.pitch.over and not game.locked):
        return "abandoned"
    return game.status


def standings_of(game: Game) -> list[Standing]:
    if game.locked or not game.pitch.over:
        return game.standings()
    return [msgspec.structs.replace(each, place=None) for each in game.standings()]


def board_part(folded: FoldedGame) -> BoardPart:
    game = folded.state
    status = status_of(game)
    places = game.places() if status == "finished" else {}
    return {
        "status": status,
        "seed_hash": seed_hash(game.current_seed or folded.header.seed) if game.locked else None,
        "board": board(game),
        "winners": [manager for manager, place in places.items() if place == 1],
    }


def private_part(folded: FoldedGame, manager: str) -> PrivatePart:
    game = folded.state
    if manager not in game.hands or game.pitch.over:
        return NOTHING_PRIVATE
    legal, pending = moves(game, manager), folded.commands_of(manager)
    if not pending:
        return {"hand": legal.hand, "sub": legal.sub, "pending": pending}
    # A card that waits for the feed has left the hand, and comes back if it is returned.
    played = Counter(each.card for each in pending if each.state == "pending")
    hand = []
    for card in legal.hand:
        played[card.card] -= 1
        if played[card.card] < 0:
            hand.append(card)
    return {"hand": hand, "sub": legal.sub, "pending": pending}


def game_view(current: CurrentGame, viewer: str, since: int | None) -> GameView:
    folded, rendered = current.game, current.rendered
    game, header = folded.state, folded.header
    you = viewer if viewer in game.hands else ""
    if "public" not in rendered:
        rendered["public"] = {
            "seq": game.seq,
            "code": header.code,
            "room": header.room,
            **board_part(folded),
            "standings": standings_of(game),
            "managers": header.managers,
        }
    if f"to {you}" not in rendered:
        rendered[f"to {you}"] = {
            name: msgspec.Raw(_encode(part)) for name, part in private_part(folded, you).items()
        }
    view: dict[str, Any] = {
        **cast(dict[str, Any], rendered["public"]),
        "you": you or None,
        **cast(dict[str, Any], rendered[f"to {you}"]),
        **folded.match.shared_members(),
        "news": current.news if since is None else current.news_after(since),
    }
    return cast(GameView, view)
