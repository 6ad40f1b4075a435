/** @type {any} */ (self).importScripts("reminders/notifications.js");
const HOME = new URL(".", location.href).href;

// Network first, so that an upgrade shows at once; the copy only opens the app while offline.
self.addEventListener("activate", () => /** @type {any} */ (self).clients.claim());
self.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || /^(v1|docs|console|ready|\.well-known)/.test(request.url.slice(HOME.length))) return;
  const key = request.mode === "navigate" ? HOME : request;
  const answer = async (/** @type {Cache} */ cache) => {
    const reply = await fetch(request).catch(() => null);
    if (reply?.ok && (key !== HOME || !/\.\w+$/.test(request.url))) cache.put(key, reply.clone());
    return reply ?? (await cache.match(key)) ?? Response.error();
  };
  event.respondWith(caches.open("rtff").then(answer));
});
