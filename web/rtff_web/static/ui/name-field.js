import { h } from "../core/dom.js";
import { me, signIn } from "../core/session.js";
import { act } from "./overlays.js";
import { field } from "./parts.js";

export const nameField = (focus = false, value = me()?.name ?? "") =>
  field("Your name", {
    name: "name",
    value,
    maxlength: 80,
    autocomplete: "nickname",
    enterkeyhint: "go",
    created: (el) => focus && el.focus(),
  });

/** The way back in for somebody who has lost their phone. */
export const recoveryLink = () => !me() && h("a.btn.small", { href: "/seat" }, "I have a recovery code");

/**
 * The form of an invitation. A name that is taken there is replaced by the server's suggestion.
 * @param {(name: string) => Promise<unknown>} join
 * @returns {(verb: string, note: string) => VNode}
 */
export function nameForm(join) {
  let [clash, offered] = ["", me()?.name ?? ""];
  const onsubmit = act(async ({ name }, form) => {
    await signIn(name);
    await join(name).catch((error) => {
      if (error.code !== "name_taken") throw error;
      [clash, offered] = [error.message, error.problem.suggestion];
      form.elements.name.value = offered;
    });
  });
  return (verb, note) =>
    h(
      "form.stack",
      { onsubmit },
      nameField(!me(), offered),
      h("p.loss", { role: "alert" }, clash),
      h("button.btn.primary", verb),
      h("p.muted.centre", note, " No account needed."),
    );
}
