"""The bots' policy."""

from benchmarks.bots import measure
from rtff_scoring.engine.rtff import Play, Sub, bot_move
from tests.scoring.engine.rtff.live import LiveGame
from tests.scoring.engine.rtff.nasty import any_house_rules
from tests.scoring.engine.rtff.story import Story


def holding(story, manager, *cards):
    return story.entry("cards_dealt", manager=manager, cards=list(cards))


def test_a_bot_clearly_beats_random_play():
    figures = measure(80)
    assert figures["clearly_better"]
    assert figures["won"] > 1.5 * figures["lost"]


def test_a_bot_only_asks_for_what_is_legal():
    asked = []

    def watch(game):
        if game.position % 5 == 0 and (move := bot_move(game, game.managers[0])):
            asked.append(type(move))
            assert game.check(move) is None

    for number in range(20):
        LiveGame(number, watch)
        LiveGame(number, watch, any_house_rules(number))
    assert set(asked) == {Play, Sub}


def test_a_bot_warps_a_goal_but_not_a_foul():
    story = holding(Story().half_time().at(5000), "B", "time_warp").does("a9", "foul")
    assert bot_move(story.game, "B") is None
    move = bot_move(story.does("a9", "goal").game, "B")
    assert (move.card, move.footballer) == ("time_warp", "a9")


def test_a_bot_replaces_a_man_who_is_sent_off_with_the_busiest():
    move = bot_move(Story().at(600).does("h6", *["pass"] * 12).does("a4", "red_card").game, "B")
    assert (move.off, move.on) == ("a4", "h6")


def test_a_bot_boosts_nothing_that_the_house_makes_a_cost():
    def move(**house_rules):
        return bot_move(holding(Story(**house_rules), "B", "turbo_pass").game, "B")

    assert move().card == "turbo_pass"
    assert not isinstance(move(worth={"pass": -1}), Play)


def test_a_bot_weighs_a_sub_at_the_houses_price():
    def move(**house_rules):
        return bot_move(Story(**house_rules).half_time().does("a4", "red_card").game, "B")

    assert move().off == "a4"
    assert move(sub_cost=50) is None


def test_a_bot_brings_on_whoever_the_house_pays_most():
    def newcomer(**house_rules):
        return bot_move(Story(**house_rules).does("a4", "red_card").game, "B").on

    assert newcomer() in ("h6", "h7", "h8")
    assert newcomer(worth={"pass": 0}) in ("h10", "h11")
    assert newcomer(worth={"save": 50}) == "a1"


def test_a_bot_sees_no_poor_form_in_a_match_whose_passes_nobody_reports():
    assert bot_move(Story().half_time().replace("h6", "h14").game, "B") is None


def test_a_rivals_hand_makes_no_difference_to_a_bot():
    stories = (
        holding(holding(Story(), "B", "mirror", "turbo_pass"), "A", card) for card in ("jinx", "gamble")
    )
    first, second = (bot_move(story.game, "B") for story in stories)
    assert first == second is not None
