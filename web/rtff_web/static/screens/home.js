import { anybody } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me } from "../core/session.js";
import { hostSheet, matchRoomSheet, replaySheet } from "../room/host.js";
import { act } from "../ui/overlays.js";
import { art, avatar, icon } from "../ui/parts.js";
import { inPoints, localTime, ordinal } from "../ui/text.js";
import { fixture, named, ticket } from "../ui/ticket.js";
import { codeForm } from "./code.js";

/** A list of the API, a page at a time. @param {Client} api @param {string} path */
function paged(api, path) {
  const list = {
    /** @type {any[]} */ items: [],
    next: "",
    error: "",
    /** @param {string} cursor */
    async load(cursor = "") {
      const page = await api.get(path + (cursor && `?cursor=${cursor}`));
      Object.assign(list, page, { error: "", items: [...(cursor ? list.items : []), ...page.items] });
    },
    refresh: () => list.load().catch((error) => (list.error = error.message)).then(redraw),
    more: (what = "") => list.next && h("button.btn", { onclick: act(() => list.load(list.next)) }, `Show more ${what}`),
  };
  return list;
}

/** @param {MyGame} game */
const myGame = (game) =>
  h("a.item", { key: game.code, href: `/j/${game.code}` },
    h("span.grow", h("b.clip", fixture(game.match)),
      h("small", `${game.code} · ${localTime(game.created_at)}`)),
    game.status === "finished" && game.place
      ? h("b.result", game.champion && icon("cup"), ` ${ordinal(game.place)}`, h("small", inPoints(game.total)))
      : h("span.tag", { class: isOn(game) && "hot" }, isOn(game) ? "Rejoin" : game.champion ? "Champion" : "Over"));

/** @param {MyGame} game */
const isOn = (game) => ["open", "playing"].includes(game.status);

/** @param {string} title @param {...Child} content */
const section = (title, ...content) => h("section.stack", h("h2", title), content);

/** @param {Visit} visit */
export default function home({ signal }) {
  document.title = "RTFF";
  const matches = paged(anybody, "/v1/matches");
  const games = paged(guest, "/v1/guests/me/games");
  matches.refresh();
  if (me()) games.refresh();
  const timer = setInterval(() => document.hidden || matches.items.length > 20 || matches.refresh(), 30000);
  signal.addEventListener("abort", () => clearInterval(timer));

  return () => {
    const [who, on, over] = [me(), games.items.filter(isOn), games.items.filter((game) => !isOn(game))];
    return h(".page.home",
      h("header.hero",
        h("a.help.row", { href: "/rules" }, icon("book"), "How to play"),
        who && h("a.me.row", { href: "/seat", "aria-label": `${who.name}: your seat` }, h("span.clip", who.name), avatar(who, 0)),
        h("h1", art("logo"), h("span.sr", "RTFF")),
        h("p.display", "Your footballers. ", h("em", "Every touch counts.")),
        h(".fan", ["ice_block", "double_down", "gamble"].map((card) => art(`card-${card}`)))),
      codeForm("Join", (code) => go(`/j/${code}`)),
      h("button.btn.primary", { onclick: replaySheet }, icon("play"), "Play a replay now"),
      ticket(null, h("b", "Host", icon("next")), { onclick: () => hostSheet(fixture(null), () => ({ kind: "totally-football" })) }),
      on.length > 0 && section("Your games", h(".list", on.map(myGame))),
      (matches.error || matches.items.length > 0) && section("Pick a match",
        matches.error && h("p.note", icon("offline"), matches.error),
        matches.items.map(named).map((match) =>
          ticket(match, h("b", "Host", icon("next")), { key: match.id, onclick: () => matchRoomSheet(fixture(match), () => ({ match_id: match.id })) })),
        matches.more("matches")),
      over.length > 0 && section("Played", h(".list", over.map(myGame))),
      games.more("games"),
      h("nav.row.wrap", h("a", { href: "/tv" }, "TV view"), h("a", { href: "/seat" }, "Move a seat"), h("a", { href: "/docs/", target: "_self" }, "API")));
  };
}
