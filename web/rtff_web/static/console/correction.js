// Events are gathered, previewed, and only then sent, all together.
import { randomKey } from "../core/device.js";
import { h } from "../core/dom.js";
import { act, closeSheet, openSheet, toast } from "../ui/overlays.js";
import { choices, field } from "../ui/parts.js";
import { ordinal, points } from "../ui/text.js";
import { companionsOf, latestGoal } from "./incidents.js";
import { operator } from "./operator.js";
import { stadiumClock, words } from "./parts.js";

const LONGEST_STEP = 3600;

/** @param {string} label @param {Props} props @param {...Child} list */
export const select = (label, props, ...list) => h("label.field", h("span", label), h("select", props, list));

/** Footballers, by team. @param {Watched} match @param {string[]} [only] */
export const options = ({ sheet }, only) =>
  [sheet.home, sheet.away].map((team) =>
    h("optgroup", { label: team.name },
      team.footballers.filter((each) => only?.includes(each.id) ?? true).map((each) => h("option", { key: each.id, value: each.id }, each.name))));

/** @param {Watched} match @param {any} event @param {any} [retracted] @returns {string} */
export function describe(match, event, retracted) {
  const everybody = [...match.sheet.home.footballers, ...match.sheet.away.footballers];
  const name = (/** @type {string} */ id) => everybody.find((each) => each.id === id)?.name ?? id;
  if (event.action) return `${words(event.action)}: ${name(event.footballer)}`;
  if (event.on) return `${name(event.on)} on for ${name(event.off)}`;
  if (event.retracts) return `Retraction of ${retracted ? describe(match, retracted) : event.retracts}`;
  if (event.undoes) return `Undoing of ${retracted ? describe(match, retracted) : event.undoes}`;
  return [words(event.type), event.period ?? event.reason].filter(Boolean).join(": ");
}

/** @param {any} preview */
const tables = ({ games, examined, changed, leader_changes, items }) => [
  h("p.note", `Tables that change: ${changed} of ${examined}${examined < games ? ` looked at, out of ${games}` : ""}. With a new leader: ${leader_changes}.`),
  items.map((/** @type {any} */ game) =>
    h("table", h("caption.eyebrow", `Game ${game.code}`),
      game.standings.map((/** @type {any} */ { name, total, place, new_total, new_place }) =>
        h("tr", h("th", { scope: "row" }, h("bdi", name)),
          h("td", points(total), new_total !== total && h("b", { class: new_total > total ? "gain" : "loss" }, ` → ${points(new_total)}`)),
          h("td", place && ordinal(place), new_place && new_place !== place && h("b", ` → ${ordinal(new_place)}`)))))),
];

/** @param {() => Watched} current @param {() => Promise<void>} reload */
export function correction(current, reload) {
  /** @type {{event: any, text: string}[]} */
  let gathered = [];
  let [kind, action] = ["action", "goal"];
  let endsAgain = false;
  const entry = (/** @type {any} */ event, /** @type {any} */ retracted = null) =>
    ({ event: { id: `operator-${randomKey()}`, ...event }, text: describe(current(), event, retracted) });
  const gather = (/** @type {any} */ event, /** @type {any} */ retracted = null) => gathered.push(entry(event, retracted));
  const isFor = (/** @type {any} */ event) => (/** @type {any} */ each) => (each.event.retracts ?? each.event.undoes) === event.id;
  const retract = (/** @type {any} */ event) => gathered.some(isFor(event)) || gather({ type: "retraction", retracts: event.id }, event);
  const reopens = () => gathered[0]?.event.type === "reopened";

  const add = act(async ({ clock, footballer, off, on, companions }, form) => {
    const match = current();
    const [minute, second = 0] = clock.split(":").map(Number);
    const at = clock ? match.at + minute * 60 + second - Math.floor(match.clock) : undefined;
    if (Number(at) < match.at) throw new Error(`The clock cannot go back from ${stadiumClock(match)}. Leave it empty to add a missed action now.`);
    if (Number(at) > Math.max(match.at, ...gathered.map((each) => each.event.at ?? 0)) + LONGEST_STEP) {
      throw new Error(`That is more than an hour past the clock, ${stadiumClock(match)}, so it would be parked.`);
    }
    if (kind === "action") {
      const goal = action === "goal_chalked_off" && (await latestGoal(match, footballer));
      if (goal) (await companionsOf(match, goal)).forEach(retract);
      for (const each of [action, ...(companions ? match.actions[action] : [])]) gather({ type: kind, at, footballer, action: each });
    } else if (kind === "period") {
      gather(nextPeriod(at));
    } else gather({ type: kind, at, off, on });
    form.elements.clock.value = "";
  });

  const nextPeriod = (/** @type {number | undefined} */ at = undefined) => {
    const { period, in_play, suspended } = current();
    return in_play || suspended ? { type: "period_ended", at, period } : { type: "period_started", period: period + 1 };
  };

  const preview = act(async () => {
    const { id, at } = current();
    const shown = [...gathered, ...(reopens() && endsAgain ? [entry({ type: "full_time" })] : [])];
    const events = shown.map((each) => each.event);
    const outcome = await operator
      .post(`/v1/operator/scoring/matches/${id}/preview`, { events: events.map((each) => ({ ...each, at: each.at ?? at })) })
      .then(tables, (error) => h("p.note.warn", `There is no preview: ${error.message}`));
    const onsubmit = act(async ({ note }) => {
      const { ignored } = await operator.post(`/v1/operator/matches/${id}/events`, { events, note });
      gathered = [];
      closeSheet();
      toast(ignored ? `Sent, but ${ignored.length} parked. ${ignored[0].reason}` : "Sent to every game.", ignored ? "bad" : "good");
      await reload();
    });
    openSheet("Preview", () =>
      h("form.stack", { onsubmit },
        h("ul", shown.map((each) => h("li", h("b", each.text)))),
        outcome,
        field("Note, for the log", { name: "note", maxlength: 500, required: false }),
        h("button.btn.primary", "Send to every game")));
  });

  return {
    /** An action takes with it those that came with it. The operator can keep any of them. @param {any} event */
    async takeBack(event) {
      if (event.action) [event, ...(await companionsOf(current(), event))].forEach(retract);
      else gather({ type: "substitution_undone", undoes: event.id }, event);
    },
    keep: (/** @type {any} */ event) => (gathered = gathered.filter((each) => !isFor(event)(each))),
    takesBack: (/** @type {any} */ event) => gathered.some(isFor(event)),
    reopens,
    reopen: () =>
      openSheet("Reopen", () =>
        h("form.stack", {
          onsubmit: act(({ reason, ends }) => {
            [gathered, endsAgain] = [[entry({ type: "reopened", reason })], !!ends];
            closeSheet();
          }),
        },
          h("p", "Every game’s result is withdrawn, and the players are told. Add any corrections next: nothing is sent until you have seen the preview."),
          field("Reason, for the players", { name: "reason", maxlength: 200, required: false }),
          h("label.row.tick", h("input", { type: "checkbox", name: "ends" }), "Only correct it: blow for full time again at once"),
          h("button.btn.primary", "Continue"))),
    form(match = current()) {
      const also = match.actions[action];
      return h("form.panel.stack", { onsubmit: add },
        choices("Kind of event", [["action", "Action"], ["substitution", "Sub"], ["period", "Period"], ["clock", "Clock"]], kind, (value) => (kind = value)),
        kind === "action" && h(".pair",
          select("Footballer", { name: "footballer", required: true }, options(match)),
          select("Action", { value: action, oninput: (event) => (action = event.target.value) },
            Object.keys(match.actions).map((value) => h("option", { value }, words(value))))),
        kind === "action" && also.length > 0 &&
          h("label.row.tick", h("input", { type: "checkbox", name: "companions", checked: true }), `Also: ${also.map(words).join(", ")}`),
        kind === "substitution" && h(".pair",
          select("Off", { name: "off", required: true }, options(match, match.on_pitch)),
          select("On", { name: "on", required: true }, options(match, match.can_come_on))),
        kind === "period" && h("p", describe(match, nextPeriod())),
        field("Stadium clock (empty for now)", { name: "clock", required: kind === "clock", pattern: "\\d{1,3}(:[0-5]\\d)?", placeholder: stadiumClock(match) }),
        h("button.btn", "Add"));
    },
    dock: () => gathered.length > 0 &&
      h(".dock", { role: "region", "aria-label": "Not sent yet" },
        h("span.grow", h("b", `${gathered.length} to send`), h("p.clip.muted", gathered.map((each) => each.text).join("; "))),
        h("button.btn.small", { onclick: () => (gathered = []) }, "Clear"),
        h("button.btn.primary", { onclick: preview }, "Preview")),
  };
}
