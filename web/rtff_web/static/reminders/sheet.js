// The sheet in which a guest chooses notifications and gets a calendar's link.
import { h } from "../core/dom.js";
import { guest } from "../core/session.js";
import { act, confirmed, openSheet, toast } from "../ui/overlays.js";
import { icon, loadStyles } from "../ui/parts.js";
import { REMINDERS, reportTvDelay, subscribe, unsubscribe, whyNoPush } from "./push.js";

/** @typedef {(work: () => Promise<ReminderSettings>) => (event?: any) => Promise<void>} Saving */

export async function openReminders() {
  /** @type {[ReminderSettings, unknown]} */
  let [settings] = await Promise.all([guest.get(REMINDERS), loadStyles("/reminders/sheet.css")]);
  let saved = Promise.resolve();
  /** @type {Saving} */
  const saving = (work) =>
    act(async () => {
      settings = await work();
    });

  /** One at a time, so that a second tap builds on the first. @param {string} id */
  const toggle = (id) =>
    act(() => {
      const save = async () => {
        const off = settings.kinds.filter((kind) => kind.on === (kind.id === id)).map((kind) => kind.id);
        settings = await guest.patch(REMINDERS, { off });
      };
      saved = saved.then(save, save);
      return saved;
    });

  const renew = act(async () => {
    const text = "Calendars that follow the present link will stop updating.";
    if (await confirmed("Renew the link?", text, "Renew")) {
      settings = await guest.post(`${REMINDERS}/calendar`);
      toast("The old link has stopped working", "good");
    }
    show();
  });

  const show = () =>
    openSheet("Reminders", () => [
      h("h3", "Notifications"),
      thisDevice(settings, saving),
      settings.devices > 0 && [
        h(
          ".list",
          settings.kinds.map((kind) => kindSwitch(kind, toggle(kind.id))),
        ),
        h("p.muted", "These apply to all your devices. Deals, cards and results wait for Match my TV."),
      ],
      h("h3", "Calendar"),
      calendar(settings, saving, renew),
    ]);
  show();
}

/** @param {ReminderSettings} settings @param {Saving} saving */
function thisDevice({ push_key, subscribed }, saving) {
  if (!push_key) return h("p.note", "This server sends no notifications.");
  const whyNot = whyNoPush();
  if (whyNot) return h("p.note", whyNot);
  if (subscribed) return h("button.btn", { onclick: saving(unsubscribe) }, "Stop notifying this device");
  const start = async () => {
    const settings = await subscribe(push_key);
    await reportTvDelay();
    return settings;
  };
  return [
    h("p", "Hear of line-ups, your pick and the result while your phone is in your pocket."),
    h("button.btn.primary", { onclick: saving(start) }, icon("bell"), "Notify this device"),
  ];
}

/** @param {ReminderSettings["kinds"][number]} kind @param {() => void} onclick */
const kindSwitch = (kind, onclick) =>
  h(
    "button.item.reminder",
    { role: "switch", "aria-checked": kind.on, onclick },
    h("b.grow", kind.title),
    h("span.lever", { "aria-hidden": true }),
  );

/** @param {ReminderSettings} settings @param {Saving} saving @param {() => void} renew */
function calendar({ calendar_url: url }, saving, renew) {
  const path = `${REMINDERS}/calendar`;
  if (!url) {
    return [
      h("p", "Put your clubs’ rounds and your rooms’ matches in your calendar. It follows postponements."),
      h("button.btn", { onclick: saving(() => guest.post(path)) }, icon("clock"), "Get a calendar link"),
    ];
  }
  const copy = act(async () => {
    /** @type {HTMLInputElement} */ (document.querySelector(".calendar-link input")).select();
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else if (!document.execCommand("copy")) return;
    toast("Copied. Add it in your calendar, by its address.", "good");
  });
  return [
    h("a.btn", { href: url.replace(/^https?/, "webcal") }, icon("clock"), "Add to my calendar"),
    h(
      "label.field.calendar-link",
      h("span", "Your private link"),
      h("input", { readonly: true, value: url }),
    ),
    h(
      ".row.calendar-actions",
      h("button.btn.small", { onclick: copy }, "Copy"),
      h("button.btn.small", { onclick: renew }, "Renew"),
      h("button.btn.small", { onclick: saving(() => guest.delete(path)) }, "Switch off"),
    ),
    h("p.muted", "For Google Calendar, copy it and choose “From URL” on a computer. Keep it to yourself."),
  ];
}
