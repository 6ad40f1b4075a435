import { act } from "../ui/overlays.js";
import { menuItem } from "../ui/parts.js";

/** A menu's line that opens the sheet, which is loaded only then. */
export const remindersItem = () =>
  menuItem("bell", "Reminders", "Notifications and your calendar", {
    onclick: act(async () => (await import("./sheet.js")).openReminders()),
  });
