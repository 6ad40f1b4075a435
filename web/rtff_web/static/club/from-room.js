import { act } from "../ui/overlays.js";
import { menuItem } from "../ui/parts.js";

/** For those who played in a room that has finished. @param {Seat} seat */
export function clubButton(seat) {
  const { code, status, you, round, news } = seat.room();
  if (status !== "finished" || !you || round) return null;
  const onclick = act(async () => (await import("./entering.js")).clubFromRoom(code));
  return news.some((item) => item.kind === "club_founded")
    ? menuItem("cup", "Go to the club", "This room has become one", { onclick })
    : menuItem("cup", "Make this a club", "The same people, with a season’s table", { onclick });
}
