import { h } from "../core/dom.js";
import { act } from "../ui/overlays.js";
import { choices } from "../ui/parts.js";
import { localTime } from "../ui/text.js";
import { growing, operator } from "./operator.js";
import { actLog, counts, facts, health, rows, section, state, title } from "./parts.js";

/** @param {Watched} match */
const matchRow = (match) =>
  h("a.item.watched", { key: match.id, href: `#${match.id}` },
    h(".row", h("span.grow", h("b", title(match)), h("small", state(match))), health(match)),
    facts(counts(match)));

/** @param {any} provider */
const providerRow = ({ name, quota_left: left, quota_limit: limit, resets_at, called_at, error }) =>
  h(".panel.stack", { key: name },
    h("h3", name),
    facts({
      "Quota left": left === null ? "Unknown" : left.toLocaleString() + (limit ? ` of ${limit.toLocaleString()}` : ""),
      Resets: resets_at ? localTime(resets_at) : "Unknown",
      "Last call": localTime(called_at),
    }),
    error && h("p.loss", error));

export function overview() {
  let [show, search] = ["current", ""];
  /** @type {any[]} */
  let providers = [];
  const matches = growing(() => `/v1/operator/matches?show=${show}&q=${encodeURIComponent(search)}`);
  const acts = growing(() => "/v1/operator/feed/acts?", 10);
  const choose = (/** @type {string} */ value) => ((show = value), act(matches.restart)());
  const oninput = (/** @type {any} */ event) => ((search = event.target.value), act(matches.restart)());
  return {
    async load() {
      [{ items: providers }] = await Promise.all([operator.get("/v1/operator/feed/providers"), matches.load(), acts.load()]);
    },
    view: () =>
      h(".columns",
        section("Matches",
          choices("Show", [["current", "Current"], ["replays", "Replays"], ["over", "Over"]], show, choose),
          h("input", { type: "search", "aria-label": "Find a match", placeholder: "Team, league, footballer or id", maxlength: 200, oninput }),
          rows(matches, matchRow, search ? "None of these matches has those words." : "There are none.")),
        h(".stack",
          section("Providers", providers.length ? providers.map(providerRow) : h("p.muted", "No live provider has been called.")),
          actLog(acts, true))),
  };
}
