import { appPath, at } from "./address.js";
import { failure, loading } from "../ui/parts.js";
import { closeSheet } from "../ui/overlays.js";
import { OFFLINE } from "./api.js";
import { mount, redraw } from "./dom.js";

/**
 * A view that loads its screen's module first. The screen gets `context` and returns its own view.
 * @template C
 * @param {() => Promise<{default: (context: C) => View | Promise<View>}>} load @param {C} context
 * @returns {View}
 */
export function lazy(load, context) {
  /** @type {View} */
  let view = loading;
  load()
    .then((module) => module.default(context), (error) => Promise.reject(error instanceof TypeError ? { message: OFFLINE.detail } : error))
    .then((ready) => (view = ready))
    .catch((error) => (view = () => failure(error)))
    .finally(redraw);
  return () => view();
}

/** @type {() => void} */
let show;

/** @param {string} path */
export function go(path, replace = false) {
  history[replace || history.state?.sheet ? "replaceState" : "pushState"](null, "", at(path));
  show();
}

/** For a screen that finds it is the wrong one. @param {string} path @param {AbortSignal} signal @returns {View} */
export function leaveFor(path, signal) {
  if (!signal.aborted) go(path, true);
  return loading;
}

/** @param {HTMLElement} root @param {Route[]} routes The last must match any path. */
export function startRouter(root, routes) {
  // Opened past the proxy, or without the last slash, the page is outside its service worker's scope.
  if (at(appPath()) !== location.pathname) return location.replace(at(appPath()) + location.search + location.hash);
  let visit = new AbortController();
  show = () => {
    visit.abort();
    visit = new AbortController();
    closeSheet();
    // A link in a sentence takes the punctuation after it along.
    const path = appPath().replace(/(%\w\w|\W)+$/, "");
    for (const [pattern, load] of routes) {
      const match = pattern.exec(path);
      if (!match) continue;
      mount(root, lazy(load, { ...match.groups, signal: visit.signal }));
      break;
    }
    scrollTo(0, 0);
    root.focus({ preventScroll: true });
  };
  addEventListener("popstate", show);
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href^='/']:not([target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(appPath(link.getAttribute("href") ?? "/"));
  });
  show();
}
