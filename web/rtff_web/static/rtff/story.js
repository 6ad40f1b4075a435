// Puts ledger lines, notices and the match's moments into words.
import { h } from "../core/dom.js";
import { icon } from "../ui/parts.js";
import { rule } from "./catalogue.js";
import { opens } from "./on-tap.js";

const PERIODS = [["Kick-off", "Half time"], ["Second half", "End of the second half"], ["Extra time", "Extra time: the turn"], ["Extra time: second half", "End of extra time"]];

/** @param {GameNews} line */
export const isBig = (line) => Math.abs(line.points) >= 10 || rule[line.action]?.group === "big_moment";

/** Not the reversal of a chalk-off that had no goal to take back. @param {GameNews} line */
export const isChalkOff = (line) => line.kind === "reversal" && line.action === "goal_chalked_off" && (line.worth ?? rule.goal.worth) === rule.goal.worth;

/** The notice of the sub that a line pays for. @param {Game} game @param {GameNews} line */
export const subOf = (game, line) => (line.kind === "sub" ? game.news.find((item) => item.kind === "manager_sub" && item.seq === line.seq) : undefined);

/** @param {Game} game @param {any} item A line, a notice or a moment. @returns {string} */
export function tell(game, item) {
  const [who, off, on] = [item.footballer, (subOf(game, item) ?? item).off, item.on].map((id) => game.footballers[id]?.short);
  const card = rule[item.card ?? item.cards?.at(-1)?.card]?.name;
  const [by, action] = [game.name(item.manager), rule[item.action]?.name];
  const onWho = who ? ` on ${who}` : "";
  const takenBack = `${item.action === "goal_chalked_off" ? "Chalk-off" : action} taken back: ${who}`;
  /** @type {Record<string, string>} */
  const texts = {
    action: `${action}: ${who}`,
    retraction: takenBack,
    reversal: item.reversed_kind !== "action" ? `${card} undone: ${who}` : isChalkOff(item) ? `${action}: ${who}` : takenBack,
    bonus: `${card} bonus: ${who}`,
    time_warp: `${card}: ${who}’s ${action?.toLowerCase()}`,
    gamble_lost: `${card} lost to ${who}’s ${action?.toLowerCase()}`,
    penalty_curse: card + onWho,
    sub: `Sub: ${who} for ${off}`,
    cards_dealt: !game.rules.cards.length ? "" : item.deal > 1 ? "On the hour: new cards are dealt" : "Cards are dealt",
    card_played: `${by} played ${card}${item.effect ? `: ${rule[item.effect].name}` : ""}${onWho}${item.call ? `, calling the next ${item.call}` : ""}`,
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

/** @param {Game} game @param {GameNews[]} lines */
export const opensReceipt = (game, lines) =>
  opens(lines.length > 1 ? `${lines.length} receipts` : "Receipt", () => import("./sheets/lines.js"), { game, lines });
