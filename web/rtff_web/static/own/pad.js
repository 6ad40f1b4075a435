// Big buttons for the footballers who are this phone's duty.
import { h } from "../core/dom.js";
import { coach } from "../ui/coach.js";
import { shirt } from "../ui/kits.js";
import { act } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { isolate } from "../ui/text.js";
import { actionButton, actionsSheet, anybodySheet, buttonsFor, footballerButton } from "./buttons.js";
import { refereeSheet, whistleButton } from "./referee.js";
import { isOver } from "./scoring.js";
import { tapsSheet, unsentNote } from "./taps.js";

const RARE = /^(penalty|own_goal|goal_chalked_off|red_card)/;
const SIDE_BY_SIDE = 2;
const FEW_BUTTONS = 8;

/**
 * @param {Scoring} scoring
 * @param {Footballer} who
 */
function keys(scoring, who) {
  const all = buttonsFor(scoring, who);
  const common = all.filter(({ id }) => !RARE.test(id));
  const rare = all.filter(({ id }) => RARE.test(id));
  const more = { "aria-label": `More: ${who.short}`, onclick: () => actionsSheet(scoring, who, rare) };
  return h(
    ".keys",
    { class: common.length <= FEW_BUTTONS && "few" },
    common.map((button) => actionButton(scoring, who, button)),
    h("button.btn", more, "More…"),
  );
}

/**
 * The last tap, and what became of it.
 * @param {Scoring} scoring
 */
function lastTap(scoring) {
  const { last, view, outbox } = scoring;
  if (!last) return h("p.grow.muted", view.duties.can_score ? "Tap what you see" : "");
  const tap = view.news.filter((each) => each.id === last.id).at(-1);
  const refusal = outbox.refused().find((each) => each.id === last.id)?.refusal;
  const outcome = tap?.undone_by ? "Undone" : tap?.same_as ? "Already entered: counted once" : "Entered";
  const canUndo = tap ? tap.can_undo : /^(action|substitution)$/.test(last.events?.[0].type ?? "");
  return [
    h(
      "p.grow.lines",
      { role: "status" },
      h("b.clip", { pulse: last.id }, last.text),
      h("small.clip.muted", tap ? outcome : (refusal?.detail ?? "Waiting")),
    ),
    canUndo && h("button.btn", { onclick: () => scoring.undo(last.id, last.text) }, "Undo"),
  ];
}

/**
 * @param {{scoring: Scoring, back: View}} context `back` is the button that returns to the game.
 * @returns {View}
 */
export default function pad({ scoring, back }) {
  const openScorers = act(async () => (await import("./scorers.js")).scorersSheet(scoring));
  let chosen = "";
  const tip = coach("rtff", [
    {
      id: "pad",
      text: "Your room scores this match itself. Watch the footballers below, and tap all that they do.",
      when: () => !scoring.view.clock.period && scoring.view.duties.footballers[0],
    },
  ]);

  function duties() {
    const mine = scoring.view.duties.footballers.map((id) => scoring.footballers[id]);
    if (!mine[0]) return h("p.note", "No footballer is your duty just now.");
    if (mine.length <= SIDE_BY_SIDE) {
      /** @param {Footballer} who */
      const column = (who) =>
        h(
          "section",
          { key: who.id },
          h("h2.row.named", shirt(who.kit), h("span.clip", who.short)),
          keys(scoring, who),
        );
      return h(".duties", mine.map(column));
    }
    const shown = mine.find((who) => who.id === chosen) ?? mine[0];
    /** @param {Footballer} who */
    const choose = (who) => {
      chosen = who.id;
    };
    return [
      h(
        ".several",
        { role: "group", "aria-label": "Your duties" },
        mine.map((who) => footballerButton(who, choose, { "aria-pressed": who === shown })),
      ),
      keys(scoring, shown),
    ];
  }

  /** Before kick-off and in a break. */
  function restart() {
    const { duties, whistles, scorers, referee } = scoring.view;
    const name = scorers.find((each) => each.id === referee)?.name;
    if (!duties.referee)
      return name && h("p.note", icon("whistle"), `Waiting for ${isolate(name)}’s whistle`);
    return h(
      ".list",
      whistles.map((whistle, index) => whistleButton(scoring, whistle, index === 0)),
    );
  }

  /** @type {(iconName: string, label: string, onclick: Props["onclick"], badge?: number) => VNode} */
  const tool = (iconName, label, onclick, badge = 0) =>
    h("button.btn", { onclick }, icon(iconName), label, badge > 0 && h("span.badge", badge));

  return () => {
    const { view } = scoring;
    const { can_score, referee, host } = view.duties;
    const isOpen = can_score && !isOver(view);
    const offers = host ? view.scorers.filter((each) => !each.admitted).length : 0;
    return [
      h(
        ".tools",
        isOpen && (referee || host) && tool("whistle", "Referee", () => refereeSheet(scoring)),
        isOpen && tool("ball", "Anybody", () => anybodySheet(scoring)),
        tool("book", "Taps", () => tapsSheet(scoring)),
        tool("phone", "Scorers", openScorers, offers),
      ),
      !view.clock.in_play && !isOver(view) && restart(),
      isOpen && [tip(), duties()],
      !can_score && h("p.note", "The room keeps this match’s score itself. To help, tap Scorers."),
      h(".dock", unsentNote(scoring), h(".row.last-tap", lastTap(scoring), back())),
    ];
  };
}
