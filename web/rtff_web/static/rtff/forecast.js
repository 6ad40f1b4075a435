// The chances of winning. They are asked for beside the stream, so that they never hold it up.
import { h, tick } from "../core/dom.js";

const EVERY_MS = 30000;

/** Keeps `game.forecast` fresh, but never ahead of what the screen shows. @param {Game} game */
export function followForecast(game) {
  /** @type {Forecast[]} */
  const ahead = [];
  let [due, askedSeq, headlines] = [0, -1, ""];
  tick(game.signal, () => {
    while (ahead[0]?.seq <= game.view?.seq) game.forecast = ahead.shift();
    const [view, now] = [game.latest, performance.now()];
    if (!view || view.seq === askedSeq || document.hidden || game.view?.status === "finished") return;
    // Every phone hears of a goal at once, so each waits a moment of its own.
    const latest = JSON.stringify([view.moments.at(-1), view.board]);
    if (latest !== headlines) [headlines, due] = [latest, Math.min(due, now + 1000 + 3000 * Math.random())];
    if (now < due) return;
    [due, askedSeq] = [now + EVERY_MS, view.seq];
    game.api.get(`${game.path}/forecast`).then(
      (reply) => ahead.push(reply),
      () => (askedSeq = -1),
    );
  });
}

/** Nothing is certain before full time. @param {number} chance */
const percent = (chance) => (chance > 0.99 ? ">99" : chance < 0.01 ? "<1" : Math.round(100 * chance));

/** @param {Game} game @param {string} manager */
export function chanceOf(game, manager) {
  const { status, standings } = game.view;
  const chance = game.forecast?.chances[manager];
  // A competition's round is won in pairs, and the forecast is of the whole table.
  const aim = game.room().competition && standings.length > 2 ? "top score" : "to win";
  return (
    chance != null &&
    standings.length > 1 &&
    ["waiting", "live"].includes(status) &&
    h("small.chance", `${percent(chance)}% ${aim}`)
  );
}
