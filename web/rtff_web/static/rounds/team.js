// The team whose matches become the club's rounds.
import { anybody } from "../core/api.js";
import { h } from "../core/dom.js";
import { guest } from "../core/session.js";
import { act, closeSheet, openSheet } from "../ui/overlays.js";
import { field, setting } from "../ui/parts.js";
import { finds } from "../ui/search.js";
import { named } from "../ui/ticket.js";

const PAUSE_MS = 300;
const SUGGESTIONS = 5;

/**
 * @param {string} code The club's.
 * @param {FollowedTeam | null} team
 */
export function teamSheet(code, team) {
  const path = `/v1/clubs/${code}/team`;
  let [name, before, pause] = [team?.name ?? "", team?.minutes_before ?? 30, 0];
  /** The names under which the feed lists the teams that fit. Null until it has been asked. */
  let listed = /** @type {string[] | null} */ (null);

  const look = act(async () => {
    const { items } = await anybody.get(`/v1/matches?${new URLSearchParams({ team: name })}`);
    const names = items.map(named).flatMap((/** @type {RoomMatch} */ { home, away }) => [home, away]);
    listed = [...new Set(names)].filter((each) => finds(name, each)).slice(0, SUGGESTIONS);
  });

  /** @param {string} typed */
  function rename(typed) {
    name = typed;
    clearTimeout(pause);
    if (typed.trim()) pause = setTimeout(look, PAUSE_MS);
  }

  const onsubmit = act(() => guest.put(path, { name, minutes_before: before }).then(closeSheet));
  const stop = act(() => guest.delete(path).then(closeSheet));
  openSheet("Follow a team", () =>
    h(
      "form.stack",
      { onsubmit },
      h("p", "Each of its matches becomes a round, two weeks ahead. Give its whole name, as it is listed."),
      field("Team", {
        name: "name",
        value: name,
        maxlength: 100,
        oninput: ({ target }) => rename(target.value),
      }),
      h(
        ".list",
        listed?.map((each) =>
          h(
            "button.item",
            { type: "button", "aria-pressed": each === name, onclick: () => rename(each) },
            each,
          ),
        ),
      ),
      listed?.length === 0 && h("p.note", "No match is listed for such a team at present."),
      setting(
        "Draft before kick-off",
        [15, 30, 45, 60].map((minutes) => [minutes, `${minutes} min`]),
        before,
        (minutes) => {
          before = minutes;
        },
      ),
      h("button.btn.primary", "Follow"),
      team && h("button.btn", { type: "button", onclick: stop }, `Stop following ${team.name}`),
    ),
  );
}
