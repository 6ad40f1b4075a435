// The app may be hosted at a path, such as /rtff. Other modules write paths as if it were not.

export const ROOT = new URL("..", import.meta.url).pathname.slice(0, -1);

/** Where the browser finds one of the app's paths. Any other address is left as it is. @param {string} path */
export const at = (path) => path.replace(/^(?=\/(?!\/))/, ROOT);

/** The reverse of `at`, by default for this page. */
export const appPath = (path = location.pathname) =>
  `${path}/`.startsWith(`${ROOT}/`) ? path.slice(ROOT.length) || "/" : path;

/** To share. @param {string} path */
export const linkTo = (path) => location.origin + at(path);

/** To read off a screen and type. */
export const shortLink = (path = "") => location.host + ROOT + path;
