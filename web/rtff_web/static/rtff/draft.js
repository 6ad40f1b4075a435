import { secondsUntil } from "../core/clock.js";
import { buzz } from "../core/device.js";
import { h, tick } from "../core/dom.js";
import { follow } from "../core/stream.js";
import { shirt } from "../ui/kits.js";
import { act, toast } from "../ui/overlays.js";
import { choices, countdown, failure, icon, iconButton, loading, loadStyles } from "../ui/parts.js";
import { plain } from "../ui/text.js";
import { lineUps } from "./line-ups.js";

const SIDES = /** @type {const} */ (["home", "away"]);
const LINES = ["GK", "DF", "MF", "FW"];

/** @param {Stage} stage */
export default async function draft(stage) {
  await loadStyles("/css/draft.css");
  const { api, signal } = stage;
  const path = `/v1/drafts/${stage.code}`;
  let [selected, search, layout] = ["", "", "Pitch"];
  /** @type {Record<string, Footballer>} */
  let footballers = {};
  /** @type {Draft} */
  let view;
  /** The queue as last edited here, until the server has it. @type {string[] | null} */
  let unsaved = null;
  let saving = Promise.resolve();

  tick(signal);
  const followed = follow(api, path, signal, (/** @type {Draft} */ next, _, before) => {
    view = next;
    footballers = lineUps(...SIDES.map((side) => ({ name: view.match[side], footballers: view.footballers.filter((who) => who.team === side) })));
    if (`${unsaved}` === `${view.queue}`) unsaved = null;
    if (holder(selected)) selected = "";
    const last = view.picks.at(-1);
    if (last && before && view.picks.length > before.picks.length) {
      const isMine = last.manager === view.you;
      toast(`${isMine && last.by !== "manager" ? "Time ran out. " : ""}${isMine ? "You" : stage.name(last.manager)} took ${footballers[last.footballer].name}`, isMine ? "good" : "sr");
    }
    if (isMyTurn() && view.pick !== before?.pick) {
      buzz();
      toast("Your pick", "sr");
    }
    document.title = `${isMyTurn() ? "Your pick!" : "Draft"} · RTFF`;
  });
  signal.addEventListener("abort", () => (document.title = `${stage.room().code} · RTFF`));

  const isMyTurn = () => !!view.you && view.on_clock === view.you;
  const holder = (/** @type {string} */ id) => view.picks.find((each) => each.footballer === id)?.manager;
  const queue = () => (unsaved ?? view.queue).filter((id) => !holder(id));
  const rating = (/** @type {Footballer} */ who) => h("span.rating", who.rating.toFixed(1));
  const news = (/** @type {Footballer} */ who) => (who.replaced_by ? `Replaced by ${who.replaced_by.name}` : who.sent_off && "Sent off");

  /** @param {string[]} ids */
  function saveQueue(ids) {
    unsaved = ids;
    saving = saving.then(() => api.put(`${path}/queue`, { footballers: ids })).catch((error) => {
      unsaved = null;
      toast(error.message, "bad");
    });
  }

  /** @param {string} selector @param {Footballer} who @param {...Child} content */
  function choice(selector, who, ...content) {
    const [taken, queued] = [holder(who.id), queue().indexOf(who.id) + 1];
    const facts = [who.name, who.position, who.team, `rated ${who.rating.toFixed(1)}`, news(who), taken && `taken by ${stage.name(taken)}`, queued && `queued ${queued}`];
    return h(selector, {
        key: who.id,
        disabled: !!taken || !view.you,
        class: taken && "taken",
        "aria-label": facts.filter(Boolean).join(", "),
        "aria-pressed": selected === who.id,
        onclick: () => (selected = selected === who.id ? "" : who.id),
      },
      h("span.kit", shirt(who.kit), taken ? stage.avatar(taken) : queued > 0 && h("span.badge", queued),
        news(who) && icon(who.replaced_by ? "swap" : "booking")),
      content, rating(who));
  }

  /** @param {Footballer[]} starters */
  const pitch = (starters) =>
    h(".pitch", [view.match.home, view.match.away].map((team, side) =>
      h(".half", { role: "group", "aria-label": team }, h("span.club.clip", team),
        LINES.map((position) => h(".line", starters.filter((who) => who.side === side && who.position === position)
          .map((who) => choice("button.spot", who, h("b.clip", who.short))))))));

  /** @param {Footballer[]} starters */
  function list(starters) {
    const found = starters.filter((who) => plain(who.name).includes(plain(search)) || plain(who.position) === plain(search));
    found.sort((a, b) => +!!holder(a.id) - +!!holder(b.id) || b.rating - a.rating);
    return h(".list", found.length
      ? found.map((who) => choice("button.item", who, h("span.grow.lines", h("b.clip", who.name), h("small.clip", news(who) || `${who.position} · ${who.team}`))))
      : h("p.note", "No starter has that name."));
  }

  function turn() {
    const wait = view.order.indexOf(view.you ?? "", view.picks.length) - view.picks.length;
    const left = view.deadline ? secondsUntil(view.deadline) : (view.paused?.seconds_left ?? 0);
    return h(".turn.row", { class: isMyTurn() && "mine" },
      view.on_clock && countdown(left, view.pick_seconds),
      h(".grow",
        h("h2.clip", !view.on_clock ? "Squads are in" : view.paused ? "Paused" : isMyTurn() ? "Your pick" : stage.name(view.on_clock)),
        view.on_clock && h("small", `Pick ${view.pick} of ${view.order.length}`, wait > 0 && (wait > 1 ? ` · you’re up in ${wait}` : " · you’re next"))),
      view.can_pause && iconButton(view.paused ? "play" : "pause", view.paused ? "Resume the draft" : "Pause the draft",
        act(() => api.post(`${path}/${view.paused ? "resume" : "pause"}`))));
  }

  const order = () =>
    h("ol.order", { tabindex: 0, "aria-label": "Order of picks" }, view.order.map((manager, index) => {
      const [pick, isNow] = [view.picks[index], !!view.on_clock && index + 1 === view.pick];
      const created = (/** @type {any} */ el) => isNow && el.parentNode.scrollTo(el.offsetLeft - 110, 0);
      return h("li.row", { key: `${index}${isNow}`, "aria-current": isNow, created }, stage.avatar(manager),
        h("span.lines", h("small.clip", manager === view.you ? "You" : stage.name(manager)),
          h("b.clip", pick ? footballers[pick.footballer].short : isNow ? "Picking…" : `Pick ${index + 1}`)));
    }));

  function dock() {
    const [who, queued] = [footballers[selected], queue()];
    if (!view.order.slice(view.picks.length).includes(view.you ?? "")) return h("p.centre.muted", "Your squad is in. Cards are dealt after the last pick.");
    const others = queued.filter((id) => id !== selected);
    const isQueued = queued.includes(selected);
    const requeue = (/** @type {string[]} */ ids) => () => (saveQueue(ids), (selected = ""));
    const pick = act(() => api.post(`${path}/picks`, { pick: view.pick, footballer: selected }));
    return [
      queued.length > 0 && h(".queue.row", { role: "group", "aria-label": "Your queue" }, h("span.eyebrow", "Queue"),
        queued.map((id, index) => h("button.btn.small", { key: id, onclick: () => (selected = id) }, `${index + 1}. ${footballers[id].short}`))),
      who
        ? h(".stack",
            h("p.clip", h("b", who.name), h("small.muted", ` ${news(who) || `${who.position} · ${who.team}`}`)),
            h(".row",
              h("button.btn", { class: !isMyTurn() && "grow", onclick: requeue(isQueued ? others : [...queued, selected]) }, icon("star"), isQueued ? "Unqueue" : "Queue"),
              queued.indexOf(selected) > 0 && iconButton("up", "Move to the top of the queue", requeue([selected, ...others])),
              isMyTurn() && h("button.btn.primary.grow", { disabled: !view.can_pick, onclick: pick }, h("span.clip", `Draft ${who.short}`))))
        : h("p.centre.muted", isMyTurn() ? `Tap a footballer. If time runs out, you get ${footballers[view.next_automatic]?.short}.` : "Tap footballers to queue them for your turn."),
    ];
  }

  return () => {
    if (followed.error || !view) return followed.error ? failure(followed.error) : loading();
    const starters = Object.values(footballers);
    return h(".page.draft", stage.bar("The draft"), turn(), order(), stage.notice(),
      stage.mode !== "tv" && h(".row.finder",
        h("input", { type: "search", "aria-label": "Find a footballer", placeholder: "Find a footballer", value: search, oninput: (event) => (search = event.target.value) }),
        choices("Layout", [["Pitch", "Pitch"], ["List", "List"]], search ? "List" : layout, (name) => ([layout, search] = [name, ""]))),
      search || layout === "List" ? list(starters) : pitch(starters),
      view.you && h(".dock", dock()));
  };
}
