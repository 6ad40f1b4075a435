// Finds the other actions of one incident in a match's log, such as a goal's shot on target.
import { operator } from "./operator.js";

const SAME_INCIDENT_SECONDS = 10;

/**
 * Those not retracted, newest first.
 * @param {Watched} match
 * @param {string} footballer
 * @param {string} action
 * @returns {Promise<any[]>}
 */
async function standing(match, footballer, action) {
  const query = new URLSearchParams({ footballer, action, limit: "500" });
  /** @type {{items: {event: any, retracted: boolean}[]}} */
  const { items } = await operator.get(
    `/v1/operator/matches/${encodeURIComponent(match.id)}/events?${query}`,
  );
  return items.filter((line) => !line.retracted).map((line) => line.event);
}

/**
 * @param {Watched} match
 * @param {string} footballer
 */
export const latestGoal = async (match, footballer) => (await standing(match, footballer, "goal"))[0];

/**
 * Of each action that comes with this one, the nearest in time.
 * @param {Watched} match
 * @param {{footballer: string, action: string, at: number}} event
 */
export async function companionsOf(match, { footballer, action, at }) {
  /** @param {{at: number}} other */
  const gap = (other) => Math.abs(other.at - at);
  const candidates = await Promise.all(
    match.actions[action].map((each) => standing(match, footballer, each)),
  );
  return candidates
    .map((events) => events.sort((a, b) => gap(a) - gap(b))[0])
    .filter((nearest) => nearest && gap(nearest) <= SAME_INCIDENT_SECONDS);
}
