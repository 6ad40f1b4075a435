// Follows a match that its room scores, sends this phone's taps, and tells the server that it is still here.
import { once } from "../core/api.js";
import { buzz } from "../core/device.js";
import { guest, me } from "../core/session.js";
import { follow } from "../core/stream.js";
import { lineUps } from "../rtff/line-ups.js";
import { toast } from "../ui/overlays.js";
import { isolate } from "../ui/text.js";
import { openOutbox } from "./outbox.js";

const RETRY_MS = 2000;
const CHECK_IN_MS = 10000;

/** @param {OwnMatchView} view */
export const isOver = (view) => view.status === "finished" || view.status === "abandoned";

/**
 * @param {Game} game
 * @param {string} id The match's.
 */
export function openScoring(game, id) {
  const path = `/v1/own-matches/${id}`;
  const outbox = openOutbox(path);
  let following = new AbortController();
  let checkedInAt = -Infinity;

  const scoring = /** @type {Scoring} */ ({
    game,
    path,
    outbox,
    last: null,
    enter(label, ...events) {
      scoring.last = outbox.add({ text: scoring.describe(label, events[0]), events });
      buzz([15]);
    },
    undo(id, text) {
      outbox.add({ text: `Undo ${text}`, undoes: id });
      if (scoring.last?.id === id) scoring.last = null;
    },
    describe(label, { footballer, on, off }) {
      const names = [footballer, on, off].flatMap((each) => (each ? short(each) : []));
      return names.length > 0 ? `${label}: ${names.join(" for ")}` : label;
    },
  });

  /** @param {string} id */
  const short = (id) => isolate(scoring.footballers[id].short);

  /** @param {OwnMatchView} view */
  function dutiesInWords({ duties }) {
    const all = [...duties.footballers.map(short), ...(duties.referee ? ["the whistle"] : [])];
    return all.length > 0 ? `Your duties: ${all.join(", ")}` : "You have no duties just now";
  }

  /** @type {(view: OwnMatchView, before: OwnMatchView) => void} */
  function announce(view, before) {
    if (view.duties.can_score && dutiesInWords(view) !== dutiesInWords(before)) {
      toast(dutiesInWords(view));
      buzz();
    }
    for (const { id, name, admitted } of view.duties.host ? view.scorers : []) {
      const isNew = !before.scorers.some((each) => each.id === id);
      if (isNew && !admitted) toast(`${isolate(name)} offers to keep score: see Scorers on the pad`);
    }
  }

  /** @param {Client} api */
  function followAs(api) {
    following.abort();
    following = new AbortController();
    /** @type {(view: OwnMatchView, news: Tap[], before: OwnMatchView | null) => void} */
    const changed = (view, _, before) => {
      scoring.view = view;
      scoring.footballers = lineUps(view.match.home, view.match.away);
      const offer = view.scorers.find((each) => each.role === "spectator" && each.id === me()?.id);
      // A spectator's token only reads, so one who is let in carries on as a guest.
      const reader = offer?.admitted ? guest : game.api;
      if (reader !== api) return followAs(reader);
      if (isOver(view)) return;
      if (before) announce(view, before);
      if (before && !isOver(before)) return;
      for (const tap of outbox.refused()) if (tap.refusal?.code === "match_over") outbox.retry(tap.id);
      keepInTouch();
    };
    scoring.followed = follow(api, path, following.signal, changed);
  }

  async function keepInTouch() {
    // Taps go first: while every phone is silent the match's clock waits for them.
    await outbox.send();
    const isScoring = scoring.view?.duties.can_score && !isOver(scoring.view) && !document.hidden;
    if (!isScoring || outbox.isStalled() || performance.now() < checkedInAt + CHECK_IN_MS) return;
    checkedInAt = performance.now();
    once("POST", `${path}/check-ins`, undefined, me()?.token).catch(() => {
      checkedInAt = -Infinity;
    });
  }

  const { signal } = game;
  const timer = setInterval(keepInTouch, RETRY_MS);
  addEventListener("online", keepInTouch, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    following.abort();
  });
  followAs(game.api);
  return scoring;
}
