// The receipt of a line of the ledger: what happened, and then the arithmetic.
import { h } from "../../core/dom.js";
import { amount, signed } from "../../ui/text.js";
import { rule } from "../catalogue.js";
import { isChalkOff, subOf, tell } from "../story.js";
import { cardLabel, row } from "./receipts.js";

/** A chalk-off's line is named for what took the goal back. @param {GameNews} line */
const actionOf = (line) => rule[isChalkOff(line) ? "goal" : line.action];

/**
 * @param {Game} game
 * @param {GameNews} line
 */
function whatHappened(game, line) {
  /** @type {(id?: string) => string} */
  const short = (id = "") => game.footballers[id]?.short ?? "the footballer";
  const [who, deed] = [short(line.footballer), actionOf(line)?.name.toLowerCase()];
  const cause = game.news.find(
    (each) => each.kind === "action" && each.event === (line.reverses ?? line.event),
  );
  const when = cause ? ` at ${cause.minute}′` : "";
  const gamble = line.cards?.find((each) => each.card === "gamble");
  const betOn = short(
    game.news.find((each) => each.kind === "card_played" && each.seq === gamble?.play)?.footballer,
  );
  const bet = `${game.name(gamble?.by ?? "")} bet that the match’s next ${deed} would be ${betOn}’s`;
  switch (line.kind) {
    case "sub":
      return `${game.name(line.manager)} took off ${short(subOf(game, line)?.off)} and brought on ${who}. Points already won stay, and ${who} pays from here on.`;
    case "time_warp":
      return `It went back to ${who}’s ${deed}${when} and doubled it, so this pays the difference.`;
    case "gamble_lost":
      return `${bet}, but it was ${who}’s.`;
    case "reversal":
      return `${who}’s ${deed}${when} ${isChalkOff(line) ? "was chalked off" : "no longer stands"}, so all that came of it is undone.`;
    case "action":
      return gamble && `${bet}, and it was.`;
    default:
      return rule[line.cards?.[0].effect ?? line.cards?.[0].card ?? ""].text;
  }
}

/**
 * How the line, or the one that it reverses, came to its points.
 * @param {Game} game
 * @param {GameNews} line
 */
function arithmetic(game, line) {
  const {
    worth,
    effects = [],
    cards = [],
    share = 1,
    multiplier = 1,
    previous_multiplier: before = 1,
  } = line;
  const points = line.reverses ? -line.points : line.points;
  /** @type {(card: NonNullable<GameNews["cards"]>[0], value: string) => VNode} */
  const cardRow = ({ card, effect, by }, value) =>
    row(
      [cardLabel(rule[card]), effect && `: ${rule[effect].name}`],
      value,
      `Played by ${game.name(by, "you")}`,
    );
  if (worth == null)
    return cards[0] ? cardRow(cards[0], signed(points)) : row("The cost of a sub", signed(points));
  /** @param {number} times */
  const factor = (times) => times !== 1 && `× ${times}`;
  return [
    row(actionOf(line).name, signed(worth)),
    effects.map((each) =>
      row(rule[each.effect].name, factor(each.factor) || "sets its worth", rule[each.effect].text),
    ),
    cards.map((each, index) =>
      cardRow(each, factor(each.factor) || (index || share === 1 ? "" : share ? "× ½" : "× 0")),
    ),
    line.capped &&
      row("The cap", `× ${game.rules.limits.max_multiplier} in all`, "No action is multiplied by more"),
    (line.reversed_kind ?? line.kind) === "time_warp" && [
      row("It comes to", signed(worth * multiplier * share)),
      row("Less what it had paid", signed(-worth * before * share)),
    ],
  ];
}

/**
 * @param {{game: Game, lines: GameNews[]}} context
 * @returns {View}
 */
export default function linesSheet({ game, lines }) {
  /** @param {GameNews} line */
  function receipt(line) {
    const story = whatHappened(game, line);
    return [
      story && h("p", story),
      h(
        "table.receipt",
        h("caption", `${line.minute}′ ${tell(game, line)}`),
        h("tbody", arithmetic(game, line), line.reverses && row("Undone", signed(line.points))),
        h("tfoot", row(`For ${game.name(line.manager, "you")}`, amount(line.points))),
      ),
    ];
  }
  return () => lines.map(receipt);
}
