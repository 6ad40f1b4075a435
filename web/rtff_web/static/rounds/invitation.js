// Whoever scans a round's code gives a name, and is in the club and in the round.
import { appPath } from "../core/address.js";
import { ApiError } from "../core/api.js";
import { h, tick } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { act } from "../ui/overlays.js";
import { icon, topBar } from "../ui/parts.js";
import { roundTicket, spectatorOf, stateOf } from "./parts.js";

/**
 * Null if the club is closed to spectators, who may still join it.
 * @param {string} code
 * @param {string} path
 * @returns {Promise<RoundView | null>}
 */
async function lookAt(code, path) {
  try {
    return await (await spectatorOf(code)).get(path);
  } catch (error) {
    if (error instanceof ApiError && error.code === "closed_to_spectators") return null;
    throw error;
  }
}

/**
 * @param {string} code
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
export async function invitation(code, path, signal) {
  const round = await lookAt(code, path);
  const isOpen = !round || round.status === "open";
  let [clash, offered] = ["", me()?.name ?? ""];
  tick(signal);

  const onsubmit = act(async ({ name }, form) => {
    await signIn(name);
    try {
      await guest.post(`/v1/clubs/${code}/members`, { name });
      if (isOpen) await guest.post(`${path}/entries`);
    } catch (error) {
      if (!(error instanceof ApiError && ["name_taken", "round_not_open"].includes(error.code))) throw error;
      if (error.code === "name_taken") {
        [clash, offered] = [error.message, error.problem.suggestion ?? name];
        form.elements.name.value = offered;
        return;
      }
    }
    go(appPath(), true);
    await (await import("../seat/recovery.js")).offerRecoveryCode();
  });

  return () =>
    h(
      ".page",
      topBar(round?.club.name ?? `Club ${code}`),
      h("p.display.invited", isOpen ? "Are you in?" : "Join for the next one"),
      round && [roundTicket(round), h("p.note", icon("clock"), stateOf(round))],
      h(
        "form.stack",
        { onsubmit },
        nameField(!me(), offered),
        h("p.loss", { role: "alert" }, clash),
        h("button.btn.primary", isOpen ? "I’m in" : "Join the club"),
        h("p.muted.centre", "This joins the club. No account needed."),
      ),
      !me() && h("a.btn", { href: "/seat" }, "I have a recovery code"),
    );
}
