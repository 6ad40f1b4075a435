// The form with which an admin adds a round.
import { anybody } from "../core/api.js";
import { serverNow } from "../core/clock.js";
import { h } from "../core/dom.js";
import { paged } from "../core/paged.js";
import { go } from "../core/router.js";
import { guest } from "../core/session.js";
import { matchChooser } from "../room/host.js";
import { act, openSheet } from "../ui/overlays.js";
import { choices, field, icon, setting } from "../ui/parts.js";
import { localTime } from "../ui/text.js";
import { fixture, named } from "../ui/ticket.js";
import { pageOf } from "./parts.js";

const MINUTE = 60_000;
const BEFORE_KICK_OFF = 30 * MINUTE;
const TIME_TO_GATHER = 15 * MINUTE;

/** @type {[string, string][]} */
const SOURCES = [
  ["listed", "A match"],
  ["replay", "Replay"],
  ["own", "Our own"],
  ["cards", "Cards"],
];

/** @type {[string, string][]} */
const FORMATS = [
  ["knockout", "Knockout"],
  ["round_robin", "Round robin"],
];

/**
 * It shows the time by the reader's own clock.
 * @param {number} time
 */
export function timeField(time) {
  const local = new Date(time - new Date(time).getTimezoneOffset() * MINUTE);
  return field("The draft starts", {
    type: "datetime-local",
    name: "draft_at",
    value: local.toISOString().slice(0, 16),
  });
}

/** @param {(match: RoomMatch) => void} chosen */
function listedChooser(chosen) {
  let [q, id] = ["", ""];
  const matches = paged(anybody, "/v1/matches", () => ({ q }));
  matches.refresh();

  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    q = target.value;
    matches.refreshAfterTyping();
  }

  /** @param {RoomMatch} match */
  function item(match) {
    const onclick = () => {
      id = match.id;
      chosen(match);
    };
    const detail = [match.kickoff && localTime(match.kickoff), match.competition].filter(Boolean).join(" · ");
    return h(
      "button.item",
      { key: match.id, type: "button", "aria-pressed": match.id === id, onclick },
      h("span.grow", h("b", fixture(match)), h("small", detail)),
    );
  }

  // The listed simulated match starts with the first draft that anybody finishes, so it cannot wait for a round.
  const canWait = (/** @type {RoomMatch} */ match) => match.speed === 1;
  return {
    view: () => [
      h("input", {
        type: "search",
        "aria-label": "Find a match",
        placeholder: "Team or league",
        value: q,
        oninput,
      }),
      h(".list.round-matches", matches.items.map(named).filter(canWait).map(item)),
      matches.error && h("p.note", icon("offline"), matches.error),
      matches.isLoaded &&
        !matches.items.some(canWait) &&
        h("p.note", "No match found. Try a replay, or your own."),
    ],
    id() {
      if (!id) throw new Error("Choose a match first.");
      return id;
    },
  };
}

/** @param {string} code The club's. */
export function newRoundSheet(code) {
  const soon = serverNow() + TIME_TO_GATHER;
  const form = { source: "listed", time: soon, pick_seconds: 30, format: "knockout", own: "", ownTitle: "" };
  /** @type {(name: keyof typeof form) => (value: unknown) => unknown} */
  const set = (name) => (value) => Object.assign(form, { [name]: value });
  const replay = matchChooser();
  const listed = listedChooser(({ kickoff }) => {
    form.time = Math.max(kickoff ? Date.parse(kickoff) - BEFORE_KICK_OFF : soon, serverNow() + 2 * MINUTE);
  });

  const enterLineUps = act(async () => {
    await (await import("../own/line-ups.js")).newMatchSheet((id, { home, away }) => {
      Object.assign(form, { own: id, ownTitle: `${home.name} v ${away.name}` });
      open();
    });
  });

  async function game() {
    if (form.source === "cards") return { kind: "totally-football", format: form.format };
    if (form.source === "own" && !form.own) throw new Error("Enter the line-ups first.");
    return {
      match_id: form.source === "own" ? form.own : await (form.source === "replay" ? replay : listed).id(),
    };
  }

  const onsubmit = act(async ({ draft_at }) => {
    const times = { draft_at: new Date(draft_at).toISOString(), pick_seconds: form.pick_seconds };
    go(pageOf(await guest.post(`/v1/clubs/${code}/rounds`, { ...times, ...(await game()) })));
  });

  /** @type {Record<string, View>} */
  const views = {
    listed: listed.view,
    replay: replay.view,
    own: () => [
      h("p", form.ownTitle || "Any match, scored on your own phones."),
      h("button.btn", { type: "button", onclick: enterLineUps }, icon("whistle"), "Enter the line-ups"),
    ],
    cards: () => [
      h("p", "An evening of Totally Football, at tables of up to 16."),
      choices("Format", FORMATS, form.format, set("format")),
    ],
  };

  const open = () =>
    openSheet("New round", () =>
      h(
        "form.stack",
        { onsubmit },
        choices("What to play", SOURCES, form.source, set("source")),
        h(".stack", { key: form.source }, views[form.source]()),
        timeField(form.time),
        setting(
          "Time for each pick",
          [15, 30, 60, 120].map((seconds) => [seconds, `${seconds} s`]),
          form.pick_seconds,
          set("pick_seconds"),
        ),
        h(".confirm", h("button.btn.primary", "Add the round")),
      ),
    );
  open();
}
