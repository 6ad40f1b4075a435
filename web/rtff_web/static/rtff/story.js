// Puts ledger lines, notices and the match's moments into words.
import { h } from "../core/dom.js";
import { openSheet } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { amount, signed } from "../ui/text.js";
import { cardIcon, rule } from "./catalogue.js";

const PERIODS = [["Kick-off", "Half time"], ["Second half", "End of the second half"], ["Extra time", "Extra time: the turn"], ["Extra time: second half", "End of extra time"]];

/** @param {GameNews} line */
export const isBig = (line) => Math.abs(line.points) >= 10 || rule[line.action]?.group === "big_moment";

/** @param {Game} game @param {any} item A line, a notice or a moment. @returns {string} */
export function tell(game, item) {
  const [who, off, on] = [item.footballer, item.off, item.on].map((id) => game.footballers[id]?.short);
  const card = rule[item.card ?? item.cards?.at(-1)?.card]?.name;
  const [by, action] = [game.name(item.manager), rule[item.action]?.name];
  const onWho = who ? ` on ${who}` : "";
  /** @type {Record<string, string>} */
  const texts = {
    action: `${action}: ${who}`,
    reversal: `${action ?? card} taken back: ${who}`,
    bonus: `${card} bonus: ${who}`,
    time_warp: `${card}: ${who}’s ${action?.toLowerCase()}`,
    gamble_lost: `${card} lost`,
    penalty_curse: card + onWho,
    sub: `Sub: ${who} comes in`,
    cards_dealt: !game.rules.cards.length ? "" : item.deal > 1 ? "On the hour: new cards are dealt" : "Cards are dealt",
    card_played: `${by} played ${card}${item.effect ? `: ${rule[item.effect].name}` : ""}${onWho}${item.call ? `, calling ${item.call}` : ""}`,
    card_expired: `${card}${onWho} ran out`,
    card_lost: `${card}${onWho} is lost`,
    card_moved: `${card} moves to ${who}`,
    manager_sub: `${by} swapped ${off} for ${on}`,
    substitution: `${on} replaces ${off}${item.manager ? ` for ${game.name(item.manager, "you")}` : ""}`,
    substitution_undone: `${on} is back${item.manager ? ` for ${game.name(item.manager, "you")}` : ""}: ${off} never came on`,
    period_started: PERIODS[item.period - 1]?.[0],
    period_ended: PERIODS[item.period - 1]?.[1],
    full_time: "Full time",
    suspended: "Match suspended",
    resumed: "Play resumes",
    abandoned: "Match abandoned",
    reopened: "Match reopened",
  };
  return (texts[item.kind] ?? (rule[item.kind] ? `${rule[item.kind].name}: ${who}` : "")) + (item.reason ? `: ${item.reason}` : "");
}

/** Full time shows everybody's cards, so those who play on are told. @param {Game} game */
export function reopening(game) {
  const moment = game.view.moments.filter((each) => each.kind === "reopened").at(-1);
  return moment && h("p.note.warn", icon("whistle"),
    h("span.grow", h("b", `${tell(game, moment)}. `), "The earlier result was withdrawn, and hands may have been seen."));
}

/** @param {Game} game @param {GameNews} line */
function receipt(game, line) {
  const { worth, effects = [], cards = [], share = 1, previous_multiplier: paid } = line;
  const row = (/** @type {Child} */ label, /** @type {Child} */ value) => h("tr", h("th", { scope: "row" }, label), h("td", value));
  const factor = (/** @type {number} */ times) => (times === 1 ? "" : `× ${times}`);
  return h("table.receipt", h("caption", `${line.minute}′ ${tell(game, line)}`), h("tbody",
    worth != null && row(rule[line.action].name, signed(worth)),
    effects.map((each) => row([rule[each.effect].name, h("small", "Match effect")], factor(each.factor) || "sets its worth")),
    cards.map((each) => row([cardIcon(rule[each.card]), ` ${rule[each.card].name}`, each.effect && `: ${rule[each.effect].name}`, h("small", `Played by ${game.name(each.by, "you")}`)], factor(each.factor))),
    line.capped && row("The cap", `× ${game.rules.limits.max_multiplier} in all`),
    paid && row("Less what was paid", `× ${paid}`),
    share !== 1 && row("Share", share ? "half" : "none"),
    line.reverses && row("Taken back", "reversed"),
    row(h("b", `For ${game.name(line.manager, "you")}`), amount(line.points))));
}

/** @param {Game} game @param {GameNews[]} lines */
export const receiptSheet = (game, lines) =>
  openSheet(lines.length > 1 ? `${lines.length} receipts` : "Receipt", () => lines.map((line) => receipt(game, line)));
