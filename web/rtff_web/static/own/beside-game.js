// Where the pad goes: next to the game on a wide screen, and in turn with it on a phone.
import { h } from "../core/dom.js";
import { lazy } from "../core/router.js";
import { scoreboard, title } from "../rtff/board.js";
import { preload } from "../rtff/on-tap.js";
import { icon, loading, loadStyles, menuItem } from "../ui/parts.js";
import { openScoring } from "./scoring.js";
import { tapsSheet, unsentNote } from "./taps.js";

const WIDE = matchMedia("(min-width: 56rem)");

/**
 * @param {Game} game
 * @param {string} id The match's.
 * @returns {OwnMatchParts}
 */
export function ownMatchParts(game, id) {
  loadStyles("/css/pad.css");
  preload(() => import("../rtff/live.js"));
  const scoring = openScoring(game, id);
  /** @type {boolean | undefined} */
  let showsPad;
  /** @type {View | undefined} */
  let pad;

  /** @type {(iconName: string, label: string) => Child} */
  function turnButton(iconName, label) {
    const onclick = () => {
      showsPad = !showsPad;
      scrollTo(0, 0);
    };
    return !WIDE.matches && h("button.btn.turn-over", { onclick }, icon(iconName), label);
  }

  return {
    beside(screen) {
      if (!scoring.view) return scoring.followed.stale || scoring.followed.error ? screen() : loading();
      const { duties } = scoring.view;
      // It opens on the pad for those who have a job to do.
      showsPad ??= duties.can_score;
      pad ??= lazy(() => import("./pad.js"), { scoring, back: () => turnButton("cards", "Game") });
      if (WIDE.matches) return h(".beside", h("div", screen()), h("section.page.pad", pad()));
      if (!showsPad) return screen();
      return h(".page.pad", { key: "pad" }, game.bar(title(game)), scoreboard(game), pad());
    },
    padButton: () => scoring.view && turnButton("whistle", "Pad"),
    afterFullTime() {
      if (!scoring.view) return null;
      const detail = scoring.view.duties.host ? "Reopen the match to correct it" : "Every tap of the match";
      const onclick = () => tapsSheet(scoring);
      return [unsentNote(scoring), menuItem("book", "Who entered what", detail, { onclick })];
    },
  };
}
