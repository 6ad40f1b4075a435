// The middle of the screen: the duel in play or the one just decided, with its sum spelled out.
import { h } from "../core/dom.js";
import { lazy } from "../core/router.js";
import { openSheet } from "../ui/overlays.js";
import { art, icon } from "../ui/parts.js";
import { points, signed } from "../ui/text.js";
import { chaosCard, effect, portrait, rules, surname } from "./cards.js";

/** The news of duels that were decided. @param {MatchNews[]} news */
export const outcomes = (news) => /** @type {DuelOutcome[]} */ (news.filter((item) => item.duel && item.type !== "reveal"));

/** @param {Reckoning} duel */
export function duelName({ number }) {
  const late = number - rules.limits.duels;
  return late < 1 ? `Duel ${number}` : late > 1 ? `Penalty ${late - 1}` : "Added time";
}

/** @param {Reckoning} duel @param {Side} side */
const sumOf = (duel, side) => (duel.attack.manager === side.manager ? duel.attack : duel.defence);

/** @param {Match} match @param {Reckoning} duel @param {Side} side */
function sum(match, duel, side) {
  const { footballer, stat, card, parts, total } = sumOf(duel, side);
  const who = footballer && match.card(footballer);
  const mine = side.manager === match.me?.id && match.view.you?.chosen_card;
  const isIdle = card && card.stat !== duel.attack.stat && card.stat !== duel.defence.stat;
  const leads = duel.leader === side.manager;
  if (!who) return h(".sum.vacant", "Who will stop it?");
  return h(".sum.paper", { class: leads && "leads", role: "group", "aria-label": match.name(side.manager) },
    h(".row", portrait(who), h("b.grow.clip", surname(who))),
    h("ul", parts.map(({ source, label, value }) =>
      h("li", { key: label + value + parts.length, class: `from-${source}` }, h("span.grow.clip", source === "stat" ? stat : label),
        source === "dice" && art(`die-${value}`), h("b", source === "stat" ? value : signed(value))))),
    h("p.equals", h("span.grow", leads ? [icon("check"), duel !== match.view.duel ? " Won" : duel.decided_by === "total" ? " Ahead" : " Winning"] : "Total"), h("b", { pulse: total }, points(total))),
    card ? h("p.laid.shown", { key: card.id }, "Played ", h("b", effect(card)), isIdle && ": no effect")
      : match.view.stage === "roll" && !duel.leader ? h("p.laid", "Plus a die")
      : match.view.stage === "cards" && !duel.leader && h("p.laid", { class: side.card_in && "face-down" }, mine ? `Face down: ${effect(mine)}` : side.card_in ? "Card face down" : "No card yet"));
}

/** @param {Reckoning} duel */
function reason({ attack, defence, decided_by }) {
  const [low, high] = [attack.total, defence.total].sort((a, b) => a - b).map(points);
  return { total: `${high} beats ${low}`, tie: "Level: a tie goes to the defence", home_advantage: "Level: Home Advantage wins it", red_card: "A Red Card decides it" }[decided_by];
}

/** @param {Match} match @param {ChaosPlay} play */
const credit = ({ name }, { manager, helps }) => name(manager) + (helps === manager ? "" : ` for ${name(helps)}`);

/** Both sums, and what settled them. @param {Match} match @param {Reckoning} duel */
export const reckoning = (match, duel) => [
  h(".pair", { key: duel.number }, match.ends.map((side) => sum(match, duel, side))),
  duel.leader && h("p.verdict", reason(duel)),
  duel.chaos.map((play) => h("p.chaos-line", art(`chaos-${play.kind}`), h("b", rules.chaos_cards[play.kind].name), ` ${credit(match, play)}`, play.cancelled && " (cancelled)")),
];

/** The last duel in brief, which stays while the next is played, and opens them all. @param {Match} match */
export function lastDuel(match) {
  const { view: { last_duel: duel }, me, name } = match;
  if (!duel?.leader) return null;
  const brief = (/** @type {Sum} */ { stat, parts: [first, ...rest], total }) =>
    [stat, first.value, ...rest.map((part) => signed(part.value).replace(/^0/, "+0")), rest[0] && `= ${points(total)}`].filter(Boolean).join(" ");
  const winner = duel.leader === me?.id ? "you won" : me?.role === "player" ? "you lost" : `${name(duel.leader)} won`;
  const how = { total: "", tie: " on a tie", home_advantage: " by Home Advantage", red_card: " by a Red Card" }[duel.decided_by];
  return h("button.item.last-duel", { onclick: () => openSheet("Every duel", lazy(() => import("./history.js"), match)) },
    h("span.grow", h("b", `${duelName(duel)}: ${winner}${how}`), h("small", match.ends.map((side) => brief(sumOf(duel, side))).join(" v "))),
    "All duels", icon("next"));
}

/** @param {Match} match */
export function centre(match) {
  const { view, name, outcome, me } = match;
  const duel = match.isFresh() ? view.last_duel : (view.duel ?? view.last_duel);
  const { winner, shoot_out } = view.result ?? {};
  const pending = view.window?.pending ?? [];
  const lesson = (/** @type {string} */ title, /** @type {string} */ topic) =>
    h(".panel.lesson", h("h2", title), h("p", rules.how_to_play.find((each) => each.title === topic)?.text));
  return h("section.duel", { "aria-label": "The duel" },
    match.isOver() && h(".final", winner && icon("cup"), h("h2", !winner ? "A draw" : winner === me?.id ? "You win!" : `${name(winner)} wins`),
      shoot_out && h("p", `${Object.values(shoot_out).sort((a, b) => b - a).join("–")} on penalties`)),
    pending.map((play) => chaosCard(play.kind, `Played by ${credit(match, play)}`)),
    view.stage === "order" && !match.isFresh() ? lesson(`Penalties: ${name(view.ball.manager)} kicks first`, "Penalties")
      : duel ? [
        h("h2.centre", duel === view.duel ? [rules.actions[duel.action].name, h("span.muted", ` · ${name(duel.attack.manager)}`)] : `${duelName(duel)}: ${outcome?.text}`),
        reckoning(match, duel),
      ] : !pending[0] && lesson(`${name(view.ball.manager)} attacks first`, "A duel"));
}
