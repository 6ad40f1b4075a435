// The sheets that make a room and choose its match.
import { anybody } from "../core/api.js";
import { recall, remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { act, closeSheet, openSheet } from "../ui/overlays.js";
import { icon, setting } from "../ui/parts.js";
import { finds } from "../ui/search.js";
import { fixture, named } from "../ui/ticket.js";

const MATCH_MINUTES = 96;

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
  let search = "";
  const found = () => options.filter((each) => finds(search, each.label));
  /** @param {{target: HTMLInputElement}} event */
  const onSearch = ({ target }) => {
    search = target.value;
    chosen = found()[0] ?? options[0];
  };
  return {
    view: () => [
      options.length > 2 && h("input", { type: "search", "aria-label": "Find a match", placeholder: "Find a team", value: search, oninput: onSearch }),
      options.length > 1
        ? h("label.field", h("span", found()[0] ? "Match" : "No match found. Instead:"),
            h("select", { key: search, oninput: (event) => (chosen = found()[event.target.selectedIndex]) },
              (found()[0] ? found() : [chosen]).map((each) => h("option", each.label))))
        : h("p", "A simulated match that nobody has seen. It kicks off when your draft ends."),
      chosen.credit && h("small.muted", chosen.credit),
      !chosen.listed && setting(`Speed: about ${Math.round(MATCH_MINUTES / speed)} minutes`,
        [1, 3, 5, 10, 20, 30].map((n) => [n, `${n}×`]), speed, (n) => remember("speed", (speed = n))),
    ],
    id: async () => (chosen.listed ? chosen : await guest.post("/v1/replays", { speed, recording: chosen.id || undefined })).id,
  };
}

/**
 * @param {string} title
 * @param {() => object | Promise<object>} choice What `POST /v1/lobbies` is told.
 * @param {View} view The first choices.
 * @param {View} lastView The last ones.
 */
export function hostSheet(title, choice, view = () => null, lastView = () => null) {
  let bots = 0;
  const create = act(async ({ name }) => {
    await signIn(name);
    go(`/j/${(await guest.post("/v1/lobbies", { bots, ...(await choice()) })).code}`);
  });
  openSheet(title, () =>
    h("form.stack", { onsubmit: create }, nameField(!me()), h(".stack", view()),
      setting("Bots", [0, 1, 2, 3, 5].map((n) => [n, n || "None"]), bots, (n) => (bots = n)),
      lastView(),
      h(".confirm", h("button.btn.primary", "Open the room"))));
}

/**
 * Makes a room that plays a match, under the house rules chosen.
 * @param {string} title
 * @param {() => object | Promise<object>} choice
 * @param {View} [view]
 */
export function matchRoomSheet(title, choice, view) {
  /** @type {{view: View, checked: () => HouseRules} | undefined} */
  let rules;
  hostSheet(title, async () => ({ house_rules: rules?.checked(), ...(await choice()) }), view, () => rules?.view());
  act(async () => (rules = await (await import("../rtff/house-rules-editor.js")).newRoomRules()))();
}

export function replaySheet() {
  const chooser = matchChooser();
  matchRoomSheet("Play a replay", async () => ({ match_id: await chooser.id(), pick_seconds: 30 }), chooser.view);
}

/** @param {string} title @param {string} verb @param {(id: string) => Promise<unknown>} use */
export function matchSheet(title, verb, use) {
  const chooser = matchChooser(true);
  const scoreItOurselves = act(async () => (await import("../own/line-ups.js")).newMatchSheet((id) => use(id).then(closeSheet)));
  openSheet(title, () =>
    h("form.stack", { onsubmit: act(() => chooser.id().then(use).then(closeSheet)) }, h(".stack", chooser.view()), h("button.btn.primary", verb),
      h("button.btn", { type: "button", onclick: scoreItOurselves }, icon("whistle"), "Score a match ourselves")));
}
