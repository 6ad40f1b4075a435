import { serverNow, sleep } from "../core/clock.js";
import { h, redraw } from "../core/dom.js";
import { act, openSheet, toast } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { holdSeconds } from "./menu.js";

const REACTIONS = ["⚽", "🔥", "😂", "😱", "👏", "🤬"];
const TOASTED = /^(joined|left|host_changed|line_ups|match_(postponed|rescheduled|suspended|resumed|abandoned)|game_reopened|rematch)$/;

/** @param {Seat} seat @param {string} path @param {object} body */
const send = (seat, path, body) => seat.api.post(`/v1/lobbies/${seat.room().code}/${path}`, body);

/** @param {Seat} seat */
export const reactions = (seat) =>
  seat.room().you && h(".reactions", { role: "group", "aria-label": "React" },
    REACTIONS.map((emoji) => h("button", { onclick: act(() => send(seat, "reactions", { emoji })) }, emoji)));

/** @param {Seat} seat */
export function openChat(seat) {
  let [unread, isOpen] = [0, false];
  /** @type {RoomNews[]} */
  let afloat = [];
  // Others' shouts wait with the rest of a held-back screen, or they would spoil it.
  const wait = (/** @type {RoomNews} */ item) =>
    item.member === seat.room().you ? 0 : 1000 * holdSeconds(seat.room().code);

  /** @param {RoomNews} item */
  async function heard(item) {
    const age = serverNow() - Date.parse(item.time);
    await sleep(wait(item) - age);
    const isMine = item.member === seat.room().you;
    if (item.kind === "chat" && !isMine && !isOpen) unread++;
    if (age < 10000 && !isMine && !isOpen) {
      if (item.kind === "chat") toast([h("bdi.muted", `${item.name}: `), h("bdi", item.text)]);
      else if (TOASTED.test(item.kind)) toast(item.text, item.kind === "joined" ? "sr" : "");
    }
    if (age < 10000 && item.kind === "reaction") afloat = [...afloat.slice(-12), item];
    redraw();
    await sleep(2600);
    afloat = afloat.filter((each) => each !== item);
    redraw();
  }

  const line = (/** @type {RoomNews} */ item) =>
    item.member && ["chat", "reaction"].includes(item.kind)
      ? h(".said", { key: item.seq, class: [item.kind === "reaction" && "reaction", item.member === seat.room().you && "mine"] },
          seat.avatar(item.member), h("p", h("small.clip", item.name), h("bdi", item.text)))
      : h("small.muted.centre", { key: item.seq + item.kind }, item.text);

  const say = act(async ({ text }, form) => {
    await send(seat, "messages", { text });
    if (form.elements.text.value === text) form.reset();
  });

  const sheet = () => [
    h(".chat", { role: "log", "aria-label": "Messages", tabindex: 0 },
      h(".stack", seat.room().news.filter((item) => !wait(item) || Date.parse(item.time) + wait(item) <= serverNow() + 100).slice(-100).map(line))),
    reactions(seat),
    seat.room().you && h("form.row", { onsubmit: say },
      h("input", { name: "text", "aria-label": "Message", placeholder: "Say something", maxlength: 280, required: true, autocomplete: "off", enterkeyhint: "send" }),
      h("button.btn", "Send")),
  ];

  function open() {
    openSheet("Chat", sheet, () => (isOpen = false));
    [unread, isOpen] = [0, true];
  }

  return {
    heard,
    button: () => h("button.round", { "aria-label": unread ? `Chat, ${unread} unread` : "Chat", onclick: open },
      icon("chat"), unread > 0 && h("span.badge", { pulse: unread }, unread)),
    floating: () => h(".afloat", { "aria-hidden": true },
      afloat.map((item) => h("p", { key: item.seq, vars: { x: (item.seq * 37) % 80 } }, item.text, h("small.clip", item.name)))),
  };
}
