// Every duel of a match so far, the latest first, with its sums.
import { h } from "../core/dom.js";
import { duelName, outcomes, reckoning } from "./duel.js";

/** @param {Match} match */
export default async function history(match) {
  // A stream opens with only the latest news.
  const { news } = await match.api.get(`/v1/duels/${match.code}?since=0`);
  return () => {
    const all = outcomes([...news, ...match.view.news]);
    const byNumber = new Map(all.map((outcome) => [outcome.duel.number, outcome]));
    return [...byNumber.values()]
      .reverse()
      .map(({ duel, text }) =>
        h(
          "section.duel",
          { key: duel.number },
          h("h3", `${duelName(duel)}: ${text}`),
          reckoning(match, duel),
        ),
      );
  };
}
