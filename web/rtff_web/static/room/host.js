// The sheet that makes a room: on a listed match, on a replay, or as a rematch.
import { anybody } from "../core/api.js";
import { recall, remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { act, openSheet } from "../ui/overlays.js";
import { choices, field } from "../ui/parts.js";
import { fixture, named } from "../ui/ticket.js";

const MATCH_MINUTES = 96;

export const nameField = (focus = false) =>
  field("Your name", { name: "name", value: me()?.name ?? "", maxlength: 80, autocomplete: "nickname", enterkeyhint: "go", created: (el) => focus && el.focus() });

/** @param {number} chosen @param {(seconds: number) => void} choose */
export const pickClock = (chosen, choose) =>
  h(".field", h("span", "Time for each pick"), choices("Time for each pick", [15, 30, 60, 120].map((n) => [n, `${n} s`]), chosen, choose));

/** Lets the host choose a replay or a listed match. `id()` makes the replay, if need be, and gives its id. */
export function matchChooser(withListed = false) {
  /** @type {{id: string, label: string, credit?: string, listed?: boolean}[]} */
  const options = [{ id: "", label: "A new simulated match" }];
  let [chosen, speed] = [options[0], recall("speed") ?? 10];
  const offer = async (/** @type {string} */ path, listed = false, cursor = "") => {
    const page = await anybody.get(path + cursor).catch(() => ({ items: [] }));
    for (const each of page.items) options.push({ ...each, listed, label: (listed ? "" : "Replay: ") + fixture(named(each)) });
    if (page.next) await offer(path, listed, `?cursor=${page.next}`);
  };
  offer("/v1/recordings").then(() => (withListed ? offer("/v1/matches", true) : undefined));
  return {
    view: () => [
      options.length > 1
        ? h("label.field", h("span", "Match"),
            h("select", { oninput: (event) => (chosen = options[event.target.selectedIndex]) }, options.map((each) => h("option", each.label))))
        : h("p", "A simulated match that nobody has seen. It kicks off when your draft ends."),
      chosen.credit && h("small.muted", chosen.credit),
      !chosen.listed && h(".field", h("span", `Speed: about ${Math.round(MATCH_MINUTES / speed)} minutes`),
        choices("Speed", [1, 3, 5, 10, 20, 30].map((n) => [n, `${n}×`]), speed, (n) => remember("speed", (speed = n)))),
    ],
    id: async () => (chosen.listed ? chosen : await guest.post("/v1/replays", { speed, recording: chosen.id || undefined })).id,
  };
}

/** @param {RoomMatch} [match] Without one, a replay. */
export function hostSheet(match) {
  const chooser = match ? { view: () => null, id: async () => match.id } : matchChooser();
  let [seconds, bots] = [match ? 60 : 30, 0];
  const create = act(async ({ name }) => {
    await signIn(name);
    const room = await guest.post("/v1/lobbies", { match_id: await chooser.id(), pick_seconds: seconds, bots });
    go(`/j/${room.code}`);
  });
  openSheet(match ? fixture(match) : "Play a replay", () =>
    h("form.stack", { onsubmit: create }, nameField(!me()), h(".stack", chooser.view()), pickClock(seconds, (n) => (seconds = n)),
      h(".field", h("span", "Bots"), choices("Bots", [0, 1, 2, 3, 5].map((n) => [n, n || "None"]), bots, (n) => (bots = n))),
      h("button.btn.primary", "Open the room")));
}

/** @param {Room} room */
export function rematchSheet(room) {
  const chooser = matchChooser(true);
  const create = act(async () => go(`/j/${(await guest.post(`/v1/lobbies/${room.code}/rematch`, { match_id: await chooser.id() })).code}`));
  openSheet("Rematch", () =>
    h("form.stack", { onsubmit: create }, chooser.view(), h("button.btn.primary", "Same people, new game")));
}
