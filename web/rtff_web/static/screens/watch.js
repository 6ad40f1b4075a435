import { client } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, leaveFor } from "../core/router.js";
import { guest } from "../core/session.js";
import { openRoom } from "../room/room.js";
import { topBar } from "../ui/parts.js";
import { codeForm } from "./code.js";

/** Always by a spectator's token, so that a manager's own laptop cannot put his hand on the wall. @param {Visit} visit */
export default async function watch({ mode, code, game, signal }) {
  if (!code) {
    return () => h(".page", topBar("Watch a game"), h("p", "Enter the room’s code. No hand is ever shown here."),
      codeForm("Watch", (entered) => go(`/${mode}/${entered}`)));
  }
  const { token, room } = await guest.post(`/v1/lobbies/${code}/spectators`).catch((error) => error.code === "club_code" || Promise.reject(error));
  if (!token) return leaveFor(`/c/${code}/${mode}`, signal);
  return openRoom(client(() => token), room, mode, signal, game);
}
