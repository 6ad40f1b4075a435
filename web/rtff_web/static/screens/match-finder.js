// The home screen's list of matches, and its filters.
import { anybody } from "../core/api.js";
import { h } from "../core/dom.js";
import { paged } from "../core/paged.js";
import { coverageNote } from "../room/coverage.js";
import { matchRoomSheet } from "../room/host.js";
import { choices, field, icon } from "../ui/parts.js";
import { fixture, named, ticket } from "../ui/ticket.js";

const REFRESH_MS = 30000;
const FIRST_PAGE = 20;
const NO_FILTERS = { q: "", day: "", league: "", team: "", status: "" };

/** @type {[string, string][]} */
const STATES = [
  ["", "To play"],
  ["scheduled", "Not started"],
  ["live", "Live"],
  ["finished", "Finished"],
];

/**
 * `2026-05-30`, by the reader's calendar.
 * @param {number} days
 */
function dayFromToday(days) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days))
    .toISOString()
    .slice(0, 10);
}

/** @param {RoomMatch} match */
function matchTicket(match) {
  if (match.status === "finished") return ticket(match);
  const onclick = () =>
    matchRoomSheet(
      fixture(match),
      () => ({ match_id: match.id }),
      () => coverageNote(match),
    );
  return ticket(match, h("b", "Host", icon("next")), { key: match.id, onclick });
}

/**
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function matchFinder(signal) {
  const filters = { ...NO_FILTERS };
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const matches = paged(anybody, "/v1/matches", () => ({ ...filters, zone: filters.day && timeZone }));
  let showsMore = false;

  /** @param {Partial<typeof filters>} changes */
  function filter(changes) {
    Object.assign(filters, changes);
    matches.refreshAfterTyping();
  }

  /** @type {(name: keyof typeof filters, type?: string) => Props} */
  const input = (name, type = "search") => ({
    type,
    required: false,
    maxlength: 80,
    value: filters[name],
    oninput: ({ target }) => filter({ [name]: target.value }),
  });

  const moreFilters = () => [
    h(".pair", field("League", input("league")), field("Team", input("team"))),
    field("Another day", input("day", "date")),
    choices("State", STATES, filters.status, (status) => filter({ status })),
  ];

  function controls() {
    /** @type {[string, string][]} */
    const days = [
      ["", "Any day"],
      [dayFromToday(0), "Today"],
      [dayFromToday(1), "Tomorrow"],
    ];
    const toggle = () => {
      showsMore = !showsMore;
    };
    return h(
      ".stack",
      { role: "search" },
      h(
        ".row",
        h("input", {
          ...input("q"),
          "aria-label": "Find a match",
          placeholder: "Team, league, player",
        }),
        h("button.btn.small", { "aria-expanded": showsMore, onclick: toggle }, "Filters"),
      ),
      choices("Day", days, filters.day, (day) => filter({ day })),
      showsMore && moreFilters(),
    );
  }

  matches.refresh();
  const timer = setInterval(
    () => document.hidden || matches.items.length > FIRST_PAGE || matches.refresh(),
    REFRESH_MS,
  );
  signal.addEventListener("abort", () => clearInterval(timer));

  return () =>
    h(
      "section.stack.matches",
      h("h2", "Pick a match"),
      controls(),
      matches.error && h("p.note", icon("offline"), matches.error),
      matches.isLoaded &&
        !matches.items[0] &&
        h("p.note", { role: "status" }, "No match found. Any match can be played by scoring it yourselves."),
      Object.values(filters).some(Boolean) &&
        h("button.btn.small", { onclick: () => filter(NO_FILTERS) }, "Clear the filters"),
      matches.items.map(named).map(matchTicket),
      matches.more("matches"),
      matches.items[0] && h("small.muted.centre", `Times are for ${timeZone.replaceAll("_", " ")}.`),
    );
}
