// The service worker's part: it shows what is pushed, and opens its page on a tap. `worker.js` loads it.
{
  const worker = /** @type {any} */ (self);
  /** @param {string} path */
  const urlOf = (path) => worker.registration.scope + path.slice(1);

  /** The app's open windows at that page, or beneath it. @param {string} path @returns {Promise<any[]>} */
  const windowsAt = async (path) =>
    (await worker.clients.matchAll({ type: "window", includeUncontrolled: true })).filter(
      (/** @type {{url: string}} */ each) => `${each.url.split(/[?#]/)[0]}/`.startsWith(`${urlOf(path)}/`),
    );

  /** @param {{title: string, body: string, path: string}} told */
  const show = async ({ title, body, path }) => {
    // Safari ends a subscription whose pushes show nothing, so one who is looking gets it silently.
    const silent = (await windowsAt(path)).some((each) => each.visibilityState === "visible");
    const icon = urlOf("/art/app-192.png");
    const options = { body, icon, tag: path, renotify: !silent, silent, data: { path } };
    await worker.registration.showNotification(title, options);
  };

  /** @param {string} path */
  const open = async (path) => {
    const [already] = await windowsAt(path);
    await (already ? already.focus() : worker.clients.openWindow(urlOf(path)));
  };

  worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(show(event.data.json())));
  worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data.path));
  });
}
