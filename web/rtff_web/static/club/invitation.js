import { h } from "../core/dom.js";
import { guest } from "../core/session.js";
import { nameForm, recoveryLink } from "../ui/name-field.js";
import { icon, topBar } from "../ui/parts.js";
import { enter } from "./entering.js";
import { counted } from "./words.js";

/** @param {ClubPreview} club @returns {View} */
export function invitation(club) {
  const form = nameForm(async (name) => {
    await guest.post(`/v1/clubs/${club.code}/members`, { name });
    await enter(club.code, true);
  });

  return () =>
    h(
      ".page",
      topBar(`Club ${club.code}`),
      h("p.display.invited", "Come and join ", h("em", club.name)),
      h(
        "p",
        "Each round you draft footballers from one match, and score as they play. It all adds up to a season.",
      ),
      club.can_join
        ? form("Join the club", `${counted(club.size, "member")}.`)
        : h("p.note.warn", icon("whistle"), club.why_not?.reason),
      club.can_watch && h("a.btn", { href: `/c/${club.code}/watch` }, icon("eye"), "Just watch"),
      recoveryLink(),
    );
}
