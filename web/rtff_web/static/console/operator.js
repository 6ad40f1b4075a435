// The operator's token lives only as long as the tab.
import { client } from "../core/api.js";

const KEY = "rtff.operator";

export const token = () => sessionStorage.getItem(KEY) ?? undefined;
export const operator = client(token);
export const signOut = () => sessionStorage.removeItem(KEY);

/** @param {string} given */
export async function signIn(given) {
  // A header holds bytes, and the server compares the token's UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(given.trim()));
  await client(() => bytes).get("/v1/operator/feed/providers");
  sessionStorage.setItem(KEY, bytes);
}

/** A list that is read afresh, to the length that the reader has asked for. @param {() => string} path */
export function growing(path, step = 30) {
  let [pages, turn] = [1, 0];
  const list = {
    /** @type {any[] | null} */ items: null,
    next: "",
    async load() {
      const mine = ++turn;
      const items = [];
      let next = "";
      for (let page = 0; page < pages && (next || !page); page++) {
        const reply = await operator.get(`${path()}&limit=${step}${next && `&cursor=${next}`}`);
        items.push(...reply.items);
        next = reply.next;
      }
      if (mine === turn) Object.assign(list, { items, next });
    },
    more: () => (pages++, list.load()),
    restart: () => ((pages = 1), list.load()),
  };
  return list;
}
