// A card that has been played, and what it has earned so far.
import { cardText, rule } from "../catalogue.js";
import { earnings, withReceipts } from "./receipts.js";

/**
 * @param {{game: Game, play: GameNews}} context
 * @returns {View}
 */
export default function playSheet({ game, play }) {
  const account = withReceipts(game, ({ cards }) =>
    cards.filter((each) => each.play.seq === play.seq).map((each) => earnings(game, each)),
  );
  return () => [[play.card, play.effect].map((id) => id && cardText(rule[id])), account()];
}
