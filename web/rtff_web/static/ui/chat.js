// A chat, whether a room's or a club's: its messages, what can be done about each, and the box.
import { recall, remember } from "../core/device.js";
import { h, redraw } from "../core/dom.js";
import { guest, me } from "../core/session.js";
import { act, toast } from "./overlays.js";
import { avatar, loadStyles } from "./parts.js";
import { isolate } from "./text.js";

const MUTES = "/v1/guests/me/mutes";
const LINES_SHOWN = 200;
const REACTIONS_IN_A_RUN = 12;

/** Kept on the device too, for toasts and for a spectator who is no guest. @returns {Named[]} */
const muted = () => recall("muted") ?? [];

/** @param {Named} who @param {boolean} isMuted */
async function setMuted({ id, name }, isMuted) {
  if (me()) await (isMuted ? guest.put : guest.delete)(`${MUTES}/${id}`);
  remember("muted", [...muted().filter((each) => each.id !== id), ...(isMuted ? [{ id, name }] : [])]);
}

/** Reactions that follow each other share a line. @param {RoomNews[]} items */
function lines(items, shown = LINES_SHOWN) {
  const deleted = new Set(items.map((item) => item.message));
  const unheard = new Set(muted().map((each) => each.id));
  /** @type {RoomNews[][]} */
  const found = [];
  for (const item of items) {
    const isSaid = item.kind === "chat" || item.kind === "reaction";
    if (deleted.has(item.seq) || (isSaid && unheard.has(item.member ?? ""))) continue;
    const last = found.at(-1);
    if (item.kind === "reaction" && last?.[0].kind === "reaction") last.push(item);
    else found.push([item]);
  }
  return found.slice(-shown);
}

/** Messages go one at a time, so a slow link keeps their order. @param {Chat} chat */
function outbox({ api, path, items }) {
  /** @type {{text: string, seq?: number, error?: string}[]} */
  let waiting = [];
  let sending = Promise.resolve();
  const drop = (/** @type {object} */ message) => {
    waiting = waiting.filter((each) => each !== message);
  };
  /** @param {string} text */
  function send(text) {
    /** @type {(typeof waiting)[0]} */
    const message = { text };
    waiting.push(message);
    sending = sending.then(async () => {
      try {
        message.seq = (await api.post(`${path}/messages`, { text })).seq;
      } catch (error) {
        message.error = /** @type {Error} */ (error).message;
      }
      redraw();
    });
  }
  const again = (/** @type {(typeof waiting)[0]} */ message) => () => {
    drop(message);
    send(message.text);
  };
  function view() {
    // One that was taken stays here until the stream brings it.
    const latest = items().at(-1)?.seq ?? 0;
    waiting = waiting.filter(({ seq }) => !seq || seq > latest);
    return waiting.map((message) =>
      h(
        ".said.mine.unsent",
        h(
          "p",
          h(
            "small",
            { role: message.error && "alert" },
            message.error ? `Not sent. ${message.error}` : "Sending…",
          ),
          h("bdi", message.text),
        ),
        message.error && [
          h("button.btn.small", { onclick: again(message) }, "Retry"),
          h("button.btn.small", { onclick: () => drop(message) }, "Drop"),
        ],
      ),
    );
  }
  return { send, view };
}

/** Make it once for each chat, and draw it in a page or a sheet. @param {Chat} chat @returns {Promise<View>} */
export async function chatPanel(chat) {
  const { api, path } = chat;
  await loadStyles("/css/chat.css");
  if (me())
    guest
      .get(MUTES)
      .then(({ items }) => remember("muted", items), redraw)
      .then(redraw);
  const unsent = outbox(chat);
  /** The message that was tapped, and whether it is being reported. */
  let [chosen, isReporting] = [0, false];

  const typed = () => recall("typed")?.[path] ?? "";
  const keepTyped = (text = "") => remember("typed", { ...recall("typed"), [path]: text || undefined });
  const say = act(({ text }, form) => {
    form.elements.text.value = "";
    keepTyped();
    if (text.trim()) unsent.send(text);
  });

  /** @param {RoomNews} item */
  function author(item) {
    const then = { id: item.member ?? "", name: item.name ?? "" };
    return { ...then, avatar: avatar(then), ...chat.who?.(item) };
  }

  /** @param {RoomNews} item */
  function actions(item) {
    const [who, isMine] = [author(item), item.member === chat.you()];
    const button = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ work) =>
      h("button.btn.small", { onclick: act(() => work().then(() => choose(0))) }, label);
    const report = act(async ({ reason }) => {
      await api.post(`${path}/messages/${item.seq}/reports`, { reason: reason.trim() || undefined });
      toast("Reported to whoever runs this server.", "good");
      choose(0);
    });
    const startReport = () => {
      isReporting = true;
    };
    const created = (/** @type {HTMLElement} */ el) => el.scrollIntoView({ block: "nearest" });
    if (isReporting) {
      return h(
        "form.row",
        { key: "report", created, onsubmit: report },
        h("input", {
          name: "reason",
          "aria-label": "What is wrong?",
          placeholder: "What is wrong?",
          maxlength: 280,
        }),
        h("button.btn.danger", "Report"),
      );
    }
    return h(
      ".row.wrap",
      { key: "actions", created, role: "group", "aria-label": `About ${isolate(who.name)}’s message` },
      (isMine || chat.isAdmin?.()) && button("Delete", () => api.delete(`${path}/messages/${item.seq}`)),
      !isMine && [
        button("Mute for me", () => setMuted(who, true)),
        h("button.btn.small", { onclick: startReport }, "Report"),
        chat.actions?.(item),
      ],
    );
  }

  function choose(/** @type {number} */ seq) {
    [chosen, isReporting] = [seq === chosen ? 0 : seq, false];
  }

  /** @param {RoomNews[]} run */
  function line(run) {
    const [item] = run;
    if (item.kind === "reaction") {
      const reaction = (/** @type {RoomNews} */ each) =>
        h("span", each.text, h("small.clip", author(each).name));
      return h(".reacted", { key: item.seq }, run.slice(-REACTIONS_IN_A_RUN).map(reaction));
    }
    if (item.kind !== "chat") return h("small.muted.centre", { key: item.seq + item.kind }, item.text);
    const who = author(item);
    return [
      h(
        ".said",
        { key: item.seq, class: item.member === chat.you() && "mine" },
        who.avatar,
        h(
          "button",
          { "aria-expanded": chosen === item.seq, onclick: () => choose(item.seq) },
          h("small.clip", who.name),
          h("bdi", item.text),
        ),
      ),
      chosen === item.seq && actions(item),
    ];
  }

  const mutedList = () =>
    muted().length > 0 &&
    h(
      "details.muted-people",
      h("summary", `Muted for you: ${muted().length}`),
      h(
        ".row.wrap",
        muted().map((who) =>
          h(
            "button.btn.small",
            { key: who.id, onclick: act(() => setMuted(who, false)) },
            `Unmute ${isolate(who.name)}`,
          ),
        ),
      ),
    );

  const box = () =>
    h(
      "form.row",
      { key: "box", onsubmit: say },
      h("input", {
        name: "text",
        "aria-label": "Message",
        placeholder: "Say something",
        maxlength: 280,
        required: true,
        autocomplete: "off",
        enterkeyhint: "send",
        created: (el) => Object.assign(el, { value: typed() }),
        oninput: (event) => keepTyped(event.target.value),
      }),
      h("button.btn", "Send"),
    );

  return () => [
    h(
      ".chat",
      { role: "log", "aria-label": "Messages", tabindex: 0 },
      h(".stack", lines(chat.items(), chat.linesShown).map(line), unsent.view()),
    ),
    mutedList(),
    chat.above?.(),
    chat.whyNot?.() || box(),
  ];
}
