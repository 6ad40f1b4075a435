// A room's chat, opened.
import { client } from "../core/api.js";
import { h } from "../core/dom.js";
import { me, signIn } from "../core/session.js";
import { chatPanel } from "../ui/chat.js";
import { nameField } from "../ui/name-field.js";
import { act } from "../ui/overlays.js";
import { isolate } from "../ui/text.js";
import { reactions, speaker } from "./chat.js";
import { hostButtons } from "./people.js";

/** @param {Seat} seat @param {() => RoomNews[]} news */
export function chatSheet(seat, news) {
  const isHost = () => !!seat.room().you && seat.room().you === seat.room().host;
  const isShut = () => !seat.room().you && seat.room().spectators === "watch";
  const note = (/** @type {string} */ text) => h("p.muted.centre", { role: "status" }, text);
  let isNaming = false;
  const takeName = act(async ({ name }) => {
    await signIn(name);
    isNaming = false;
  });

  function whyNot() {
    const { you, spectators, muted } = seat.room();
    if (isShut()) return note("The chat is closed to spectators.");
    if (!you && spectators !== "chat") return note("Spectators can chat if the host allows it.");
    if (muted.includes(speaker(seat) ?? ""))
      return note(`The ${seat.room().round ? "club" : "host"} has muted you.`);
    const needsName = !speaker(seat) || isNaming;
    return (
      needsName && h("form.row.save", { onsubmit: takeName }, nameField(), h("button.btn", "Join the chat"))
    );
  }

  function rename() {
    isNaming = true;
  }
  const chattingAs = () =>
    !seat.room().you &&
    !whyNot() &&
    h("button.btn.small", { onclick: rename }, `Chatting as ${isolate(me()?.name ?? "")}. Change`);

  /** @param {RoomNews} item */
  function who({ member = "", name = "", spectator }) {
    if (seat.room().members.some((each) => each.id === member))
      return { name: seat.member(member).name, avatar: seat.avatar(member) };
    return spectator ? { name: `${isolate(name)} · spectator` } : {};
  }

  return chatPanel({
    path: `/v1/lobbies/${seat.room().code}`,
    api: client(() => (speaker(seat) ? me()?.token : seat.api.token())),
    items: () => news().filter((item) => !isShut() || !["chat", "reaction"].includes(item.kind)),
    you: () => speaker(seat),
    who,
    whyNot,
    isAdmin: isHost,
    actions: (item) =>
      isHost() && hostButtons(seat, { id: item.member ?? "", name: who(item).name ?? item.name ?? "" }, true),
    above: () => [reactions(seat), chattingAs()],
  });
}
