// Teaches a first game, one tip at a time. A device is shown each tip until it has been read or acted on.
import { recall, remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { loadStyles } from "./parts.js";

/**
 * @typedef {object} Tip
 * @property {string} id
 * @property {string} text
 * @property {() => unknown} [when] It waits for this, and lets later tips go first.
 * @property {() => unknown} [done] The player has done it, so it is never shown again.
 */

/**
 * @param {string} course Tips are remembered, and skipped, by course.
 * @param {Tip[]} tips In the order of teaching.
 * @returns {View}
 */
export function coach(course, tips) {
  const key = `taught.${course}`;
  /** @type {string[]} */
  let taught = recall(key) ?? [];
  /** @param {string} id */
  function learn(id) {
    taught = [...taught, id];
    remember(key, taught);
  }
  const left = () => (taught.includes("all") ? [] : tips.filter(({ id }) => !taught.includes(id)));
  if (left()[0]) loadStyles("/css/coach.css");

  return () => {
    for (const { id, done } of left()) if (done?.()) learn(id);
    const tip = left().find(({ when }) => !when || when());
    return (
      tip &&
      h(
        "aside.coach",
        { "aria-label": "Tip" },
        h("p", { "aria-live": "polite" }, tip.text),
        h("button", { onclick: () => learn("all") }, "No tips"),
        h("button.btn.small", { onclick: () => learn(tip.id) }, "Got it"),
      )
    );
  };
}
