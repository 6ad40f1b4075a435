/**
 * Which screen a room shows: its name, the code that it follows, and its module.
 * @param {Room} room @param {string} [wanted] A game named in the address.
 * @returns {[string, string, Loader<Stage>]}
 */
export function stageOf(room, wanted) {
  const mine = room.games.filter((each) => !room.you || each.managers.includes(room.you));
  const game = room.games.find((each) => each.code === wanted) ?? mine.at(-1);
  if (!game) return ["lobby", room.code, () => import("./lobby.js")];
  if (game.status === "drafting") return ["draft", game.code, () => import("../rtff/draft.js")];
  return ["game", game.code, () => import("../rtff/game.js")];
}
