import { at } from "../core/address.js";
import { holdSeconds } from "./hold.js";

// A result stays until it is dismissed, or has had this long and there is something newer to show.
const RESULT_SECONDS = { duel: 9, rtff: 30 };

const isLive = (/** @type {RoomGame} */ game) => game.status === "playing" || game.status === "drafting";

/**
 * Gives the function that chooses a room's screen: its name, the code that it follows, and its module.
 * @param {Mode} mode @param {string} [shown] From the address: a game or "table", kept until the viewer's next game begins.
 * @returns {(room: Room) => [string, string, Loader<Stage>]}
 */
export function director(mode, shown) {
  let liveAt = performance.now();
  /** The viewer's own game that they were last taken to, or chose to leave. @type {string | undefined} */
  let offered;

  /** @param {Room} room */
  function gameToShow({ code, games, you, kind, members }) {
    const find = () => games.find((each) => each.code === shown && each.status !== "waiting");
    const [game, live] = [find(), games.filter(isLive)];
    const mine = live.find((each) => each.managers.includes(you ?? ""))?.code ?? "";
    offered ??= shown ? mine : "";
    if (game && isLive(game)) liveAt = performance.now();
    const isRead = !game || performance.now() - liveAt > 1000 * (RESULT_SECONDS[game.kind] + holdSeconds(code));
    // The TV follows the action, as does a spectator who has no choice of match.
    const follows = shown !== "table" && (mode === "tv" || (!you && (kind === "rtff" || members.length === 2)));
    const was = shown;
    if (mine && mine !== offered && (isRead || isLive(game))) shown = offered = mine;
    else if (follows && isRead && (live[0] || mode === "tv")) shown = live[0]?.code;
    if (shown !== was) history.replaceState(null, "", at(`/${mode}/${code}`));
    return find();
  }

  return (room) => {
    if (room.star_draft === "open") return ["stars", room.code, () => import("../football/draft.js")];
    if (!room.games[0]) return ["lobby", room.code, () => import("./lobby.js")];
    const game = room.format === "single" ? room.games[0] : gameToShow(room);
    if (!game) return ["competition", room.code, () => import("./competition.js")];
    if (game.kind === "duel") return ["match", game.code, () => import("../football/match.js")];
    if (game.status === "drafting") return ["draft", game.code, () => import("../rtff/draft.js")];
    return ["game", game.code, () => import("../rtff/game.js")];
  };
}
