// The host's controls for house rules: the presets, and then each rule.
import { h } from "../core/dom.js";
import { act, closeSheet, openSheet } from "../ui/overlays.js";
import { choices, icon, loadStyles, setting } from "../ui/parts.js";
import { points, signed } from "../ui/text.js";
import { cardIcon, ruleBook } from "./catalogue.js";
import { changesOnly, differenceList, playTheSame, presetOf, spelledOut } from "./house-rules.js";

const GROUPS = { big_moment: "Big moments", touch: "Touches", cost: "Mistakes", clean_sheet: "Clean sheets" };

/** @typedef {(book: Rules, chosen: Required<HouseRules>) => Child} Page Changes `chosen` in place. */

/**
 * A whole number, to step or to type.
 * @param {{name: string, value: number, usual: number} & Bounds} number
 * @param {(value: number) => string} write
 * @param {(value: number) => void} set
 */
function stepper({ name, value, usual, min, max }, write, set) {
  /** @type {(verb: string, sign: string, by: number) => VNode} */
  const step = (verb, sign, by) => {
    const onclick = () => set(Math.max(min, Math.min(max, Math.round(value) + by)));
    return h("button.round", { type: "button", "aria-label": `${verb} ${name}`, onclick }, sign);
  };
  const input = h("input", {
    type: "number",
    "aria-label": name,
    min,
    max,
    value,
    // Half-way through typing, such as at a lone minus, the field has no value.
    oninput: ({ target }) => target.value !== "" && set(target.valueAsNumber),
    onblur: ({ target }) => {
      target.value ||= value;
    },
  });
  return h(
    ".stepper.row",
    { key: name, class: value !== usual && "changed" },
    h("span.grow.lines", h("b", name), value !== usual && h("small", `Usually ${write(usual)}`)),
    step("Lower", "−", -1),
    input,
    step("Raise", "+", 1),
  );
}

/**
 * A switch for each card or effect, and one button for them all.
 * @param {Rule[]} all
 * @param {string[]} out
 * @param {(out: string[]) => void} set
 */
function switches(all, out, set) {
  /** @param {Rule} rule */
  function row(rule) {
    const isIn = !out.includes(rule.id);
    const onclick = () => set(isIn ? [...out, rule.id] : out.filter((id) => id !== rule.id));
    return h(
      "button.item.switch",
      { type: "button", role: "switch", "aria-checked": isIn, onclick },
      rule.family ? cardIcon(rule) : icon("bolt"),
      h("span.grow", h("b", rule.name), h("small", [rule.cause, rule.text].filter(Boolean).join(" "))),
      h("span.tag", { "aria-hidden": true }, isIn ? "In" : "Out"),
    );
  }
  const toggleAll = () => set(out.length ? [] : all.map((each) => each.id));
  return [
    h(
      ".row",
      h("b.grow", `${all.length - out.length} of ${all.length} in play`),
      h(
        "button.btn.small",
        { type: "button", onclick: toggleAll },
        out.length ? "Put all in" : "Take all out",
      ),
    ),
    h(".list", all.map(row)),
  ];
}

/** @param {Bounds} bounds */
const wholeNumbers = ({ min, max }) => Array.from({ length: max - min + 1 }, (_, index) => min + index);

/** @type {Page} */
const squadPage = (book, chosen) => [
  setting(
    "Footballers in a squad",
    wholeNumbers(book.house_rule_ranges.squad_size).map((size) => [size, size]),
    chosen.squad_size,
    (size) => {
      chosen.squad_size = size;
    },
  ),
  h("small.muted", "Bigger squads leave fewer seats in the room."),
  stepper(
    {
      name: "Cost of a sub",
      value: chosen.sub_cost,
      usual: book.sub_cost,
      ...book.house_rule_ranges.sub_cost,
    },
    String,
    (cost) => {
      chosen.sub_cost = cost;
    },
  ),
];

/** @type {Page} */
function pointsPage(book, chosen) {
  const actions = book.actions.filter((each) => each.settable);
  /** @param {Rule} action */
  const row = ({ id, name, worth }) =>
    stepper(
      { name, value: chosen.worth[id], usual: worth, ...book.house_rule_ranges.worth },
      signed,
      (value) => {
        chosen.worth[id] = value;
      },
    );
  return Object.entries(GROUPS).map(([group, title]) =>
    h(".list", h("h3.eyebrow", title), actions.filter((each) => each.group === group).map(row)),
  );
}

/** @type {Record<string, Page>} */
const PAGES = {
  Squad: squadPage,
  Points: pointsPage,
  Cards: (book, chosen) =>
    switches(book.cards, chosen.cards_out, (out) => {
      chosen.cards_out = out;
    }),
  Effects: (book, chosen) =>
    switches(book.effects, chosen.effects_out, (out) => {
      chosen.effects_out = out;
    }),
};

/**
 * Parts for a form, and the rules that they have chosen.
 * @param {HouseRules} house
 */
async function editor(house) {
  const [book] = await Promise.all([ruleBook(), loadStyles("/css/house-rules-editor.css")]);
  let chosen = spelledOut(book, house);
  let page = Object.keys(PAGES)[0];
  let hasTurned = false;
  /** @param {Element} newPage */
  const showItsTop = (newPage) => hasTurned && newPage.scrollIntoView();

  /**
   * @param {string} label
   * @param {() => unknown} [after] Follows the tap on a preset.
   */
  function presets(label, after) {
    const current = presetOf(book, chosen);
    /** @param {Preset | undefined} preset */
    function choose(preset) {
      chosen = spelledOut(book, preset?.house_rules ?? {});
      after?.();
    }
    return h(
      ".list",
      setting(
        label,
        book.presets.map((each) => [each, each.name]),
        current,
        choose,
      ),
      h("small.muted", current?.about ?? "Rules of your own."),
    );
  }

  const eachRule = () => [
    h(
      ".topics",
      choices(
        "Topic",
        Object.keys(PAGES).map((name) => [name, name]),
        page,
        (name) => {
          page = name;
          hasTurned = true;
        },
      ),
    ),
    h(".stack", { key: page, created: showItsTop }, PAGES[page](book, chosen)),
  ];

  /** The browser checks only the fields on show, so this turns to a number that is amiss. */
  function checked() {
    const { worth, sub_cost } = book.house_rule_ranges;
    const numbers = [
      { topic: "Squad", name: "The cost of a sub", value: chosen.sub_cost, ...sub_cost },
      ...book.actions.map(({ id, name }) => ({ topic: "Points", name, value: chosen.worth[id], ...worth })),
    ];
    const bad = numbers.find(({ value, min, max }) => !Number.isInteger(value) || value < min || value > max);
    if (!bad) return changesOnly(book, chosen);
    page = bad.topic;
    throw new Error(`${bad.name} must be a whole number from ${points(bad.min)} to ${points(bad.max)}.`);
  }

  return { book, presets, eachRule, checked, value: () => chosen };
}

/** For the form that makes a room: the presets, with each rule a tap away. */
export async function newRoomRules() {
  const { book, presets, eachRule, checked, value } = await editor({});
  let isOpen = false;
  const toggle = () => {
    isOpen = !isOpen;
  };
  const view = () =>
    h(
      ".stack",
      presets("House rules"),
      h(
        "button.btn.small",
        { type: "button", "aria-expanded": isOpen, onclick: toggle },
        isOpen ? "Hide the details" : "Change each rule",
      ),
      isOpen ? eachRule() : !presetOf(book, value()) && differenceList(book, value()),
    );
  return { view, checked };
}

/**
 * For an open room or a club. A preset is saved as it is tapped, and other changes all together.
 * @param {Client} api
 * @param {string} path
 * @param {() => {house_rules: HouseRules}} owner
 */
export async function houseRulesSheet(api, path, owner) {
  const { book, presets, eachRule, checked, value } = await editor(owner().house_rules);
  const save = () => api.patch(path, { house_rules: checked() });
  openSheet("House rules", () => {
    const isSaved = playTheSame(book, value(), owner().house_rules);
    return h(
      "form.stack",
      { onsubmit: act(() => (isSaved ? closeSheet() : save().then(closeSheet))) },
      presets("Presets", act(save)),
      eachRule(),
      h(".confirm", h("button.btn.primary", isSaved ? "Done" : "Save the rules")),
    );
  });
}
