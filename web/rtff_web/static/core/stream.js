import { at } from "./address.js";
import { ApiError, bearer } from "./api.js";
import { observe } from "./clock.js";
import { redraw } from "./dom.js";

// The server sends a comment every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 22000;
const NEWS_KEPT = 600;

/** @type {Set<Followed<any>>} */
const following = new Set();
export const isStale = () => [...following].some((each) => each.stale);

/**
 * Follows the view at `path` until `signal`, resuming where it left off after any break.
 * `changed` is given the view, the fresh news (none on first opening) and the view before.
 * @template {ViewBase} V
 * @param {Client} api @param {string} path @param {AbortSignal} signal
 * @param {(view: V, news: V["news"], before: V | null) => void} [changed]
 * @param {(before: V | null, items: any[], seq: number) => V} [unpack] Asks for the compact format, and reads it.
 * @returns {Followed<V>}
 */
export function follow(api, path, signal, changed, unpack) {
  /** @type {Followed<V>} */
  const self = { view: null, stale: false, error: null };
  let attempt = new AbortController();
  let failures = 0;
  let watchdog = 0;

  /** @param {string} frame */
  function receive(frame) {
    const [, id, event, json] = frame.match(/^(?:id: ?(\d+)\n)?(?:event: (\w+)\n)?data: ?([^\n]*)/m) ?? [];
    if (!json) return;
    let data = JSON.parse(json);
    if (event === "closed") throw new ApiError(data);
    observe(data.server_time);
    const before = self.view;
    if (!event) data = unpack?.(before, data, +id);
    const news = [...(before?.news ?? []), ...(data.news ?? [])].slice(-NEWS_KEPT);
    const view = (self.view = { ...(event === "update" && before), ...data, news });
    self.stale = false;
    failures = 0;
    changed?.(view, (before && data.news) || [], before);
    redraw();
  }

  async function read() {
    const alive = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
    };
    alive();
    const headers = bearer(api.token());
    if (self.view) headers["Last-Event-ID"] = `${self.view.seq}`;
    const reply = await fetch(at(`${path}/stream${unpack ? "?format=compact" : ""}`), { headers, signal: attempt.signal, cache: "no-store" });
    if (!reply.ok || !reply.body) throw new ApiError(await reply.json());
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", part; !(part = await reader.read()).done; alive()) {
      const frames = (rest + part.value).split("\n\n");
      rest = frames.pop() ?? "";
      frames.forEach(receive);
    }
  }

  async function run() {
    while (!signal.aborted && !self.error) {
      attempt = new AbortController();
      await read().catch((error) => {
        // A game may be announced a moment before its own service has heard of it.
        const isEarly = error.status === 404 && !self.view && failures < 7;
        if (error.status < 500 && error.status !== 429 && !isEarly) self.error = error;
      });
      attempt.abort();
      self.stale = !self.error && (!!self.view || failures > 1);
      redraw();
      attempt = new AbortController();
      await new Promise((resolve) => {
        attempt.signal.onabort = resolve;
        setTimeout(resolve, Math.min(250 * 2 ** failures++, 5000) * (0.5 + Math.random()));
      });
    }
    clearTimeout(watchdog);
    following.delete(self);
  }

  // A phone that wakes or changes network holds a socket that only looks open.
  const reconnect = () => attempt.abort();
  for (const type of ["online", "offline"]) addEventListener(type, reconnect, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || reconnect(), { signal });
  signal.addEventListener("abort", () => following.delete(self) && reconnect());
  following.add(self);
  run();
  return self;
}
