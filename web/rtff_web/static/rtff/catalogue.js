// The rules as the server states them, and how a card is drawn.
import { anybody } from "../core/api.js";
import { h } from "../core/dom.js";
import { art, loadStyles } from "../ui/parts.js";

/** @type {Rules} */
export let rules;
/** Every action, card and effect, by id. @type {Record<string, Rule>} */
export const rule = {};

export async function loadRules() {
  [rules] = await Promise.all([rules ?? anybody.get("/v1/rules"), loadStyles("/css/cards.css")]);
  for (const each of [...rules.actions, ...rules.cards, ...rules.effects]) rule[each.id] = each;
}

/** @param {string} id */
export const cardIcon = (id) => art(`card-${id}`, { class: `mini ${rule[id].family}` });

/** @param {string} id */
export const cardFace = (id) => h("span.card", { class: rule[id].family }, art(`card-${id}`), h("b", rule[id].name));

/** @param {string} id */
export const cardText = (id) =>
  h(".explained", cardFace(id), h("p", h("span.eyebrow", `${rule[id].family} · ${rule[id].duration}`), rule[id].text));
