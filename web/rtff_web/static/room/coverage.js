// How often a match's points will come, and what a host can do when its feed cannot bring them.
import { h } from "../core/dom.js";
import { act, closeSheet } from "../ui/overlays.js";
import { icon, menuItem } from "../ui/parts.js";

/** @param {number} seconds */
const inWords = (seconds) =>
  seconds < 100 ? `${Math.round(seconds)} seconds` : `${Math.round(seconds / 60)} minutes`;

/** @type {Record<string, string>} */
const WARNINGS = {
  no_quota: "Today’s data quota cannot cover this match, so its points may never come.",
  failing: "The match’s feed is not answering.",
};

/**
 * Nothing, unless a live provider has the match.
 * @param {RoomMatch | null} match
 */
export function coverageNote(match) {
  const { state = "", poll_seconds } = match?.coverage ?? {};
  if (WARNINGS[state]) return h("p.note.warn.coverage", icon("offline"), WARNINGS[state]);
  return (
    state === "following" &&
    !!poll_seconds &&
    h("p.note.coverage", icon("clock"), `Points will come about every ${inWords(poll_seconds)}.`)
  );
}

/**
 * For a room before its draft.
 * @param {Seat} seat
 * @param {boolean} isHost
 */
export function coveragePanel(seat, isHost) {
  const { match, code } = seat.room();
  if (!match) return null;
  const sheets = () => import("../own/line-ups.js");
  if (match.own) {
    const [title, about] = ["We score it ourselves", "Each phone taps for a rival’s footballers"];
    const onclick = act(async () => (await sheets()).correctLineUps(match.id));
    return isHost
      ? menuItem("whistle", title, "See or correct the line-ups", { onclick })
      : h(".item.coverage", icon("whistle"), h("span", h("b", title), h("small", about)));
  }
  /** @param {string} match_id */
  const use = (match_id) => seat.api.patch(`/v1/lobbies/${code}`, { match_id }).then(closeSheet);
  const onclick = act(async () => (await sheets()).newMatchSheet(use, match));
  const isUncovered = !!WARNINGS[match.coverage?.state ?? ""];
  return [coverageNote(match), isHost && isUncovered && h("button.btn", { onclick }, "Score it ourselves")];
}
