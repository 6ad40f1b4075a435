import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest } from "../core/session.js";
import { act } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";

/** @param {Seat} seat */
export function rematchButton(seat) {
  const { code, kind, rematch, can_rematch, round } = seat.room();
  if (seat.mode === "tv") return null;
  if (round)
    return h("a.btn.primary.grow", { href: `/c/${round.club}/r/${round.id}` }, icon("cup"), "The board");
  if (rematch) return h("a.btn.primary.grow", { href: `/${seat.mode}/${rematch}` }, "Go to the rematch");
  /** @param {string} [match_id] */
  const create = async (match_id) =>
    go(`/j/${(await guest.post(`/v1/lobbies/${code}/rematch`, { match_id })).code}`);
  const chooseMatch = async () =>
    (await import("./host.js")).matchSheet("Rematch", "Same people, new game", create);
  const onclick = act(() => (kind === "rtff" ? chooseMatch() : create()));
  return can_rematch && h("button.btn.primary.grow", { onclick }, icon("again"), "Rematch");
}
