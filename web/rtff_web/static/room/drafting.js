// All of a draft but its board: the clock, the order, the queue, and select then confirm.
import { secondsUntil } from "../core/clock.js";
import { buzz } from "../core/device.js";
import { h, tick } from "../core/dom.js";
import { follow } from "../core/stream.js";
import { coach } from "../ui/coach.js";
import { act, showTurn, toast } from "../ui/overlays.js";
import { countdown, failure, icon, iconButton, loading } from "../ui/parts.js";

/** @template {Draft} V @param {Stage} stage @param {string} path @param {DraftBoard<V>} board @returns {View} */
export function drafting(stage, path, { title, describe, draw, changed, idle, tips = [] }) {
  const { api, signal } = stage;
  const usualTitle = document.title;
  let selected = "";
  /** @type {V} */
  let view;
  /** The queue as last edited here, until the server has it. @type {string[] | null} */
  let unsaved = null;
  let saving = Promise.resolve();
  const isMyTurn = () => !!view.you && view.on_clock === view.you;
  const holder = (/** @type {string} */ id) => view.picks.find((each) => each.footballer === id)?.manager;
  const queue = () => (unsaved ?? view.queue).filter((id) => !holder(id));
  const short = (/** @type {string} */ id) => describe(view, id).short;

  tick(signal);
  showTurn(signal, () => view?.deadline && isMyTurn() && [countdown(secondsUntil(view.deadline), view.pick_seconds), "Your pick"]);
  const followed = follow(api, path, signal, (/** @type {V} */ next, news, before) => {
    view = next;
    if (!before) selected = view.selected ?? "";
    if (`${unsaved}` === `${view.queue}`) unsaved = null;
    if (holder(selected) || idle?.(view)) selected = "";
    for (const item of news) toast(item.text, item.manager === view.you ? "good" : "sr");
    changed(view, before);
    if (isMyTurn() && view.pick !== before?.pick) buzz(), toast("Your pick", "sr");
    document.title = isMyTurn() ? "Your pick!" : usualTitle;
  });
  signal.addEventListener("abort", () => (document.title = usualTitle));

  /** The server holds the selection too, so that the clock takes it even if this phone has gone to sleep. @param {boolean} [autopick] */
  const save = (autopick) =>
    (saving = saving.then(() => api.put(`${path}/queue`, { footballers: queue(), selected: selected || null, autopick })).catch((error) => {
      unsaved = null;
      if (error.code !== "draft_over") toast(error.message, "bad");
    }));

  /** @param {string} id */
  const select = (id) => () => ((selected = selected === id ? "" : id), save());

  /** @param {string[]} ids */
  const requeue = (ids) => () => (([unsaved, selected] = [ids, ""]), save());

  const tip = coach("draft", [...tips, {
    id: "queue",
    text: "If your time runs out, you get the footballer whom you have selected, or else the first in your queue. Autopick does not wait for the clock.",
    done: () => queue()[0],
  }]);

  function turn() {
    const { on_clock, paused, deadline, pick } = view;
    const wait = view.order.indexOf(view.you ?? "", view.picks.length) - view.picks.length;
    return h(".turn.row", { class: isMyTurn() && "mine" },
      on_clock && countdown(deadline ? secondsUntil(deadline) : (paused?.seconds_left ?? 0), view.pick_seconds),
      h(".grow",
        h("h2.clip", !on_clock ? "Squads are in" : paused ? "Paused" : isMyTurn() ? "Your pick" : stage.name(on_clock)),
        on_clock && h("small", `Pick ${pick} of ${view.order.length}`, wait > 0 && ` · you’re up in ${wait}`)),
      view.can_pause && iconButton(paused ? "play" : "pause", `${paused ? "Resume" : "Pause"} the draft`,
        act(() => api.post(`${path}/${paused ? "resume" : "pause"}`))));
  }

  const order = () =>
    h("ol.order", { tabindex: 0, "aria-label": "Order of picks" }, view.order.map((manager, index) => {
      const [pick, isNow] = [view.picks[index], !!view.on_clock && index + 1 === view.pick];
      const created = (/** @type {any} */ el) => isNow && el.parentNode.scrollTo(el.offsetLeft - el.offsetWidth - 20, 0);
      return h("li.row", { key: `${index}${isNow}`, "aria-current": isNow, created }, stage.avatar(manager),
        h("span.lines", h("small.clip", manager === view.you ? "You" : stage.name(manager)),
          h("b.clip", pick ? short(pick.footballer) : isNow ? "Picking…" : `Pick ${index + 1}`)));
    }));

  function dock() {
    if (!view.next_automatic) return h("p.centre.muted", "Your picks are in.");
    const queued = queue();
    const others = queued.filter((id) => id !== selected);
    const place = queued.indexOf(selected);
    const pick = act(() => api.post(`${path}/picks`, { pick: view.pick, footballer: selected }));
    const next = short(selected && !view.autopick ? selected : view.next_automatic);
    const hint = view.autopick ? `Autopick takes ${next} as soon as it is your turn.`
      : isMyTurn() ? `If time runs out, you get ${next}.`
      : idle?.(view) || "While you wait, queue footballers for your turn.";
    return [
      queued.length > 0 && h(".queue.row", { role: "group", "aria-label": "Your queue" }, h("span.eyebrow", "Queue"),
        queued.map((id, index) => h("button.btn.small", { key: id, onclick: select(id) }, `${index + 1}. ${short(id)}`))),
      h(".row.hint", h("p.grow.muted", hint),
        h("button.btn.small", { "aria-pressed": view.autopick, onclick: act(() => save(!view.autopick)) }, icon(view.autopick ? "check" : "bolt"), "Autopick")),
      selected && h("p.centre.muted", describe(view, selected).detail),
      // The last row stays when it has nothing to offer, or the second of a double tap would land on Autopick.
      !selected ? h("button.btn", { disabled: true }, idle?.(view) ? "Nobody to pick yet" : "Tap a footballer") : h(".row",
        h("button.btn", { class: !isMyTurn() && "grow", onclick: requeue(place < 0 ? [...queued, selected] : others) }, icon("star"), place < 0 ? "Queue" : "Unqueue"),
        place > 0 && iconButton("up", "Move to the top of the queue", requeue([selected, ...others])),
        isMyTurn() && h("button.btn.primary.grow", { disabled: !view.can_pick, onclick: pick }, h("span.clip", `Draft ${short(selected)}`))),
    ];
  }

  /** @type {Offer} */
  const offer = (id) => ({
    taken: holder(id),
    queued: queue().indexOf(id) + 1,
    props: { key: id, disabled: !!holder(id) || !view.you || !!idle?.(view), "aria-pressed": selected === id, onclick: select(id) },
  });

  return () => followed.error ? failure(followed.error) : !view ? loading()
    : h(".page.draft", stage.bar(title), turn(), order(), view.next_automatic && tip(), draw(view, offer), view.you && h(".dock", dock()));
}
