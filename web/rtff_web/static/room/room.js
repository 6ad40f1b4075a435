// Follows a room for as long as it is open, and swaps the stage beneath it.
import { appPath, shortLink } from "../core/address.js";
import { stayAwake } from "../core/device.js";
import { h, redraw } from "../core/dom.js";
import { go, lazy } from "../core/router.js";
import { follow } from "../core/stream.js";
import { act, closeSheet } from "../ui/overlays.js";
import { art, avatar, failure, icon, iconButton, loading, loadStyles, topBar } from "../ui/parts.js";
import { openChat } from "./chat.js";
import { director } from "./stages.js";

/** @type {Record<string, string>} */
const NOTICES = {
  postponed: "The match is postponed. Your game waits for it.",
  suspended: "The match is suspended. Card clocks are stopped until play resumes.",
  abandoned: "The match was abandoned, so there will be no result.",
};

/**
 * @param {Client} api @param {string} code @param {Mode} mode @param {AbortSignal} signal @param {string} [game]
 * @returns {Promise<View>}
 */
export async function openRoom(api, code, mode, signal, game) {
  const isTv = mode === "tv";
  if (isTv) await loadStyles("/css/tv.css");
  if (signal.aborted) return loading;
  document.title = `${code} · RTFF`;
  document.documentElement.classList.toggle("tv", isTv);
  stayAwake(signal);
  let showing = { key: "", view: /** @type {View} */ (loading), end: new AbortController() };
  signal.addEventListener("abort", () => {
    showing.end.abort();
    document.documentElement.classList.remove("tv");
  });

  /** @type {Seat} */
  const seat = {
    api,
    mode,
    room: () => /** @type {Room} */ (followed.view),
    member: (id) => seat.room().members.find((each) => each.id === id) ?? { id, name: "Somebody" },
    name: (id) => seat.member(id).name,
    colour: (id) => Math.max(0, seat.room().members.findIndex((each) => each.id === id)),
    avatar: (id) => avatar(seat.member(id), seat.colour(id)),
    notice: (status = seat.room().match?.status ?? "", reason = "") =>
      NOTICES[status] && h("p.note.warn", icon("whistle"), h("span.grow", NOTICES[status], reason && [" Reason: ", h("bdi", reason)])),
    bar: (title, ...actions) =>
      isTv
        ? h("header.bar", art("logo", { class: "logo" }), h("h1.grow", title), h("p.eyebrow", shortLink(`/j/${code}`)))
        : topBar(title, actions, chat.button(), iconButton("more", "Menu", act(async () => (await import("./menu.js")).menuSheet(seat)))),
  };
  const chat = openChat(seat);

  const stageOf = director(mode, game);
  function direct() {
    // A spectator whose token was ended asks for another, and so learns why.
    if (mode !== "j" && followed.error?.code === "token_revoked") return go(appPath(), true);
    if (!followed.view) return;
    if (followed.error || followed.view.status === "closed") return showing.end.signal.aborted || (showing.end.abort(), closeSheet());
    const [name, stageCode, load] = stageOf(followed.view);
    if (showing.key === name + stageCode) return;
    showing.end.abort();
    if (showing.key) closeSheet();
    const end = new AbortController();
    showing = { key: name + stageCode, end, view: lazy(load, { ...seat, code: stageCode, signal: end.signal }) };
    scrollTo(0, 0);
    redraw();
  }

  /** @type {Followed<Room>} */
  const followed = follow(api, `/v1/lobbies/${code}`, signal, (room, news, before) => {
    if (isTv && room.rematch && (before ? !before.rematch : !game)) return go(`/tv/${room.rematch}`, true);
    chat.heard(news);
    direct();
  });
  const timer = setInterval(direct, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));

  return () => followed.error?.code === "not_a_member"
    ? failure({ message: "You no longer have a seat in this room.", status: 403 }, h("a.btn", { href: `/j/${code}` }, "Join again"))
    : followed.error ? failure(followed.error)
    : followed.view?.status === "closed" ? failure({ message: "This room has closed.", status: 409 })
    : [h("div", { key: showing.key }, showing.view()), chat.floating()];
}
