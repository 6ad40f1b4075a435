// A footballer: the card on him, his match effects, and what he has paid one manager.
import { h } from "../../core/dom.js";
import { shirt } from "../../ui/kits.js";
import { icon } from "../../ui/parts.js";
import { inPoints, minutes } from "../../ui/text.js";
import { cardOn } from "../board.js";
import { cardText, rule } from "../catalogue.js";
import { earnings, footballerRows, withReceipts } from "./receipts.js";

/** @param {Form["effects"][0]} state */
function effectNote({ effect, armed, text }) {
  const { name, cause, text: outcome } = rule[effect];
  return h(
    ".note",
    icon("bolt"),
    h(
      ".lines.grow",
      h("b", armed ? `${name} is on` : text),
      h("p", `${armed ? "Why" : "When"}: ${cause}`),
      h("p", armed ? `Now: ${text}` : `Then: ${outcome}`),
    ),
  );
}

/**
 * @param {{game: Game, manager: string, id: string}} context
 * @returns {View}
 */
export default function footballerSheet({ game, manager, id }) {
  const who = game.footballers[id];
  const account = withReceipts(game, (receipts) => {
    const mine = receipts.managers.find((each) => each.manager === manager);
    const paid = mine?.footballers.find((each) => each.footballer === id);
    const card = cardOn(game, id);
    const running = receipts.cards.findLast(
      ({ play }) => play.card === card?.card && play.at === card?.since && play.manager === card?.by,
    );
    const name = game.name(manager, "you");
    return [
      running && earnings(game, running),
      paid
        ? h("table.receipt", h("caption", `What he has paid ${name}`), footballerRows(game, receipts, paid))
        : h("p", `He has paid ${name} nothing.`),
    ];
  });
  return () => {
    const [form, card, wait] = [game.form(id), cardOn(game, id), game.view.board.waits[id]];
    const whole = `${inPoints(form.points)} in the whole match, before cards.`;
    return [
      h("p.row", shirt(who.kit), h("span.grow", `${who.position} · ${who.team}. ${whole}`)),
      form.effects.map(effectNote),
      wait && h("p.note", icon("clock"), `No new sabotage on him for ${minutes(wait - game.now())}`),
      card && [
        h(
          "p",
          `${game.name(card.by)} played this card, which has ${minutes(card.until - game.now())} to go:`,
        ),
        cardText(rule[card.effect]),
      ],
      account(),
    ];
  };
}
