// Tells a game that its feed has stopped, and lets the host carry on without it.
import { h } from "../core/dom.js";
import { act, confirmed } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";

/** @type {Record<string, string>} */
const CAUSES = { no_quota: "Today’s data quota has run out", failing: "The match’s feed has failed" };

/** @param {Game} game */
export function failedFeed(game) {
  const cause = CAUSES[game.match()?.coverage?.state ?? ""];
  if (!cause) return null;
  const { code, you, host } = game.room();
  const onclick = act(async () => {
    const text =
      "The points so far stay, and your phones score the rest. There is no going back to the feed.";
    if (await confirmed("Score it ourselves?", text, "Carry on"))
      await game.api.post(`/v1/lobbies/${code}/own-match`);
  });
  return [
    h(
      "p.note.warn",
      icon("offline"),
      `${cause}, so no points are coming. The host can have the room score the rest.`,
    ),
    you === host && h("button.btn.primary", { onclick }, "Score it ourselves"),
  ];
}
