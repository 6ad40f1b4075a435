// Who won a single game, or why nobody did.
import { clubButton } from "../club/from-room.js";
import { h } from "../core/dom.js";
import { icon } from "../ui/parts.js";
import { inPoints, ordinal, points } from "../ui/text.js";
import { placeOf, ranked } from "./board.js";

/**
 * Those who are level stand on one step, and only an outright winner has the cup.
 * @param {Game} game
 */
function podium(game) {
  /** @param {number} place */
  function step(place) {
    const rows = game.view.standings.filter((row) => row.place === place);
    const isJoint = rows.length > 1;
    return (
      rows[0] &&
      h(
        "li",
        { class: `place-${place}` },
        place === 1 && !isJoint && icon("cup"),
        h(
          "span.row.wrap",
          rows.map((row) => game.avatar(row.manager)),
        ),
        rows.map((row) => h("b.clip", { dir: "auto" }, game.member(row.manager).name)),
        h("p", isJoint && "Joint ", h("span.display", ordinal(place)), inPoints(rows[0].total)),
      )
    );
  }
  return h("ol.podium", { "aria-label": "Podium" }, [1, 2, 3].map(step));
}

/**
 * @param {Game} game
 * @returns {GameResult}
 */
export function singleResult(game) {
  const { winners, you } = game.view;
  const names = new Intl.ListFormat("en-GB").format(winners.map((id) => game.name(id, winners[1] && "you")));
  const isMine = winners.length === 1 && winners[0] === you;
  /** @param {Standing} row */
  const medal = (row) =>
    /^[123]$/.test(placeOf(game, row)) ? ["🏆", "🥈", "🥉"][Number(row.place) - 1] : placeOf(game, row);
  return {
    headline: winners.length > 1 ? `A tie: ${names} share it` : isMine ? "You win!" : `${names} wins`,
    isMine,
    picture: [podium(game), clubButton(game)],
    lines: ranked(game).map((row) => `${medal(row)} ${game.member(row.manager).name} ${points(row.total)}`),
  };
}

/**
 * @param {Game} game
 * @returns {GameResult}
 */
export function voidResult(game) {
  const { match, moments } = game.view;
  const reason = moments.findLast((each) => each.kind === "abandoned")?.reason;
  const why =
    match.phase === "abandoned"
      ? `was abandoned${reason ? ` (${reason})` : ""}`
      : "ended before the draft did";
  return {
    headline: "No result",
    picture: h("p.note.warn", icon("whistle"), `The match ${why}, so nobody wins.`),
  };
}
