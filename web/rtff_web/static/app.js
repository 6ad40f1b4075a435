import { startRouter } from "./core/router.js";
import { renew } from "./core/session.js";
import { startOverlays } from "./ui/overlays.js";
import { loadArt } from "./ui/parts.js";

/** @type {Route[]} */
const ROUTES = [
  [/^\/j\/(?<code>[^/]+)(\/(?<game>\w+))?\/?$/i, () => import("./screens/join.js")],
  [/^\/(?<mode>tv|watch)(\/(?<code>[^/]+)(\/(?<game>\w+))?)?\/?$/, () => import("./screens/watch.js")],
  [/^\/seat$/, () => import("./screens/seat.js")],
  [/^\/rules$/, () => import("./screens/rules.js")],
  [/^\/rules\/totally-football$/, () => import("./football/rules.js")],
  [/^/, () => import("./screens/home.js")],
];

const [main, overlays] = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main, #overlays"));
["/art/icons.svg", "/art/cards.svg"].forEach(loadArt);
startOverlays(overlays);
startRouter(main, ROUTES);
renew();

// What loaded before the worker took charge is asked for again, so that it gets its copy.
const keepLoaded = () => ["/", ...performance.getEntriesByType("resource").map((each) => each.name)].forEach((url) => url.includes("/v1/") || fetch(url).catch(() => {}));
navigator.serviceWorker?.addEventListener("controllerchange", keepLoaded);
navigator.serviceWorker?.register("/worker.js").catch(() => {});
