// One tie of a competition: who meets whom, the score, and how it was decided.
import { secondsUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { icon } from "../ui/parts.js";
import { points } from "../ui/text.js";

/** @type {Record<string, string>} */
const NOTES = {
  bye: "Bye",
  not_needed: "Not needed",
  best_footballer: "Level: won by the better footballer",
  draw_of_lots: "Level: won on lots",
};

/**
 * @param {Seat} seat
 * @param {string} id
 */
export const managerLabel = (seat, id) => [
  seat.avatar(id),
  h("b.clip", { dir: "auto" }, seat.member(id).name),
  id === seat.room().you && h("span.tag.hot", "You"),
];

/** @param {Fixture} fixture */
function noteOn({ status, shoot_out, winner, decided_by, starts_at }) {
  const wait = status === "waiting" && starts_at ? Math.ceil(secondsUntil(starts_at)) : 0;
  if (wait > 0) return `Kick-off in ${wait} s`;
  if (shoot_out) return `${shoot_out.join("–")} on penalties`;
  return NOTES[decided_by ?? status] ?? (status === "finished" && !winner && "A draw");
}

/**
 * @param {Seat} seat
 * @param {Fixture} fixture
 * @param {Record<string, number>} [totals] By manager, until the fixture has its score.
 * @param {string | null} [href] Of its game.
 */
export function fixtureRow(seat, fixture, totals, href) {
  const { home, away, status, score, winner } = fixture;
  /** @type {(id: string | null, index: number) => Child} */
  function side(id, index) {
    if (!id) return status !== "bye" && h("span.row.muted", "To be decided");
    const total = score?.[index] ?? totals?.[id];
    return h(
      "span.row",
      { class: winner && (id === winner ? "won" : "muted") },
      managerLabel(seat, id),
      id === winner && [icon("check"), h("span.sr", "won")],
      total != null && h("b.goals", { pulse: total }, points(total)),
    );
  }
  const note = noteOn(fixture);
  const live = h("small.row", h("span.tag.live", "Live"), seat.mode !== "tv" && "Tap to watch");
  return h(
    "li",
    h(
      href ? "a.tie" : ".tie",
      { class: status, href },
      [home, away].map(side),
      status === "playing" && href ? live : note && h("small", note),
    ),
  );
}
