"""A match between Ann and Bob, told a move at a time, with Cat looking on."""

from msgspec.structs import replace

from rtff_scoring.engine.totally_football import referee, view, windows
from rtff_scoring.engine.totally_football.cards import OUTFIELD_STATS, ActionCard, ChaosCard, Footballer
from rtff_scoring.engine.totally_football.match import Manager, Setup
from rtff_scoring.engine.totally_football.moves import Entry, Move, Refusal
from rtff_scoring.engine.totally_football.rulesets import NEWEST

KINDS = NEWEST.chaos.kinds
ANN, BOB, CAT = (Manager(name.lower(), name) for name in ("Ann", "Bob", "Cat"))
BLANKS = tuple(ActionCard(f"blank-{number}", "Blank", "save", 0) for number in range(50))
# In all but name a blank, unless somebody reacts with it.
FILLER = "varcical"


def squad(letter, changes):
    """Keeper `a0` and outfielders `a1` to `a10`, with 3 for every stat that `changes` does not give."""
    cards = []
    for number in range(11):
        name = f"{letter}{number}"
        given = dict(changes.get(name, {}))
        trait, keeper = given.pop("trait", None), number == 0 or "save" in given
        stats = dict.fromkeys(["save"] if keeper else OUTFIELD_STATS, 3) | given
        cards.append(Footballer(name, name, "GK" if keeper else "MF", stats, trait))
    return tuple(cards)


class Story:
    """`ann`, `bob` and `cat` list chaos cards; `a1={"pass": 5}` changes a footballer. Ann is at home."""

    def __init__(self, ann=(), bob=(), cat=(), **given):
        rules = {"seed": "story", "home": "ann", "action_deck": BLANKS, "rules_version": NEWEST.version}
        rules |= {
            name: given.pop(name)
            for name in (*rules, "shoot_out", "traits", "first_attacker")
            if name in given
        }
        hands = {
            manager: tuple(
                ChaosCard(f"{manager}-{number}", kind)
                for number, kind in enumerate([*kinds, *[FILLER] * 4][:4])
            )
            for manager, kinds in {"ann": ann, "bob": bob, "cat": cat}.items()
        }
        squads = {"ann": squad("a", given), "bob": squad("b", given)}
        setup = Setup(sides=(ANN, BOB), squads=squads, chaos_hands=hands, onlookers=(CAT,), **rules)
        self.match, self.news = referee.start(setup), []

    def attempt(self, manager, kind, **details):
        return referee.play(self.match, Entry(manager, Move(kind, **{"turn": self.match.turn, **details})))

    def move(self, manager, kind, **details):
        after = self.attempt(manager, kind, **details)
        assert not isinstance(after, Refusal), after
        self.match = after
        self.news += after.news
        return self

    def refusal(self, manager, kind, **details):
        return self.attempt(manager, kind, **details).code

    def held(self, manager, kind):
        return next(card.id for card in self.match.seats[manager].hand if card.kind == kind)

    def chaos(self, manager, kind, helps=None):
        return self.move(manager, "chaos", card=self.held(manager, kind), helps=helps)

    def chaos_refusal(self, manager, kind, helps=None):
        return self.refusal(manager, "chaos", card=self.held(manager, kind), helps=helps)

    def everybody_passes(self):
        """Until the match wants a decision. Those who owe one have no window of their own to pass."""
        while passing := [manager for manager, wait in self.waiting.items() if wait == "window"]:
            self.move(passing[0], "pass")
        return self

    def kick_off(self):
        return self.move("ann", "keeper", footballer="a0").move("bob", "keeper", footballer="b0")

    def line_up(self, action, attacker=None, defender=None):
        """As far as the action cards. Without names, the first who can play."""
        if self.match.stage == "kick_off":
            self.kick_off().everybody_passes()
        match = self.match
        attacker = attacker or (match.carrier or match.attackers.available[0]).id
        self.move(match.attackers.manager.id, "attack", footballer=attacker, action=action)
        if action != "shot":
            side = self.match.defenders
            self.move(side.manager.id, "defend", footballer=defender or side.available[0].id)
        return self

    def lay(self, manager, card=None):
        """`card` is (stat, value), and takes the place of the first in the hand."""
        side = self.side(manager)
        if card:
            side.hand = (replace(side.hand[0], stat=card[0], value=card[1]), *side.hand[1:])
        return self.move(manager, "card", card=side.hand[0].id)

    def reveal(self, ann=None, bob=None):
        return self.lay("ann", ann).lay("bob", bob)

    def duel(self, action, attacker=None, defender=None, ann=None, bob=None):
        return self.line_up(action, attacker, defender).reveal(ann, bob).everybody_passes()

    def win(self, action, attacker=None, defender=None):
        self.line_up(action, attacker, defender)
        stat = self.seen().board.duel.attack.stat
        return self.reveal(ann=(stat, 3), bob=(stat, 3)).everybody_passes()

    def duels_until(self, played):
        """Shots from the build-up, all saved. An even number leaves the ball where it was."""
        while self.match.duels_played < played:
            self.duel("shot")
        return self

    def roll(self):
        return self.move("ann", "roll").move("bob", "roll")

    def side(self, manager):
        return self.match.sides[self.match.seats[manager].side]

    def seen(self, viewer=None):
        return view.view(self.match, viewer)

    def told(self, kind):
        return [news for news in self.news if news.type == kind]

    def discards(self, manager):
        return [footballer.id for footballer in self.side(manager).discards]

    @property
    def waiting(self):
        return windows.waiting(self.match)

    @property
    def ball(self):
        ball = self.seen().board.ball
        return ball.manager, ball.zone, ball.carrier

    @property
    def goals(self):
        return tuple(side.goals for side in self.match.sides)

    @property
    def sums(self):
        """Attack, defence and who leads, in the duel being played or else the last."""
        board = self.seen().board
        duel = board.duel or board.last_duel
        return duel.attack.total, duel.defence.total, duel.leader
