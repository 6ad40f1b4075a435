import { h } from "../core/dom.js";
import { act } from "../ui/overlays.js";
import { localTime, minutes } from "../ui/text.js";

/** @param {string} name `shot_on_target` gives "Shot on target". */
export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {string} title @param {...Child} content */
export const section = (title, ...content) => h("section.stack", h("h2", title), content);

/** @param {Record<string, Child>} shown */
export const facts = (shown) =>
  h("dl.facts", Object.entries(shown).map(([name, value]) => h("div", h("dt", name), h("dd", value))));

/** @param {{clock: number}} timed A match, or a line of its log. */
export const stadiumClock = ({ clock }) => minutes(Math.floor(clock));

/** @param {Watched} match */
export const title = ({ home, away, period }) =>
  [h("bdi", home.name), period ? ` ${home.goals}–${away.goals} ` : " v ", h("bdi", away.name)];

/** @param {Watched} match */
export function state(match) {
  const time = match.period ? stadiumClock(match) : match.kickoff && localTime(match.kickoff);
  const waits = match.starts_on_lock && "starts when a draft locks";
  return [words(match.status), time || waits, match.source].filter(Boolean).join(" · ");
}

/** @param {Watched} match */
export const health = ({ health }) => h("span.tag", { class: health === "stale" ? "stale-feed" : health }, health);

/** @param {Watched} match */
export function counts({ last_event_age: age, games, people, parked }) {
  const [size, unit] = Number(age) < 120 ? [1, "s"] : Number(age) < 7200 ? [60, "min"] : [3600, "h"];
  return {
    "Last event": age === null ? "None yet" : `${Math.floor(age / size)} ${unit} ago`,
    Games: games.toLocaleString(),
    People: people.toLocaleString(),
    Parked: h("span", { class: parked > 0 && "loss" }, parked),
  };
}

/** @param {Growing} list @param {(item: any) => Child} row @param {string} empty */
export const rows = (list, row, empty) => [
  list.items?.length === 0 ? h("p.muted", empty) : h(".list", {
      onpointerenter: (event) => (list.isPointedAt = event.pointerType === "mouse"),
      onpointerleave: () => (list.isPointedAt = false),
    },
    // It takes the same room either way, so that it moves nothing.
    list.unseen > 0 ? h("button.unseen", { onclick: list.catchUp }, `Show ${list.unseen} ${list.unseen > 1 ? "changes" : "change"}`) : h("small.unseen.muted", "Up to date"),
    list.items?.map(row)),
  list.next && h("button.btn.small", { onclick: act(list.more) }, "Show more"),
];

/** @param {Growing} acts @param {boolean} named Whether each says which match it was done to. */
export const actLog = (acts, named) =>
  section("Log of acts",
    rows(acts, (each) =>
      h(".item.record", { key: each.number },
        h("span.grow", h("b", each.summary), each.note && h("p", each.note),
          h("small", [localTime(each.done_at), named && each.match_id, each.operator, each.address].filter(Boolean).join(" · ")))),
      "Nothing has been done yet."));
