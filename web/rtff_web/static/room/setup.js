// A room's format and options.
import { h } from "../core/dom.js";
import { act, openSheet } from "../ui/overlays.js";
import { icon, menuItem, setting } from "../ui/parts.js";
import { matchSheet } from "./host.js";

/** @type {Record<string, string[]>} */
export const FORMATS = {
  single: ["One game", "Most points wins"],
  head_to_head: ["Head to head", "Two managers, one series"],
  round_robin: ["Round robin", "Everybody meets everybody"],
  knockout: ["Knockout", "Lose and you’re out"],
};

const seconds = (/** @type {number[]} */ ...all) => all.map((n) => [n, `${n} s`]);

/** Each option's label and choices, and the one format that has it. @type {Record<string, [string, any[], string?]>} */
const OPTIONS = {
  best_of: ["Best of", [1, 3, 5, 7, 9].map((n) => [n, n]), "head_to_head"],
  legs: ["Each pair meets", [[1, "Once"], [2, "Home and away"]], "round_robin"],
  pick_seconds: ["Time for each pick", seconds(15, 30, 60, 120)],
  move_seconds: ["Time for each move", seconds(15, 30, 60, 120)],
  window_seconds: ["Time to play chaos", seconds(3, 5, 10, 20)],
  break_seconds: ["Break between matches", seconds(10, 30, 60, 120)],
  traits: ["Traits", [[true, "On"], [false, "Off"]]],
};

/** Totally Football is a knockout unless the host says otherwise, which for two is just a match. @param {Room} room */
export const isOneMatch = ({ kind, format, members, competition }) =>
  kind !== "rtff" && format === "knockout" && (competition ? competition.rounds.length === 1 : members.length <= 2);

/** @param {Room} room */
export function formatName(room) {
  const { format, options } = room;
  if (isOneMatch(room)) return "One match";
  return FORMATS[format][0] + (format === "head_to_head" ? `: best of ${options.best_of}` : format === "round_robin" && options.legs > 1 ? ", twice" : "");
}

/** @param {Seat} seat */
function setupSheet(seat) {
  const change = (/** @type {object} */ body) => seat.api.patch(`/v1/lobbies/${seat.room().code}`, body);
  openSheet("Format and options", () => {
    const { kind, format, options } = seat.room();
    return [
      h(".pair.formats", Object.entries(FORMATS).map(([id, [name, text]]) => (kind === "rtff" || id !== "single") &&
        h("button.item", { "aria-pressed": id === format, onclick: act(() => change({ format: id })) }, h("span", h("b", name), h("small", text))))),
      kind === "rtff" && format !== "single" && h("small.muted", "Each round is a new match and a new draft. Outscore your opponent in it."),
      Object.entries(OPTIONS).map(([id, [label, values, only = format]]) => id in options && only === format &&
        setting(label, values, options[id], (value) => act(() => change({ [id]: value }))())),
      kind === "rtff" && h("button.btn", { onclick: () => matchSheet("Change the match", "Use this match", (match_id) => change({ match_id })) }, "Change the match"),
    ];
  });
}

/** The format in a line, which the host taps to change. @param {Seat} seat @param {boolean} isHost */
export function setupLine(seat, isHost) {
  const room = seat.room();
  const detail = `${isOneMatch(room) ? "A knockout if three or more play" : FORMATS[room.format][1]} · ${room.options.pick_seconds} s a pick`;
  return h(".setup", isHost
    ? menuItem("cup", formatName(room), [detail, h("span.sr", ". Change the format")], { onclick: () => setupSheet(seat) })
    : h(".item", icon("cup"), h("span", h("b", formatName(room)), h("small", detail))));
}
