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
  [/^/, () => import("./screens/home.js")],
];

const [main, overlays] = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main, #overlays"));
["/art/icons.svg", "/art/cards.svg"].forEach(loadArt);
startOverlays(overlays);
startRouter(main, ROUTES);
renew();
navigator.serviceWorker?.register("/worker.js").catch(() => {});
