// The operator's token lives only as long as the tab.
import { ROOT } from "../core/address.js";
import { client } from "../core/api.js";

const KEY = `rtff${ROOT}.operator`;

export const token = () => sessionStorage.getItem(KEY) ?? undefined;
const reader = client(token);
let writes = 0;
/** @param {Call} call @returns {Call} */
const counted = (call) => (path, body) => call(path, body).finally(() => writes++);
export const operator = { ...reader, post: counted(reader.post), put: counted(reader.put), delete: counted(reader.delete) };
export const signOut = () => sessionStorage.removeItem(KEY);

/** @param {string} given */
export async function signIn(given) {
  // A header holds bytes, and the server compares the token's UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(given.trim()));
  await client(() => bytes).get("/v1/operator/feed/providers");
  sessionStorage.setItem(KEY, bytes);
}

const keyOf = (/** @type {any} */ item) => item.position ?? item.number ?? item.id;

/**
 * A list that is read afresh, to the length that the reader has asked for. Its rows keep their places under a mouse, and
 * on a touch screen, which gives no warning of a finger. What the operator does or asks for shows at once.
 * @param {() => string} path
 */
export function growing(path, step = 30) {
  let [pages, turn, writesShown] = [1, 0, -1];
  /** @type {{items: any[], next: string}} */
  let fresh = { items: [], next: "" };
  const list = {
    /** @type {any[] | null} */ items: null,
    next: "",
    unseen: 0,
    isPointedAt: false,
    catchUp: () => Object.assign(list, fresh, { unseen: 0 }),
    async load() {
      const [mine, writesBefore] = [++turn, writes];
      const items = [];
      let next = "";
      for (let page = 0; page < pages && (next || !page); page++) {
        const reply = await operator.get(`${path()}&limit=${step}${next && `&cursor=${next}`}`);
        items.push(...reply.items);
        next = reply.next;
      }
      if (mine !== turn) return;
      fresh = { items, next };
      const isStill = writesBefore === writesShown && (list.isPointedAt || matchMedia("(hover: none)").matches);
      writesShown = writesBefore;
      if (!isStill || !list.items?.length) return void list.catchUp();
      const byKey = new Map(items.map((each) => [keyOf(each), each]));
      list.items = list.items.map((old) => byKey.get(keyOf(old)) ?? old);
      const shown = new Set(list.items.map(keyOf));
      const added = items.filter((each) => !shown.has(keyOf(each))).length;
      list.unseen = added || list.items.length - items.length;
    },
    more: () => (([pages, writesShown] = [pages + 1, -1]), list.load()),
    restart: () => (([pages, writesShown] = [1, -1]), list.load()),
  };
  return list;
}
