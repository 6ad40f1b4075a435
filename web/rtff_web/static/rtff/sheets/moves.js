// What playing a card and making a sub share. The server says what is legal, and why not.
import { h } from "../../core/dom.js";
import { holdSeconds } from "../../room/hold.js";
import { shirt } from "../../ui/kits.js";
import { act, closeSheet, toast } from "../../ui/overlays.js";
import { icon } from "../../ui/parts.js";
import { inPoints } from "../../ui/text.js";
import { moveName } from "../hand.js";

/**
 * @param {Game} game
 * @param {CardOrSub} move
 * @param {boolean} isReady
 * @param {string} label
 */
export function confirm(game, move, isReady, label) {
  const onclick = act(async () => {
    const { state, seq } = await game.api.post(`${game.path}/${move.card ? "plays" : "subs"}`, move);
    closeSheet();
    // Otherwise the game itself shows it at once: as played, or as pending.
    if (state !== "applied" || !holdSeconds(game.room().code)) return;
    game.unseenMoves.push({ ...move, seq });
    toast(`${moveName(game, move)} is in`, "good");
  });
  return h("button.btn.primary", { disabled: !isReady, onclick }, label);
}

/**
 * @param {Game} game
 * @param {string} label
 * @param {string[]} ids
 * @param {string} chosen
 * @param {(id: string) => void} choose
 * @param {(id: string) => Child} detail
 */
export function targets(game, label, ids, chosen, choose, detail) {
  /** @param {string} id */
  function target(id) {
    const who = game.footballers[id];
    const holder = game.latest.standings.find(
      (row) => row.squad.includes(id) && row.manager !== game.view.you,
    );
    return h(
      "button.item.target",
      { key: id, "aria-pressed": id === chosen, onclick: () => choose(id) },
      shirt(who.kit),
      h(
        "span.grow.lines",
        h("b.clip", who.short),
        h(
          "small.clip",
          `${inPoints(game.form(id).points)} · ${holder ? game.name(holder.manager) : who.position}`,
        ),
        h("small", detail(id)),
      ),
    );
  }
  return (
    ids.length > 0 &&
    h(".field", { role: "group", "aria-label": label }, h("span", label), h(".pair", ids.map(target)))
  );
}

/**
 * Best first, in an order that then stays still under the thumb.
 * @param {Game} game
 * @returns {(ids: string[]) => string[]}
 */
export function byPoints(game) {
  const order = [...game.view.footballers].sort((a, b) => b.points - a.points).map((each) => each.id);
  return (ids) => order.filter((id) => ids.includes(id));
}

/** @param {WhyNot | null | undefined} refusal */
export const refused = (refusal) => refusal && h("p.note.warn", icon("whistle"), refusal.reason);
