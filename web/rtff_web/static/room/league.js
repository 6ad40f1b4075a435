// A competition's table.
import { h } from "../core/dom.js";
import { signed } from "../ui/text.js";

/** @typedef {[name: string, short: string, value: (row: TableRow) => Child]} Column */

/** @type {Column[]} */
const RESULTS = [
  ["Won", "W", (row) => row.won],
  ["Drawn", "D", (row) => row.drawn],
  ["Lost", "L", (row) => row.lost],
];

/**
 * The server counts a shoot-out among the wins and losses. It earns other points, so it gets columns of its own.
 * @param {Fixture[]} fixtures
 * @returns {Column[]}
 */
function resultsWithPenalties(fixtures) {
  /** @param {TableRow} row */
  const shootOuts = ({ manager }) =>
    fixtures.filter((each) => each.shoot_out && [each.home, each.away].includes(manager));
  /** @param {TableRow} row */
  const won = (row) => shootOuts(row).filter((each) => each.winner === row.manager).length;
  /** @param {TableRow} row */
  const lost = (row) => shootOuts(row).length - won(row);
  return [
    ["Won", "W", (row) => row.won - won(row)],
    ["Won on penalties", "PW", won],
    ["Lost on penalties", "PL", lost],
    ["Lost", "L", (row) => row.lost - lost(row)],
  ];
}

/**
 * @param {Room} room
 * @param {(manager: string) => Child} label
 */
export function league({ format, options, competition }, label) {
  if (!competition?.table) return null;
  const { table, rounds } = competition;
  const hasPenalties = format === "round_robin" && options.always_shoot_out;
  /** @type {Column[]} */
  const columns = [
    ["Played", "P", (row) => row.played],
    ...(hasPenalties ? resultsWithPenalties(rounds.flatMap((round) => round.fixtures)) : RESULTS),
    ["Difference", "+/−", (row) => signed(row.difference)],
    ["Points", "Pts", (row) => row.points],
  ];
  /** @type {(name: string, short?: string) => VNode} */
  const heading = (name, short) =>
    h("th", { scope: "col" }, h("span.sr", name), h("span", { "aria-hidden": true }, short));
  /** @param {TableRow} row */
  const isShared = (row) => table.some((other) => other !== row && other.place === row.place);
  /** @param {TableRow} row */
  const line = (row) =>
    h(
      "tr",
      { key: row.manager },
      h("th", { scope: "row" }, h("span.row", h("i", isShared(row) && "=", row.place), label(row.manager))),
      columns.map(([, , value]) => h("td", value(row))),
    );
  return h(
    "table.league",
    { class: hasPenalties && "with-penalties" },
    hasPenalties && h("caption", "PW and PL: a draw, then won or lost on penalties"),
    h(
      "thead",
      h(
        "tr",
        heading("Manager"),
        columns.map(([name, short]) => heading(name, short)),
      ),
    ),
    h("tbody", { glide: true, vars: { rows: table.length } }, table.map(line)),
  );
}
