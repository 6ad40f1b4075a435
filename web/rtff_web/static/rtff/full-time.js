import { linkTo } from "../core/address.js";
import { buzz } from "../core/device.js";
import { h } from "../core/dom.js";
import { lazy } from "../core/router.js";
import { rematchButton } from "../room/rematch.js";
import { toast } from "../ui/overlays.js";
import { icon, loadStyles } from "../ui/parts.js";
import { share } from "../ui/share.js";
import { ranked, scoreboard, table } from "./board.js";
import { feed } from "./feed.js";
import { singleResult, voidResult } from "./result.js";
import { reopening } from "./story.js";

/** @param {Game} game */
export default async function fullTime(game) {
  const { status, sheet, match } = game.view;
  const isVoid = status === "abandoned";
  const recap = !isVoid && lazy(() => import("./recap.js"), game);
  const resultOf = isVoid ? voidResult : game.room().competition ? (await import("./round-result.js")).roundResult : singleResult;
  await loadStyles("/css/full-time.css", ...(game.room().competition ? ["/css/competition.css"] : []));
  const rows = ranked(game);
  const lines = feed(game, "Big");

  return () => {
    const room = game.room();
    const { headline, isMine, picture, lines: told = [] } = resultOf(game);
    const result = [`RTFF: ${sheet.home.name} ${match.score.home}–${match.score.away} ${sheet.away.name}`, ...told].join("\n");
    const created = () => (toast(headline, "sr"), isMine && buzz([80, 40, 80, 40, 300]));
    return h(".page.game.over", { class: game.rules.squad_size > 2 && "big-squads" },
      game.bar(isVoid ? "Game over" : "Full time"),
      scoreboard(game),
      h("section.stack.winners", h("h2.headline", { key: headline, created, class: headline.length > 24 && "long" }, headline), picture),
      reopening(game),
      table(game, rows),
      game.mode !== "tv" && h("small.muted.centre", "Tap a total for its receipt."),
      game.own?.afterFullTime(),
      recap && recap(),
      lines(),
      game.mode !== "tv" && h(".dock", h(".row",
        !isVoid && h("button.btn", { onclick: () => share(result, linkTo(`/watch/${room.code}`)) }, icon("share"), "Share"),
        room.competition ? h("a.btn.primary.grow", { href: `/${game.mode}/${room.code}/table` }, "See the competition") : rematchButton(game))));
  };
}
