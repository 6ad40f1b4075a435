import { h } from "../core/dom.js";
import { icon } from "../ui/parts.js";
import { codeTiles, share } from "../ui/share.js";
import { counted } from "./words.js";

/** Its QR code is drawn as a room's, since `/j/CODE` finds either. @param {ClubView} club @param {string} link */
export function invitePanel({ code, name, size }, link) {
  return h(
    "section.invite.panel",
    { "aria-label": "Invitation" },
    h("img.qr", { src: `/v1/lobbies/${code}/qr.svg`, alt: `QR code for ${link}` }),
    h(
      ".stack",
      h("p.eyebrow", `${counted(size, "member")}. Bring more`),
      codeTiles(code),
      h(
        "button.btn.small",
        { onclick: () => share(`Join ${name} on RTFF`, link) },
        icon("share"),
        "Share the link",
      ),
    ),
  );
}
