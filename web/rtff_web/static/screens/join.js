import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { openRoom } from "../room/room.js";
import { act } from "../ui/overlays.js";
import { failure, icon, topBar } from "../ui/parts.js";
import { ticket } from "../ui/ticket.js";
import { joinForm } from "./code.js";

/** The invitation is also the seat's address: a member goes straight in. @param {Visit} visit */
export default async function join({ code, game, signal }) {
  const room = await guest.get(`/v1/lobbies/${code}/preview`).catch((error) => error);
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
  let [clash, offered] = ["", me()?.name ?? ""];

  const enter = act(async ({ name }, form) => {
    await signIn(name);
    try {
      await guest.post(`/v1/lobbies/${room.code}/members`, { name });
      go(`/j/${room.code}`, true);
    } catch (error) {
      const { problem } = /** @type {{problem: Problem}} */ (error);
      // The room filled, started or closed meanwhile, which its address explains.
      if (["room_full", "already_started", "room_closed"].includes(problem?.code)) return go(`/j/${room.code}`, true);
      if (problem?.code !== "name_taken") throw error;
      clash = problem.detail;
      form.elements.name.value = offered = problem.suggestion ?? name;
    }
  });

  return () =>
    h(".page",
      topBar(`Room ${room.code}`),
      h("p.display.invited", room.status !== "open" ? "Your seat is still here" : room.host ? [h("em", room.host), " wants you in"] : "You’re invited"),
      ticket(room.match),
      h("form.stack", { onsubmit: enter }, nameField(!me(), offered),
        h("p.loss", { role: "alert" }, clash),
        h("button.btn.primary", "Join the game"),
        h("p.muted.centre", `${room.managers} of ${room.seats} seats taken. No account needed.`)),
      houseRules?.(),
      h("a.btn", { href: `/watch/${room.code}` }, icon("eye"), "Just watch"));
}
