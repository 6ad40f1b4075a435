import { h } from "../core/dom.js";
import { guest } from "../core/session.js";
import { act, confirmed, toast } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { localTime } from "../ui/text.js";
import { leaveThisDevice } from "./leaving.js";

const DEVICES = "/v1/guests/me/devices";

/** @typedef {{id: string, label: string, current: boolean, seen_at: string}} SignedInDevice */

/** Where this guest is signed in. @param {() => boolean} hasRecoveryCode @returns {View} */
export function deviceList(hasRecoveryCode) {
  /** @type {SignedInDevice[]} */
  let devices = [];
  const refresh = async () => {
    devices = (await guest.get(DEVICES)).items;
  };
  act(refresh)();

  /** @param {string} title @param {string} path */
  async function signOutElsewhere(title, path) {
    const text = "It takes a few seconds. If somebody else may know your recovery code, make a new one too.";
    if (!(await confirmed(title, text, "Sign out"))) return;
    await guest.delete(path).finally(refresh);
    toast("Signed out", "good");
  }

  /** @param {SignedInDevice} device */
  async function signOutHere(device) {
    const text = hasRecoveryCode()
      ? "You will need your recovery code, or another of your devices, to come back."
      : "You have no recovery code. Unless you are signed in elsewhere, your games and clubs are lost for good.";
    if (!(await confirmed("Sign out of this device?", text, "Sign out"))) return;
    await guest.delete(`${DEVICES}/${device.id}`);
    leaveThisDevice();
  }

  /** @param {SignedInDevice} device */
  function row(device) {
    const { id, label, current } = device;
    const onclick = act(() =>
      current ? signOutHere(device) : signOutElsewhere(`Sign out ${label}?`, `${DEVICES}/${id}`),
    );
    const name = `Sign out ${current ? "this device" : label}`;
    return h(
      ".item",
      { key: id },
      icon("phone"),
      h(
        "span.grow",
        h("b", label),
        h("small", current ? "This device" : `Last seen ${localTime(device.seen_at)}`),
      ),
      h("button.btn.small", { onclick, "aria-label": name }, "Sign out"),
    );
  }

  const signOutOthers = act(() => signOutElsewhere("Sign out every other device?", DEVICES));
  return () => [
    h(".list", devices.map(row)),
    devices.length > 1 && h("button.btn", { onclick: signOutOthers }, "Sign out all others"),
  ];
}
