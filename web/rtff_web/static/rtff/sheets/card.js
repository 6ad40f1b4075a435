// Reading a card, and playing it.
import { h } from "../../core/dom.js";
import { setting } from "../../ui/parts.js";
import { signed } from "../../ui/text.js";
import { cardText, rule } from "../catalogue.js";
import { byPoints, confirm, refused, targets } from "./moves.js";

/**
 * A reason speaks of one footballer, so each has a row. Those that cover a crowd are folded away.
 * @param {Game} game
 * @param {CardMoves["blocked"]} groups
 */
function blocked(game, groups) {
  /** @param {boolean} isCrowd */
  const rows = (isCrowd) =>
    groups
      .filter((each) => each.footballers.length > 2 === isCrowd)
      .flatMap(({ reason, footballers }) =>
        footballers.map((id) => h("p", h("b", game.footballers[id].short), `: ${reason}`)),
      );
  const crowd = rows(true);
  return h(".blocked", rows(false), crowd[0] && h("details", h("summary", "Why not the others?"), crowd));
}

/**
 * @param {{game: Game, card: string}} context
 * @returns {View}
 */
export default function cardSheet({ game, card }) {
  let [chosen, call] = ["", ""];
  const sorted = byPoints(game);
  /** @param {string} id */
  const choose = (id) => {
    chosen = id;
  };
  /** @param {string} id */
  const makeCall = (id) => {
    call = id;
  };
  return () => {
    const moves = game.latest.hand.find((each) => each.card === card);
    if (!moves) return cardText(rule[card]);
    const footballer = moves.targets.includes(chosen) ? chosen : "";
    /** @param {string} id */
    const warp = (id) =>
      moves.warps
        .filter((each) => each.footballer === id)
        .map((each) => `${signed(each.points)} for his ${rule[each.action].name.toLowerCase()}`);
    const missing =
      (moves.needs_target && !footballer && "Choose a footballer") ||
      (moves.calls[0] && !call && "Make your call");
    const label = missing || (footballer ? `Play on ${game.footballers[footballer].short}` : "Play it");
    return [
      cardText(rule[card]),
      refused(moves.refusal),
      targets(game, "Play it on", sorted(moves.targets), footballer, choose, warp),
      moves.targets[0] && h("small.muted", "Each has his points in the whole match so far."),
      moves.playable &&
        moves.calls[0] &&
        setting(
          "Your call",
          moves.calls.map((id) => [id, rule[id].name]),
          call,
          makeCall,
        ),
      blocked(game, moves.blocked),
      moves.playable &&
        h(
          ".confirm",
          confirm(game, { card, footballer: footballer || null, call: call || null }, !missing, label),
        ),
    ];
  };
}
