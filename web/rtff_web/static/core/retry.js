import { sleep } from "./clock.js";

const LONGEST_WAIT_MS = 10000;

/**
 * For what a screen needs but nobody asked for, so that there is no tap to repeat.
 * @param {AbortSignal} signal
 * @param {() => unknown} attempt Made again, ever more slowly, until it succeeds or the screen closes.
 */
export async function keepTrying(signal, attempt) {
  for (let wait = 1000; !signal.aborted; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    try {
      await attempt();
      return;
    } catch {
      await sleep(wait);
    }
  }
}
