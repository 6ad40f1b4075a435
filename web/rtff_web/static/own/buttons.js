// A footballer's buttons, and the sheets that choose a footballer.
import { h } from "../core/dom.js";
import { rule } from "../rtff/catalogue.js";
import { shirt } from "../ui/kits.js";
import { closeSheet, openSheet } from "../ui/overlays.js";

// Whatever they are worth, they change the score or who is playing.
const ALWAYS_MATTER = ["goal", "own_goal", "goal_chalked_off", "yellow_card", "red_card"];
const DOUBLE_TAP_MS = 1000;

/**
 * Those that matter under the game's rules.
 * @param {Scoring} scoring
 * @param {Footballer} who
 */
export const buttonsFor = ({ view }, who) =>
  view.buttons.filter(
    ({ actions, keeper }) =>
      (!keeper || who.position === "GK") &&
      actions.some((action) => ALWAYS_MATTER.includes(action) || rule[action]?.worth),
  );

/**
 * @param {Scoring} scoring
 * @param {Footballer} who
 * @param {PadButton} button
 * @param {() => void} [after]
 */
export function actionButton(scoring, who, { id, label, actions, big }, after) {
  const events = actions.map((action) => ({ type: "action", footballer: who.id, action }));
  const text = scoring.describe(label, events[0]);
  function onclick() {
    const { last } = scoring;
    const isDoubleTap = big && last?.text === text && Date.now() - last.madeAt < DOUBLE_TAP_MS;
    if (!isDoubleTap) scoring.enter(label, ...events);
    after?.();
  }
  const tone = id === "goal" ? "goal" : !(rule[actions[0]]?.worth >= 0) && "costly";
  return h("button.btn", { key: id, class: [tone, big && "big"], "aria-label": text, onclick }, label);
}

/**
 * @param {Scoring} scoring
 * @param {Footballer} who
 * @param {PadButton[]} buttons
 */
export const actionsSheet = (scoring, who, buttons) =>
  openSheet(who.name, () =>
    h(
      ".pair.keys",
      buttons.map((button) => actionButton(scoring, who, button, closeSheet)),
    ),
  );

/**
 * @param {Footballer} who
 * @param {(who: Footballer) => void} choose
 * @param {Props} [props]
 */
export const footballerButton = (who, choose, props) =>
  h(
    "button.item.named",
    { key: who.id, onclick: () => choose(who), ...props },
    shirt(who.kit),
    h("b.clip", who.short),
  );

/**
 * Both teams, side by side.
 * @param {Scoring} scoring
 * @param {(who: Footballer) => boolean} isOffered
 * @param {(who: Footballer) => void} choose
 */
export function bothTeams({ view, footballers }, isOffered, choose) {
  /** @type {(team: Team, side: number) => VNode} */
  const column = ({ name }, side) =>
    h(
      ".list",
      h("h3.eyebrow.clip", name),
      Object.values(footballers)
        .filter((who) => who.side === side && isOffered(who))
        .map((who) => footballerButton(who, choose)),
    );
  return h(".pair", [view.match.home, view.match.away].map(column));
}

/**
 * For a footballer who is somebody else's duty, or nobody's.
 * @param {Scoring} scoring
 */
export function anybodySheet(scoring) {
  /** @param {Footballer} who */
  function isOffered({ id }) {
    const { duties, on_pitch, bench, holders, you } = scoring.view;
    if (duties.host) return !bench.includes(id);
    return on_pitch.includes(id) && (!holders[id]?.includes(you ?? "") || duties.footballers.includes(id));
  }
  /** @param {Footballer} who */
  function choose(who) {
    const buttons = buttonsFor(scoring, who).filter(({ big }) => big || scoring.view.holders[who.id]);
    actionsSheet(scoring, who, buttons);
  }
  openSheet("Who was it?", () => bothTeams(scoring, isOffered, choose));
}
