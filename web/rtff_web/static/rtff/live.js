import { buzz } from "../core/device.js";
import { h } from "../core/dom.js";
import { holdSeconds, holdSheet } from "../room/menu.js";
import { toast } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { inPoints, ordinal, points, signed } from "../ui/text.js";
import { ranked, scoreboard, squad, table } from "./board.js";
import { failedFeed } from "./failed-feed.js";
import { feed } from "./feed.js";
import { commandName, hand } from "./moves.js";
import { isBig, reopening, tell } from "./story.js";

const ROWS_SHOWN = 4;

/** Toasts what should not be missed. @param {Game} game @param {GameNews[]} news @param {GameView} before */
export function announce(game, news, before) {
  const { you, pending, moments } = game.view;
  // After a break in the connection, what was missed is only in the feed.
  const isFresh = (/** @type {{at: number}} */ item) => game.view.at - item.at < 120;
  for (const moment of moments.filter(isFresh)) {
    if (!before.moments.some((old) => old.id === moment.id)) toast(tell(game, moment), moment.kind === "goal" ? "goal" : "sr");
  }
  for (const item of news.filter(isFresh)) {
    const isAtMe = !!you && item.target === you && item.manager !== you;
    if (item.type === "line") {
      if (item.manager !== you || !isBig(item)) continue;
      const isShouted = item.kind === "action" && item.action === "goal";
      toast(`${signed(item.points)} ${tell(game, item)}`, isShouted ? "sr" : item.points > 0 ? "good" : "bad");
      buzz();
    } else if (item.kind === "card_played" || (you && item.kind === "cards_dealt" && game.rules.cards[0]) || (item.kind.startsWith("substitution") && item.manager === you)) {
      toast(tell(game, item), isAtMe ? "bad" : "");
      if (isAtMe || item.kind === "cards_dealt") buzz();
    }
  }
  for (const { id, state } of pending) if (state === "returned" && before.pending.some((old) => old.id === id && old.state !== state)) buzz();
}

/** In a competition, whom the viewer must beat. It leads to the table. @param {Game} game */
function pairing(game) {
  const { you, standings } = game.view;
  const { code, games, competition } = game.room();
  const round = competition?.rounds[Number(games.find((each) => each.code === game.code)?.round) - 1];
  if (!round || game.mode === "tv") return null;
  const tie = round.fixtures.find((each) => you && [each.home, each.away].includes(you));
  const rival = tie && (tie.home === you ? tie.away : tie.home);
  const total = (/** @type {string | null} */ id) => points(standings.find((row) => row.manager === id)?.total ?? 0);
  return h("a.note", { href: `/${game.mode}/${code}/table` }, icon("cup"),
    h("span.grow.clip", round.name, tie && h("b", rival ? `: ${total(you)} – ${total(rival)} v ${game.name(rival)}` : ": you have a bye")), icon("next"));
}

/** @param {Game} game */
export function title({ view: { match, standings, you } }) {
  const mine = standings.find((row) => row.manager === you);
  return match.phase === "scheduled" ? "Warming up" : mine?.place ? `${ordinal(mine.place)} · ${inPoints(mine.total)}` : "Live";
}

/** @param {Game} game @returns {View} */
export default function live(game) {
  const lines = feed(game);
  const dismissed = new Set();
  let showsAll = game.mode === "tv";

  /** @param {PendingCommand} command */
  const waiting = (command) =>
    command.state === "pending"
      ? h("p.note", { key: command.id }, icon("clock"), `${commandName(game, command)} is pending until the feed catches up.`)
      : !dismissed.has(command.id) && h("p.note.warn", { key: command.id },
          h("span.grow", `${commandName(game, command)} was returned. ${command.refusal.reason}`),
          h("button.round", { "aria-label": "Dismiss", onclick: () => dismissed.add(command.id) }, icon("close")));

  return () => {
    const { you, match, feed: { postponed }, seed_hash } = game.view;
    const rows = ranked(game);
    const mine = rows.find((row) => row.manager === you);
    const hold = holdSeconds(game.room().code);
    const padButton = game.own?.padButton();
    const isCut = rows.length > ROWS_SHOWN + 1;
    return h(".page.game", { class: game.rules.squad_size > 2 && "big-squads" },
      game.bar(title(game)),
      scoreboard(game),
      h(".notices.stack", { role: "status" },
        game.notice(postponed ? "postponed" : match.phase),
        reopening(game),
        !seed_hash && h("p.note", icon("clock"), "Squads and cards arrive once the feed catches up with the draft."),
        you && seed_hash && match.phase === "scheduled" && h("p.note", icon("cards"),
          game.rules.cards.length ? "Cards and subs open at kick-off. Tap a card to read it." : "Subs open at kick-off."),
        failedFeed(game),
        game.latest.pending.map(waiting),
        hold > 0 && h("button.note", { onclick: () => holdSheet(game.room().code) }, icon("tv"), `Held back ${hold} seconds`)),
      pairing(game),
      you && squad(game, you),
      h("section.list.race",
        table(game, showsAll || !isCut ? rows : rows.filter((row, index) => index < ROWS_SHOWN || row === mine), game.mode === "tv" && rows.length <= ROWS_SHOWN),
        isCut && game.mode !== "tv" && h("button.more", { "aria-expanded": showsAll, onclick: () => (showsAll = !showsAll) }, showsAll ? "Show fewer" : `Show all ${rows.length}`)),
      lines(),
      you ? hand(game) : padButton && h(".dock", padButton));
  };
}
