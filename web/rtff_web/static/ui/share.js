import { h } from "../core/dom.js";
import { openSheet, toast } from "./overlays.js";

/** The share sheet, else the clipboard, else text to copy by hand. @param {string} text @param {string} url */
export async function share(text, url) {
  const whole = `${text}\n${url}`.trim();
  try {
    if (navigator.share) return await navigator.share({ text, url });
    await navigator.clipboard.writeText(whole);
    toast("Copied. Paste it to your friends.", "good");
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
    const copy = () => {
      document.querySelector("textarea")?.select();
      if (document.execCommand("copy")) toast("Copied. Paste it to your friends.", "good");
    };
    openSheet("Share", () => [
      h("textarea", { "aria-label": "Text to share", readonly: true, rows: 5 }, whole),
      h("button.btn.primary", { onclick: copy }, "Copy"),
    ]);
  }
}

/** A code in tiles, spelled out for screen readers. @param {string} code */
export const codeTiles = (code) =>
  h("p.code", { role: "img", "aria-label": `Code ${[...code].join(" ")}` }, [...code].map((letter) => h("span", letter)));
