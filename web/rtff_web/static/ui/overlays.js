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
/** The address that has a second entry in the history, for Back to close a sheet by. It outlasts the sheet. */
let doubled = history.state?.sheet;
/** @type {View} */
let myTurn = () => null;

/** What the viewer owes the game, if anything, shown on any sheet that covers it. @param {AbortSignal} signal @param {View} view */
export const showTurn = (signal, view) => (myTurn = () => !signal.aborted && view());

/** A modal bottom sheet, which stays live. @param {string} title @param {View} view @param {() => void} [closed] */
export function openSheet(title, view, closed) {
  if (!history.state?.sheet) history.pushState({ sheet: location.href }, "");
  closeSheet();
  sheet = { title, view, closed };
  count++;
  redraw();
}

export function closeSheet() {
  const was = sheet;
  sheet = null;
  doubled = history.state?.sheet;
  document.querySelector("dialog")?.close();
  was?.closed?.();
  redraw();
}

// Back from that entry is not for the router. If the sheet has been closed by hand, it goes on to the page before.
addEventListener("popstate", (event) => {
  if (location.href === doubled) {
    event.stopImmediatePropagation();
    if (!sheet) history.back();
  }
  closeSheet();
});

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
    const { message, problem } = /** @type {Error & {problem?: Problem}} */ (error);
    const input = el?.elements?.[Object.keys(problem?.fields ?? {})[0]];
    const label = input?.labels?.[0]?.firstChild.textContent ?? input?.ariaLabel;
    toast(label ? `${label}: ${message}` : message, "bad");
  }
  el?.removeAttribute("aria-busy");
  redraw();
};

/** @param {HTMLElement} root */
export function startOverlays(root) {
  // Measuring forces a layout, so it waits until there is something to keep clear of the dock.
  function dockHeight() {
    const dock = (toasts[0] || isStale()) && document.querySelector(".dock");
    // At large text it is not pinned, and may be taller than the screen.
    return dock && getComputedStyle(dock).position !== "static" ? dock.clientHeight : null;
  }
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
        h("header.row.wrap", h("h2.grow", title), h("button.round", { "aria-label": "Close", onclick: closeSheet }, icon("close")),
          myTurn() && h("button.btn.primary.my-turn", { onclick: closeSheet }, myTurn()),
          // All outside a modal dialog is inert, so notices move inside it.
          notices()),
        view()));
  mount(root, () => (sheet ? dialog(sheet) : notices()));
}
