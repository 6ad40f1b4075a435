// Who is in the club, and what an admin can do about each.
import { h } from "../core/dom.js";
import { nameField } from "../ui/name-field.js";
import { act, closeSheet, confirmed, openSheet } from "../ui/overlays.js";
import { avatar, menuItem } from "../ui/parts.js";
import { finds } from "../ui/search.js";
import { fetched } from "./fetched.js";
import { renewInvitation } from "./menu.js";
import { headToHead } from "./rivalries.js";
import { counted } from "./words.js";

const CHANGES = /^(joined|left|removed|renamed|muted|unmuted|unbanned|admins_changed)$/;
const SEARCH_FROM = 12;

/** @param {ClubPage} page @returns {(draw: (reply: {items: ClubMember[]}) => Child) => Child} */
const everybody = (page) => fetched(page, () => "/members", CHANGES);

/** @param {ClubMember} who */
const roles = (who) => [who.admin && "Admin", who.muted && "Muted", who.banned && "Banned"];

/** @param {ClubPage} page @param {ClubMember} who */
function rulings(page, who) {
  const { api, path } = page;
  /** @type {(list: string, isIn: boolean) => Props} */
  const toggle = (list, isIn) => ({
    onclick: act(() => (isIn ? api.delete : api.put)(`${path}/${list}/${who.id}`)),
  });
  const remove = act(async () => {
    const text = "Their results stay. The invitation would let them in again.";
    if (await confirmed(`Remove ${who.name}?`, text, "Remove")) await api.delete(`${path}/members/${who.id}`);
  });
  const ban = act(async () => {
    if (!(await confirmed(`Ban ${who.name}?`, "Their results stay, and they cannot join again.", "Ban")))
      return;
    await api.put(`${path}/bans/${who.id}`);
    await renewInvitation(page, `${who.name} still knows the code, and could come back under another name.`);
  });
  if (who.banned) return menuItem("again", "Lift the ban", "They may join again", toggle("bans", true));
  if (who.admin) return menuItem("star", "Stop being an admin", "They stay a member", toggle("admins", true));
  return [
    who.present && [
      menuItem("star", "Make an admin", "Admins plan rounds and keep order", toggle("admins", false)),
      menuItem("chat", who.muted ? "Unmute" : "Mute", "In the club’s chat", toggle("mutes", who.muted)),
      menuItem("leave", "Remove", "They may join again", { onclick: remove }),
    ],
    menuItem("booking", "Ban", "They may not join again", { onclick: ban }),
  ];
}

/** @param {ClubPage} page @param {Named} who @param {Child} [season] Their figures in a season. */
export function memberSheet(page, who, season) {
  const [members, record] = [everybody(page), headToHead(page, who)];
  const rename = act((fields) => page.api.patch(`${page.path}/members/me`, fields).then(closeSheet));
  openSheet(who.name, () => {
    const { you } = page.club();
    return [
      season,
      you?.id === who.id &&
        h("form.row.save", { onsubmit: rename }, nameField(false, you.name), h("button.btn", "Rename")),
      you?.admin &&
        members(({ items }) =>
          h(
            ".list",
            items.filter((each) => each.id === who.id).map((each) => rulings(page, each)),
          ),
        ),
      record(),
    ];
  });
}

/** @param {ClubPage} page */
export default function memberList(page) {
  const members = everybody(page);
  let search = "";
  /** @param {ClubMember} who */
  const line = (who) =>
    h(
      "button.item",
      { key: who.id, onclick: () => memberSheet(page, who) },
      avatar(who),
      h(
        "span.grow.lines",
        h("b.clip", who.name),
        h("small", [who.id === page.club().you?.id && "You", ...roles(who)].filter(Boolean).join(" · ")),
      ),
    );
  /** @type {(title: string, people: ClubMember[]) => Child} */
  const section = (title, people) =>
    people.length > 0 && h("section.stack", h("h2", title), h(".list", people.map(line)));

  return () =>
    members(({ items }) => {
      const shown = items.filter((each) => finds(search, each.name)).sort((a, b) => +b.admin - +a.admin);
      const oninput = (/** @type {any} */ event) => {
        search = event.target.value;
      };
      return [
        (items.length >= SEARCH_FROM || search) &&
          h("input", {
            type: "search",
            "aria-label": "Find a member",
            placeholder: "Find a member",
            oninput,
          }),
        shown.length === 0 && h("p.muted.centre", "Nobody has that name."),
        section(
          counted(page.club().size, "member"),
          shown.filter((each) => each.present),
        ),
        section(
          "Gone",
          shown.filter((each) => !each.present),
        ),
      ];
    });
}
