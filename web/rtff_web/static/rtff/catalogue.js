// The rules as the server states them, and how a card is drawn.
import { anybody } from "../core/api.js";
import { sleep } from "../core/clock.js";
import { h } from "../core/dom.js";
import { art, loadStyles } from "../ui/parts.js";

const TRIES_FOR_A_NEW_GAME = 7;

/** @type {Rules | undefined} */
let book;

/**
 * Every action, card and effect, by id, as the game last opened has them.
 * @type {Record<string, Rule>}
 */
export const rule = {};

/**
 * The rules of a room that has none of its own.
 * @returns {Promise<Rules>}
 */
export async function ruleBook() {
  [book] = await Promise.all([book ?? anybody.get("/v1/rules"), loadStyles("/css/cards.css")]);
  return /** @type {Rules} */ (book);
}

/**
 * One game's rules. A game may be announced a moment before scoring has heard of it.
 * @param {Client} api
 * @param {string} code
 * @returns {Promise<Rules>}
 */
export async function gameRules(api, code) {
  for (let tries = 1; ; tries++) {
    try {
      return await api.get(`/v1/games/${code}/rules`);
    } catch (error) {
      if (/** @type {Problem} */ (error).status !== 404 || tries === TRIES_FOR_A_NEW_GAME) throw error;
      await sleep(125 * 2 ** tries);
    }
  }
}

/**
 * Fills `rule` for a game. The book supplies what the game leaves out, which a Chaos Card may still draw.
 * @param {Client} api
 * @param {string} code
 */
export async function openRules(api, code) {
  const [usual, own] = await Promise.all([ruleBook(), gameRules(api, code)]);
  for (const { actions, cards, effects } of [usual, own]) {
    for (const each of [...actions, ...cards, ...effects]) rule[each.id] = each;
  }
  return own;
}

/** @param {Rule} card */
export const cardIcon = (card) => art(`card-${card.id}`, { class: `mini ${card.family}` });

/** @param {Rule} card */
export const cardFace = (card) =>
  h("span.card", { class: card.family }, art(`card-${card.id}`), h("b", card.name));

/** @param {Rule} card */
export const cardText = (card) =>
  h(".explained", cardFace(card), h("p", h("span.eyebrow", `${card.family} · ${card.duration}`), card.text));
