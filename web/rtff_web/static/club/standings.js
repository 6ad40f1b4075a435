// A season's table, with each manager's form, and its bests.
import { at } from "../core/address.js";
import { ApiError, bearer } from "../core/api.js";
import { h } from "../core/dom.js";
import { download } from "../seat/download.js";
import { act } from "../ui/overlays.js";
import { icon, menuItem } from "../ui/parts.js";
import { inPoints, ordinal, points } from "../ui/text.js";
import { fetched } from "./fetched.js";
import { memberSheet } from "./members.js";
import { RESULTS } from "./rivalries.js";
import { counted, howRanked, namesOf } from "./words.js";

const ROWS_AT_FIRST = 20;

/** @type {Record<SeasonBest["kind"], [string, (value: number) => string]>} */
const BESTS = {
  highest_total: ["Highest score", inPoints],
  biggest_win: ["Biggest win", (value) => `by ${points(value)}`],
  winning_run: ["Most wins in a row", String],
};

/** @param {SeasonRow} row */
const form = ({ form }) =>
  h(
    "span.form",
    {
      role: "img",
      "aria-label": `Form: ${form.map((place) => (place ? ordinal(place) : "away")).join(", ")}`,
    },
    form.map((place) => h("i", { class: place === 1 && "won" }, place ?? "–")),
  );

/** @param {ClubPage} page @param {Season} season */
async function downloadCsv({ api, path, club }, { number, title }) {
  const reply = await fetch(at(`${path}/standings.csv?season=${number}`), { headers: bearer(api.token()) });
  if (!reply.ok) throw new ApiError(await reply.json());
  // Reading it as text drops the byte order mark, which Excel needs.
  download(`${club().name} - ${title}.csv`, `\uFEFF${await reply.text()}`, "text/csv");
}

/** @param {ClubPage} page @param {Season} season @param {SeasonRow[]} rows */
function table(page, season, rows) {
  /** @param {SeasonRow} row */
  const figures = (row) =>
    h(
      "p",
      `${ordinal(row.place)} in ${season.title}: ${counted(row.played, "round")} played`,
      row.counted < row.played && `, of which ${row.counted} count`,
      `. Best: ${inPoints(row.best)}.`,
    );
  /** @param {SeasonRow} row */
  function line(row) {
    const onclick = () => memberSheet(page, { id: row.manager, name: row.name }, figures(row));
    return h(
      "tr",
      { key: row.manager, class: row.manager === page.club().you?.id && "you" },
      h("td", row.place),
      h("th", { scope: "row" }, h("button", { onclick }, h("b.clip", row.name), form(row))),
      h("td", row.played),
      h("td", { class: season.ranked_by === "wins" && "decides" }, row.wins),
      h("td", { class: season.ranked_by === "points" && "decides" }, points(row.total)),
    );
  }
  const headings = Object.entries({ Place: "", Manager: "", Played: "P", Wins: "W", Points: "Pts" }).map(
    ([name, short]) =>
      h("th", { scope: "col" }, h("span.sr", name), h("span", { "aria-hidden": true }, short)),
  );
  return h("table.season", h("thead", h("tr", headings)), h("tbody", { glide: true }, rows.map(line)));
}

/** @param {ClubPage} page @param {SeasonBest} best */
function bestLine(page, { kind, value, managers, round, title }) {
  const [label, write] = BESTS[kind];
  return h(
    "a.item",
    { key: kind, href: `/c/${page.code}/r/${round}` },
    h("span.grow.lines", h("span.eyebrow", label), h("b", namesOf(managers)), h("small", title)),
    h("b.result", write(value)),
  );
}

/** @param {ClubPage} page @param {number} [number] By default, the season that is running. */
export default function standings(page, number) {
  /** @type {(draw: (reply: SeasonStandings) => Child) => Child} */
  const current = fetched(page, () => (number ? `/standings?season=${number}` : "/standings"), RESULTS);
  let showsAll = false;
  const showAll = () => {
    showsAll = true;
  };

  return () =>
    current(({ season, bests, items }) => {
      const { you } = page.club();
      const rows = items.filter((row, index) => showsAll || index < ROWS_AT_FIRST || row.manager === you?.id);
      /** @param {"changeSheet" | "endSheet"} sheet */
      const open = (sheet) => act(async () => (await import("./season.js"))[sheet](page, season, items));
      return [
        h("header", !number && h("h2", season.title), h("small.muted", howRanked(season))),
        items.length === 0
          ? h("p.note", icon("cup"), "The table begins when this season’s first round finishes.")
          : [
              table(page, season, rows),
              h("small.muted", "Boxes are places in the last five rounds. Tap a name for its head-to-head."),
            ],
        rows.length < items.length && h("button.btn", { onclick: showAll }, `Show all ${items.length}`),
        h(
          ".list",
          bests.map((best) => bestLine(page, best)),
        ),
        items.length > 0 &&
          h("button.btn.small", { onclick: act(() => downloadCsv(page, season)) }, "Download as CSV"),
        you?.admin &&
          h(
            ".list",
            menuItem(
              "book",
              "Change the season",
              season.ended_at ? "Its title" : "Its title, and how it is ranked",
              {
                onclick: open("changeSheet"),
              },
            ),
            !season.ended_at &&
              items.length > 0 &&
              menuItem("cup", "End the season", "Crown the champion, and start the next", {
                onclick: open("endSheet"),
              }),
          ),
      ];
    });
}
