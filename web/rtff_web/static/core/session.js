import { anybody, client } from "./api.js";
import { recall, remember } from "./device.js";

/** @returns {Session | null} */
export const me = () => recall("session");
export const guest = client(() => me()?.token);

/** Makes this device a guest with this name, keeping its seats if it has any. @param {string} name */
export async function signIn(name) {
  const was = me();
  if (!was) remember("session", await anybody.post("/v1/guests", { name }));
  else if (name !== was.name) remember("session", { ...was, ...(await guest.patch("/v1/guests/me", { name })) });
}

// A device may be signed out from another while this page is open.
addEventListener("disowned", renew, { once: true });

/** Every visit extends the token. One that the server disowns is dropped. */
export async function renew() {
  const token = me()?.token;
  try {
    const fresh = token && (await guest.post("/v1/guests/me/tokens"));
    if (fresh && me()?.token === token) remember("session", fresh);
  } catch (error) {
    if (/** @type {Problem} */ (error).status !== 401 || me()?.token !== token) return;
    remember("session", null);
    location.reload();
  }
}
