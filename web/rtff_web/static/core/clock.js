// The server's time, whatever this device's own clock says.

let offset = Date.now() - performance.now();
/** @type {number[]} */
let samples = [];

/** A message is never early, so the largest recent offset is the truest. @param {string} [serverTime] */
export function observe(serverTime) {
  if (!serverTime) return;
  samples = [...samples.slice(-7), Date.parse(serverTime) - performance.now()];
  offset = Math.max(...samples);
}

export const serverNow = () => performance.now() + offset;

/** @param {string} deadline */
export const secondsUntil = (deadline) => Math.max(0, (Date.parse(deadline) - serverNow()) / 1000);

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
