// What a room's chat does while it is shut: toasts, reactions afloat, and the count of unread messages.
import { serverNow, sleep } from "../core/clock.js";
import { recall } from "../core/device.js";
import { h, redraw } from "../core/dom.js";
import { guest, me } from "../core/session.js";
import { act, openSheet, toast } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { holdSeconds } from "./hold.js";

const REACTIONS = ["⚽", "🔥", "😂", "😱", "👏", "🤬"];
const KEPT = 600;
const TOASTED =
  /^(joined|left|host_changed|line_ups|match_(postponed|rescheduled|suspended|resumed|abandoned)|game_reopened|rematch|club_founded)$/;

/** As whom this screen speaks: a spectator does so as the device's guest. @param {Seat} seat */
export const speaker = (seat) =>
  seat.room().you ?? (seat.mode === "watch" && seat.room().spectators === "chat" ? me()?.id : undefined);

/** @param {Seat} seat */
export function reactions(seat) {
  const [{ code, muted }, you] = [seat.room(), speaker(seat)];
  const button = (/** @type {string} */ emoji) =>
    h("button", { onclick: act(() => guest.post(`/v1/lobbies/${code}/reactions`, { emoji })) }, emoji);
  return (
    you &&
    !muted.includes(you) &&
    h(".reactions", { role: "group", "aria-label": "React" }, REACTIONS.map(button))
  );
}

/** @param {Seat} seat */
export function openChat(seat) {
  let [unread, isOpen] = [0, false];
  /** @type {RoomNews[]} */
  let afloat = [];
  /** Apart from the stream's own, in which reactions would push out messages. @type {RoomNews[] | undefined} */
  let history;
  /** @type {View | undefined} */
  let panel;
  // Others' shouts wait with the rest of a held-back screen, or they would spoil it.
  const wait = (/** @type {RoomNews} */ item) =>
    item.member === speaker(seat) ? 0 : 1000 * holdSeconds(seat.room().code);
  const isDue = (/** @type {RoomNews} */ item) =>
    !wait(item) || Date.parse(item.time) + wait(item) <= serverNow() + 100;

  /** @param {RoomNews} item */
  async function show(item) {
    const age = serverNow() - Date.parse(item.time);
    await sleep(wait(item) - age);
    const isMuted = recall("muted")?.some((/** @type {Named} */ each) => each.id === item.member);
    const isNews = (!item.member || item.member !== speaker(seat)) && !isOpen;
    if (item.kind === "chat" && isNews && !isMuted) {
      unread++;
      if (age < 10000) toast([h("bdi.muted", `${item.name}: `), h("bdi", item.text)]);
    }
    const isToasted = TOASTED.test(item.kind) && (isNews || item.kind === "host_changed");
    if (age < 10000 && isToasted) toast(item.text, item.kind === "joined" ? "sr" : "");
    if (age < 10000 && item.kind === "reaction" && !isMuted) afloat = [...afloat.slice(-12), item];
    redraw();
    await sleep(2600);
    afloat = afloat.filter((each) => each !== item);
    redraw();
  }

  const open = act(async () => {
    panel ??= await (await import("./chat-sheet.js")).chatSheet(seat, () => history?.filter(isDue) ?? []);
    openSheet("Chat", panel, () => {
      isOpen = false;
    });
    [unread, isOpen] = [0, true];
  });

  return {
    /** @param {RoomNews[]} fresh */
    heard(fresh) {
      const { news, seq } = seat.room();
      history = (history ? [...history, ...fresh] : news)
        .filter((item) => item.kind !== "reaction" || item.seq > seq - KEPT)
        .slice(-2 * KEPT);
      fresh.forEach(show);
    },
    button: () =>
      h(
        "button.round",
        { "aria-label": unread ? `Chat, ${unread} unread` : "Chat", onclick: open },
        icon("chat"),
        unread > 0 && h("span.badge", { pulse: unread }, unread),
      ),
    floating: () =>
      h(
        ".afloat",
        { "aria-hidden": true },
        afloat.map((item) =>
          h("p", { key: item.seq, vars: { x: (item.seq * 37) % 80 } }, item.text, h("small.clip", item.name)),
        ),
      ),
  };
}
