// What a player is told besides the server's hints.
import { coach } from "../ui/coach.js";
import { effect, rules } from "./cards.js";

/** @param {Match} match */
export function onTies({ view, me, name }) {
  const isMine = view.wins_ties ? view.wins_ties === me?.id : view.ball.manager !== me?.id;
  const why = view.wins_ties ? `: ${isMine ? "you have" : `${name(view.wins_ties)} has`} Home Advantage` : "";
  return ` A tie ${isMine ? "is enough" : "loses"}${why}.`;
}

/**
 * The news is public, so a card that the clock laid is known by its absence from the hand.
 * @param {MatchNews} item @param {Match} match @param {MatchView} before
 */
export function clockNotice({ text }, { view, me }, before) {
  const held = view.you?.action_cards.map((card) => card.id) ?? [];
  const laid = before.you?.action_cards.filter((card) => !held.includes(card.id)) ?? [];
  const card = laid.length === 1 ? ` It is ${effect(laid[0])}.` : "";
  return text + card + (me?.away ? " Your clock stays short until you move." : "");
}

/**
 * What a first match teaches. Each tip goes once the player has made that sort of move.
 * @param {Match} match @param {Set<string>} made The types of the moves made on this screen.
 */
export function tips(match, made) {
  const { duels, chaos_per_match } = rules.limits;
  /** @param {string} id A type of move. @param {string} text */
  const tip = (id, text) => ({ id, text, when: () => match.options(id)[0], done: () => made.has(id) });
  return coach("football", [
    tip("keeper", `A match is ${duels} duels and one last shot. Win duels to move the ball up, then shoot.`),
    tip("attack", "Choose an action, then who does it. The ringed number is their total: higher is better."),
    tip("defend", "Your ringed number goes against their total. A beaten defender is out of the match."),
    tip("card", "Each card says what it does to this duel. Keep the good ones for duels that matter."),
    {
      ...tip(
        "pass",
        `Carry on, or turn the duel with a chaos card. You may play ${chaos_per_match} a match.`,
      ),
      when: () => match.view.hint === "reveal",
    },
  ]);
}
