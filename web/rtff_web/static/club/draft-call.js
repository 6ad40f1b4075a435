import { buzz } from "../core/device.js";
import { go } from "../core/router.js";

/**
 * Takes a member to their table when its draft begins, since their clock may already be running.
 * @param {MyNextRound[]} rounds @param {(id: string) => boolean} hasJustBegun @param {AbortSignal} signal
 */
export function callToDraft(rounds, hasJustBegun, signal) {
  const begun = rounds.find((round) => round.table && hasJustBegun(round.id));
  if (!begun || signal.aborted) return;
  buzz();
  go(`/j/${begun.table}`);
}
