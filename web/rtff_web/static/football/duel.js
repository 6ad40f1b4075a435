// The middle of the screen: the duel in play or the one just decided, with its sum spelled out.
import { h } from "../core/dom.js";
import { art, icon } from "../ui/parts.js";
import { points, signed } from "../ui/text.js";
import { chaosCard, effect, portrait, rules, surname } from "./cards.js";

/** @param {Match} match @param {Reckoning} duel @param {Side} side */
function sum(match, duel, side) {
  const { footballer, stat, card, parts, total } = duel.attack.manager === side.manager ? duel.attack : duel.defence;
  const who = footballer && match.card(footballer);
  const mine = side.manager === match.me?.id && match.view.you?.chosen_card;
  const isIdle = card && card.stat !== duel.attack.stat && card.stat !== duel.defence.stat;
  const leads = duel.leader === side.manager;
  if (!who) return h(".sum.vacant", "Who will stop it?");
  return h(".sum.paper", { class: leads && "leads", role: "group", "aria-label": match.name(side.manager) },
    h(".row", portrait(who), h("b.grow.clip", surname(who))),
    h("ul", parts.map(({ source, label, value }) =>
      h("li", { key: label + value + parts.length, class: `from-${source}` }, h("span.grow.clip", source === "stat" ? stat : label),
        source === "dice" && art(`die-${value}`), h("b", source === "stat" ? value : signed(value))))),
    h("p.equals", h("span.grow", leads ? [icon("check"), duel !== match.view.duel ? " Won" : duel.decided_by === "total" ? " Ahead" : " Winning"] : "Total"), h("b", { pulse: total }, points(total))),
    card ? h("p.laid.shown", { key: card.id }, "Played ", h("b", effect(card)), isIdle && ": no effect")
      : match.view.stage === "roll" && !duel.leader ? h("p.laid", "Plus a die")
      : match.view.stage === "cards" && !duel.leader && h("p.laid", { class: side.card_in && "face-down" }, mine ? `Face down: ${effect(mine)}` : side.card_in ? "Card face down" : "No card yet"));
}

/** @param {Reckoning} duel */
function reason({ attack, defence, decided_by }) {
  const [low, high] = [attack.total, defence.total].sort((a, b) => a - b).map(points);
  return { total: `${high} beats ${low}`, tie: "Level: a tie goes to the defence", home_advantage: "Level: Home Advantage wins it", red_card: "A Red Card decides it" }[decided_by];
}

/** @param {Match} match */
export function centre(match) {
  const { view, name, outcome, me } = match;
  const duel = match.isFresh() ? view.last_duel : (view.duel ?? view.last_duel);
  const { winner, shoot_out } = view.result ?? {};
  const pending = view.window?.pending ?? [];
  const credit = (/** @type {ChaosPlay} */ play) => name(play.manager) + (play.helps === play.manager ? "" : ` for ${name(play.helps)}`);
  return h("section.duel", { "aria-label": "The duel" },
    view.result && h(".final", winner && icon("cup"), h("h2", !winner ? "A draw" : winner === me?.id ? "You win!" : `${name(winner)} wins`),
      shoot_out && h("p", `${Object.values(shoot_out).sort((a, b) => b - a).join("–")} on penalties`)),
    pending.map((play) => chaosCard(play.kind, `Played by ${credit(play)}`)),
    duel && view.stage !== "order" ? [
      h("h2.centre", duel === view.duel ? [rules.actions[duel.action].name, h("span.muted", ` · ${name(duel.attack.manager)}`)] : outcome?.text),
      h(".pair", { key: duel.number }, match.ends.map((side) => sum(match, duel, side))),
      duel.leader && h("p.verdict", reason(duel)),
      duel.chaos.map((play) => h("p.chaos-line", art(`chaos-${play.kind}`), h("b", rules.chaos_cards[play.kind].name), ` ${credit(play)}`, play.cancelled && " (cancelled)")),
    ] : !pending[0] && h(".panel.lesson", h("h2", `${name(view.ball.manager)} ${duel ? "kicks" : "attacks"} first`),
      h("p", rules.how_to_play.find((each) => each.title === (duel ? "Penalties" : "A duel"))?.text)));
}
