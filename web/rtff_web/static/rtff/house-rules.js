// What a room's house rules change in the rule book, in words.
import { h } from "../core/dom.js";
import { icon } from "../ui/parts.js";
import { signed } from "../ui/text.js";

// Beyond this, the TV needs smaller type to show the list whole.
const LONG_LIST_LETTERS = 350;

/**
 * Every value that house rules may set, with the book's where they are silent.
 * @param {Rules} book
 * @param {HouseRules} house
 * @returns {Required<HouseRules>}
 */
export function spelledOut(book, house) {
  /** @type {(all: Rule[], ids?: string[]) => string[]} */
  const inBookOrder = (all, ids) => all.map((each) => each.id).filter((id) => ids?.includes(id));
  return {
    worth: Object.fromEntries(book.actions.map(({ id, worth }) => [id, house.worth?.[id] ?? worth])),
    cards_out: inBookOrder(book.cards, house.cards_out),
    effects_out: inBookOrder(book.effects, house.effects_out),
    sub_cost: house.sub_cost ?? book.sub_cost,
    squad_size: house.squad_size ?? book.squad_size,
  };
}

/**
 * Only what differs from the book, so that rules which play the same are written the same.
 * @param {Rules} book
 * @param {HouseRules} house
 * @returns {HouseRules}
 */
export function changesOnly(book, house) {
  const { worth, cards_out, effects_out, sub_cost, squad_size } = spelledOut(book, house);
  const repriced = book.actions.filter((each) => worth[each.id] !== each.worth);
  return {
    ...(repriced.length > 0 && { worth: Object.fromEntries(repriced.map(({ id }) => [id, worth[id]])) }),
    ...(cards_out.length > 0 && { cards_out }),
    ...(effects_out.length > 0 && { effects_out }),
    ...(sub_cost !== book.sub_cost && { sub_cost }),
    ...(squad_size !== book.squad_size && { squad_size }),
  };
}

/** @type {(book: Rules, one: HouseRules, other: HouseRules) => boolean} */
export const playTheSame = (book, one, other) =>
  JSON.stringify(changesOnly(book, one)) === JSON.stringify(changesOnly(book, other));

/** @type {(book: Rules, house: HouseRules) => Preset | undefined} */
export const presetOf = (book, house) =>
  book.presets.find((each) => playTheSame(book, each.house_rules, house));

/** @param {Rule[]} rules */
const names = (rules) => rules.map((each) => each.name).join(", ");

/**
 * A label and a text for each difference.
 * @param {Rules} book
 * @param {HouseRules} house
 */
function differences(book, house) {
  const { worth = {}, cards_out, effects_out, sub_cost, squad_size } = changesOnly(book, house);
  const repriced = book.actions.filter(({ id }) => worth[id]);
  /** @param {Rule} action */
  const newWorth = (action) =>
    `${action.name}\u00a0${signed(worth[action.id])}\u00a0(was\u00a0${signed(action.worth)})`;
  /** @type {(all: Rule[], out: string[]) => string} */
  const leftOut = (all, out) =>
    out.length === all.length ? "All" : names(all.filter(({ id }) => out.includes(id)));
  return [
    ["Squads", squad_size && `${squad_size} each, not ${book.squad_size}`],
    ["A sub", sub_cost !== undefined && (sub_cost ? `Costs ${sub_cost}, not ${book.sub_cost}` : "Free")],
    ["Points", repriced.map(newWorth).join(" · ")],
    ["No points", names(book.actions.filter(({ id }) => worth[id] === 0))],
    ["Cards out", cards_out && leftOut(book.cards, cards_out)],
    ["Effects out", effects_out && leftOut(book.effects, effects_out)],
  ].filter(([, text]) => text);
}

/**
 * Nothing, if the rules are the book's.
 * @param {Rules} book
 * @param {HouseRules} house
 */
export function differenceList(book, house) {
  const rows = differences(book, house);
  return (
    rows.length > 0 &&
    h(
      "dl.differences",
      { class: rows.join().length > LONG_LIST_LETTERS && "long" },
      rows.map(([label, text]) => h("div", h("dt", label), h("dd", text))),
    )
  );
}

/**
 * The rules' name over all that differs.
 * @param {Rules} book
 * @param {HouseRules} house
 * @param {Props["onclick"]} [change] Given for the host, who sees the panel even when nothing differs.
 */
export function houseRulesPanel(book, house, change) {
  const list = differenceList(book, house);
  if (!list && !change) return null;
  const title = ["House rules", presetOf(book, house)?.name].filter(Boolean).join(": ");
  const heading = [
    icon("book"),
    h(
      "span.grow",
      h("b", title),
      h("small", list ? "What differs from the rule book" : "The rule book, unchanged"),
    ),
  ];
  return h(
    "section.house-rules",
    { "aria-label": "House rules" },
    change ? h("button.item", { onclick: change }, heading, icon("next")) : h(".item", heading),
    list,
  );
}
