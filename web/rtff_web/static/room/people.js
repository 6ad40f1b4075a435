// The sheets about a room's people: your own name, and all that the host can do to keep order.
import { h } from "../core/dom.js";
import { signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { act, closeSheet, confirmed, openSheet } from "../ui/overlays.js";
import { icon, setting } from "../ui/parts.js";
import { isolate } from "../ui/text.js";

/** @type {Record<Room["spectators"], [string, string]>} */
const SPECTATORS = {
  chat: ["Chat", "Anybody with the code can watch, and join in the chat."],
  read: ["Read", "Anybody with the code can watch, and read the chat."],
  watch: ["Watch", "Anybody with the code can watch, but not read the chat."],
  closed: ["Nothing", "Only managers can see the room and its games. The TV view is off too."],
};

const pathOf = (/** @type {Seat} */ seat) => `/v1/lobbies/${seat.room().code}`;

/** @param {Seat} seat @param {Named} who */
export function hostButtons(seat, who, small = false) {
  const [room, path, name] = [seat.room(), pathOf(seat), isolate(who.name)];
  if (who.id === room.absent_host || room.banned.some((each) => each.id === who.id)) return null;
  const [isOpen, isMuted] = [room.status === "open", room.muted.includes(who.id)];
  const isSeated = room.members.some((each) => each.id === who.id);
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ work, danger = false) =>
    h("button.btn", { class: [small && "small", danger && "danger"], onclick: act(work) }, label);

  async function remove() {
    const text = who.bot ? "Its seat is freed." : "Their seat is freed. They can join again with the code.";
    if (await confirmed(`Remove ${name}?`, text, "Remove"))
      await seat.api.delete(`${path}/members/${who.id}?ban=false`);
  }
  async function ban() {
    const text = [
      "They lose this room and cannot come back.",
      isSeated && !isOpen && "Their seat plays on, so no result changes.",
      ["chat", "read"].includes(room.spectators) &&
        "The chat closes to spectators, so that they cannot read it as one.",
    ];
    if (await confirmed(`Ban ${name}?`, text.filter(Boolean).join(" "), "Ban"))
      await seat.api.put(`${path}/bans/${who.id}`);
  }
  const mute = () => (isMuted ? seat.api.delete : seat.api.put)(`${path}/mutes/${who.id}`);
  return [
    !who.bot && button(isMuted ? "Unmute for everybody" : "Mute for everybody", mute),
    isOpen && isSeated && button("Remove from the room", remove, who.bot),
    !who.bot && button("Ban", ban, true),
  ];
}

/** @param {Seat} seat @param {string} id */
export function personSheet(seat, id) {
  const [who, path] = [seat.member(id), pathOf(seat)];
  const rename = act(async ({ name }) => {
    await seat.api.patch(`${path}/members/me`, { name });
    closeSheet();
    // So that the home screen and the next room have it too.
    await signIn(name);
  });
  const makeHost = act(() => seat.api.put(`${path}/host`, { id }).then(closeSheet));
  openSheet(who.name, () =>
    id === seat.room().you
      ? h("form.row.save", { onsubmit: rename }, nameField(false, who.name), h("button.btn", "Rename"))
      : [
          !who.bot && who.present && h("button.btn", { onclick: makeHost }, "Make host"),
          hostButtons(seat, who),
        ],
  );
}

/** For the host, at any stage. @param {Seat} seat */
export function peopleSheet(seat) {
  const path = pathOf(seat);
  const allow = (/** @type {string} */ access) => act(() => seat.api.put(`${path}/spectators`, { access }))();

  /** @param {Named} who */
  function person(who) {
    const { absent_host, muted } = seat.room();
    const state = [
      who.id === absent_host && "Host, away",
      !who.present && "Left",
      muted.includes(who.id) && "Muted",
    ];
    return h(
      "button.item",
      { key: who.id, onclick: () => personSheet(seat, who.id) },
      seat.avatar(who.id),
      h("span.grow.lines", h("b.clip", who.name), h("small", state.filter(Boolean).join(" · "))),
      icon("next"),
    );
  }

  /** @param {Named} who */
  const bannedPerson = (who) =>
    h(
      ".item",
      { key: who.id },
      h("span.grow.lines", h("b.clip", who.name), h("small", "Banned")),
      h(
        "button.btn.small",
        { onclick: act(() => seat.api.delete(`${path}/bans/${who.id}`)) },
        "Lift the ban",
      ),
    );

  openSheet("People", () => {
    const { you, members, banned, spectators } = seat.room();
    const others = members.filter(
      ({ id, bot }) => id !== you && !bot && !banned.some((each) => each.id === id),
    );
    const choices = Object.entries(SPECTATORS).map(
      ([access, [label]]) => /** @type {[string, Child]} */ ([access, label]),
    );
    return [
      setting("What spectators can do", choices, spectators, allow),
      h("small.muted", { role: "status" }, SPECTATORS[spectators][1]),
      h(".list", others.map(person), banned.map(bannedPerson)),
    ];
  });
}
