import { at } from "../core/address.js";
import { sleep } from "../core/clock.js";
import { h } from "../core/dom.js";
import { hash } from "./text.js";

/** Puts an SVG file's symbols in the page, for `art` and `icon`. @param {string} url */
export async function loadArt(url) {
  const text = await (await fetch(at(url))).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** @param {...string} urls */
export const loadStyles = (...urls) =>
  Promise.all(urls.map(at).filter((url) => !document.querySelector(`link[href="${url}"]`)).map((href) =>
    new Promise((onload) =>
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror: onload })))));

/** @param {string} id @param {Props} [props] */
export const art = (id, props) => h("svg", { "aria-hidden": true, ...props }, h("use", { href: `#${id}` }));

/** @param {string} name */
export const icon = (name) => art(`icon-${name}`, { class: "icon" });

/** @param {string} name @param {string} label @param {Props["onclick"]} onclick */
export const iconButton = (name, label, onclick) => h("button.round", { "aria-label": label, onclick }, icon(name));

/** `Al` for Alice, `AB` for Al Brown. @param {string} name */
function initials(name) {
  const [first, ...rest] = name.split(" ").map((word) => word.match(/[\p{L}\p{N}\p{Extended_Pictographic}]\p{M}*/gu) ?? []).filter((word) => word[0]);
  return first ? first[0].toUpperCase() + (rest.at(-1)?.[0] ?? first[1] ?? "") : "?";
}

/** A manager's badge. `seat`, his place in the list, keeps a room's colours and shapes apart. @param {Named} who */
export const avatar = (who, seat = hash(who.id)) =>
  h("span.avatar", { "aria-hidden": true, class: `shape-${seat % 4}`, vars: { seat: `var(--seat-${seat % 11})` } },
    who.bot ? icon("bot") : h("span", initials(who.name)));

/** @param {Child} title @param {...Child} actions */
export const topBar = (title, ...actions) =>
  h("header.bar", h("a.round", { href: "/", "aria-label": "Home" }, icon("home")), h("h1.grow.clip", title), actions);

/** A row of choices, one pressed. @template T @param {string} label @param {[T, Child][]} options @param {T} chosen @param {(value: T) => void} choose */
export const choices = (label, options, chosen, choose) =>
  h(".choices", { role: "group", "aria-label": label },
    options.map(([value, text]) =>
      h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) }, text)));

/** `choices` under their label. @type {typeof choices} */
export const setting = (label, ...rest) => h(".field", h("span", label), choices(label, ...rest));

/** A ring that empties. @param {number} left @param {number} total Both in seconds. */
export const countdown = (left, total) =>
  h("span.countdown", { role: "timer", class: left <= 10 && "urgent", vars: { left: left / total } }, Math.ceil(left));

/** @param {string} label @param {Props} props */
export const field = (label, props) => h("label.field", h("span", label), h("input", { required: true, autocomplete: "off", ...props }));

/** A line of a menu. @param {string} name An icon. @param {string} title @param {Child} detail @param {Props} props */
export const menuItem = (name, title, detail, props) =>
  h(props.href ? "a.item" : "button.item", props, icon(name), h("span.grow", h("b", title), h("small", detail)), icon("next"));

export const loading = () => h(".middle", { role: "status" }, icon("ball"), h("h1.sr", "Loading"));

/** Reloads, while `el` is shown, once a server that was out of reach answers. @param {Element} el @param {boolean} wasDown */
async function recover(el, wasDown) {
  for (; el.isConnected; await sleep(2000)) {
    if (await fetch(at("/v1/rules"), { method: "HEAD", cache: "no-store" }).then((reply) => reply.ok, () => false)) return wasDown && el.isConnected && location.reload();
    wasDown = true;
  }
}

/** @param {{message: string, status?: number}} error @param {Child} [remedy] */
export const failure = (error, remedy) =>
  h(".page.middle.stack", { key: "failure", created: (el) => recover(el, error.status === 0 || error.status === 503) }, art("flag", { class: "scene" }), h("h1", "Flag’s up"), h("p", error.message), remedy,
    !(Number(error.status) >= 400 && Number(error.status) < 429) && h("button.btn.primary", { onclick: () => location.reload() }, "Try again"),
    h("a.btn", { href: "/" }, "Home"));

/** A club's name, made smaller if its longest word would not fit its column. @param {string} name */
export const clubName = (name) =>
  h("b.fitted", { vars: { letters: Math.max(1, ...name.split(/[\s-]/).map((word) => word.length)) } }, h("span", name));
