// A round's menu: sharing it, its TV view, and what an admin may do.
import { linkTo } from "../core/address.js";
import { h } from "../core/dom.js";
import { guest } from "../core/session.js";
import { remindersItem } from "../reminders/item.js";
import { act, closeSheet, confirmed, openSheet } from "../ui/overlays.js";
import { menuItem } from "../ui/parts.js";
import { codeTiles, share } from "../ui/share.js";
import { timeField } from "./new-round.js";
import { pageOf, pathOf } from "./parts.js";

/** @param {RoundView} round */
function inviteSheet(round) {
  const link = linkTo(pageOf(round));
  openSheet("Invite", () => [
    h("img.qr", { src: `${pathOf(round)}/qr.svg`, alt: `QR code for ${link}` }),
    codeTiles(round.club.code),
    h(
      "button.btn.primary",
      { onclick: () => share(`${round.club.name}: ${round.title}`, link) },
      "Share the link",
    ),
  ]);
}

/** @param {RoundView} round */
function timeSheet(round) {
  const onsubmit = act(({ draft_at }) =>
    guest.patch(pathOf(round), { draft_at: new Date(draft_at).toISOString() }).then(closeSheet),
  );
  openSheet("Change the time", () =>
    h(
      "form.stack",
      { onsubmit },
      timeField(Date.parse(round.draft_at)),
      h("button.btn.primary", "Move the draft"),
    ),
  );
}

/** @param {RoundView} round */
async function rulesSheet(round) {
  const [{ ruleBook }, { houseRulesPanel }] = await Promise.all([
    import("../rtff/catalogue.js"),
    import("../rtff/house-rules.js"),
  ]);
  const book = await ruleBook();
  openSheet("This round’s rules", () => houseRulesPanel(book, round.house_rules));
}

/** @param {RoundView} round */
function adminItems(round) {
  const isOpen = round.status === "open";
  const awaitsKickOff =
    round.status === "playing" && ["scheduled", "postponed"].includes(round.match?.status ?? "");
  const start = act(async () => {
    const text = `${round.entries.length} in so far. Nobody can enter afterwards.`;
    if (await confirmed("Start the draft now?", text, "Start")) await guest.post(`${pathOf(round)}/start`);
  });
  const callOff = act(async () => {
    if (await confirmed("Call this round off?", "It will not count.", "Call it off"))
      await guest.delete(pathOf(round));
  });
  return [
    isOpen && menuItem("play", "Start now", "Otherwise it starts by itself", { onclick: start }),
    isOpen && menuItem("clock", "Change the time", "Of the draft", { onclick: () => timeSheet(round) }),
    (isOpen || awaitsKickOff) && menuItem("close", "Call it off", "Until kick-off", { onclick: callOff }),
  ];
}

/** @param {() => RoundView} latest */
export const menuSheet = (latest) =>
  openSheet("This round", () => {
    const round = latest();
    return h(
      ".list",
      menuItem("share", "Invite", "A link, a code and a QR code", { onclick: () => inviteSheet(round) }),
      menuItem("tv", "TV view", "The board and the code, for a big screen", { href: `${pageOf(round)}/tv` }),
      Object.keys(round.house_rules)[0] &&
        menuItem("book", "House rules", "What differs from the book", {
          onclick: act(() => rulesSheet(round)),
        }),
      round.you && remindersItem(),
      round.you?.admin && adminItems(round),
    );
  });
