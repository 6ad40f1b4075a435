// The three ways into a club: founding it, making one of a room, and an invitation.
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me, signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { act, openSheet } from "../ui/overlays.js";
import { field } from "../ui/parts.js";

/** From here on there is something to lose with a phone. @param {string} code */
export async function enter(code, replace = false) {
  go(`/c/${code}`, replace);
  await (await import("../seat/recovery.js")).offerRecoveryCode();
}

export function foundSheet() {
  const found = act(async ({ name, club }) => {
    await signIn(name);
    await enter((await guest.post("/v1/clubs", { name: club })).code);
  });
  openSheet("Start a club", () =>
    h(
      "form.stack",
      { onsubmit: found },
      h("p", "For a group that comes back: rounds on real matches, a season’s table, and honours."),
      field("The club’s name", { name: "club", maxlength: 120 }),
      nameField(false, me()?.name),
      h("button.btn.primary", "Start the club"),
    ),
  );
}

/** @param {string} room */
export async function clubFromRoom(room) {
  const name = `${new Date().toLocaleDateString("en", { weekday: "long" })} Club`;
  await enter((await guest.post(`/v1/lobbies/${room}/club`, { name })).code);
}
