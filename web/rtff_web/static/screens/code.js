import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { act } from "../ui/overlays.js";

const LINK = /\/(?:(?:j|c|tv|watch)\/([\w-]+)(?:\/\w+)*|seat\S*#([\w-]+))/i;
const SEAT_CODE_LENGTH = 8;

/** The code, however it is typed, or that of a link with any words around it. @param {string} text */
function codeIn(text) {
  const [, room, seat] = LINK.exec(text) ?? [];
  return (room ?? seat ?? text).normalize("NFKC").replace(/[\W_]/g, "").toUpperCase();
}

/** @param {string} verb @param {(code: string, typed: string) => unknown} use */
export const codeForm = (verb, use, label = "Room code") =>
  h("form.enter.row", { onsubmit: act(({ code }) => use(codeIn(code), code)) },
    h("input", { name: "code", "aria-label": label, placeholder: label, required: true, pattern: ".*[A-Za-z0-9].*", autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" }),
    h("button.btn", verb));

/** Goes wherever a code or a link leads. */
export const joinForm = (replace = false) =>
  codeForm("Join", (code, typed) => go(LINK.exec(typed)?.[0] ?? (code.length === SEAT_CODE_LENGTH ? `/seat#${code}` : `/j/${code}`), replace), "Club or room code");
