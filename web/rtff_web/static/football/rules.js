import { h } from "../core/dom.js";
import { choices, topBar } from "../ui/parts.js";
import { chaosCard, loadRules, rules } from "./cards.js";

/** @param {{title?: string, name?: string, text: string}} rule */
const lesson = (rule) => h(".panel.lesson", h("h2", rule.title ?? rule.name), h("p", rule.text));

/** @type {Record<string, View>} */
const PAGES = {
  Basics: () => rules.how_to_play.map(lesson),
  Pitch: () => [rules.zones, rules.actions].flatMap(Object.values).map((each) =>
    lesson({ ...each, text: each.stat ? `${each.text} Uses ${each.stat} against ${each.against}.` : each.text })),
  Chaos: () => Object.keys(rules.chaos_cards).map((kind) => chaosCard(kind)),
  Traits: () => Object.values(rules.traits).map(lesson),
};

/** @param {{seat?: Seat}} context With a seat, this is a sheet in that room. */
export default async function howToPlay({ seat }) {
  await loadRules();
  let page = "Basics";
  return () => h(seat ? ".stack" : ".page", !seat && topBar("How to play"),
    choices("Topic", Object.keys(PAGES).map((name) => [name, name]), page, (name) => (page = name)),
    h(".stack", { key: page }, PAGES[page]()));
}
