import { at, ROOT } from "../core/address.js";
import { guest, me } from "../core/session.js";
import { confirmed } from "../ui/overlays.js";
import { download } from "./download.js";

/** Drops all that this browser keeps, since the next person to hold it may be somebody else. */
export function leaveThisDevice() {
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(`rtff${ROOT}.`)) localStorage.removeItem(key);
  } catch {
    // With no storage, all of it was in this page.
  }
  location.replace(at("/"));
}

export async function exportMyData() {
  const held = await guest.get("/v1/guests/me/export");
  download("rtff-export.json", JSON.stringify(held, null, 2), "application/json");
}

export async function deleteMe() {
  const text =
    "Your name and chat go everywhere, and every device is signed out. Your results stay in others’ tables " +
    "as a former player’s. This cannot be undone.";
  if (!(await confirmed(`Delete ${me()?.name} for good?`, text, "Delete me for good"))) return;
  await guest.delete("/v1/guests/me");
  leaveThisDevice();
}
