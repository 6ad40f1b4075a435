import { myClubs } from "../club/home.js";
import { h } from "../core/dom.js";
import { paged } from "../core/paged.js";
import { guest, me } from "../core/session.js";
import { hostSheet, replaySheet } from "../room/host.js";
import { recoveryLink } from "../ui/name-field.js";
import { act } from "../ui/overlays.js";
import { art, avatar, icon, menuItem } from "../ui/parts.js";
import { inPoints, localTime, ordinal } from "../ui/text.js";
import { fixture, ticket } from "../ui/ticket.js";
import { joinForm } from "./code.js";
import { matchFinder } from "./match-finder.js";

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
  const matches = matchFinder(signal);
  const games = paged(guest, "/v1/guests/me/games");
  if (me()) games.refresh();
  const clubs = myClubs(signal);
  const scoreItOurselves = act(async () => (await import("../own/line-ups.js")).hostOwnMatch());

  return () => {
    const [who, over] = [me(), games.items.filter((game) => !isOn(game))];
    const rooms = (/** @type {string} */ status) => games.items.filter((game) => game.status === status && !clubs.isTable(game.code)).map(myGame);
    const next = [clubs.playing(), rooms("playing"), clubs.coming(), rooms("open")].flat();
    return h(".page.home",
      h("header.hero",
        h("a.help.row", { href: "/rules" }, icon("book"), "How to play"),
        who && h("a.me.row", { href: "/seat", "aria-label": `${who.name}: your seat` }, h("span.clip", who.name), avatar(who, 0)),
        h("h1", art("logo"), h("span.sr", "RTFF")),
        h("p.display", "Your footballers. ", h("em", "Every touch counts.")),
        h(".fan", ["ice_block", "double_down", "gamble"].map((card) => art(`card-${card}`)))),
      next.length > 0 && section("Next for you", h(".list", next)),
      clubs.list(),
      joinForm(),
      h("button.btn.primary", { onclick: replaySheet }, icon("play"), "Play a replay now"),
      menuItem("whistle", "Score it ourselves", "Any match: paste the line-ups", { onclick: scoreItOurselves }),
      ticket(null, h("b", "Host", icon("next")), { onclick: () => hostSheet(fixture(null), () => ({ kind: "totally-football" })) }),
      clubs.start(),
      recoveryLink(),
      matches(),
      over.length > 0 && section("Played", h(".list", over.map(myGame))),
      games.more("games"),
      h("nav.row.wrap", h("a", { href: "/tv" }, "TV view"), h("a", { href: "/seat" }, "Move a seat"), h("a", { href: "/docs/", target: "_self" }, "API")));
  };
}
