import { h } from "../core/dom.js";
import { act, closeSheet, openSheet, toast } from "../ui/overlays.js";
import { field } from "../ui/parts.js";
import { localTime } from "../ui/text.js";
import { correction, describe, options, select } from "./correction.js";
import { growing, operator } from "./operator.js";
import { actLog, counts, facts, health, rows, section, stadiumClock, state, title, words } from "./parts.js";

/** Each act: when it fits, and what it does. @type {Record<string, [(match: Watched) => unknown, string]>} */
const ACTS = {
  resume: [(m) => m.held || m.health === "stopped", "The match and its feed go on."],
  hold: [(m) => !m.held, "Nothing more is taken from the feed until you resume. You can enter events by hand."],
  suspend: [(m) => m.status === "live", "The clock and the feed stop, and the players are told."],
  postpone: [(m) => m.status === "scheduled", "The feed is held, and the players are told."],
  delay: [() => true, "Cards and subs wait this long for the feed, so nobody can boost a goal already seen."],
  finish: [(m) => m.status === "live" && m.period > 1, "Every game gets its result. The match can be reopened for 48 hours."],
  abandon: [() => true, "Every game ends without a winner. This cannot be undone."],
};

/** @param {string} id */
export function matchScreen(id) {
  const path = `/v1/operator/matches/${encodeURIComponent(id)}`;
  /** @type {Watched} */
  let match;
  /** @type {Record<string, string>} */
  const filter = {};
  const log = growing(() => `${path}/events?${new URLSearchParams(Object.entries(filter).filter(([, value]) => value))}`, 15);
  const acts = growing(() => `/v1/operator/feed/acts?match=${encodeURIComponent(id)}`, 10);
  const load = async () => void ([match] = await Promise.all([operator.get(path), log.load(), acts.load()]));
  const basket = correction(() => match, load);

  const isEditable = () => match.health !== "over" || (match.can_reopen && basket.reopens());

  const ask = (/** @type {string} */ name) => {
    const onsubmit = act(async ({ seconds, ...texts }) => {
      await operator.post(`${path}/${name}`, { ...texts, seconds: seconds && Number(seconds) });
      closeSheet();
      toast("Done.", "good");
      await load();
    });
    openSheet(words(name), () =>
      h("form.stack", { onsubmit },
        h("p", h("b", title(match)), ` has ${match.games} ${match.games === 1 ? "game" : "games"}. ${ACTS[name][1]}`),
        name === "delay" && field("Seconds", { name: "seconds", type: "number", min: 0, max: 600, value: match.delay_seconds }),
        /suspend|abandon/.test(name) && field("Reason, for the players", { name: "reason", maxlength: 200, required: false }),
        field("Note, for the log", { name: "note", maxlength: 500, required: false }),
        h("button.btn", { class: /finish|abandon/.test(name) ? "danger" : "primary" }, name === "delay" ? "Set delay" : `${words(name)} match`)));
  };

  const line = (/** @type {any} */ { position, event, clock, retracted, by_operator }) => {
    const text = describe(match, event, log.items?.find((each) => each.event.id === (event.retracts ?? event.undoes))?.event);
    const canTakeBack = event.action ? event.action !== "goal_chalked_off" && !retracted : match.can_undo.includes(event.id);
    const [verb, done] = event.action ? ["Retract", "Retracted"] : ["Undo", "Undone"];
    return h(".item.line", { key: position },
      h("time", stadiumClock({ clock })),
      h(retracted ? "s.grow" : "span.grow", text),
      by_operator && h("span.tag", "By hand"),
      retracted && h("span.tag", done),
      canTakeBack && isEditable() &&
        (basket.takesBack(event)
          ? h("button.btn.small.danger", { "aria-label": `Keep ${text}`, onclick: () => basket.keep(event) }, "Keep")
          : h("button.btn.small", { "aria-label": `${verb} ${text}`, onclick: act(() => basket.takeBack(event)) }, verb)));
  };

  const parked = (/** @type {any} */ { number, reason, payload, parked_at }) =>
    h(".item.record", { key: number },
      h("span.grow", h("b", reason), h("code", payload), h("small", localTime(parked_at))),
      h("button.btn.small", { onclick: act(() => operator.delete(`${path}/parked/${number}`).then(load)) }, "Dismiss"));

  /** @param {string} label @param {string} name @param {Child} list */
  const narrow = (label, name, list) =>
    select(label, { oninput: (event) => ((filter[name] = event.target.value), act(log.restart)()) }, h("option", { value: "" }, "Any"), list);

  return {
    load,
    view: () => match && [
      h("section.panel.stack",
        h(".row", h("h2.grow", title(match)), health(match)),
        h("p.muted", `${state(match)} · ${match.id}`),
        facts({ ...counts(match), Events: match.events.toLocaleString(), Delay: `${match.delay_seconds} s` }),
        match.can_reopen && !basket.reopens() && h(".row.wrap", h("button.btn.small", { onclick: basket.reopen }, "Reopen")),
        match.health !== "over" && h(".row.wrap",
          Object.keys(ACTS).filter((name) => ACTS[name][0](match)).map((name) =>
            h("button.btn.small", { key: name, onclick: () => ask(name) }, words(name))))),
      h(".columns",
        section("Events",
          h(".pair",
            narrow("Show footballer", "footballer", options(match)),
            narrow("Show action", "action", Object.keys(match.actions).map((value) => h("option", { value }, words(value))))),
          rows(log, line, "There are none.")),
        h(".stack",
          isEditable() && section("Enter by hand", basket.form()),
          match.parked > 0 && section("Parked and ignored events", h(".list", match.parked_events.map(parked))),
          actLog(acts, false))),
      isEditable() && basket.dock(),
    ],
  };
}
