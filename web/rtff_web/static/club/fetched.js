import { h } from "../core/dom.js";
import { act } from "../ui/overlays.js";

/**
 * A reply that a view keeps fresh by drawing it: it is fetched again after news of the given kinds.
 * So a tab that is not on show costs nothing.
 * @template T
 * @param {ClubPage} page @param {() => string} path Under the club's. @param {RegExp} kinds
 * @returns {(draw: (reply: T) => Child) => Child}
 */
export function fetched(page, path, kinds) {
  /** @type {{path: string, reply: T} | undefined} */
  let held;
  let [asked, isBusy, fault] = ["", false, ""];
  let newest = 0;

  /** @param {string} wanted */
  async function load(wanted) {
    isBusy = true;
    try {
      [held, fault] = [{ path: wanted, reply: await page.api.get(page.path + wanted) }, ""];
    } catch (error) {
      fault = /** @type {Error} */ (error).message;
    }
    isBusy = false;
  }

  return (draw) => {
    for (const item of page.club().news) if (item.seq > newest && kinds.test(item.kind)) newest = item.seq;
    const version = `${path()} ${newest}`;
    if (version !== asked && !isBusy) {
      asked = version;
      load(path());
    }
    const again = h("button.btn.small", { onclick: act(() => load(path())) }, "Try again");
    return [
      fault && h("p.note.warn", { role: "alert" }, h("span.grow", fault), again),
      held?.path === path()
        ? draw(held.reply)
        : !fault && h("p.muted.centre", { role: "status" }, "Loading…"),
    ];
  };
}
