import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, leaveFor } from "../core/router.js";
import { guest } from "../core/session.js";
import { nameForm, recoveryLink } from "../ui/name-field.js";
import { openRoom } from "../room/room.js";
import { act } from "../ui/overlays.js";
import { failure, icon, topBar } from "../ui/parts.js";
import { ticket } from "../ui/ticket.js";
import { joinForm } from "./code.js";

/** The invitation is also the seat's address: a member goes straight in. @param {Visit} visit */
export default async function join({ code, game, signal }) {
  const room = await guest.get(`/v1/lobbies/${code}/preview`).catch((error) => error);
  if (room.code === "club_code") return leaveFor(`/c/${code}`, signal);
  if (room instanceof ApiError) return () => failure(room, room.status === 404 && joinForm(true));
  if (room.you) return openRoom(guest, room.code, "j", signal, game);
  if (!room.can_join) return (await import("./no-seat.js")).noSeat(room);
  /** @type {View | undefined} */
  let houseRules;
  const loadHouseRules = act(async () => {
    const [{ ruleBook }, { houseRulesPanel }] = await Promise.all([import("../rtff/catalogue.js"), import("../rtff/house-rules.js")]);
    const book = await ruleBook();
    houseRules = () => houseRulesPanel(book, room.house_rules);
  });
  if (Object.keys(room.house_rules).length > 0) loadHouseRules();

  const form = nameForm(async (name) => {
    await guest.post(`/v1/lobbies/${room.code}/members`, { name }).catch((error) => {
      // The room filled, started or closed meanwhile, which its address explains.
      if (!["room_full", "already_started", "room_closed"].includes(error.code)) throw error;
    });
    go(`/j/${room.code}`, true);
  });

  return () =>
    h(".page",
      topBar(`Room ${room.code}`),
      h("p.display.invited", room.status !== "open" ? "Your seat is still here" : room.host ? [h("em", room.host), " wants you in"] : "You’re invited"),
      ticket(room.match),
      form("Join the game", `${room.managers} of ${room.seats} seats taken.`),
      houseRules?.(),
      h("a.btn", { href: `/watch/${room.code}` }, icon("eye"), "Just watch"),
      recoveryLink());
}
