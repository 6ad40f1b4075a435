import { buzz } from "../core/device.js";
import { h } from "../core/dom.js";
import { rematchButton } from "../room/host.js";
import { toast } from "../ui/overlays.js";
import { icon, loadStyles } from "../ui/parts.js";
import { share } from "../ui/share.js";
import { amount, inPoints, ordinal, points } from "../ui/text.js";
import { ranked, scoreboard, table } from "./board.js";
import { cardIcon, rule } from "./catalogue.js";
import { feed } from "./feed.js";
import { receiptSheet, reopening, tell } from "./story.js";

/** @param {Game} game @param {Standing[]} rows */
const podium = (game, rows) =>
  h("ol.podium", { "aria-label": "Podium" }, rows.filter((row, index) => index < 3 || row.place === 1).map(({ manager, place, total }) =>
    h("li", { class: `place-${place}` }, place === 1 && icon("cup"), game.avatar(manager), h("b.clip", game.member(manager).name),
      h("p", h("span.display", ordinal(place ?? 0)), inPoints(total)))));

/** Lines end in their manager's disc, so that colour is not needed to tell them apart. @param {Game} game @param {Recap} recap */
function race(game, { race: { at, totals }, turning_point: turn }) {
  const all = Object.values(totals).flat();
  const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
  const x = (/** @type {number} */ time) => (100 * time) / (at[at.length - 1] || 1);
  const y = (/** @type {number} */ total) => (100 * (high - total)) / (high - low);
  const rows = ranked(game);
  const gap = Math.min(11, 100 / rows.length);
  let top = -gap;
  return h(".chart", { role: "img", "aria-label": `Points through the match. ${rows.map((row) => `${game.name(row.manager)} ended on ${points(row.total)}`).join(", ")}` },
    h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("path.axis", { d: `M0 ${y(0)}H100M0 0H100` }),
      turn && h("path.turn-line", { d: `M${x(turn.at)} 0V100` }),
      [...rows].reverse().map(({ manager, place }) => h("polyline", {
        class: (manager === game.view.you || place === 1) && "bold",
        vars: { seat: `var(--seat-${game.colour(manager) % 11})` },
        points: totals[manager].map((total, index) => `${x(at[index])},${y(total)}`).join(" "),
      }))),
    h("small.high", inPoints(high)), h("small.start", "Kick-off"), h("small.end", "Full time"),
    rows.map(({ manager, total }, index) => {
      top = Math.min(Math.max(top + gap, y(total)), 100 - gap * (rows.length - 1 - index));
      return h("span.finish", { vars: { top } }, game.avatar(manager));
    }));
}

/** @param {Game} game @param {Forecast["history"]} history */
function chances(game, history) {
  const rows = ranked(game).reverse();
  const lowest = Math.round(100 * Math.min(...history.map(({ managers }) => managers[game.view.winners[0]])));
  return h(".chart.chances", { role: "img", "aria-label": `The chance of winning through the match. At its lowest, the winner’s was ${lowest}%.` },
    h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("path.axis", { d: "M0 0H100M0 50H100M0 100H100" }),
      rows.map(({ manager, place }) => h("polyline", {
        class: (manager === game.view.you || place === 1) && "bold",
        vars: { seat: `var(--seat-${game.colour(manager) % 11})` },
        points: history.map(({ at, managers }) => `${(100 * at) / history[history.length - 1].at},${100 * (1 - managers[manager])}`).join(" "),
      }))),
    h("small.high", "Chance of winning"), h("small.start", `The winner’s lowest: ${lowest}%`),
    h("span.finish", { vars: { top: 100 - 100 / game.view.winners.length } }, game.avatar(game.view.winners[0])));
}

/** @param {Game} game @param {Outcome} play */
function outcome(game, play) {
  const changes = Object.entries(play.points).filter(([, gain]) => gain);
  return h("li.event", h("time", `${play.minute}′`), play.card ? cardIcon(rule[play.card]) : icon("swap"),
    h("span.grow", tell(game, { ...play, kind: play.card ? "card_played" : "manager_sub" })),
    h("span.changes", changes[0] ? changes.map(([id, gain]) => h("span.row", h("small.clip", game.name(id)), " ", amount(gain))) : h("small", "No points changed")));
}

/** @param {Game} game */
export default async function fullTime(game) {
  const { you, winners, status, sheet, match } = game.view;
  const isVoid = status === "abandoned";
  /** @type {Recap | null} */
  let recap = null;
  if (!isVoid) game.api.get(`${game.path}/recap`).then((reply) => (recap = reply), (error) => toast(error.message, "bad"));
  /** @type {Forecast["history"]} */
  let history = [];
  // The recap is whole without it.
  if (!isVoid && game.view.standings.length > 1) game.api.get(`${game.path}/forecast`).then((reply) => (history = reply.history), () => {});
  await loadStyles("/css/full-time.css");
  const rows = ranked(game);
  const names = winners.map((id) => game.name(id)).join(" and ");
  const headline = isVoid ? "No result" : winners.length > 1 ? `${names} share it` : winners[0] === you ? "You win!" : `${names} wins`;
  const result = [
    `RTFF: ${sheet.home.name} ${match.score.home}–${match.score.away} ${sheet.away.name}`,
    ...rows.map((row) => `${["🏆", "🥈", "🥉"][(row.place ?? 0) - 1] ?? `${row.place}.`} ${game.member(row.manager).name} ${points(row.total)}`),
  ].join("\n");
  const lines = feed(game, "Big");
  toast(headline, "sr");
  if (you && winners.includes(you)) buzz([80, 40, 80, 40, 300]);

  return () => {
    const [room, turn] = [game.room(), recap?.turning_point];
    return h(".page.game.over", { class: game.rules.squad_size > 2 && "big-squads" },
      game.bar(isVoid ? "Game over" : "Full time"),
      scoreboard(game),
      h("section.stack.winners", h("h2.headline", { class: headline.length > 24 && "long" }, headline),
        isVoid
          ? h("p.note.warn", icon("whistle"), `The match ${match.phase === "abandoned" ? "was abandoned" : "ended before the draft did"}, so nobody wins.`)
          : podium(game, rows)),
      reopening(game),
      table(game, rows),
      game.own?.afterFullTime(),
      recap && h("section.stack.story", h("h2", "The race"), race(game, recap), history.length > 1 && chances(game, history),
        turn && h("button.item", { onclick: () => receiptSheet(game, [turn.line]) }, icon("bolt"),
          h("span.grow.lines", h("span.eyebrow", `Turning point · ${turn.minute}′`), h("b", tell(game, turn.line)), h("small", `${game.name(turn.manager)} ${turn.from_behind ? "went on to take the lead" : "pulled away"}`)),
          amount(turn.line.points))),
      !!recap?.plays.length && h("section.stack.plays", h("h2", "What the cards did"), h("ol", recap.plays.map((play) => outcome(game, play)))),
      lines(),
      game.mode !== "tv" && h(".dock", h(".row",
        !isVoid && h("button.btn", { onclick: () => share(result, `${location.origin}/watch/${room.code}`) }, icon("share"), "Share"),
        room.competition ? h("a.btn.primary.grow", { href: `/${game.mode}/${room.code}/table` }, "See the competition") : rematchButton(game))));
  };
}
