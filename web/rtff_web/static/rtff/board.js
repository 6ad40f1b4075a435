// The scoreboard and the table, live and at full time.
import { h } from "../core/dom.js";
import { kits, shirt } from "../ui/kits.js";
import { openSheet } from "../ui/overlays.js";
import { clubName, icon } from "../ui/parts.js";
import { localTime, minutes, points, unit } from "../ui/text.js";
import { cardIcon, cardText, rule } from "./catalogue.js";
import { chanceOf } from "./forecast.js";

export const PERIOD_STARTS = [0, 0, 45, 90, 105];

/** @param {Game} game */
export function scoreboard(game) {
  const { sheet: { home, away, kickoff }, match, feed } = game.view;
  const [left, right] = kits(home.name, away.name).map(shirt);
  const clock = {
    scheduled: feed.postponed ? "Postponed" : kickoff && !game.room().match?.replay ? localTime(kickoff) : "Kick-off soon",
    playing: minutes(Math.floor(PERIOD_STARTS[match.period] * 60 + game.now() - match.period_started_at)),
    interval: match.period === 1 ? "Half time" : "Break",
    suspended: "Suspended",
    finished: "Full time",
    abandoned: "Abandoned",
  }[match.phase];
  const score = `${match.score.home}–${match.score.away}`;
  return h("section.scoreboard", { "aria-label": "The match" },
    left, clubName(home.name),
    h("p", h("span.score", { pulse: score }, score), h("span.tag", { role: "timer", class: match.phase === "playing" && "live" }, clock)),
    clubName(away.name), right);
}

/** @param {Game} game @param {string} card @param {number} until */
export const cardChip = (game, card, until, call = "") =>
  h("span.chip", { class: rule[card].family }, cardIcon(rule[card]), h("span.clip", rule[card].name, call && `: ${call}`), h("time", minutes(until - game.now())));

/** @param {Game} game @param {string} id */
export const cardOn = (game, id) => game.view.board.cards.find((each) => each.footballer === id);

const why = () => h("span.why", { "aria-hidden": true }, "?");

/** A footballer, with the card on him and his match effects. @param {Game} game @param {string} id */
export function tile(game, id) {
  const [who, form, card] = [game.footballers[id], game.form(id), cardOn(game, id)];
  return h("button.tile.paper", { key: id, onclick: () => footballerSheet(game, id) },
    h("span.row", shirt(who.kit), h("span.grow.lines", h("b.clip", who.short), h("small", `${who.position} · `, h("b", { pulse: form.points }, points(form.points)), unit(form.points))),
      (form.booked || form.sent_off) && booking(form.sent_off)),
    card && cardChip(game, card.effect, card.until, card.call ?? ""),
    form.sent_off && h("small.loss", "Sent off"),
    form.effects.map((each) => each.armed
      ? h("span.chip.armed", icon("bolt"), rule[each.effect].name, why())
      : h("span.chip.building", { vars: { part: each.count / each.of } }, each.text, why())));
}

/** @param {boolean} isRed */
export const booking = (isRed) => h("span.booking", { class: isRed && "red", role: "img", "aria-label": isRed ? "Red card" : "Yellow card" });

/** @param {Game} game @param {string} id */
function footballerSheet(game, id) {
  const who = game.footballers[id];
  openSheet(who.name, () => {
    const [form, card, wait] = [game.form(id), cardOn(game, id), game.view.board.waits[id]];
    return [
      h("p.row", shirt(who.kit), h("span.grow", `${who.position} · ${who.team}. ${points(form.points)} points in this match, before cards.`)),
      card && [cardText(rule[card.effect]), h("p.muted", `${game.name(card.by)} played ${rule[card.card].name}: ${minutes(card.until - game.now())} to go.`)],
      form.effects.map(({ effect, armed, text }) => h(".note", icon("bolt"), h(".lines", h("b", armed ? `${rule[effect].name} is on` : text),
        h("p", `${armed ? "Why" : "When"}: ${rule[effect].cause}`), h("p", armed ? `Now: ${text}` : `Then: ${rule[effect].text}`)))),
      wait && h("p.note", icon("clock"), `Safe from sabotage for ${minutes(wait - game.now())}`),
    ];
  });
}

/** @param {Game} game @param {string} manager */
const seatOf = (game, manager) => game.view.board.seats.filter((each) => each.manager === manager)[0];

/** @param {Game} game @param {string} manager */
export function squad(game, manager) {
  const { squad, extra_picks, multiplier_until } = seatOf(game, manager);
  return h(".pair.squad", [...squad, ...extra_picks].map((id) => tile(game, id)), multiplier_until && cardChip(game, "multiplier", multiplier_until));
}

/** @param {Game} game */
export const ranked = (game) => [...game.view.standings].sort((a, b) => b.total - a.total);

/** @param {Game} game @param {Standing[]} rows */
export const table = (game, rows, withSquads = false) =>
  h("ol.standings", { glide: true, "aria-label": "Table", vars: { rows: rows.length } }, rows.map(({ manager, place, total, squad: ids }) => {
    const seat = seatOf(game, manager);
    const open = () => openSheet(game.member(manager).name, () => [squad(game, manager), h("p.muted", `Cards in hand: ${seatOf(game, manager).hand_size}`)]);
    const held = (/** @type {string} */ id) => {
      const effect = cardOn(game, id)?.effect;
      return h("span.held", effect && [cardIcon(rule[effect]), h("span.sr", rule[effect].name)], h("span.clip", game.footballers[id].short));
    };
    return h("li", { key: manager },
      h("button.item", { class: manager === game.view.you && "mine", onclick: open },
        h("b.place", place ?? "–"), game.avatar(manager),
        h("span.grow.who", h("span.row", h("b.clip", game.member(manager).name), manager === game.view.you && h("span.tag.hot", "You"),
            seat.multiplier_until && h("span.held", cardIcon(rule.multiplier), h("span.sr", rule.multiplier.name))),
          h("small.row", [...ids, ...seat.extra_picks].map(held))),
        h("span.tally", h("b.total", { pulse: total }, points(total)), chanceOf(game, manager))),
      withSquads && squad(game, manager));
  }));
