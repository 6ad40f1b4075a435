import { h } from "../core/dom.js";
import { holdSeconds, holdSheet } from "../room/hold.js";
import { icon } from "../ui/parts.js";
import { ranked, scoreboard, squad, table, title } from "./board.js";
import { failedFeed } from "./failed-feed.js";
import { feed } from "./feed.js";
import { cardSheet, hand, moveName, subSheet } from "./hand.js";
import { preload } from "./on-tap.js";
import { pairing } from "./round.js";
import { reopening } from "./story.js";
import { gameTips } from "./tips.js";

const ROWS_SHOWN = 4;

/** @param {Game} game @returns {View} */
export default function live(game) {
  const lines = feed(game);
  const dismissed = new Set();
  let showsAll = game.mode === "tv";
  const tip = game.view.you && gameTips(game);
  if (tip) preload(cardSheet, subSheet);

  /** @param {PendingCommand} command */
  const waiting = (command) =>
    command.state === "pending"
      ? h("p.note", { key: command.id }, icon("clock"), `${moveName(game, command)} is pending until the feed catches up.`)
      : !dismissed.has(command.id) && h("p.note.warn", { key: command.id },
          h("span.grow", `${moveName(game, command)} was returned. ${command.refusal.reason}`),
          h("button.round", { "aria-label": "Dismiss", onclick: () => dismissed.add(command.id) }, icon("close")));

  return () => {
    const { you, match, feed: { postponed, held }, seed_hash, moments, seq } = game.view;
    const rows = ranked(game);
    const mine = rows.find((row) => row.manager === you);
    const hold = holdSeconds(game.room().code);
    const padButton = game.own?.padButton();
    const isCut = rows.length > ROWS_SHOWN + 1;
    return h(".page.game", { class: game.rules.squad_size > 2 && "big-squads" },
      game.bar(title(game)),
      scoreboard(game),
      h(".notices.stack", { role: "status" },
        game.notice(postponed ? "postponed" : match.phase, moments.findLast((each) => each.kind === match.phase)?.reason),
        held && !postponed && h("p.note", icon("pause"), "The match’s feed is held by the operator, so points may come late."),
        reopening(game),
        !seed_hash && h("p.note", icon("clock"), "Squads and cards arrive once the feed catches up with the draft."),
        you && seed_hash && match.phase === "scheduled" && h("p.note", icon("cards"),
          game.rules.cards.length ? "Cards and subs open at kick-off. Tap a card to read it." : "Subs open at kick-off."),
        failedFeed(game),
        game.latest.pending.map(waiting),
        game.unseenMoves.map((move) => move.seq > seq && h("p.note", icon("check"), `${moveName(game, move)} is in. It shows here when your TV gets there.`)),
        hold > 0 && h("button.note", { onclick: () => holdSheet(game.room().code) }, icon("tv"), `Held back ${hold} seconds`),
        // Its score changes too often to be read aloud.
        game.room().competition && h("div", { "aria-live": "off" }, pairing(game))),
      tip && tip(),
      you && squad(game, you),
      h("section.list.race",
        table(game, showsAll || !isCut ? rows : rows.filter((row, index) => index < ROWS_SHOWN || row === mine), game.mode === "tv" && rows.length <= ROWS_SHOWN),
        isCut && game.mode !== "tv" && h("button.more", { "aria-expanded": showsAll, onclick: () => (showsAll = !showsAll) }, showsAll ? "Show fewer" : `Show all ${rows.length}`)),
      lines(),
      you ? hand(game) : padButton && h(".dock", padButton));
  };
}
