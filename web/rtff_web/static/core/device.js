// What a phone offers. On plain http there is no clipboard, share sheet or wake lock, so each is optional.
import { ROOT } from "./address.js";

/** @type {Record<string, any>} */
const unsaved = {};

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    // Each path on a host keeps its own, and starts from the root's in case the app has moved.
    return JSON.parse(localStorage[`rtff${ROOT}.${key}`] ?? localStorage[`rtff.${key}`]);
  } catch {
    return unsaved[key];
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage[`rtff${ROOT}.${key}`] = JSON.stringify(value);
  } catch {
    unsaved[key] = value;
  }
}

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {number[]} pattern */
export function buzz(pattern = [120, 60, 120]) {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}

/** Keeps the screen lit until `signal`. @param {AbortSignal} signal */
export function stayAwake(signal) {
  const ask = () =>
    navigator.wakeLock?.request().then(
      (lock) => (signal.aborted ? lock.release() : signal.addEventListener("abort", () => lock.release())),
      () => {},
    );
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}
