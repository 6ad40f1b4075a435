import { lazy } from "../core/router.js";
import { openSheet } from "../ui/overlays.js";
import { loadStyles } from "../ui/parts.js";

const PRELOAD_AFTER_MS = 20000;

/**
 * Once a screen has settled, fetches what a tap must not wait for: one made in a hurry, or with no signal.
 * @param {...(() => Promise<unknown>)} loads
 */
export const preload = (...loads) =>
  setTimeout(() => navigator.onLine && Promise.allSettled(loads.map((load) => load())), PRELOAD_AFTER_MS);

/**
 * A tap's handler. The sheet opens at once, and its code and style follow.
 * @template C
 * @param {string} title
 * @param {Loader<C>} load
 * @param {C} context
 */
export const opens = (title, load, context) => () => {
  const styled = async () => (await Promise.all([load(), loadStyles("/css/game-sheets.css")]))[0];
  openSheet(title, lazy(styled, context));
};
