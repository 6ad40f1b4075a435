import { me } from "../core/session.js";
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
