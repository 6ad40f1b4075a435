// An admin's sheets that change a season, and end it.
import { h } from "../core/dom.js";
import { act, closeSheet, openSheet } from "../ui/overlays.js";
import { field, setting } from "../ui/parts.js";
import { namesOf } from "./words.js";

/** @type {[SeasonTerms["ranked_by"], string][]} */
const RANKINGS = [
  ["points", "Points"],
  ["wins", "Wins"],
];

/**
 * @param {SeasonTerms} usual @param {boolean} canRank @param {string} verb
 * @param {(terms: Partial<SeasonTerms>) => Promise<unknown>} save
 * @returns {View}
 */
function termsForm(usual, canRank, verb, save) {
  let { ranked_by } = usual;
  const onsubmit = act(({ title, best }) =>
    save(canRank ? { title, ranked_by, best_rounds: best ? Number(best) : null } : { title }).then(
      closeSheet,
    ),
  );
  return () =>
    h(
      "form.stack",
      { onsubmit },
      field("Title", { name: "title", value: usual.title, maxlength: 120 }),
      canRank && [
        setting("Ranked by", RANKINGS, ranked_by, (chosen) => {
          ranked_by = chosen;
        }),
        field("Best rounds that count", {
          name: "best",
          type: "number",
          min: 1,
          max: 1000,
          required: false,
          placeholder: "All",
          value: usual.best_rounds ?? "",
        }),
        h("small.muted", "Counting only each manager’s best few gives a latecomer a chance."),
      ],
      h("button.btn.primary", verb),
    );
}

/** @param {ClubPage} page @param {Season} season */
export function changeSheet({ api, path }, season) {
  const form = termsForm(season, !season.ended_at, "Save", (terms) =>
    api.patch(`${path}/seasons/${season.number}`, terms),
  );
  openSheet("Change the season", form);
}

/** @param {ClubPage} page @param {Season} season @param {SeasonRow[]} rows */
export function endSheet({ api, path, turnTo }, season, rows) {
  const leaders = namesOf(rows.filter((row) => row.place === 1));
  const next = { ...season, title: `Season ${season.number + 1}` };
  const form = termsForm(next, true, "Crown the champion", async (terms) => {
    await api.post(`${path}/seasons`, terms);
    turnTo("honours");
  });
  openSheet("End the season", () => [
    h("p", `${season.title} goes to ${leaders}. A round that is still being played counts in the next.`),
    h("h3", "The next season"),
    form(),
  ]);
}
