import { h } from "../core/dom.js";
import { ruleBook } from "../rtff/catalogue.js";
import { houseRulesPanel } from "../rtff/house-rules.js";
import { act } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { codeTiles, share } from "../ui/share.js";
import { fixture, ticket } from "../ui/ticket.js";
import { reactions } from "./chat.js";
import { coveragePanel } from "./coverage.js";
import { setupLine } from "./setup.js";

/** @param {Stage} stage */
export default async function lobby(stage) {
  const { api, code } = stage;
  const path = `/v1/lobbies/${code}`;
  /** It comes from scoring, for which the room does not wait. @type {Rules | undefined} */
  let book;
  if (stage.room().kind === "rtff") act(async () => (book = await ruleBook()))();
  const { join_url: link } = await api.get(`${path}/preview`);
  const changeRules = act(async () => (await import("../rtff/house-rules-editor.js")).houseRulesSheet(api, path, stage.room));
  const manage = (/** @type {Named} */ who) => act(async () => (await import("./people.js")).personSheet(stage, who.id));

  return () => {
    const room = stage.room();
    const isOpen = room.status === "open";
    const isHost = isOpen && !!room.you && room.you === room.host;
    const member = (/** @type {Named} */ who) => {
      const role = [who.id === room.you && "You", who.id === room.host && (room.absent_host ? "Stand-in host" : "Host"),
        who.id === room.absent_host && "Host, away", room.muted.includes(who.id) && "Muted", who.bot && "Bot"].filter(Boolean).join(" · ");
      const canTap = isHost || who.id === room.you;
      return h("li", { key: who.id },
        h(canTap ? "button.item" : ".item", { onclick: canTap ? manage(who) : null },
          stage.avatar(who.id), h("span.grow.lines", h("b.clip", who.name), h("small", role))));
    };
    const waiting = room.why_not && room.why_not.code !== "not_host" ? room.why_not.reason
      : !isHost && `Waiting for ${stage.name(room.host)} to start`;

    return h(".page.lobby",
      stage.bar("Dressing room"),
      ticket(room.match, room.match?.has_line_ups === false && h("span.tag", "No line-ups yet")),
      isOpen && coveragePanel(stage, isHost),
      isOpen && h("section.invite.panel",
        h("img.qr", { src: `${path}/qr.svg`, alt: `QR code for ${link}` }),
        h(".stack",
          h("p.eyebrow", "Scan, or enter the code"),
          codeTiles(code),
          stage.mode === "tv"
            ? h("p.address", link.replace(/^\w+:\/\/|\/j\/.*/g, ""))
            : h("button.btn.small", { onclick: () => share(`Join my game: ${fixture(room.match)}`, link) }, icon("share"), "Share the link"))),
      setupLine(stage, isHost),
      book && houseRulesPanel(book, room.house_rules, isHost ? changeRules : null),
      h("section.stack.people",
        h(".row", h("h2.grow", "Managers"), h("b.muted", `${room.members.length} of ${room.seats}`)),
        h("ul.pair", room.members.map(member),
          isHost && room.members.length < room.seats &&
            h("li", { key: "add" }, h("button.item.empty", { onclick: act(() => api.post(`${path}/bots`, {})) }, icon("plus"), "Add a bot")))),
      h(".dock",
        reactions(stage),
        waiting && h("p.centre.muted", { role: "status" }, waiting),
        stage.mode === "watch" && isOpen && room.members.length < room.seats && h("a.btn.primary", { href: `/j/${code}` }, "Take a free seat"),
        isHost && h("button.btn.primary", { disabled: !room.can_start, onclick: act(() => api.post(`${path}/start`)) }, "Start the draft")));
  };
}
