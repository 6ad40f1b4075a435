// The cards in hand and the sub, under the thumb.
import { h } from "../core/dom.js";
import { icon } from "../ui/parts.js";
import { cardFace, rule } from "./catalogue.js";
import { opens } from "./on-tap.js";

export const cardSheet = () => import("./sheets/card.js");
export const subSheet = () => import("./sheets/sub.js");

/**
 * @param {Game} game
 * @param {CardOrSub} move
 */
export const moveName = (game, { card, footballer, on = "" }) =>
  card
    ? rule[card].name + (footballer ? ` on ${game.footballers[footballer].short}` : "")
    : `Your sub for ${game.footballers[on].short}`;

/** @param {Game} game */
export function hand(game) {
  const { hand: cards, sub } = game.latest;
  /** @type {(moves: CardMoves, index: number) => VNode} */
  const button = ({ card, playable }, index) =>
    h(
      "button",
      {
        key: card + cards.slice(0, index).filter((each) => each.card === card).length,
        class: !playable && "idle",
        onclick: opens(rule[card].name, cardSheet, { game, card }),
      },
      cardFace(rule[card]),
      !playable && h("span.sr", "Not playable now"),
    );
  return h(
    ".dock.hand",
    { role: "group", "aria-label": "Your hand" },
    cards[0]
      ? h(".cards.grow", cards.map(button))
      : h("p.muted.grow.centre", game.rules.cards[0] ? "No cards in hand" : "No cards in this game"),
    h(
      ".moves",
      sub && h("button.btn", { onclick: opens("Make a sub", subSheet, game) }, icon("swap"), "Sub"),
      game.own?.padButton(),
    ),
  );
}
