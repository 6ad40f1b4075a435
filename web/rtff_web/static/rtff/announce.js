// Toasts and buzzes for what should not be missed.
import { buzz } from "../core/device.js";
import { toast } from "../ui/overlays.js";
import { signed } from "../ui/text.js";
import { isBig, tell } from "./story.js";

// After a break in the connection, what was missed is only in the feed.
const FRESH_SECONDS = 120;

/** @type {(game: Game, moment: GameNews, news: GameNews[]) => void} */
function ofMoment(game, moment, news) {
  // All that changes the score is shown, unless the viewer's own line is about to say it.
  const isMine = news.some((item) => item.event === moment.id && item.manager === game.view.you);
  const isShown = /goal/.test(moment.action ?? moment.kind) && !isMine;
  toast(tell(game, moment), moment.kind === "goal" ? "goal" : isShown ? "" : "sr");
}

/** @type {(game: Game, line: GameNews) => void} */
function ofLine(game, line) {
  if (line.manager !== game.view.you || !(isBig(line) || /gamble|warp/.test(line.kind))) return;
  const isShouted = line.kind === "action" && line.action === "goal";
  toast(`${signed(line.points)} ${tell(game, line)}`, isShouted ? "sr" : line.points > 0 ? "good" : "bad");
  buzz();
}

/** @type {(game: Game, notice: GameNews) => void} */
function ofNotice(game, notice) {
  const { you } = game.view;
  const { kind, manager, target } = notice;
  const isDeal = you && kind === "cards_dealt" && game.rules.cards[0];
  const isAtMe = !!you && target === you && manager !== you;
  if (kind !== "card_played" && !isDeal && !(kind.startsWith("substitution") && manager === you)) return;
  toast(tell(game, notice), isAtMe ? "bad" : "");
  if (isAtMe || isDeal) buzz();
}

/** @type {(game: Game, news: GameNews[], before: GameView) => void} */
export function announce(game, news, before) {
  const { at, pending, moments } = game.view;
  /** @param {GameNews} item */
  const isFresh = (item) => at - item.at < FRESH_SECONDS;
  for (const moment of moments.filter(isFresh)) {
    if (!before.moments.some((old) => old.id === moment.id)) ofMoment(game, moment, news);
  }
  for (const item of news.filter(isFresh)) (item.type === "line" ? ofLine : ofNotice)(game, item);
  for (const { id, state } of pending) {
    if (state === "returned" && before.pending.some((old) => old.id === id && old.state !== state)) buzz();
  }
}
