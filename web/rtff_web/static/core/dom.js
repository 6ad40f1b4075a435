// Views are functions that return `h(...)` trees. Patching keeps elements, and so focus and scroll.

import { at } from "./address.js";

const PROPERTIES = new Set(["value", "checked"]);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]([\s\p{M}\u200c\u200d"'’-]*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc])*/gu;

/** Keeps a right-to-left name from reordering our sentence. A `bdi` holds somebody's own. @param {string} text @param {Element} parent */
const isolated = (text, parent) => (/bdi|textarea/.test(parent.localName) ? text : text.replace(RIGHT_TO_LEFT, "\u2068$&\u2069"));

/**
 * `h("button.big", { onclick }, "Go")`. Strings only ever become text nodes.
 * @param {string} selector
 * @param {...(Props | Child)} rest
 * @returns {VNode}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = /** @type {any} */ (rest[0]);
  /** @type {Props} */
  const props = first?.constructor === Object && !first.tag ? { ...Object(rest.shift()) } : {};
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  return { tag: tag || "div", props, children: nodes(rest) };
}

/** A false or null child keeps its place, so that its siblings keep their elements. @returns {VNode[]} */
const nodes = (/** @type {any[]} */ children) =>
  children.flat(9).map((child) => {
    const text = child == null || child === false ? "" : String(child);
    return child?.tag ? child : { tag: "#text", props: { text }, children: [] };
  });

/** @type {WeakMap<Element, VNode[]>} */
const drawn = new WeakMap();

/** Makes the children of `parent` match. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  const children = nodes([content]);
  patchChildren(parent, drawn.get(parent) ?? [], children);
  drawn.set(parent, children);
}

/** @param {Element} parent @param {VNode[]} before @param {VNode[]} after */
function patchChildren(parent, before, after) {
  const named = (/** @type {VNode[]} */ list) => {
    let place = 0;
    return new Map(list.map((n) => [n.props.key == null ? `${place++}${n.tag}` : `${n.tag} ${n.props.key}`, n]));
  };
  const [old, wanted] = [named(before), named(after)];
  for (const [name, node] of old) if (!wanted.has(name)) node.el.remove();
  let next = parent.firstChild;
  for (const [name, node] of wanted) {
    const was = old.get(name);
    patch(parent, was, node);
    if (node.el === next) next = node.el.nextSibling;
    else parent.insertBefore(node.el, next);
    if (!was && node.props.created) queueMicrotask(() => node.props.created?.(node.el));
  }
}

/** @param {Element} parent @param {VNode | undefined} was @param {VNode} node */
function patch(parent, was, node) {
  const { tag, props } = node;
  if (tag === "#text") {
    node.el = was?.el ?? new Text();
    if (was?.props.text !== props.text) node.el.data = isolated(props.text, parent);
    return;
  }
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const el = (node.el = was?.el ?? document.createElementNS(space, tag));
  const old = was?.props ?? {};
  const tops = props.glide && was?.children.map((child) => [child.el, child.el.offsetTop]);
  patchChildren(el, was?.children ?? [], node.children);
  for (const [row, top] of tops || []) {
    if (top !== row.offsetTop) animate(row, { translate: [`0 ${top - row.offsetTop}px`, "0 0"] });
  }
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (value === old[name] || name === "key" || name === "created" || name === "glide") continue;
    if (name === "vars") {
      for (const key in { ...old.vars, ...value }) el.style.setProperty(`--${key}`, value?.[key] ?? "");
    } else if (name === "pulse") {
      if (was) animate(el, { scale: [1.3, 1] });
    } else if (name.startsWith("on")) {
      // A handler that returned false would cancel the event.
      el[name] = (/** @type {Event} */ event) => void value?.(event);
    } else if (PROPERTIES.has(name)) el[name] = value;
    else if (value == null || (value === false && !name.startsWith("aria-"))) el.removeAttribute(name);
    else el.setAttribute(name, name === "href" || name === "src" ? at(value) : value);
  }
}

/** @param {Element} el @param {PropertyIndexedKeyframes} frames */
export function animate(el, frames, duration = 350) {
  if (!matchMedia("(prefers-reduced-motion)").matches) el.animate(frames, { duration, easing: "ease-out" });
}

/** @type {Map<Element, View>} */
const roots = new Map();
let isQueued = false;
let pressedUntil = 0;

/** Draws `view` in `root`, now and at every redraw. @param {Element} root @param {View} view */
export function mount(root, view) {
  roots.set(root, view);
  render(root, view());
}

/** Asks for a redraw. One follows every click, input, reply and stream event by itself. */
export function redraw() {
  if (!isQueued) requestAnimationFrame(draw);
  isQueued = true;
}

function draw() {
  isQueued = false;
  // Nothing moves under a finger that is half-way through a tap.
  if (performance.now() < pressedUntil) return redraw();
  const focused = document.activeElement;
  for (const [root, view] of roots) render(root, view());
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    (focused.isConnected ? focused : document.querySelector("main"))?.focus({ preventScroll: true });
  }
}

addEventListener("pointerdown", () => (pressedUntil = performance.now() + 500), true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (pressedUntil = 0), true);
for (const type of ["click", "input", "submit"]) addEventListener(type, redraw, true);

/** Redraws four times a second, for countdowns, until the screen closes. @param {AbortSignal} signal */
export function tick(signal, before = () => {}) {
  const timer = setInterval(() => (before(), redraw()), 250);
  signal.addEventListener("abort", () => clearInterval(timer));
}
