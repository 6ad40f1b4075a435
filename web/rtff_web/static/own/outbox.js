// Taps stay on the phone, across reloads too, until the server has them. It drops any that it gets twice.
import { ApiError, once } from "../core/api.js";
import { randomKey, recall, remember } from "../core/device.js";
import { redraw } from "../core/dom.js";
import { me } from "../core/session.js";
import { toast } from "../ui/overlays.js";

// The server takes nothing older.
const KEPT_MS = 47 * 3600 * 1000;
const TAPS_AT_ONCE = 200;

/** @returns {Unsent[]} */
const stored = () => recall("taps") ?? [];

/** @param {(all: Unsent[]) => Unsent[]} change */
function update(change) {
  remember(
    "taps",
    change(stored()).filter((each) => Date.now() - each.madeAt < KEPT_MS),
  );
  redraw();
}

/** @type {(id: string, refusal?: Unsent["refusal"]) => void} */
const setRefusal = (id, refusal) =>
  update((all) => all.map((each) => (each.id === id ? { ...each, refusal } : each)));

/** @type {(tap: Unsent, refusal: Unsent["refusal"]) => void} */
function setAside({ id, text }, refusal) {
  setRefusal(id, refusal);
  toast(`Not taken: ${text}`, "bad");
}

/** @param {Unsent} tap */
const eventsOf = ({ id, madeAt, events = [] }) =>
  events.map((event, index) => ({
    ...event,
    id: `${id}.${index}`,
    tap: id,
    ago: Math.max(0, (Date.now() - madeAt) / 1000),
  }));

/** @param {string} path The match's. */
export function openOutbox(path) {
  const owner = () => `${path} ${me()?.id}`;
  const mine = () => stored().filter((each) => each.owner === owner());
  const waiting = () => mine().filter((each) => !each.refusal);
  /** @type {Promise<void> | null} */
  let sending = null;
  let isStalled = false;

  /** Sends one undoing, or the taps before the next. Throws if it is worth trying again. */
  async function sendNext() {
    const queue = waiting().slice(0, TAPS_AT_ONCE);
    const [{ undoes }, nextUndoing] = [queue[0], queue.findIndex((each) => each.undoes)];
    const batch = nextUndoing < 0 ? queue : queue.slice(0, nextUndoing || 1);
    /** @param {string} [eventId] */
    const tapOf = (eventId) => batch.find((each) => eventId?.startsWith(`${each.id}.`)) ?? batch[0];
    try {
      const reply = undoes
        ? await once("DELETE", `${path}/taps/${encodeURIComponent(undoes)}`, undefined, me()?.token)
        : await once("POST", `${path}/events`, { events: batch.flatMap(eventsOf) }, me()?.token);
      for (const { id, reason } of reply?.ignored ?? [])
        setAside(tapOf(id), { code: "ignored", detail: reason });
    } catch (error) {
      if (!(error instanceof ApiError) || error.status < 400 || error.status >= 429) throw error;
      // A tap that never arrived needs no undoing.
      if (!(undoes && error.status === 404)) return setAside(tapOf(error.problem.event), error.problem);
    }
    update((all) => all.filter(({ id, refusal }) => refusal || !batch.some((sent) => sent.id === id)));
  }

  async function sendAll() {
    try {
      while (waiting().length > 0) await sendNext();
      isStalled = false;
    } catch {
      isStalled = true;
    }
  }

  function send() {
    sending ??= sendAll().finally(() => {
      sending = null;
    });
    return sending;
  }

  /** @param {Pick<Unsent, "text" | "events" | "undoes">} what */
  function add(what) {
    const added = { ...what, id: randomKey(), madeAt: Date.now(), owner: owner() };
    // A tap whose reply was lost may have arrived, so its undoing is sent even if it is still here.
    update((all) => [...all.filter((each) => each.id !== what.undoes), added]);
    send();
    return added;
  }

  return {
    add,
    send,
    /** @param {string} id */
    remove: (id) => update((all) => all.filter((each) => each.id !== id)),
    waiting,
    refused: () => mine().filter((each) => each.refusal),
    /** @param {string} id */
    retry: (id) => setRefusal(id),
    /** Whether the last try failed, for want of signal or of the server. */
    isStalled: () => isStalled,
  };
}
