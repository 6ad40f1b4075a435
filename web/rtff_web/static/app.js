import { recall } from "./core/device.js";
import { at } from "./core/address.js";
import { startRouter } from "./core/router.js";
import { renew } from "./core/session.js";
import { startOverlays } from "./ui/overlays.js";
import { loadArt } from "./ui/parts.js";

/** @type {Route[]} */
const ROUTES = [
  [/^\/j\/(?<code>[^/]+)(\/(?<game>\w+))?\/?$/i, () => import("./screens/join.js")],
  [/^\/(?<mode>tv|watch)(\/(?<code>[^/]+)(\/(?<game>\w+))?)?\/?$/, () => import("./screens/watch.js")],
  [/^\/c\/(?<code>\w+)\/r\/(?<id>\w+)\/tv$/, () => import("./rounds/tv.js")],
  [/^\/c\/(?<code>\w+)\/r\/(?<id>\w+)$/, () => import("./rounds/round.js")],
  [/^\/c\/(?<code>[^/]+)(\/(?<mode>watch|tv))?$/i, () => import("./screens/club.js")],
  [/^\/seat$/, () => import("./screens/seat.js")],
  [/^\/rules$/, () => import("./screens/rules.js")],
  [/^\/rules\/totally-football$/, () => import("./football/rules.js")],
  [/^/, () => import("./screens/home.js")],
];

const [main, overlays] = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main, #overlays"));
["/art/icons.svg", "/art/cards.svg"].forEach(loadArt);
// The page is drawn first, since toasts are placed by its dock.
startRouter(main, ROUTES);
startOverlays(overlays);
renew().then(async () => recall("push") && (await import("./reminders/push.js")).renewSubscription()).catch(() => {});

// What was asked for before the worker took charge, though it may arrive later, is asked for again so that it is kept.
const kept = new Set();
const keep = (/** @type {string} */ url) => url.includes("/v1/") || kept.has(url) || (kept.add(url) && fetch(url).catch(() => {}));
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  const takenAt = performance.now();
  keep(at("/"));
  new PerformanceObserver((list) => list.getEntries().forEach((each) => each.startTime < takenAt && keep(each.name)))
    .observe({ type: "resource", buffered: true });
});
navigator.serviceWorker?.register(at("/worker.js")).catch(() => {});
