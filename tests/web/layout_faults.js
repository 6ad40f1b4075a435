/**
 * Runs in the page. Lists what is too small to read or tap, or is cut off with no ellipsis and no way to scroll to it.
 * @param {number} width The screen's. A phone widens `innerWidth` to fit what overflows.
 * @returns {string[]}
 */
(width) => {
  const SMALLEST_FONT = 11;
  const SMALLEST_TARGET = 24;
  const SLACK = 2;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();

  /** @param {string} fault @param {Element} el */
  function report(fault, el) {
    const path = [el.parentElement, el].map((each) => [each.localName, ...each.classList].join("."));
    faults.add(`${fault}: ${path.join(" > ")} "${el.textContent.slice(0, 30)}"`);
  }

  /** @param {Element} el @param {DOMRect} text */
  function isCutOff(el, text) {
    for (let holder = el; holder !== document.body; holder = holder.parentElement) {
      const { overflowX, textOverflow, webkitLineClamp } = getComputedStyle(holder);
      if (overflowX === "visible") continue;
      const scrolls = overflowX === "auto" && holder !== root;
      if (scrolls || textOverflow === "ellipsis" || webkitLineClamp !== "none") return false;
      const box = holder.getBoundingClientRect();
      const middle = (text.top + text.bottom) / 2;
      const isBeyond = holder !== root && (middle > box.bottom || middle < box.top);
      if (isBeyond || text.left < box.left - SLACK || text.right > box.right + SLACK) return true;
    }
    return text.left < -SLACK || text.right > width + SLACK;
  }

  if (document.documentElement.scrollWidth > width) faults.add("the page scrolls sideways");
  if (root !== document.body && root.scrollWidth > root.clientWidth) faults.add("the sheet scrolls sideways");

  // A TV's type follows its height, and its lists are cut to one screenful.
  const isTv = document.documentElement.matches(".tv");
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (!isTv && texts.nextNode()) {
    const el = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || el.closest(".sr, [aria-hidden=true], option, textarea")) continue;
    range.selectNode(texts.currentNode);
    const box = range.getBoundingClientRect();
    if (!box.width || !el.checkVisibility()) continue;
    const size = Number.parseFloat(getComputedStyle(el).fontSize);
    if (size < SMALLEST_FONT - 0.1) report(`${size.toFixed(1)} px text`, el);
    if (isCutOff(el, box)) report("cut off", el);
    if (box.width < 2 * size && box.height > 4 * size) report("a letter to a line", el);
  }

  for (const el of root.querySelectorAll("button:enabled, select, a.btn, a.item, a.round")) {
    const box = el.getBoundingClientRect();
    if (box.height && Math.min(box.width, box.height) < SMALLEST_TARGET) report("too small to tap", el);
  }
  return [...faults];
};
