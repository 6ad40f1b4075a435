// Playing a card and making a sub. The server says what is legal, and why not.
import { h } from "../core/dom.js";
import { shirt } from "../ui/kits.js";
import { act, closeSheet, openSheet } from "../ui/overlays.js";
import { choices, icon } from "../ui/parts.js";
import { inPoints, points, signed } from "../ui/text.js";
import { cardFace, cardText, rule } from "./catalogue.js";

/** @param {Game} game @param {PendingCommand} command */
export const commandName = (game, { card, footballer, on }) =>
  card ? rule[card].name + (footballer ? ` on ${game.footballers[footballer].short}` : "") : `Your sub for ${game.footballers[on].short}`;

/** @param {Game} game @param {string} route @param {object} body @param {boolean} isReady @param {string} label */
function confirm(game, route, body, isReady, label) {
  const onclick = act(() => game.api.post(`${game.path}/${route}`, body).then(closeSheet));
  return h("button.btn.primary", { disabled: !isReady, onclick }, label);
}

/** @param {Game} game @param {string} label @param {string[]} ids @param {string} chosen @param {(id: string) => void} choose @param {(id: string) => Child} [detail] */
const targets = (game, label, ids, chosen, choose, detail) =>
  ids.length > 0 && h(".field", { role: "group", "aria-label": label }, h("span", label), h(".pair", ids.map((id) => {
    const who = game.footballers[id];
    const holder = game.latest.standings.find((row) => row.squad.includes(id) && row.manager !== game.view.you);
    return h("button.item.target", { key: id, "aria-pressed": id === chosen, onclick: () => choose(id) }, shirt(who.kit),
      h("span.grow.lines", h("b.clip", who.short),
        h("small.clip", detail?.(id) || `${inPoints(game.form(id).points)} · ${holder ? game.name(holder.manager) : who.position}`)));
  })));

/** Best first, in an order that then stays still under the thumb. @param {Game} game */
function byPoints(game) {
  const order = [...game.view.footballers].sort((a, b) => b.points - a.points).map((each) => each.id);
  return (/** @type {string[]} */ ids) => order.filter((id) => ids.includes(id));
}

const refused = (/** @type {WhyNot | null} */ refusal) => refusal && h("p.note.warn", icon("whistle"), refusal.reason);

/** A reason speaks of one footballer, so each has a row. Those that cover a crowd are folded away. @param {Game} game @param {CardMoves["blocked"]} groups */
function blocked(game, groups) {
  const rows = (/** @type {boolean} */ isCrowd) => groups.filter((each) => each.footballers.length > 2 === isCrowd)
    .flatMap(({ reason, footballers }) => footballers.map((id) => h("p", h("b", game.footballers[id].short), `: ${reason}`)));
  return h(".blocked", rows(false), rows(true).length > 0 && h("details", h("summary", "Why not the others?"), rows(true)));
}

/** @param {Game} game @param {string} card */
function cardSheet(game, card) {
  let [chosen, call] = ["", ""];
  const sorted = byPoints(game);
  openSheet(rule[card].name, () => {
    const moves = game.latest.hand.find((each) => each.card === card);
    if (!moves) return cardText(rule[card]);
    const footballer = moves.targets.includes(chosen) ? chosen : "";
    const warp = (/** @type {string} */ id) => moves.warps.filter((each) => each.footballer === id).map((each) => `${signed(each.points)} ${rule[each.action].name}`)[0];
    const missing = moves.needs_target && !footballer ? "Choose a footballer" : moves.calls.length && !call ? "Make your call" : "";
    return [
      cardText(rule[card]),
      refused(moves.refusal),
      targets(game, "Play it on", sorted(moves.targets), footballer, (id) => (chosen = id), warp),
      moves.playable && moves.calls.length > 0 && choices("Your call", moves.calls.map((id) => [id, rule[id].name]), call, (id) => (call = id)),
      blocked(game, moves.blocked),
      moves.playable && h(".confirm", confirm(game, "plays", { card, footballer: footballer || null, call: call || null }, !missing,
        missing || (footballer ? `Play on ${game.footballers[footballer].short}` : "Play it"))),
    ];
  });
}

/** @param {Game} game */
function subSheet(game) {
  let [off, on] = ["", ""];
  const expected = game.forecast?.expected ?? {};
  const byPointsSoFar = byPoints(game);
  const sorted = (/** @type {string[]} */ ids) => byPointsSoFar(ids).sort((a, b) => (expected[b] ?? 0) - (expected[a] ?? 0));
  const toCome = (/** @type {string} */ id) => Object.hasOwn(expected, id) && [
    `${inPoints(game.form(id).points)} · ${game.footballers[id].position}`, h("br"), `${signed(Math.round(expected[id]))} expected`];
  openSheet("Make a sub", () => {
    const { sub } = game.latest;
    if (!sub?.playable) return refused(sub?.refusal ?? null);
    const leaving = sub.off.find((each) => each.footballer === off);
    return [
      targets(game, "Take off", sub.off.map((each) => each.footballer), off, (id) => (off = id), toCome),
      targets(game, "Bring on", sorted(sub.on), on, (id) => (on = id), toCome),
      h(".confirm",
        h("p.note", { role: "status", class: leaving?.loses && "warn" }, sub.cost ? `A sub costs ${points(sub.cost)}. ` : "A sub is free. ",
          leaving?.loses ? `${rule[leaving.loses].name} on ${game.footballers[off].short} will be lost.` : "Points already won stay yours."),
        confirm(game, "subs", { off, on }, !!leaving && sub.on.includes(on), `Sub for ${sub.cost ? points(sub.cost) : "free"}`)),
    ];
  });
}

/** @param {Game} game */
export function hand(game) {
  const { hand: cards, sub } = game.latest;
  return h(".dock.hand", { role: "group", "aria-label": "Your hand" },
    h(".row.grow",
      cards.map(({ card, playable }, index) =>
        h("button", { key: card + cards.slice(0, index).filter((each) => each.card === card).length, class: !playable && "idle", onclick: () => cardSheet(game, card) },
          cardFace(rule[card]), !playable && h("span.sr", "Not playable now"))),
      !cards.length && h("p.muted.grow.centre", game.rules.cards.length ? "No cards in hand" : "No cards in this game")),
    sub && h("button.btn", { onclick: () => subSheet(game) }, icon("swap"), "Sub"),
    game.own?.padButton());
}
