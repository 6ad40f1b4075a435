// The honours board: each ended season, and its champion.
import { h } from "../core/dom.js";
import { paged } from "../core/paged.js";
import { openSheet } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { inPoints } from "../ui/text.js";
import { RESULTS } from "./rivalries.js";
import standings from "./standings.js";
import { counted, namesOf } from "./words.js";

/** @param {ClubPage} page */
export default function honours(page) {
  const seasons = paged(page.api, `${page.path}/seasons`);
  let readAt = -1;

  /** @param {Season} season */
  function plaque({ number, title, champions, rounds, ranked_by, ended_at }) {
    const [first] = champions;
    const month = new Date(ended_at ?? 0).toLocaleDateString([], { month: "short", year: "numeric" });
    const mark = first && (ranked_by === "wins" ? counted(first.wins, "win") : inPoints(first.total));
    return h(
      "button.item.plaque",
      { key: number, onclick: () => openSheet(title, standings(page, number)) },
      icon("cup"),
      h(
        "span.grow.lines",
        h("span.eyebrow", title),
        h("b.display", first ? namesOf(champions) : "No champion"),
        h("small", [mark, counted(rounds, "round"), month].filter(Boolean).join(" · ")),
      ),
      icon("next"),
    );
  }

  return () => {
    const { news, seq } = page.club();
    if (readAt < 0 || news.some((item) => item.seq > readAt && RESULTS.test(item.kind))) {
      readAt = seq;
      seasons.refresh();
    }
    const ended = seasons.items.filter((season) => season.ended_at);
    return [
      h("h2", "Honours"),
      seasons.error && h("p.note.warn", { role: "alert" }, seasons.error),
      seasons.isLoaded &&
        ended.length === 0 &&
        h("p.note", icon("cup"), "When an admin ends the season, its champion goes up here."),
      h(".list", ended.map(plaque)),
      seasons.more("seasons"),
    ];
  };
}
