// A finished game's story: the race, the turning point, and what each card and sub did.
import { h } from "../core/dom.js";
import { keepTrying } from "../core/retry.js";
import { icon } from "../ui/parts.js";
import { amount, inPoints, points } from "../ui/text.js";
import { ranked } from "./board.js";
import { cardIcon, rule } from "./catalogue.js";
import { opensReceipt, tell } from "./story.js";

/**
 * Lines end in their manager's disc, so that colour is not needed to tell them apart.
 * @param {Game} game
 * @param {Recap} recap
 */
function race(game, { race: { at, totals }, turning_point: turn }) {
  const all = Object.values(totals).flat();
  const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
  const x = (/** @type {number} */ time) => (100 * time) / (at[at.length - 1] || 1);
  const y = (/** @type {number} */ total) => (100 * (high - total)) / (high - low);
  const rows = ranked(game);
  const gap = Math.min(11, 100 / rows.length);
  let top = -gap;
  return h(
    ".chart",
    {
      role: "img",
      "aria-label": `Points through the match. ${rows.map((row) => `${game.name(row.manager)} ended on ${points(row.total)}`).join(", ")}`,
    },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("path.axis", { d: `M0 ${y(0)}H100M0 0H100` }),
      turn && h("path.turn-line", { d: `M${x(turn.at)} 0V100` }),
      [...rows].reverse().map(({ manager, place }) =>
        h("polyline", {
          class: (manager === game.view.you || place === 1) && "bold",
          vars: { seat: `var(--seat-${game.colour(manager) % 11})` },
          points: totals[manager].map((total, index) => `${x(at[index])},${y(total)}`).join(" "),
        }),
      ),
    ),
    h("small.high", inPoints(high)),
    h("small.start", "Kick-off"),
    h("small.end", "Full time"),
    rows.map(({ manager, total }, index) => {
      top = Math.min(Math.max(top + gap, y(total)), 100 - gap * (rows.length - 1 - index));
      return h("span.finish", { vars: { top } }, game.avatar(manager));
    }),
  );
}

/** @param {Game} game @param {Forecast["history"]} history */
function chances(game, history) {
  const rows = ranked(game).reverse();
  const lowest = Math.round(100 * Math.min(...history.map(({ managers }) => managers[game.view.winners[0]])));
  return h(
    ".chart.chances",
    {
      role: "img",
      "aria-label": `The chance of winning through the match. At its lowest, the winner’s was ${lowest}%.`,
    },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("path.axis", { d: "M0 0H100M0 50H100M0 100H100" }),
      rows.map(({ manager, place }) =>
        h("polyline", {
          class: (manager === game.view.you || place === 1) && "bold",
          vars: { seat: `var(--seat-${game.colour(manager) % 11})` },
          points: history
            .map(
              ({ at, managers }) =>
                `${(100 * at) / history[history.length - 1].at},${100 * (1 - managers[manager])}`,
            )
            .join(" "),
        }),
      ),
    ),
    h("small.high", "Chance of winning"),
    h("small.start", `The winner’s lowest: ${lowest}%`),
    h(
      "span.finish",
      { vars: { top: 100 - 100 / game.view.winners.length } },
      game.avatar(game.view.winners[0]),
    ),
  );
}

/** @param {Game} game @param {Outcome} play */
function outcome(game, play) {
  const changes = Object.entries(play.points).filter(([, gain]) => gain);
  return h(
    "li.event",
    h("time", `${play.minute}′`),
    play.card ? cardIcon(rule[play.card]) : icon("swap"),
    h("span.grow", tell(game, { ...play, kind: play.card ? "card_played" : "manager_sub" })),
    h(
      "span.changes",
      changes[0]
        ? changes.map(([id, gain]) => h("span.row", h("small.clip", game.name(id)), " ", amount(gain)))
        : h("small", "No points changed"),
    ),
  );
}

/** @type {(game: Game, turn: NonNullable<Recap["turning_point"]>) => VNode} */
function turningPoint(game, { line, minute, manager, from_behind }) {
  const outcome = `${game.name(manager)} ${from_behind ? "went on to take the lead" : "pulled away"}`;
  return h(
    "button.item",
    { onclick: opensReceipt(game, [line]) },
    icon("bolt"),
    h(
      "span.grow.lines",
      h("span.eyebrow", `Turning point · ${minute}′`),
      h("b", tell(game, line)),
      h("small", outcome),
    ),
    amount(line.points),
  );
}

/**
 * @param {Game} game
 * @returns {View}
 */
export default function story(game) {
  /** @type {{recap?: Recap, forecast?: Forecast}} */
  const read = {};
  /** @param {keyof typeof read} part */
  const load = (part) =>
    keepTrying(game.signal, async () => {
      // A match that is reopened has neither, and its next full time gets a screen of its own.
      if (game.view.status === "finished") read[part] = await game.api.get(`${game.path}/${part}`);
    });
  load("recap");
  if (game.view.standings.length > 1) load("forecast");

  return () => {
    const { recap, forecast } = read;
    if (!recap)
      return h("p.note.story", { role: "status" }, icon("clock"), "Fetching the story of the game…");
    return [
      h(
        "section.stack.story",
        h("h2", "The race"),
        race(game, recap),
        forecast?.history[1] && chances(game, forecast.history),
        recap.turning_point && turningPoint(game, recap.turning_point),
      ),
      recap.plays[0] &&
        h(
          "section.stack.plays",
          h("h2", "What the cards and subs did"),
          h(
            "ol",
            recap.plays.map((play) => outcome(game, play)),
          ),
        ),
    ];
  };
}
