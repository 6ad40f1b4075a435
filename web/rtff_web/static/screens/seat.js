import { anybody } from "../core/api.js";
import { remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { transferSheet } from "../room/menu.js";
import { act, confirmed, toast } from "../ui/overlays.js";
import { menuItem, topBar } from "../ui/parts.js";
import { codeForm } from "./code.js";

/** @param {string} code */
async function takeSeat(code) {
  const was = me();
  if (was && !(await confirmed("Switch seats?", `This device will lose ${was.name}’s seats.`, "Switch"))) return;
  remember("session", await anybody.post("/v1/guests/transfers", { code }));
  const [latest] = (await guest.get("/v1/guests/me/games")).items;
  go(["open", "playing"].includes(latest?.status) ? `/j/${latest.code}` : "/", true);
  toast(`Welcome back, ${me()?.name}`, "good");
}

export default function seat() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", "/seat");
  if (code) takeSeat(code).catch((error) => toast(error.message, "bad"));
  const rename = act(({ name }) => signIn(name).then(() => toast("Saved for your next rooms", "good")));
  return () =>
    h(".page", topBar("Your seat"),
      me() && [
        h("form.row.save", { onsubmit: rename }, nameField(), h("button.btn", "Save")),
        menuItem("phone", "Move to another device", "Take your games with you", { onclick: act(transferSheet) }),
      ],
      h("h2", "Bring a seat here"),
      h("p.muted", "On the old device, choose “Move to another device”. Scan its QR code, or type its code here."),
      codeForm("Take seat", takeSeat, "Seat code"));
}
