import { h } from "../core/dom.js";

/** Exact to the quarter: `12¼`, `−½`. @param {number} value */
export function points(value) {
  const size = Math.abs(value);
  const quarter = ["", "¼", "½", "¾"][(size % 1) * 4];
  return (value < 0 ? "−" : "") + (quarter ? (Math.floor(size) || "") + quarter : size);
}

/** @param {number} value */
export const unit = (value) => (value && Math.abs(value) <= 1 ? " pt" : " pts");

/** `1 pt`, `12¼ pts` @param {number} value */
export const inPoints = (value) => points(value) + unit(value);

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + points(value);

/** @param {number} value */
export const amount = (value) => h("b.amount", { class: value > 0 ? "gain" : value < 0 && "loss" }, signed(value));

/** `4:05` @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/** @param {number} n */
export const ordinal = (n) => n + ((n < 11 || n > 13 ? ["", "st", "nd", "rd"][n % 10] : "") || "th");

/** `Sat 30 May, 15:00`, in the reader's own zone and style. @param {string} time */
export const localTime = (time) =>
  new Date(time).toLocaleString([], { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** Keeps a right-to-left name from reordering the sentence around it. @param {string} name */
export const isolate = (name) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

/** @param {string} text */
export const hash = (text) => [...text].reduce((sum, c) => Math.imul(sum ^ c.charCodeAt(0), 16777619), 7) >>> 4;
