import { at } from "../core/address.js";
import { anybody } from "../core/api.js";
import { remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { remindersItem } from "../reminders/item.js";
import { transferSheet } from "../room/menu.js";
import { deviceList } from "../seat/devices.js";
import { deleteMe, exportMyData } from "../seat/leaving.js";
import { RECOVERY_CODE, recoverySheet } from "../seat/recovery.js";
import { nameField } from "../ui/name-field.js";
import { act, confirmed, toast } from "../ui/overlays.js";
import { field, menuItem, topBar } from "../ui/parts.js";
import { localTime } from "../ui/text.js";
import { codeForm } from "./code.js";

/** Its address, if it is still on, or else home's. */
async function latestRoom() {
  const [latest] = (await guest.get("/v1/guests/me/games")).items;
  return ["open", "playing"].includes(latest?.status) ? `/j/${latest.code}` : "/";
}

/** @param {"transfers" | "recoveries"} by @param {string} code */
async function takeSeat(by, code) {
  const was = me();
  if (was && !(await confirmed("Switch seats?", `This device will lose ${was.name}’s seats.`, "Switch")))
    return;
  const { room, ...session } = await anybody.post(`/v1/guests/${by}`, { code });
  remember("session", session);
  go(room ? `/j/${room}` : await latestRoom(), true);
  toast(`Welcome back, ${me()?.name}`, "good");
  if (by === "recoveries") toast("Lost a device? Sign it out from your seat.");
}

/** @param {string} title @param {...Child} content */
const section = (title, ...content) => h("section.stack", h("h2", title), content);

/** @returns {View} */
function mySeat() {
  /** @type {string | null} */
  let madeAt = null;
  const readRecoveryCode = act(async () => {
    madeAt = (await guest.get(RECOVERY_CODE)).made_at;
  });
  readRecoveryCode();
  const devices = deviceList(() => !!madeAt);
  const rename = act(({ name }) => signIn(name).then(() => toast("Saved for your next rooms", "good")));
  const recovery = act(() => recoverySheet(!!madeAt, readRecoveryCode));
  return () => [
    h("form.row.save", { onsubmit: rename }, nameField(), h("button.btn", "Save")),
    h(
      ".list",
      menuItem(
        "star",
        "Recovery code",
        madeAt ? `Made ${localTime(madeAt)}` : "In case you lose this device",
        {
          onclick: recovery,
        },
      ),
      remindersItem(),
      menuItem("phone", "Move to another device", "Take your games with you", {
        onclick: act(transferSheet),
      }),
    ),
    section("Your devices", devices()),
    section(
      "Your data",
      h(
        ".list",
        menuItem("share", "Export", "All that is held about you, as a file", { onclick: act(exportMyData) }),
        menuItem("leave", "Delete me", "Your name and chat, everywhere", { onclick: act(deleteMe) }),
      ),
    ),
  ];
}

export default function seat() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", at("/seat"));
  if (code) act(() => takeSeat("transfers", code))();
  const mine = me() && mySeat();
  // The whole of a saved file may be pasted.
  const recover = act(({ typed }) => takeSeat("recoveries", typed.match(/(\w{4}-){3}\w{4}\b/)?.[0] ?? typed));
  const asTyped = { name: "typed", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" };
  return () =>
    h(
      ".page",
      topBar("Your seat"),
      mine?.(),
      section(
        "I have a recovery code",
        h(
          "form.row.save",
          { onsubmit: recover },
          field("Recovery code", asTyped),
          h("button.btn", "Restore"),
        ),
      ),
      section(
        "Bring a seat here",
        h(
          "p.muted",
          "On the old device, choose “Move to another device”. Scan its QR code, or type its code here.",
        ),
        codeForm("Take seat", (typed) => takeSeat("transfers", typed), "Seat code"),
      ),
    );
}
