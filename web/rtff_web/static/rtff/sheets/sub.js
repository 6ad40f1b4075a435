// Making a sub.
import { h } from "../../core/dom.js";
import { points, signed } from "../../ui/text.js";
import { rule } from "../catalogue.js";
import { byPoints, confirm, refused, targets } from "./moves.js";

/**
 * @param {Game} game
 * @returns {View}
 */
export default function subSheet(game) {
  const move = { off: "", on: "" };
  const expected = game.forecast?.expected ?? {};
  const byPointsSoFar = byPoints(game);
  /** @param {string[]} ids */
  const sorted = (ids) => byPointsSoFar(ids).sort((a, b) => (expected[b] ?? 0) - (expected[a] ?? 0));
  /** @param {string} id */
  const toCome = (id) => Object.hasOwn(expected, id) && `${signed(Math.round(expected[id]))} expected`;
  /** @type {(label: string, side: "off" | "on", ids: string[]) => Child} */
  const choice = (label, side, ids) =>
    targets(game, label, ids, move[side], (id) => Object.assign(move, { [side]: id }), toCome);

  return () => {
    const { sub } = game.latest;
    if (!sub?.playable) return refused(sub?.refusal);
    const leaving = sub.off.find((each) => each.footballer === move.off);
    const isReady = !!leaving && sub.on.includes(move.on);
    const mine = sub.off.map((each) => each.footballer);
    return [
      h("small.muted", "Each has his points in the whole match so far, and what he may add from here."),
      choice("Take off", "off", mine),
      choice("Bring on", "on", sorted(sub.on)),
      h(
        ".confirm",
        h(
          "p.note",
          { role: "status", class: leaving?.loses && "warn" },
          sub.cost ? `A sub costs ${points(-sub.cost)}. ` : "A sub is free. ",
          leaving?.loses
            ? `${rule[leaving.loses].name} on ${game.footballers[move.off].short} will be lost.`
            : "Points already won stay yours.",
        ),
        confirm(game, { ...move }, isReady, `Sub for ${sub.cost ? points(sub.cost) : "free"}`),
      ),
    ];
  };
}
