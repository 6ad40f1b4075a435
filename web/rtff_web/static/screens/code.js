import { h } from "../core/dom.js";
import { act } from "../ui/overlays.js";

/** Takes a code however it is typed, or a whole pasted link. @param {string} verb @param {(code: string) => unknown} use */
export const codeForm = (verb, use, label = "Room code") =>
  h("form.enter.row", { onsubmit: act(({ code }) => use(code.replace(/\/$/, "").replace(/.*[/#]|[\W_]/g, "").toUpperCase())) },
    h("input", { name: "code", "aria-label": label, placeholder: label, required: true, pattern: ".*[A-Za-z0-9].*", autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" }),
    h("button.btn", verb));
