// This browser's subscription to Web Push.
import { recall, remember } from "../core/device.js";
import { guest } from "../core/session.js";

export const REMINDERS = "/v1/guests/me/reminders";

/** Why this browser cannot be notified, if it cannot. */
export function whyNoPush() {
  if (!isSecureContext) return "Notifications need an https address, and this server is on plain http.";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // An iPad says that it is a Mac, but no Mac has a touch screen.
    const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
    return isIos
      ? "An iPhone or iPad notifies only an installed app, on iOS 16.4 or later. Tap Share, then Add to Home Screen, and open RTFF from there. If it does not know you, use “Move to another device” here."
      : "This browser cannot show notifications.";
  }
  if (Notification.permission === "denied") {
    return "Notifications are blocked for this site. Allow them in the browser’s or the phone’s settings.";
  }
  return null;
}

/** @param {string} key In base64url. */
const bytesOf = (key) =>
  Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/**
 * Safari asks for permission only if this is called straight from a tap.
 * @param {string} key
 * @returns {Promise<ReminderSettings>}
 */
export async function subscribe(key) {
  if (Notification.permission !== "granted" && (await Notification.requestPermission()) !== "granted") {
    throw new Error("Notifications were not allowed.");
  }
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf(key);
  const earlier = await pushManager.getSubscription();
  const earlierKey = new Uint8Array(earlier?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (`${earlierKey}` !== `${applicationServerKey}`) await earlier?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const settings = await guest.put(`${REMINDERS}/subscription`, subscription.toJSON());
  remember("push", true);
  return settings;
}

/** @returns {Promise<ReminderSettings>} */
export async function unsubscribe() {
  const settings = await guest.delete(`${REMINDERS}/subscription`);
  remember("push", false);
  await forgetSubscription();
  return settings;
}

async function forgetSubscription() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await (await registration?.pushManager?.getSubscription())?.unsubscribe();
}

/** Tells the server of Match my TV, so that no notification runs ahead of the picture. */
export async function reportTvDelay() {
  const [held] = Object.entries(recall("hold") ?? {});
  if (held && guest.token()) await guest.patch(REMINDERS, { tv_delay: { room: held[0], seconds: held[1] } });
}

/** On each visit, since a browser may change its subscription, and a phone its owner. */
export async function renewSubscription() {
  if (!guest.token()) {
    remember("push", false);
    return forgetSubscription();
  }
  if (whyNoPush() || Notification.permission !== "granted") return;
  const { push_key } = await guest.get(REMINDERS);
  if (push_key) await subscribe(push_key);
}
