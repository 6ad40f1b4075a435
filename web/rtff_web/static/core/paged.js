import { act } from "../ui/overlays.js";
import { h, redraw } from "./dom.js";

const TYPING_PAUSE_MS = 300;

/**
 * A list of the API, a page at a time.
 * @param {Client} api
 * @param {string} path
 * @param {() => Record<string, string>} [filters] Empty ones are not sent.
 */
export function paged(api, path, filters = () => ({})) {
  let [loads, pause] = [0, 0];
  const list = {
    /** @type {any[]} */
    items: [],
    next: "",
    error: "",
    isLoaded: false,
    async load(cursor = "") {
      const query = Object.entries({ ...filters(), cursor }).filter(([, value]) => value);
      const load = ++loads;
      const page = await api.get(query[0] ? `${path}?${new URLSearchParams(query)}` : path);
      if (load !== loads) return;
      const items = [...(cursor ? list.items : []), ...page.items];
      Object.assign(list, page, { items, error: "", isLoaded: true });
    },
    async refresh() {
      await list.load().catch((error) => {
        list.error = error.message;
        addEventListener("online", list.refresh, { once: true });
      });
      redraw();
    },
    refreshAfterTyping() {
      clearTimeout(pause);
      pause = setTimeout(list.refresh, TYPING_PAUSE_MS);
    },
    /** @param {string} what */
    more: (what) =>
      list.next && h("button.btn", { onclick: act(() => list.load(list.next)) }, `Show more ${what}`),
  };
  return list;
}
