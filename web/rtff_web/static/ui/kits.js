// A club's kit comes from its name, so it is the same on every screen with nothing stored.
import { art } from "./parts.js";
import { hash } from "./text.js";

const KITS = 10;
const PATTERNS = ["plain", "stripes", "hoops", "sash", "chevron", "sleeves"];

/** Both kits of a match; the visitors change if they clash. @param {string} home @param {string} away @returns {Kit[]} */
export function kits(home, away) {
  const [first, second] = [hash(home) % KITS, hash(away) % KITS];
  // Neighbours in the palette look alike.
  const clash = [0, 1, KITS - 1].includes(Math.abs(first - second));
  return [first, clash ? (first + KITS / 2) % KITS : second].map((colour, side) => ({
    colour,
    pattern: PATTERNS[(hash(side ? away : home) >> 6) % PATTERNS.length],
  }));
}

/** @param {Kit} kit */
export const shirt = (kit) => art(`shirt-${kit.pattern}`, { class: `shirt kit-${kit.colour}` });
