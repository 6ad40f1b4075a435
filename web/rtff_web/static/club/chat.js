// A club's chat: the button with its count of unread messages, and the sheet.
import { recall, remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { act, openSheet } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";

/** @param {ClubPage} page */
export function clubChat(page) {
  const { api, path, club } = page;
  /** @type {RoomNews[]} */
  let earlier = [];
  let hasMore = true;
  /** @type {View | undefined} */
  let panel;

  const items = () => [...earlier, ...club().news];
  const lastRead = () => recall("read")?.[club().code] ?? 0;
  const noteRead = () => remember("read", { ...recall("read"), [club().code]: club().seq });
  const loadEarlier = act(async () => {
    const found = await api.get(`${path}/news?cursor=${items()[0].seq}`);
    [earlier, hasMore] = [[...found.items.reverse(), ...earlier], !!found.next];
  });

  function whyNot() {
    const { you, spectators } = club();
    if (you) return you.muted && h("p.note", "An admin has muted you. You can still read and play.");
    return h("p.note", spectators === "read" ? "Join the club to chat." : "The chat is for members.");
  }

  /** @param {RoomNews} item */
  const manage = (item) =>
    act(async () =>
      (await import("./members.js")).memberSheet(page, { id: item.member ?? "", name: item.name ?? "" }),
    );

  const open = act(async () => {
    panel ??= await (await import("../ui/chat.js")).chatPanel({
      api,
      path,
      items,
      linesShown: Infinity,
      whyNot,
      you: () => club().you?.id,
      isAdmin: () => !!club().you?.admin,
      actions: (item) =>
        club().you?.admin && h("button.btn.small", { onclick: manage(item) }, "Mute for all, or ban"),
      above: () =>
        hasMore &&
        items().length >= 50 &&
        h("button.btn.small", { onclick: loadEarlier }, "Load earlier messages"),
    });
    openSheet("Chat", panel, noteRead);
    noteRead();
  });

  function button() {
    const { news, you } = club();
    const read = lastRead();
    const unread = news.filter(
      (item) => item.kind === "chat" && item.seq > read && item.member !== you?.id,
    ).length;
    return h(
      "button.round",
      { "aria-label": unread ? `Chat, ${unread} unread` : "Chat", onclick: open },
      icon("chat"),
      unread > 0 && h("span.badge", { pulse: unread }, unread),
    );
  }

  return { button };
}
