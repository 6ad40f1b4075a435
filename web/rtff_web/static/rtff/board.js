// The scoreboard and the table, live and at full time.
import { h } from "../core/dom.js";
import { kits, shirt } from "../ui/kits.js";
import { clubName, icon } from "../ui/parts.js";
import { amount, inPoints, localTime, minutes, ordinal, points, unit } from "../ui/text.js";
import { cardIcon, rule } from "./catalogue.js";
import { chanceOf } from "./forecast.js";
import { paid } from "./ledger.js";
import { opens } from "./on-tap.js";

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

/** A footballer: what he has paid the manager, the card on him and his match effects. @param {Game} game @param {string} manager @param {string} id */
function tile(game, manager, id) {
  const [who, form, card, sum] = [game.footballers[id], game.form(id), cardOn(game, id), paid(game, manager, id)];
  return h("button.tile.paper", { key: id, onclick: opens(who.name, () => import("./sheets/footballer.js"), { game, manager, id }) },
    h("span.row", shirt(who.kit), h("span.grow.lines", h("b.clip", who.short),
        h("small", who.position, game.hasAllNews && [" · ", h("b", { pulse: sum }, points(sum)), unit(sum)])),
      (form.booked || form.sent_off) && booking(form.sent_off)),
    card && cardChip(game, card.effect, card.until, card.call ?? ""),
    form.sent_off && h("small.loss", "Sent off"),
    form.effects.map((each) => each.armed
      ? h("span.chip.armed", icon("bolt"), rule[each.effect].name, why())
      : h("span.chip.building", { vars: { part: each.count / each.of } }, each.text, why())));
}

/** @param {boolean} isRed */
export const booking = (isRed) => h("span.booking", { class: isRed && "red", role: "img", "aria-label": isRed ? "Red card" : "Yellow card" });

/** @param {Game} game @param {string} manager */
export const seatOf = (game, manager) => game.view.board.seats.filter((each) => each.manager === manager)[0];

/** @param {Game} game @param {string} manager */
export const opensTotal = (game, manager) => opens(game.member(manager).name, () => import("./sheets/total.js"), { game, manager });

/** The tiles, and whatever else makes up the total. @param {Game} game @param {string} manager */
export function squad(game, manager) {
  const { squad, extra_picks, multiplier_until } = seatOf(game, manager);
  const ids = [...squad, ...extra_picks];
  const [{ total }] = game.view.standings.filter((row) => row.manager === manager);
  const rest = ids.reduce((left, id) => left - paid(game, manager, id), total);
  return h(".pair.squad", ids.map((id) => tile(game, manager, id)), multiplier_until && cardChip(game, "multiplier", multiplier_until),
    game.hasAllNews && rest !== 0 && h("button.rest", { onclick: opensTotal(game, manager) },
      h("span.grow", "Other", h("span", ": subs, cards, past footballers")), amount(rest)));
}

/** "=2" for a place that is shared. @param {Game} game @param {Standing} row */
export const placeOf = (game, { place }) => (!place ? "–" : game.view.standings.filter((row) => row.place === place)[1] ? `=${place}` : `${place}`);

/** The viewer's place and total, which opens its receipt. @param {Game} game */
export function title(game) {
  const { match, standings, you } = game.view;
  const mine = standings.find((row) => row.manager === you);
  if (match.phase === "scheduled" || !mine?.place) return match.phase === "scheduled" ? "Warming up" : "Live";
  const place = game.room().competition ? "" : `${placeOf(game, mine).replace(/\d+/, ordinal(mine.place))} · `;
  return h("button.my-total", { onclick: opensTotal(game, mine.manager) }, place, h("span", inPoints(mine.total)));
}

/** @param {Game} game */
export const ranked = (game) => [...game.view.standings].sort((a, b) => b.total - a.total);

/** @param {Game} game @param {Standing[]} rows */
export const table = (game, rows, withSquads = false) =>
  h("ol.standings", { glide: true, "aria-label": "Table", vars: { rows: rows.length } }, rows.map((row) => {
    const { manager, total, squad: ids } = row;
    const seat = seatOf(game, manager);
    const held = (/** @type {string} */ id) => {
      const effect = cardOn(game, id)?.effect;
      return h("span.held", effect && [cardIcon(rule[effect]), h("span.sr", rule[effect].name)], h("span.clip", game.footballers[id].short));
    };
    return h("li", { key: manager },
      h("button.item", { class: manager === game.view.you && "mine", onclick: opensTotal(game, manager) },
        h("b.place", game.view.match.phase !== "scheduled" && placeOf(game, row)), game.avatar(manager),
        h("span.grow.who", h("span.row", h("b.clip", { dir: "auto" }, game.member(manager).name), manager === game.view.you && h("span.tag.hot", "You"),
            seat.multiplier_until && h("span.held", cardIcon(rule.multiplier), h("span.sr", rule.multiplier.name))),
          h("small.row", [...ids, ...seat.extra_picks].map(held))),
        h("span.tally", h("b.total", { pulse: total }, points(total)), chanceOf(game, manager))),
      withSquads && squad(game, manager));
  }));
