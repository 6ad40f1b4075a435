// Match my TV.
import { recall, remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { act, openSheet } from "../ui/overlays.js";

/** How far this device holds a room's game back. @param {string} code @returns {number} */
export const holdSeconds = (code) => recall("hold")?.[code] ?? 0;

/** @param {string} code */
export const holdSheet = (code) =>
  openSheet("Match my TV", () => [
    h(
      "p",
      "Is your picture behind the points? Hold this screen back, so that it spoils nothing. Your cards and subs still take effect in the real match.",
    ),
    h("p.display.centre", holdSeconds(code) ? `${holdSeconds(code)} seconds behind` : "No delay"),
    h("input", {
      type: "range",
      "aria-label": "Seconds behind",
      max: 120,
      value: holdSeconds(code),
      oninput: (event) => remember("hold", { [code]: +event.target.value }),
      onchange: () => act(async () => (await import("../reminders/push.js")).reportTvDelay())(),
    }),
  ]);
