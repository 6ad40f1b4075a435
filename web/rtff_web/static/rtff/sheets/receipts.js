// The server's account of each total and each card, and the rows that show it.
import { h } from "../../core/dom.js";
import { shirt } from "../../ui/kits.js";
import { icon } from "../../ui/parts.js";
import { amount, signed } from "../../ui/text.js";
import { cardIcon, rule } from "../catalogue.js";
import { tell } from "../story.js";

const READ_EVERY_MS = 2000;

/**
 * A view of the receipts. They are read only while it is drawn, and never ahead of what the screen shows.
 * @param {Game} game
 * @param {(receipts: Receipts) => Child} draw
 * @returns {View}
 */
export function withReceipts(game, draw) {
  /** @type {Receipts | undefined} */
  let receipts;
  /** @type {GameNews[] | undefined} */
  let readFor;
  let [due, trouble] = [0, ""];
  async function read() {
    const { news } = game;
    due = Infinity;
    try {
      receipts = await game.api.get(`${game.path}/receipts?upto=${game.view.seq}`);
      [readFor, trouble] = [news, ""];
    } catch (error) {
      trouble = /** @type {Error} */ (error).message;
    }
    due = performance.now() + READ_EVERY_MS;
  }
  return () => {
    if (readFor !== game.news && performance.now() >= due) read();
    return [
      trouble && h("p.note.warn", icon("offline"), trouble),
      receipts ? draw(receipts) : !trouble && h("p.muted", { role: "status" }, "Adding it up…"),
    ];
  };
}

/** @type {(label: Child, value: Child, about?: Child, props?: Props) => VNode} */
export const row = (label, value, about, props = {}) =>
  h("tr", props, h("th", { scope: "row" }, label, about && h("small", about)), h("td", value));

/** @param {Rule} card */
export const cardLabel = (card) => [cardIcon(card), ` ${card.name}`];

/**
 * @param {Game} game
 * @param {Receipts} receipts
 * @param {CardPaid} paid
 * @param {Props} [props]
 */
export function cardRow(game, { cards }, paid, props) {
  const [{ play }] = cards.filter((each) => each.play.seq === paid.play);
  const about = `Played by ${game.name(play.manager, "you")} at ${play.minute}′`;
  return row(cardLabel(rule[play.card ?? ""]), amount(paid.points), about, props);
}

/** @param {FootballerPaid["actions"][0]} paid */
function actionRow({ action, count, points }) {
  const { name, worth } = rule[action];
  const isPlain = points === count * worth || action === "goal_chalked_off";
  const about = isPlain ? count > 1 && `${signed(points / count)} each` : "With match effects";
  return row(count > 1 ? `${name} × ${count}` : name, amount(points), about);
}

/**
 * @param {Game} game
 * @param {Receipts} receipts
 * @param {FootballerPaid} paid
 */
export function footballerRows(game, receipts, { footballer, points, actions, cards }) {
  const { kit, short } = game.footballers[footballer];
  return h(
    "tbody.parts",
    row([shirt(kit), ` ${short}`], amount(points), "", { class: "subtotal" }),
    actions.filter(({ action, points }) => points || rule[action].worth).map(actionRow),
    cards.map((each) => cardRow(game, receipts, each)),
  );
}

/**
 * What a card has gained or cost each manager.
 * @param {Game} game
 * @param {CardEarnings} card
 */
export function earnings(game, { play, points }) {
  const rows = Object.entries(points).map(([id, gain]) => row(`For ${game.name(id, "you")}`, amount(gain)));
  return h(
    "table.receipt",
    h("caption", `${play.minute}′ ${tell(game, play)}`),
    h("tbody", rows[0] ? rows : row("No points changed", amount(0))),
  );
}
