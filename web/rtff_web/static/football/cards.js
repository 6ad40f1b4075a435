// The rules as the server states them, and how each sort of card is drawn.
import { anybody } from "../core/api.js";
import { h } from "../core/dom.js";
import { art, icon, loadArt, loadStyles } from "../ui/parts.js";
import { hash, signed } from "../ui/text.js";

export const OUTFIELD_STATS = ["pass", "dribble", "shoot", "intercept", "tackle"];

/** @type {FootballRules} */
export let rules;

export async function loadRules() {
  [rules] = await Promise.all([rules ?? anybody.get("/v1/rules/totally-football"), loadStyles("/football/cards.css"), rules ?? loadArt("/football/art.svg")]);
}

/** @param {Named} who */
export const surname = (who) => who.name.replace(/.* /, "");

/** @param {string} id */
export const traitText = (id) => `${rules.traits[id].name}: ${rules.traits[id].text}`;

/** A face comes from the name, so any deck has portraits. @param {FootballerCard} who */
export const portrait = ({ name, position }) =>
  art(`face-${hash(name) % 7}`, { class: `portrait ${position} skin-${hash(name) % 5} hair-${hash(name) % 4}` });

/** @param {FootballerCard} who @param {boolean} traits @param {string} [stat] The one that counts now. */
export function footballerCard(who, traits, stat) {
  const stats = who.stats.save ? ["save"] : OUTFIELD_STATS;
  const trait = traits && who.trait;
  const label = [who.name, who.position, ...stats.map((name) => `${name} ${who.stats[name]}`), trait].filter(Boolean).join(", ");
  return h("span.footballer-card", { role: "img", "aria-label": label, class: who.position },
    h("span.head", h("span", who.position, who.star && icon("star")), portrait(who)),
    h("b.clip", surname(who)),
    h("span.stats", stats.map((name) => h("span", { class: [name, name === stat && "counts"] }, name.slice(0, 3), h("b", who.stats[name])))),
    h("i", trait));
}

/** @param {ActionCard} card */
export const effect = (card) => `${signed(card.value)} ${card.stat}`;

/** @param {ActionCard} card */
export const actionCard = (card) =>
  h("span.action-card", { class: card.value < 0 && "minus" }, art(`stat-${card.stat}`), h("b", signed(card.value)), h("i", ` ${card.stat} `), h("small", card.name));

/** @param {string} kind @param {Child} [note] In place of when it can be played. */
export function chaosCard(kind, note) {
  const { name, text, moments } = rules.chaos_cards[kind];
  return h("span.chaos-card", art(`chaos-${kind}`), h("b", name), h("span", ` ${text} `), h("small", note ?? moments.map((each) => rules.moments[each]).join(" · ")));
}
