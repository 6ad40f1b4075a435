import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { openRoom } from "../room/room.js";
import { act } from "../ui/overlays.js";
import { failure, icon, topBar } from "../ui/parts.js";
import { isolate } from "../ui/text.js";
import { ticket } from "../ui/ticket.js";
import { codeForm } from "./code.js";

/** The invitation is also the seat's address: a member goes straight in. @param {Visit} visit */
export default async function join({ code, game, signal }) {
  const room = await guest.get(`/v1/lobbies/${code}/preview`).catch((error) => error);
  if (room instanceof ApiError) return () => failure(room, room.status === 404 && codeForm("Join", (again) => go(`/j/${again}`, true)));
  if (room.you) return openRoom(guest, room.code, "j", signal, game);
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
      if (problem?.code !== "name_taken") throw error;
      clash = problem.detail;
      form.elements.name.value = offered = problem.suggestion ?? name;
    }
  });

  return () =>
    h(".page",
      topBar(`Room ${room.code}`),
      h("p.display.invited", room.host ? [h("em", isolate(room.host)), " wants you in"] : "You’re invited"),
      ticket(room.match),
      room.can_join
        ? h("form.stack", { onsubmit: enter }, nameField(!me(), offered),
            h("p.loss", { role: "alert" }, clash),
            h("button.btn.primary", "Join the game"),
            h("p.muted.centre", `${room.managers} of ${room.seats} seats taken. No account needed.`))
        : h("p.note.warn", icon("whistle"), room.why_not?.reason),
      houseRules?.(),
      h("a.btn", { href: `/watch/${room.code}` }, icon("eye"), "Just watch"));
}
