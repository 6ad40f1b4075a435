// Why a room has no seat for a visitor, and what they can do instead.
import { h } from "../core/dom.js";
import { icon, topBar } from "../ui/parts.js";
import { ticket } from "../ui/ticket.js";
import { joinForm } from "./code.js";

/**
 * @param {RoomPreview} room
 * @returns {[headline: string, explanation: Child, steps: Child]}
 */
function whatHappened({ code, status, seats, host, winners, rematch, why_not, can_watch }) {
  /** @param {string} href @param {string} picture @param {string} label */
  const step = (href, picture, label, isFirst = true) =>
    h("a.btn", { href, class: isFirst && "primary" }, icon(picture), label);
  /** @param {string} picture @param {string} label */
  const watch = (picture, label, isFirst = true) =>
    can_watch
      ? step(`/watch/${code}`, picture, label, isFirst)
      : h("p.muted", "The host has closed this room to spectators.");
  const elsewhere = [joinForm(true), step("/", "home", "Host a game of your own")];

  if (why_not?.code === "removed") return ["You’re out of this room", why_not.reason, elsewhere];
  if (status === "closed") {
    return ["This room has closed", "Its game will not go on. Ask your friends for a new code.", elsewhere];
  }
  if (status === "finished") {
    return [
      "This game is over",
      [winners[0] && `${winners.join(" and ")} won. `, rematch && "There is a rematch."],
      [
        rematch && step(`/j/${rematch}`, "again", "Join the rematch"),
        watch("cup", "See the result", !rematch),
      ],
    ];
  }
  const moveSeat = step("/seat", "phone", "I have a seat on another device", false);
  if (status === "playing") {
    const late = "Seats are fixed once the draft begins. You can join a rematch afterwards.";
    return ["They’ve started without you", late, [watch("eye", "Watch the game"), moveSeat]];
  }
  const full = `All ${seats} seats are taken. Ask ${host ?? "the host"} to free one.`;
  return ["This room is full", full, [watch("eye", "Watch the game"), moveSeat]];
}

/** @param {RoomPreview} room @returns {View} */
export const noSeat = (room) => () => {
  const [headline, explanation, steps] = whatHappened(room);
  return h(
    ".page",
    topBar(`Room ${room.code}`),
    h("p.display.invited", headline),
    ticket(room.match),
    h("p", explanation),
    steps,
  );
};
