// Follows a game, holds it back for a late TV picture, and shows it live or at full time.
import { serverNow } from "../core/clock.js";
import { h, redraw, tick } from "../core/dom.js";
import { lazy } from "../core/router.js";
import { follow } from "../core/stream.js";
import { holdSeconds } from "../room/hold.js";
import { act, closeSheet } from "../ui/overlays.js";
import { countdown, failure, loading, loadStyles } from "../ui/parts.js";
import { announce } from "./announce.js";
import { openRules } from "./catalogue.js";
import { unpack } from "./compact.js";
import { followForecast } from "./forecast.js";
import { loadEarlier } from "./ledger.js";
import { lineUps } from "./line-ups.js";

// The clock runs on between events, but not for ever.
const MOST_SECONDS_GUESSED = 60;

/** @param {Stage} stage */
export default async function playGame(stage) {
  const [rules] = await Promise.all([openRules(stage.api, stage.code), loadStyles("/css/live.css")]);
  const path = `/v1/games/${stage.code}`;
  /** @type {{view: GameView, news: GameNews[], time: number}[]} */
  const held = [];
  let [movedAt, clock, isSkipped] = [0, 0, false];
  /** @type {View} */
  let screen = () => (held[0] ? cover() : loading());

  const game = /** @type {Game} */ ({
    ...stage,
    path,
    rules,
    news: /** @type {GameNews[]} */ ([]),
    unseenMoves: /** @type {Game["unseenMoves"]} */ ([]),
    name: (id, you = "You") => (id === game.view.you ? you : stage.name(id)),
    form: (id) => game.view.footballers.find((each) => each.id === id),
    now() {
      const { at, match, feed } = game.view;
      const guess = Math.min(((performance.now() - movedAt) / 1000) * feed.speed, MOST_SECONDS_GUESSED);
      return (clock = match.phase === "playing" ? Math.max(clock, at + guess) : at);
    },
    match() {
      const { games, matches } = stage.room();
      const id = games.find((each) => each.code === stage.code)?.match_id;
      return matches.find((each) => each.id === id);
    },
  });

  followForecast(game);

  const holdMs = () => 1000 * holdSeconds(stage.room().code);
  const wait = () => held[0].time + holdMs() - performance.now();

  /** Whether play is yet to begin, or ended before what the TV now shows. @param {GameView} view */
  function spoilsNothing(view) {
    const { news, games } = stage.room();
    if (!games.some((each) => each.code === stage.code && ["finished", "void"].includes(each.status))) return view.match.phase === "scheduled";
    return !news.some((item) => item.game === stage.code && Date.parse(item.time) + holdMs() > serverNow());
  }

  // The server gives only the present, so a screen that opens held back has nothing to show until that is old enough.
  const cover = () =>
    h(".page", stage.bar("Held back"),
      h(".middle.stack", countdown(wait() / 1000, holdMs() / 1000), h("h2", "Catching up with your TV"),
        h("p.muted", "The game is hidden until your picture reaches this moment, so that nothing is spoiled."),
        h("button.btn", { onclick: () => ((isSkipped = true), release()) }, "Show it now")));

  function release() {
    while (held[0] && (wait() <= 0 || (!game.view && (isSkipped || spoilsNothing(held[0].view))))) {
      const [{ view, news }] = held.splice(0, 1);
      const before = game.view;
      if (view.at !== before?.at || view.match.phase !== before.match.phase) movedAt = performance.now() - 1000 * (view.age ?? 0);
      if (view.sheet !== before?.sheet) game.footballers = lineUps(view.sheet.home, view.sheet.away);
      game.view = view;
      if (news.length) game.news = [...game.news, ...news];
      if (!before) loadEarlier(game);
      const isReopened = news.some((item) => item.kind === "reopened");
      if (view.status === before?.status && isOver(view) && !isReopened) continue;
      if (isOver(view)) {
        closeSheet();
        scrollTo(0, 0);
        screen = lazy(() => import("./full-time.js"), game);
      } else {
        // Made when first drawn, since a phone that opens on the pad does not need it yet.
        if (!before || isOver(before)) screen = () => (screen = lazy(() => import("./live.js"), game))();
        if (before) announce(game, news, before);
      }
      redraw();
    }
  }

  const followed = follow(stage.api, path, stage.signal, (/** @type {GameView} */ view, news, before) => {
    // Moves are made in the real match, so they are never held back.
    if (!isOver(view) || !before) game.latest = view;
    held.push({ view, news: before ? news : view.news, time: performance.now() });
    release();
  }, unpack);

  // A room may take over the scoring at any time.
  let isOwn = false;
  async function addPad() {
    const match = game.match();
    if (isOwn || !match?.own || stage.mode === "tv") return;
    isOwn = true;
    await act(async () => {
      const { ownMatchParts } = await import("../own/beside-game.js");
      if (!stage.signal.aborted) game.own = ownMatchParts(game, match.id);
    })();
  }

  await addPad();
  tick(stage.signal, () => (release(), addPad()));
  return () => {
    if (followed.error) return failure(followed.error);
    const isLive = !!game.view && !isOver(game.view);
    return h("div", { key: isLive }, isLive && game.own ? game.own.beside(screen) : screen());
  };
}

/** @param {GameView} view */
const isOver = (view) => view.status === "finished" || view.status === "abandoned";
