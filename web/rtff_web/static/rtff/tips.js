// What a first game teaches, each thing when it first matters.
import { coach } from "../ui/coach.js";

const SECONDS_BEFORE_SUBS = 600;

/** @param {Game} game */
export function gameTips(game) {
  /** @param {string} kind */
  const hasHad = (kind) => game.news.some((item) => item.kind === kind && item.manager === game.view.you);
  const aim = game.room().competition ? "your opponent’s" : "everybody else’s";
  return coach("rtff", [
    {
      id: "squad",
      text: `All that your footballers do in the match earns or costs you points. Finish with a total above ${aim}.`,
    },
    {
      id: "cards",
      text: "Your cards are at the bottom, and nobody else sees them. Tap one to read it or play it. Each works once.",
      when: () => game.latest.hand[0],
      done: () => hasHad("card_played"),
    },
    {
      id: "receipts",
      text: "Your first points are in. Tap your total, a footballer or a line of the feed to see how they add up.",
      when: () => hasHad("action"),
    },
    {
      id: "sub",
      text: "Is one of yours having a quiet game? A sub swaps him for anybody whom no manager holds.",
      when: () => game.view.at > SECONDS_BEFORE_SUBS && game.latest.sub?.playable,
      done: () => hasHad("sub"),
    },
  ]);
}
