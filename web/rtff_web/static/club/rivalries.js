import { h } from "../core/dom.js";
import { isolate } from "../ui/text.js";
import { fetched } from "./fetched.js";

/** News after which results may differ. */
export const RESULTS = /^(round_|season_|renamed|left)/;

/** A member's record against each of the others, over all seasons. @param {ClubPage} page @param {Named} who */
export function headToHead(page, who) {
  /** @type {(draw: (reply: {items: Rivalry[]}) => Child) => Child} */
  const record = fetched(page, () => `/members/${who.id}/head-to-head`, RESULTS);
  const isYou = (/** @type {Rivalry} */ row) => Number(row.opponent === page.club().you?.id);
  /** @param {Rivalry} row */
  const line = (row) =>
    h(
      "tr",
      { key: row.opponent },
      h("th.clip", { scope: "row" }, isYou(row) ? "You" : row.name),
      [row.won, row.drawn, row.lost].map((count) => h("td", count)),
    );
  return () =>
    record(({ items }) =>
      items.length === 0
        ? h("p.muted", "No head-to-head record yet.")
        : h(
            "table.rivalries",
            h(
              "caption",
              who.id === page.club().you?.id ? "Your record" : `${isolate(who.name)}’s record`,
              ", in all seasons",
            ),
            h(
              "thead",
              h(
                "tr",
                ["Against", "Won", "Level", "Lost"].map((name) => h("th", { scope: "col" }, name)),
              ),
            ),
            h("tbody", [...items].sort((a, b) => isYou(b) - isYou(a)).map(line)),
          ),
    );
}
