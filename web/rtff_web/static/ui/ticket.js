import { h } from "../core/dom.js";
import { kits, shirt } from "./kits.js";
import { clubName, icon } from "./parts.js";
import { localTime } from "./text.js";

/** A room with no match plays Totally Football. @param {{home: string, away: string} | null} match */
export const fixture = (match) => (match ? `${match.home} v ${match.away}` : "Totally Football");

/** The feed names a team as `{name}`, and a room by the name alone. @param {any} match @returns {RoomMatch} */
export const named = (match) => ({ ...match, home: match.home.name, away: match.away.name, score: `${match.home.goals}–${match.away.goals}` });

/** A match as a paper ticket. @param {RoomMatch | null} match @param {Child} [stub] @param {Props} [props] */
export function ticket(match, stub, props) {
  const paper = props ? "button.ticket.paper" : ".ticket.paper";
  if (!match) {
    return h(paper, props ?? {}, h("span.poster", icon("cards"), h("b.display", fixture(null))),
      h("span.stub.row", h("span.grow", "Card duels for 2 to 16, any time"), stub));
  }
  const [home, away] = kits(match.home, match.away).map(shirt);
  const waits = match.status === "scheduled";
  const when = match.kickoff && !match.replay ? localTime(match.kickoff) : waits && (match.replay || match.speed > 1 ? "Starts after the draft" : "Not started yet");
  return h(paper, props ?? {},
    h("span.teams", home, clubName(match.home), h("i", ` ${(["live", "finished"].includes(match.status) && match.score) || "v"} `), clubName(match.away), away),
    h("span.stub.row",
      !waits && h("span.tag", { class: match.status !== "finished" && "live" }, match.status),
      h("span.grow.clip", [when, match.speed > 1 && `${match.speed}×`, match.competition].filter(Boolean).join(" · ")),
      stub));
}
