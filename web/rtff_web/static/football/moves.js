// The dock: what the match is waiting for, and the server's legal moves, as select then confirm.
import { secondsUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { rematchButton } from "../room/rematch.js";
import { isOneMatch } from "../room/setup.js";
import { art, choices, countdown } from "../ui/parts.js";
import { ordinal, points, signed } from "../ui/text.js";
import { onTies } from "./advice.js";
import { actionCard, chaosCard, effect, footballerCard, rules, surname, traitText } from "./cards.js";

/** @type {Record<string, string>} */
const TITLES = {
  kick_off: "Choose your keeper", attack: "Your attack", carry: "You have the ball", last_shot: "One last shot", defend: "Defend",
  cards: "Your secret card", roll: "Added time", order: "Order your takers", penalty: "Your penalty",
  window: "Any chaos?", reveal: "The reveal", reaction: "React?",
};
const TIES_MATTER = ["attack", "carry", "last_shot", "defend", "roll", "penalty"];

// A tap this soon after a decision appears was meant for the one before: the second of a double tap, or a late one.
const SETTLE_MS = 600;

/** Selecting something shows that the decision has been seen. @param {Match} match */
const isTooSoon = ({ choice }) => !choice.ids[0] && performance.now() < (choice.shownAt ??= performance.now()) + SETTLE_MS;

/** @param {string} label @param {Child} cards */
const tray = (label, cards) => h(".tray", { key: label, role: "group", "aria-label": label, tabindex: 0 }, cards);

/** @param {Match} match @param {string} id @param {Child} face @param {Child} [note] */
const pick = ({ choice }, id, face, note) =>
  h("button.pick", { key: id, "aria-pressed": choice.ids[0] === id, onclick: () => (choice.ids = choice.ids[0] === id ? [] : [id]) }, face, note);

/** Keyed, so that a second tap never lands on another move. @param {Match} match @param {Move | undefined} move @param {string} label */
const confirm = (match, move, label) =>
  h("button.btn.primary.grow", { key: `${match.view.turn}${move?.type}${move?.helps}`, disabled: isTooSoon(match) || !move, onclick: match.play(move) }, h("span.clip", label));

/** @param {Match} match @param {Option[]} options @param {string} stat @param {string} verb @returns {Child[]} */
function footballers(match, options, stat, verb) {
  const chosen = options.find(({ move }) => options.length === 1 || move.footballer === match.choice.ids[0])?.move;
  const who = chosen && match.card(chosen.footballer);
  return [
    [who?.trait && match.view.traits && h("p.advice.trait", traitText(who.trait)),
      tray(verb, options.map(({ move: { footballer = "" }, worth }) =>
        pick(match, footballer, footballerCard(match.card(footballer), match.view.traits, stat), h("span.worth", h("span.sr", "total "), points(worth)))))],
    confirm(match, chosen, who ? `${verb}: ${surname(who)}` : "Tap a footballer"),
  ];
}

/** @param {Match} match @param {string} own @param {string} theirs Both are stats. */
const usefulCards = ({ view }, own, theirs) =>
  `Cards that would help: ${view.you?.action_cards.filter((card) => card.stat === (card.value > 0 ? own : theirs)).map(effect).join(", ") || "none"}.`;

/** Each gives what to choose from, then its button. @type {Record<string, (match: Match) => Child[]>} */
const DECISIONS = {
  kick_off: (match) => footballers(match, match.options("keeper"), "save", "In goal"),
  attack(match) {
    const { view, choice } = match;
    const all = match.options("attack");
    const routes = Object.entries(rules.zones[view.ball.zone].actions).filter(([id]) => all.some(({ move }) => move.action === id));
    const action = (choice.action ??= routes[0][0]);
    const { name, stat, against, text } = rules.actions[action];
    const [cards, button] = footballers(match, all.filter(({ move }) => move.action === action), stat, name);
    const { available, keeper } = match.ends[1];
    const best = Math.max(0, ...[keeper, ...available].map((id) => match.card(id).stats[against] ?? 0));
    const actions = choices("Action", routes.map(([id, { penalty }]) => [id, [rules.actions[id].name, penalty < 0 && ` ${signed(penalty)}`]]), action, (id) => (choice.action = id));
    return [[actions, h("p.advice", text, h("b", ` Their best ${against}: ${best || "?"}. `), view.duels_left > 0 && usefulCards(match, stat, against)), cards], button];
  },
  defend(match) {
    const { attack, defence } = /** @type {Reckoning} */ (match.view.duel);
    const [cards, button] = footballers(match, match.options("defend"), defence.stat, "Defend");
    return [[h("p.advice", usefulCards(match, defence.stat, attack.stat)), cards], button];
  },
  cards(match) {
    const options = match.options("card");
    const held = (/** @type {Option} */ { move }) => /** @type {ActionCard} */ (match.view.you?.action_cards.find((card) => card.id === move.card));
    const chosen = options.find(({ move }) => move.card === match.choice.ids[0]);
    const verdict = (/** @type {number} */ worth) => h("small", { class: worth > 0 ? "gain" : worth ? "loss" : "muted" }, worth ? ` ${worth > 0 ? "Helps" : "Hurts"} by ${Math.abs(worth)}` : " No effect");
    return [
      tray("Action cards", options.map((each) => pick(match, held(each).id, actionCard(held(each)), verdict(each.worth)))),
      confirm(match, chosen?.move, chosen ? `Play ${effect(held(chosen))}` : "Tap a card"),
    ];
  },
  order(match) {
    const { choice, view } = match;
    const [{ move }] = match.options("order");
    const takers = move.order ?? [];
    const order = [...new Set([...choice.ids, ...takers])];
    const toggle = (/** @type {string} */ id) => () => (choice.ids = choice.ids.includes(id) ? choice.ids.filter((each) => each !== id) : [...choice.ids, id]);
    return [
      [h("p.advice", "Tap takers in the order you want. The rest follow, best first."), tray("Takers", takers.map((id) =>
        h("button.pick", { "aria-pressed": choice.ids.includes(id), onclick: toggle(id) }, footballerCard(match.card(id), view.traits, "shoot"), h("span.worth", ordinal(order.indexOf(id) + 1)))))],
      confirm(match, { ...move, order }, "Use this order"),
    ];
  },
  roll: (match) => [null, confirm(match, match.options("roll")[0].move, "Roll the die")],
  penalty: (match) => [null, confirm(match, match.options("roll")[0].move, `Shoot: ${surname(match.card(match.view.shoot_out?.taker))}`)],
};

/** @param {Match} match @param {MatchManager} me @returns {Child[]} */
function chaos(match, me) {
  const { you, unplayable } = match.view;
  // Those that can be played come first, and reactions first of all.
  const rank = (/** @type {{id: string, kind: string}} */ { id, kind }) => (unplayable[id] ? 2 : +!rules.chaos_cards[kind].moments.includes("reaction"));
  const hand = [...(you?.chaos_cards ?? [])].sort((a, b) => rank(a) - rank(b));
  const [picked] = match.choice.ids;
  const plays = match.options("chaos").filter(({ move }) => move.card === picked);
  const pass = match.options("pass")[0]?.move;
  const setting = (/** @type {string} */ type, /** @type {boolean} */ on, /** @type {string} */ label) =>
    h("button.btn.small", { "aria-pressed": on, disabled: isTooSoon(match), onclick: match.play({ type, on: !on }) }, art(on ? "ticked" : "unticked"), label);
  return [
    [pass && !match.options("chaos")[0] ? h("p.advice", "None of your chaos cards fits this moment.") : tray("Chaos cards", hand.map(({ id, kind }) => pick(match, id, chaosCard(kind, unplayable[id] ? undefined : h("b.now", "Playable now"))))),
      h(".row", setting("auto_pass", me.auto_pass, "Stop asking me"), me.role === "onlooker" && setting("opt_in", true, "Joined in"), h("small.muted", `Plays left: ${me.chaos_plays_left}`))],
    plays[0] ? plays.map(({ move }) => confirm(match, move, move.helps === me.id ? "Play chaos card" : `Help ${match.name(move.helps ?? "")}`))
      : [unplayable[picked] && h("p.advice.grow", { role: "status" }, rules.refusals[unplayable[picked]]), pass && confirm(match, pass, "Carry on")],
  ];
}

/** The heading of the viewer's decision, and a line of advice. @param {Match} match @returns {Child[]} */
function prompt(match) {
  const { hint, window } = match.view;
  if (hint === "window" && window?.pending[0]) return ["Card played", "It takes effect unless somebody answers it."];
  return [TITLES[hint], [rules.hints[hint], TIES_MATTER.includes(hint) && onTies(match)]];
}

/** @param {Match} match @param {string} manager */
const clock = ({ view }, manager) => view.deadlines[manager]
  && countdown(secondsUntil(view.deadlines[manager]), view.options[view.waiting[manager] === "move" ? "move_seconds" : "window_seconds"] || 1);

/** @param {Match} match */
export const myTurn = (match) => match.me && match.view.waiting[match.me.id] && [clock(match, match.me.id), prompt(match)[0]];

/** @param {Match} match @param {Child} tip */
export function dock(match, tip) {
  const { view, me, choice, name } = match;
  if (view.result) return match.isOver() && match.mode !== "tv" && h(".dock",
    (isOneMatch(match.room()) && rematchButton(match)) || h("a.btn.primary", { href: `/${match.mode}/${view.room}` }, "Continue"));
  const wait = me && view.waiting[me.id];
  const awaited = wait ? [me.id] : Object.keys(view.waiting);
  const [title, advice] = prompt(match);
  const isForced = wait === "window" || me?.role === "onlooker";
  const playable = new Set(match.options("chaos").map(({ move }) => move.card)).size;
  const [body, buttons] = !me ? []
    : !me.opted_in ? [null, confirm(match, match.options("opt_in")[0]?.move, "Join in")]
    : isForced || choice.chaos ? chaos(match, me)
    : wait ? DECISIONS[view.stage](match)
    : [view.duels_left > 0 && tray("Your hand", view.you?.action_cards.map(actionCard))];
  // The keyboard and the screen reader start each decision at its heading.
  const created = (/** @type {HTMLElement} */ el) => wait && document.activeElement?.matches("main, body, .dock *") && el.focus({ preventScroll: true });
  return h("section.dock", { "aria-label": "Your move", class: wait && "awaited" },
    h(".row.prompt", clock(match, awaited[0]),
      h(".grow", { key: `${view.turn}${wait}`, tabindex: -1, created },
        h("h2.clip", wait ? title : `Waiting for ${awaited.map(name).join(", ")}`), !tip && h("p.advice", advice))),
    tip,
    h(".list", { key: `choices ${view.turn}` }, body),
    me && h(".row",
      !isForced && view.period !== "shoot_out" && h("button.btn.chaos-toggle", { "aria-pressed": !!choice.chaos, onclick: () => Object.assign(choice, { chaos: !choice.chaos, ids: [] }) },
        "Chaos", playable > 0 && h("span.badge", playable, h("span.sr", " playable"))),
      buttons,
      me.role === "onlooker" && !me.opted_in && h("a.btn", { href: `/j/${view.room}` }, "Fixtures")));
}
