"""What scoring does with each message about a Totally Football room."""

import secrets
import time
from collections import Counter
from collections.abc import Iterable

import msgspec

from rtff_scoring.engine.chance import seed_hash
from rtff_scoring.engine.totally_football import table
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.match import Manager, Setup
from rtff_scoring.engine.totally_football.record import hands_hash
from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.engine.totally_football.rulesets import ruleset
from rtff_scoring.games.totally_football import playing, store
from rtff_scoring.games.totally_football.deck_files import decks_in_use
from rtff_scoring.games.totally_football.duel import Duel, Opening
from rtff_scoring.games.totally_football.options import MatchOptions
from rtff_shared import outbox
from rtff_shared.database import Db, wake
from rtff_shared.inbox import Handlers, NotYet
from rtff_shared.messages.presence import ManagersLeft
from rtff_shared.messages.tables import (
    DealtCard,
    FixtureOpened,
    FixtureStarted,
    KickOffAwaited,
    StarBoard,
    StarsDealt,
    StarsDrafted,
    TableOpened,
)


def open_table(db: Db, opened: TableOpened) -> None:
    rules = ruleset(opened.rules_version)
    seed, decks = opened.seed, decks_in_use(rules)
    managers = tuple(Manager(each.id, each.name, each.bot) for each in opened.managers)
    ids = [manager.id for manager in managers]
    deal = table.deal(seed, decks, ids, rules)
    dealt = store.Dealt(managers, deal, decks.actions, rules.version, opened.host)
    if store.add_table(db, opened.room, dealt, table.new_pile(seed, decks, ids, rules)):
        starters = {manager: _dealt(cards, rules) for manager, cards in deal.starters.items()}
        boards = tuple(StarBoard(_dealt(board.stars, rules), board.order) for board in deal.boards)
        outbox.send(db, StarsDealt(opened, starters, boards))


def note_stars(db: Db, drafted: StarsDrafted) -> None:
    store.set_stars(db, drafted.room, drafted.stars)


def await_kick_off(db: Db, awaited: KickOffAwaited) -> None:
    if not store.has_duel(db, awaited.room):
        raise NotYet(f"the first match of room {awaited.room} has not been opened")


def open_fixture(db: Db, fixture: FixtureOpened) -> None:
    drafted = store.drafted_table(db, fixture.room)
    if drafted is None:
        raise NotYet(f"the stars of room {fixture.room} have not been drafted")
    pile = store.lock_pile(db, fixture.room)
    if store.has_duel(db, fixture.code):
        return
    dealt, picks = drafted
    managers = {manager.id: manager for manager in dealt.managers}
    stars = {star.id: star for board in dealt.deal.boards for star in board.stars}
    onlookers = [each for each in managers if each in fixture.members and each not in fixture.sides]
    seated = [*fixture.sides, *onlookers]
    pile = table.top_up(pile, seated, ruleset(dealt.rules_version))
    options = msgspec.convert(fixture.options, MatchOptions)
    fixture = msgspec.structs.replace(fixture, shoot_out=fixture.shoot_out or options.always_shoot_out)
    setup = Setup(
        seed=secrets.token_hex(32),
        sides=(managers[fixture.sides[0]], managers[fixture.sides[1]]),
        squads={s: (*dealt.deal.starters[s], *(stars[star] for star in picks[s])) for s in fixture.sides},
        action_deck=dealt.actions,
        chaos_hands={manager: pile.hands[manager] for manager in seated},
        onlookers=tuple(managers[onlooker] for onlooker in onlookers),
        home=fixture.home,
        shoot_out=fixture.shoot_out,
        traits=options.traits,
        rules_version=dealt.rules_version,
        first_attacker=_first_attacker(db, fixture, options, dealt.host),
        first_attack=options.first_attack,
        always_shoot_out=options.always_shoot_out,
    )
    duel = Duel.open(Opening(fixture, setup, seed_hash(setup.seed), hands_hash(setup), time.time()))
    store.set_pile(db, fixture.room, pile)
    store.add_duel(db, duel)
    leavers, _ = store.lock_leavers(db, fixture.room) or ([], 0)
    for manager in leavers:
        playing.set_away(db, duel.code, manager, True)
    wake(db, playing.CLOCK_TIMER)
    outbox.send(db, FixtureStarted(fixture.code, fixture.room))


def take_leavers(db: Db, told: ManagersLeft) -> None:
    """Without a table there is no clock to shorten yet, and a first missed decision will do it."""
    known = store.lock_leavers(db, told.room)
    if known is None or known[1] >= told.version:
        return
    store.set_leavers(db, told.room, list(told.managers), told.version)
    for code in store.pile_and_live_duels(db, told.room)[1]:
        for manager in sorted(set(known[0]) ^ set(told.managers)):
            playing.set_away(db, code, manager, manager in told.managers)


def _first_attacker(db: Db, fixture: FixtureOpened, options: MatchOptions, host: str | None) -> str | None:
    """None leaves it to the home side, or else a coin."""
    first, second = fixture.sides
    match options.first_attack:
        case "host" if host in fixture.sides:
            return host
        case "guest" if host in fixture.sides:
            return second if host == first else first
        case "alternate":
            earlier = [opening.setup for opening in store.openings(db, fixture.room)]
            given = Counter(setup.sides[setup.first_side].id for setup in earlier)
            return None if given[first] == given[second] else min(fixture.sides, key=given.__getitem__)
    return None


def _dealt(cards: Iterable[Footballer], rules: Ruleset) -> tuple[DealtCard, ...]:
    return tuple(
        DealtCard(card.id, rules.rating.of(card), card.is_keeper, msgspec.to_builtins(card)) for card in cards
    )


HANDLERS: Handlers = {
    TableOpened: open_table,
    StarsDrafted: note_stars,
    KickOffAwaited: await_kick_off,
    FixtureOpened: open_fixture,
    ManagersLeft: take_leavers,
}
