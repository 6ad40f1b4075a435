import { linkTo } from "../core/address.js";
import { h } from "../core/dom.js";
import { guest, me } from "../core/session.js";
import { act, closeSheet, openSheet, toast } from "../ui/overlays.js";
import { loadStyles } from "../ui/parts.js";
import { download } from "./download.js";

export const RECOVERY_CODE = "/v1/guests/me/recovery-code";

/** Opens the sheet, unless this guest has a code already. An offer that fails is not worth a complaint. */
export async function offerRecoveryCode() {
  const status = await guest.get(RECOVERY_CODE).catch(() => null);
  if (status && !status.made_at) await recoverySheet(false);
}

/** @param {boolean} hasOne @param {() => void} [made] */
export async function recoverySheet(hasOne, made) {
  await loadStyles("/css/seat.css");
  let code = "";
  const make = act(async () => {
    ({ code } = await guest.post(RECOVERY_CODE));
    made?.();
  });
  const copy = act(async () => {
    getSelection()?.selectAllChildren(/** @type {Element} */ (document.querySelector(".secret")));
    // Plain http has no clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(code);
    else if (!document.execCommand("copy")) return;
    toast("Copied", "good");
  });
  const save = () =>
    download(
      "rtff-recovery-code.txt",
      `${code}\n\nEnter it at ${linkTo("/seat")} to be ${me()?.name} again.\n`,
    );

  const offer = () => [
    h(
      "p",
      "Your games and clubs live on this device. If you lose it, a recovery code brings them back on any other.",
    ),
    hasOne && h("p.note.warn", "A new code ends the one that you have."),
    h("button.btn.primary", { onclick: make }, hasOne ? "Make a new code" : "Make my code"),
    h("button.btn", { onclick: closeSheet }, "Not now"),
  ];
  const shown = () => [
    h("p.secret", { role: "status", translate: "no" }, code),
    h(
      "p",
      "Keep it somewhere other than this device. It is shown only this once, and whoever has it can play as you.",
    ),
    h(
      ".pair",
      h("button.btn", { onclick: copy }, "Copy"),
      h("button.btn", { onclick: save }, "Save as a file"),
    ),
    h("button.btn.primary", { onclick: closeSheet }, "I have kept it"),
  ];
  openSheet("Your recovery code", () => (code ? shown() : offer()));
}
