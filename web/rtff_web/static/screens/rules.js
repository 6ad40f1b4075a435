// How to play: by the rule book, or by a room's own rules.
import { h } from "../core/dom.js";
import { cardText, gameRules, ruleBook } from "../rtff/catalogue.js";
import { houseRulesPanel, spelledOut } from "../rtff/house-rules.js";
import { choices, icon, menuItem, topBar } from "../ui/parts.js";
import { amount, signed } from "../ui/text.js";

/** @type {(iconName: string, title: string, ...texts: (string | undefined)[]) => VNode} */
const step = (iconName, title, ...texts) =>
  h(
    ".panel.step",
    icon(iconName),
    h(
      "div",
      h("h2", title),
      texts.map((text) => text && h("p", text)),
    ),
  );

/** @param {Rules} rules */
function basics(rules) {
  const { squad_size, limits, cards, deals, subs } = rules;
  const squad = squad_size === 1 ? "one starter" : `${squad_size} starters`;
  return [
    step(
      "star",
      "Draft",
      `Up to ${limits.max_managers} managers take turns to pick ${squad} each from one match.`,
    ),
    step(
      "ball",
      "Score",
      "All that your footballers do earns or costs points as it happens. The highest total at full time wins.",
      `One moment can pay several times: a goal is ${inAll(rules, "goal")}.`,
    ),
    cards.length > 0 && step("cards", "Play cards", deals.text, limits.text),
    step("swap", "Sub", subs.text, subs.real_text),
  ];
}

/**
 * "with its shot on target", and what they pay together. It is summed here, for house rules with no game yet.
 * @param {Rules} rules
 * @param {string} id
 */
function inAll({ actions, incidents }, id) {
  const others = incidents.find((each) => each.action === id)?.comes_with;
  if (!others) return "";
  const all = actions.filter((each) => each.id === id || others.includes(each.id));
  const names = all.filter((each) => each.id !== id).map((each) => each.name.toLowerCase());
  return `${signed(all.reduce((sum, each) => sum + each.worth, 0))} with its ${names.join(" and ")}`;
}

/** @param {Rules} rules */
function worths(rules) {
  /** @param {Rule} action */
  const row = ({ id, name, text, worth }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name, h("small", text), h("small", inAll(rules, id))),
      h("td", amount(worth)),
    );
  return h("table.worths", h("tbody", rules.actions.map(row)));
}

/** @type {Record<string, (rules: Rules) => Child>} */
const PAGES = {
  Basics: basics,
  Points: worths,
  Cards: ({ cards }) => (cards.length ? cards.map(cardText) : h("p.note", "This room plays without cards.")),
  Effects: ({ effects }) => [
    effects.length
      ? h("p.muted", "Footballers set these off by themselves.")
      : h("p.note", "This room plays without effects."),
    effects.map((each) => step("bolt", each.name, each.cause, each.text)),
  ],
};

/**
 * Until a room has a game, whose rules the server states, they are the book's with the room's laid over them.
 * @param {Rules} book
 * @param {Room} room
 * @returns {Rules}
 */
function rulesToCome(book, room) {
  const { worth, cards_out, effects_out, sub_cost, squad_size } = spelledOut(book, room.house_rules);
  const subText = `Swap one of yours for a footballer whom nobody holds, ${sub_cost ? `at a cost of ${sub_cost}` : "for free"}.`;
  const dealText = "You are dealt cards after the draft, and again on the hour.";
  return {
    ...book,
    squad_size,
    actions: book.actions.map((each) => ({ ...each, worth: worth[each.id] })),
    cards: book.cards.filter(({ id }) => !cards_out.includes(id)),
    effects: book.effects.filter(({ id }) => !effects_out.includes(id)),
    subs: sub_cost === book.sub_cost ? book.subs : { ...book.subs, text: subText },
    deals: cards_out.length ? { text: dealText } : book.deals,
    limits: { ...book.limits, max_managers: room.seats },
  };
}

/** @type {(book: Rules, seat: Seat) => Rules | Promise<Rules>} */
function rulesOfRoom(book, seat) {
  const game = seat.room().games.find(({ status }) => status === "playing" || status === "finished");
  return game ? gameRules(seat.api, game.code) : rulesToCome(book, seat.room());
}

/** @param {{seat?: Seat}} context With a seat, this is a sheet in that room. */
export default async function howToPlay({ seat }) {
  const book = await ruleBook();
  const rules = seat ? await rulesOfRoom(book, seat) : book;
  const topics = Object.keys(PAGES);
  let page = topics[0];
  return () =>
    h(
      seat ? ".stack" : ".page",
      !seat && topBar("How to play"),
      choices(
        "Topic",
        topics.map((name) => [name, name]),
        page,
        (name) => {
          page = name;
        },
      ),
      seat && page === topics[0] && houseRulesPanel(book, seat.room().house_rules),
      h(".stack", { key: page }, PAGES[page](rules)),
      !seat &&
        menuItem("cards", "Totally Football", "How to play the card game", {
          href: "/rules/totally-football",
        }),
    );
}
