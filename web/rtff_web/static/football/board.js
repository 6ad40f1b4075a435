// What everybody sees around the duel: score, pitch, commentary and squads.
import { h } from "../core/dom.js";
import { art, icon } from "../ui/parts.js";
import { signed } from "../ui/text.js";
import { OUTFIELD_STATS, rules, surname } from "./cards.js";

const ZONES = ["build_up", "progression", "final_third"];

/** @param {Match} match */
export function score({ view, ends, avatar, name, isFresh }) {
  const { duels } = rules.limits;
  const end = (/** @type {Side} */ { manager, lasting }) => {
    const kicks = view.shoot_out?.kicks[manager];
    return h(".dugout", h(".row", avatar(manager), h("b.clip", name(manager))), h(".row.wrap",
      kicks?.map((scored) => h("span.kick", { role: "img", "aria-label": scored ? "Scored" : "Missed", class: scored && "scored" }, icon(scored ? "check" : "close"))),
      view.wins_ties === manager && h("span.tag", "Wins ties"),
      !kicks && lasting.map((each) => h("span.tag", `${signed(each.value)} ${each.stat}`))));
  };
  const goals = ends.map((side) => side.goals).join("–");
  // The last shot is told before the whistle that follows it.
  const period = isFresh() && view.last_duel?.number === duels + 1 ? "added time" : view.period === "play" ? `Duel ${duels - view.duels_left + 1} of ${duels}` : view.period === "shoot_out" ? "Penalties" : view.period.replace("_", " ");
  return h(".tally", end(ends[0]), h("p.centre", h("b.display", { pulse: goals }, goals), h("span.eyebrow", ` ${period}`)), end(ends[1]));
}

/** Four bands, the viewer's own goal on the left. The zones are named for whoever has the ball. @param {Match} match */
export function pitch({ view, ends, choice, card, name, avatar, colour, outcome, isFresh }) {
  const { manager, zone } = view.ball;
  const action = view.duel?.action ?? choice.action;
  const route = action && rules.zones[zone].actions[action];
  const vars = { from: ZONES.indexOf(zone), to: route ? [...ZONES, null].indexOf(route.to) : null, seat: `var(--seat-${colour(manager) % 11})` };
  return h(".zones", { role: "img", "aria-label": `${name(manager)} has the ball: ${rules.zones[zone].name}`, class: manager !== ends[0].manager && "leftward", vars },
    art("markings", { class: "markings" }),
    h(".bands", h("span"), ZONES.map((each) => h("span", { class: each === zone && "here" }, rules.zones[each].name))),
    ends.map(({ keeper }) => h("span.gloves", keeper && [art("stat-save"), card(keeper).stats.save])),
    route && h("span.route"),
    h("span.ball", art("match-ball"), avatar(manager)),
    isFresh() && (outcome?.type === "goal" || outcome?.scored) && h("b.goal-flash", { key: outcome.seq }, "Goal!"));
}

/** @param {Match} match */
export const commentary = ({ view }) =>
  h(".commentary", { role: "log", "aria-label": "Commentary", tabindex: 0 },
    view.news.map((item, key) => h("p", { key, class: `told-${item.type}` }, item.text)).reverse());

/** @param {Match} match @param {Side} side */
export function squad({ view, card, name }, { manager, available, discards, keeper, action_cards }) {
  const [{ chaos_plays_left, away }] = view.managers.filter((each) => each.id === manager);
  const row = (/** @type {FootballerCard} */ who) =>
    h("tr", { key: who.id },
      h("th.clip", { scope: "row" }, discards.includes(who.id) ? h("s", surname(who), h("span.sr", ", discarded")) : surname(who), " ", view.traits && h("small", who.trait)),
      who.stats.save ? h("td", { colspan: 5 }, `save ${who.stats.save}`) : OUTFIELD_STATS.map((stat) => h("td", who.stats[stat])));
  return h("section.panel.team-sheet", h("h2.clip", name(manager)),
    h("small.muted", away && "Away · ", `Action cards: ${action_cards} · Chaos left: ${chaos_plays_left}`),
    h("table", h("tr", h("td"), OUTFIELD_STATS.map((stat) => h("th", { scope: "col", "aria-label": stat }, stat.slice(0, 3)))),
      [keeper ?? [], available, discards].flat().map(card).map(row)));
}
