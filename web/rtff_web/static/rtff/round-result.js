// Who won each pairing of a competition's round.
import { h } from "../core/dom.js";
import { fixtureRow } from "../room/fixture.js";
import { roundOf } from "./round.js";

/**
 * The room, which breaks ties, hears of the result a moment after the game.
 * @param {Game} game
 * @returns {GameResult}
 */
export function roundResult(game) {
  const { name, fixtures = [], tie } = roundOf(game) ?? {};
  const { you, standings } = game.view;
  const totals = Object.fromEntries(standings.map((row) => [row.manager, row.total]));
  /** @type {(fixture: Fixture, named: (id: string, you?: string) => string) => string} */
  function verdict({ home, away, winner, status }, named) {
    if (!home || !away) return `A bye for ${named(home ?? away ?? "", "you")}`;
    if (winner) return `${named(winner)} beat ${named(winner === home ? away : home, "you")}`;
    return status === "finished" ? `${named(home)} and ${named(away, "you")} drew` : "Full time";
  }
  const told = tie ?? (fixtures.length === 1 && fixtures[0]);
  const ordered = [...fixtures].sort((a, b) => +(b === tie) - +(a === tie));
  return {
    headline: told ? verdict(told, game.name) : "The results",
    isMine: !!you && tie?.status === "finished" && tie.winner === you,
    picture: [
      h("p.eyebrow.centre", name),
      h(
        "ol.list.pairings",
        { "aria-label": "Pairings" },
        ordered.map((each) => fixtureRow(game, each, totals)),
      ),
    ],
    lines: fixtures.map((each) => verdict(each, (id) => game.member(id).name)),
  };
}
