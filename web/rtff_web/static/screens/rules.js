import { h } from "../core/dom.js";
import { cardText, loadRules, rules } from "../rtff/catalogue.js";
import { choices, icon, menuItem, topBar } from "../ui/parts.js";
import { amount } from "../ui/text.js";

/** @param {string} name @param {string} title @param {...string} texts */
const step = (name, title, ...texts) => h(".panel.step", icon(name), h("div", h("h2", title), texts.map((text) => h("p", text))));

const PAGES = {
  Basics: () => [
    step("star", "Draft", `Up to ${rules.limits.max_managers} managers take turns to pick ${rules.limits.squad_size} starters each from one match.`),
    step("ball", "Score", "All that your footballers do earns or costs points as it happens. The highest total at full time wins."),
    step("cards", "Play cards", rules.deals.text, rules.limits.text),
    step("swap", "Sub", rules.subs.text, rules.subs.real_text),
  ],
  Points: () =>
    h("table.worths", h("tbody", rules.actions.map((each) =>
      h("tr", h("th", { scope: "row" }, each.name, h("small", each.text)), h("td", amount(each.worth)))))),
  Cards: () => rules.cards.map((each) => cardText(each.id)),
  Effects: () => [
    h("p.muted", "Footballers set these off by themselves."),
    rules.effects.map((each) => step("bolt", each.name, each.cause ?? "", each.text)),
  ],
};

/** @param {{inSheet?: boolean}} context */
export default async function howToPlay({ inSheet }) {
  await loadRules();
  const names = /** @type {(keyof typeof PAGES)[]} */ (Object.keys(PAGES));
  let page = names[0];
  return () =>
    h(inSheet ? ".stack" : ".page",
      !inSheet && topBar("How to play"),
      choices("Topic", names.map((name) => [name, name]), page, (name) => (page = name)),
      h(".stack", { key: page }, PAGES[page]()),
      !inSheet && menuItem("cards", "Totally Football", "How to play the card game", { href: "/rules/totally-football" }));
}
