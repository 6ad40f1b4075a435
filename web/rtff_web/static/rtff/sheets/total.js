// A manager's total, by footballer, card and sub.
import { h } from "../../core/dom.js";
import { icon } from "../../ui/parts.js";
import { amount } from "../../ui/text.js";
import { seatOf, squad } from "../board.js";
import { chanceOf } from "../forecast.js";
import { cardRow, earnings, footballerRows, row, withReceipts } from "./receipts.js";

const CHANCE =
  "This is an estimate from the points so far and what each squad is expected to add. It knows nobody’s hand.";

/**
 * @param {{game: Game, manager: string}} context
 * @returns {View}
 */
export default function totalSheet({ game, manager }) {
  /** @param {string} id */
  const short = (id) => game.footballers[id].short;
  const part = { class: "subtotal" };

  const account = withReceipts(game, (receipts) => {
    const [{ total, footballers, lost_gambles, subs }] = receipts.managers.filter(
      (each) => each.manager === manager,
    );
    const played = receipts.cards.filter(({ play }) => play.manager === manager);
    return [
      h(
        "table.receipt.account",
        h("caption", "Where the points came from"),
        footballers.map((each) => footballerRows(game, receipts, each)),
        h(
          "tbody",
          lost_gambles.map((each) => cardRow(game, receipts, each, part)),
          subs.map(({ minute, off, on, points }) =>
            row([icon("swap"), " Sub"], amount(points), `${short(on)} for ${short(off)} at ${minute}′`, part),
          ),
        ),
        h("tfoot", row("Total", amount(total))),
      ),
      played[0] && [h("h3", "What each card has done"), played.map((each) => earnings(game, each))],
    ];
  });

  return () => {
    const chance = chanceOf(game, manager);
    const isOn = game.view.status === "live" || game.view.status === "waiting";
    return [
      (manager !== game.view.you || !isOn) && squad(game, manager),
      account(),
      isOn && game.rules.cards[0] && h("p.muted", `Cards in hand: ${seatOf(game, manager).hand_size}`),
      chance && h("p.note.estimate", chance, h("span", CHANCE)),
    ];
  };
}
