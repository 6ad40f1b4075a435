import { redraw } from "../core/dom.js";
import { guest } from "../core/session.js";
import { RECOVERY_CODE, recoverySheet } from "../seat/recovery.js";
import { act } from "../ui/overlays.js";
import { menuItem } from "../ui/parts.js";

/**
 * A standing offer of a recovery code, for a member who put it off or was brought in with their room.
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function safeguard(signal) {
  let lacksCode = false;
  async function look() {
    const status = await guest.get(RECOVERY_CODE).catch(() => null);
    lacksCode = !!status && !status.made_at;
    redraw();
  }
  look();
  // The offer made on joining is a sheet over this page.
  document.addEventListener("close", () => lacksCode && look(), { capture: true, signal });
  const onclick = act(() => recoverySheet(false, look));
  return () =>
    lacksCode && menuItem("phone", "Get a recovery code", "In case you lose this phone", { onclick });
}
