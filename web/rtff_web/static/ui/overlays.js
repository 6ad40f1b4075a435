// Sheets, toasts, the stale banner, and what screen readers are told.
import { sleep } from "../core/clock.js";
import { h, mount, redraw } from "../core/dom.js";
import { isStale } from "../core/stream.js";
import { icon } from "./parts.js";

/** @type {{title: string, view: View, closed?: () => void} | null} */
let sheet = null;
/** @type {{key: number, text: Child, tone: string}[]} */
let toasts = [];
let count = 0;

/** A modal bottom sheet, which stays live. @param {string} title @param {View} view @param {() => void} [closed] */
export function openSheet(title, view, closed) {
  closeSheet();
  sheet = { title, view, closed };
  count++;
  redraw();
}

export function closeSheet() {
  const was = sheet;
  sheet = null;
  document.querySelector("dialog")?.close();
  was?.closed?.();
  redraw();
}

/** @param {Child} text @param {"" | "good" | "bad" | "goal" | "sr"} tone `sr` is for screen readers alone. */
export function toast(text, tone = "") {
  const added = { key: Math.random(), text, tone };
  // Two at a time, but one that is only spoken never pushes out one that is seen.
  const alike = toasts.filter((each) => (each.tone === "sr") === (tone === "sr")).slice(0, -1);
  toasts = [...toasts.filter((each) => each.text !== text && !alike.includes(each)), added];
  sleep(tone === "bad" ? 6000 : 3500).then(() => (toasts = toasts.filter((each) => each !== added))).then(redraw);
  redraw();
}

/** @param {string} title @param {string} text @param {string} yes @returns {Promise<boolean>} */
export const confirmed = (title, text, yes) =>
  new Promise((resolve) => {
    const onclick = () => {
      resolve(true);
      closeSheet();
    };
    openSheet(title, () => [h("p", text), h("button.btn.danger", { onclick }, yes)], () => resolve(false));
  });

/**
 * A click or submit handler that ignores a double tap and toasts a refusal. `work` gets a form's fields.
 * @param {(fields: Record<string, any>, el: any) => unknown} work
 */
export const act = (work) => async (/** @type {any} */ event = null) => {
  event?.preventDefault();
  const el = event?.currentTarget;
  if (el?.hasAttribute("aria-busy")) return;
  el?.setAttribute("aria-busy", "true");
  try {
    await work(el instanceof HTMLFormElement ? Object.fromEntries(new FormData(el)) : {}, el);
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "bad");
  }
  el?.removeAttribute("aria-busy");
  redraw();
};

/** @param {HTMLElement} root */
export function startOverlays(root) {
  // Measuring forces a layout, so it waits until there is something to keep clear of the dock.
  const dockHeight = () => (toasts[0] || isStale() ? document.querySelector(".dock")?.clientHeight : null);
  const notices = () =>
    h(".toasts", { role: "status", "aria-atomic": false, vars: { dock: dockHeight() } },
      isStale() && h("p.stale", icon("offline"), "Reconnecting… what you see may be behind"),
      toasts.map(({ key, text, tone }) => h("p.toast", { key, class: tone }, text)));
  const dialog = (/** @type {NonNullable<typeof sheet>} */ { title, view }) =>
    h("dialog.sheet", {
        key: count,
        "aria-label": title,
        created: (el) => el.showModal(),
        oncancel: closeSheet,
        onclick: (event) => event.target === event.currentTarget && closeSheet(),
      },
      h(".stack",
        h("header.row", h("h2.grow", title), h("button.round", { "aria-label": "Close", onclick: closeSheet }, icon("close")),
          // All outside a modal dialog is inert, so notices move inside it.
          notices()),
        view()));
  mount(root, () => (sheet ? dialog(sheet) : notices()));
}
