// In a competition a game is one round, and what counts is each pairing.
import { h } from "../core/dom.js";
import { icon } from "../ui/parts.js";
import { points } from "../ui/text.js";

/**
 * The game's round, if it has one, with the viewer's own tie and rival.
 * @param {Game} game
 */
export function roundOf(game) {
  const { games, competition } = game.room();
  const { you } = game.view;
  const round = competition?.rounds[Number(games.find((each) => each.code === game.code)?.round) - 1];
  const tie = round?.fixtures.find((each) => you && [each.home, each.away].includes(you));
  return round && { ...round, tie, rival: tie && (tie.home === you ? tie.away : tie.home) };
}

/**
 * Whom the viewer must beat, or for an onlooker every tie. It leads to the competition.
 * @param {Game} game
 */
export function pairing(game) {
  const round = roundOf(game);
  if (!round) return null;
  const { you, standings } = game.view;
  /** @param {string | null} id */
  const total = (id) => points(standings.find((row) => row.manager === id)?.total ?? 0);
  /** @type {(one: string | null, other: string | null | undefined) => string} */
  const score = (one, other) =>
    one && other
      ? `${game.name(one)} ${total(one)} – ${total(other)} ${game.name(other)}`
      : `a bye for ${game.name(one ?? other ?? "", "you")}`;
  const ties = round.tie
    ? [score(you, round.rival)]
    : round.fixtures.map(({ home, away }) => score(home, away));
  return h(
    "a.note",
    { href: `/${game.mode}/${game.room().code}/table` },
    icon("cup"),
    h("span.grow", `${round.name}: `, h("b", ties.join(" · "))),
    icon("next"),
  );
}
