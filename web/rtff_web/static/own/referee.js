// Whistles and real substitutions, and the host's hand on the clock.
import { h } from "../core/dom.js";
import { guest } from "../core/session.js";
import { PERIOD_STARTS } from "../rtff/board.js";
import { act, closeSheet, confirmed, openSheet } from "../ui/overlays.js";
import { field, icon } from "../ui/parts.js";
import { isolate } from "../ui/text.js";
import { bothTeams, footballerButton } from "./buttons.js";

/**
 * @param {Scoring} scoring
 * @param {Whistle} whistle
 * @param {boolean} [isPrimary]
 */
export function whistleButton(scoring, { label, event }, isPrimary) {
  const onclick = act(async () => {
    if (event.type === "full_time") {
      const away = scoring.view.scorers.filter((each) => each.away && each.on_duty && each.admitted);
      const warning = away[0]
        ? ` Taps may still be waiting with ${away.map(({ name }) => isolate(name)).join(", ")}.`
        : "";
      if (!(await confirmed("Full time?", `The game ends for everybody.${warning}`, "End the match"))) return;
    }
    scoring.enter(label, event);
    closeSheet();
  });
  const disabled = scoring.outbox.waiting().some((tap) => tap.text === label);
  return h("button.btn", { key: label, class: isPrimary && "primary", disabled, onclick }, label);
}

/**
 * @param {Scoring} scoring
 * @param {Footballer} off
 */
function replacementSheet(scoring, off) {
  /** @param {Footballer} on */
  function bringOn(on) {
    scoring.enter("Substitution", { type: "substitution", off: off.id, on: on.id });
    closeSheet();
  }
  const addToBench = act(async ({ name }, form) => {
    const side = off.side ? "away" : "home";
    await guest.post(`${scoring.path}/footballers`, { side, name, position: off.position });
    form.reset();
  });
  openSheet(`Who replaces ${isolate(off.short)}?`, () => {
    const bench = scoring.view.bench.map((id) => scoring.footballers[id]);
    return [
      h(
        ".pair",
        bench.filter((who) => who.side === off.side).map((who) => footballerButton(who, bringOn)),
      ),
      h(
        "form.row.save",
        { onsubmit: addToBench },
        field("Somebody not on the bench", { name: "name", maxlength: 80 }),
        h("button.btn", "Add"),
      ),
    ];
  });
}

/** @param {Scoring} scoring */
const substitutionSheet = (scoring) =>
  openSheet("Who goes off?", () =>
    bothTeams(
      scoring,
      (who) => scoring.view.on_pitch.includes(who.id),
      (who) => replacementSheet(scoring, who),
    ),
  );

/** @param {Scoring} scoring */
function clockForm(scoring) {
  const { period, period_started_at } = scoring.view.clock;
  const start = PERIOD_STARTS[period];
  const now = start + Math.floor((scoring.game.now() - period_started_at) / 60);
  const onsubmit = act(({ minute }) => {
    const at = Math.round(period_started_at + (minute - start) * 60);
    scoring.enter(`Clock to ${minute}:00`, { type: "clock", at });
    closeSheet();
  });
  return h(
    "form.row.save",
    { onsubmit },
    field("Move the clock on to minute", { name: "minute", type: "number", min: now + 1, max: start + 60 }),
    h("button.btn", "Set"),
  );
}

/** @param {Scoring} scoring */
export function refereeSheet(scoring) {
  const abandon = act(async () => {
    const isSure = await confirmed("Abandon the match?", "Nobody wins. This cannot be undone.", "Abandon");
    if (isSure) scoring.enter("Abandoned", { type: "abandoned" });
  });
  openSheet("Referee", () => {
    const { whistles, duties, clock } = scoring.view;
    return [
      duties.host && h("button.btn.small", { onclick: abandon }, "Abandon the match"),
      duties.host && clock.in_play && clockForm(scoring),
      whistles.map((whistle) => whistleButton(scoring, whistle)),
      h("button.btn", { onclick: () => substitutionSheet(scoring) }, icon("swap"), "Substitution"),
    ];
  });
}
