// A room's format and options.
import { h } from "../core/dom.js";
import { act, openSheet } from "../ui/overlays.js";
import { icon, menuItem, setting } from "../ui/parts.js";
import { matchSheet } from "./host.js";

/** @type {Record<string, {name: string, about: string}>} */
const FORMATS = {
  single: { name: "One game", about: "Most points wins" },
  head_to_head: { name: "Head to head", about: "Two managers, one series" },
  round_robin: { name: "Round robin", about: "Everybody meets everybody" },
  knockout: { name: "Knockout", about: "Lose and you’re out" },
};

/** @type {(...all: number[]) => [number, string][]} */
const seconds = (...all) => all.map((n) => [n, `${n} s`]);

/** @type {(on: string, off: string) => [boolean, string][]} */
const either = (on, off) => [
  [true, on],
  [false, off],
];

/**
 * Each is offered in a room that has it. One with a `format` matters only in that format.
 * @type {Record<string, {label: string, values: [unknown, Child][], format?: string}>}
 */
const OPTIONS = {
  best_of: { label: "Best of", values: [1, 3, 5, 7, 9].map((n) => [n, n]), format: "head_to_head" },
  legs: {
    label: "Each pair meets",
    values: [
      [1, "Once"],
      [2, "Home and away"],
    ],
    format: "round_robin",
  },
  // The other formats need a winner, so their draws always go to penalties.
  always_shoot_out: {
    label: "After a draw",
    values: either("Penalties", "It stands"),
    format: "round_robin",
  },
  first_attack: {
    label: "Who attacks first",
    values: Object.entries({
      coin: "Toss a coin",
      alternate: "Take turns",
      host: "The host",
      guest: "The host’s opponent",
    }),
  },
  pick_seconds: { label: "Time for each pick", values: seconds(15, 30, 60, 120) },
  move_seconds: { label: "Time for each move", values: seconds(15, 30, 60, 120) },
  window_seconds: { label: "Time to play chaos", values: seconds(3, 5, 10, 20) },
  break_seconds: { label: "Break between matches", values: seconds(10, 30, 60, 120) },
  traits: { label: "Traits", values: either("On", "Off") },
};

/** @type {Record<string, string>} */
const FIRST_ATTACKS = {
  alternate: "Turns to attack first",
  host: "The host attacks first",
  guest: "The host’s opponent attacks first",
};

/**
 * Totally Football is a knockout unless the host says otherwise, which for two is just a match.
 * @param {Room} room
 */
export const isOneMatch = ({ kind, format, members, competition }) =>
  kind !== "rtff" &&
  format === "knockout" &&
  (competition ? competition.rounds.length === 1 : members.length <= 2);

/** @param {Room} room */
export function formatName(room) {
  const { format, options } = room;
  const { name } = FORMATS[format];
  if (isOneMatch(room)) return "One match";
  if (format === "head_to_head") return `${name}: best of ${options.best_of}`;
  return format === "round_robin" && options.legs > 1 ? `${name}, twice` : name;
}

/** @param {Seat} seat */
function setupSheet(seat) {
  /** @param {object} body */
  const change = (body) => seat.api.patch(`/v1/lobbies/${seat.room().code}`, body);
  const changeMatch = () =>
    matchSheet("Change the match", "Use this match", (match_id) => change({ match_id }));

  /** @param {string} id */
  const formatButton = (id) =>
    h(
      "button.item",
      { "aria-pressed": id === seat.room().format, onclick: act(() => change({ format: id })) },
      h("span", h("b", FORMATS[id].name), h("small", FORMATS[id].about)),
    );

  /** @param {string} id */
  function option(id) {
    const { format, options } = seat.room();
    const { label, values, format: only = format } = OPTIONS[id];
    if (!(id in options) || only !== format) return null;
    return setting(label, values, options[id], (value) => act(() => change({ [id]: value }))());
  }

  openSheet("Format and options", () => {
    const { kind, format } = seat.room();
    const isRtff = kind === "rtff";
    const formats = Object.keys(FORMATS).filter((id) => isRtff || id !== "single");
    return [
      h(".pair.formats", formats.map(formatButton)),
      isRtff &&
        format !== "single" &&
        h("small.muted", "Each round is a new match and a new draft. Outscore your opponent in it."),
      Object.keys(OPTIONS).map(option),
      isRtff && h("button.btn", { onclick: changeMatch }, "Change the match"),
    ];
  });
}

/**
 * The format in a line, which the host taps to change.
 * @param {Seat} seat
 * @param {boolean} isHost
 */
export function setupLine(seat, isHost) {
  const room = seat.room();
  const { format, options } = room;
  const facts = [
    isOneMatch(room) ? "A knockout if three or more play" : FORMATS[format].about,
    `${options.pick_seconds} s a pick`,
    FIRST_ATTACKS[options.first_attack],
    format === "round_robin" && options.always_shoot_out && "Penalties after any draw",
  ];
  const detail = facts.filter(Boolean).join(" · ");
  const onclick = () => setupSheet(seat);
  return h(
    ".setup",
    isHost
      ? menuItem("cup", formatName(room), [detail, h("span.sr", ". Change the format")], { onclick })
      : h(".item", icon("cup"), h("span", h("b", formatName(room)), h("small", detail))),
  );
}
