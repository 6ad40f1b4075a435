// The club's menu, and the admin's settings in it.
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { remindersItem } from "../reminders/item.js";
import { act, closeSheet, confirmed, openSheet, toast } from "../ui/overlays.js";
import { field, menuItem, setting } from "../ui/parts.js";

/** @type {[ClubView["spectators"], string][]} */
const SPECTATORS = [
  ["read", "Read the chat"],
  ["watch", "Only watch"],
  ["closed", "Stay out"],
];

/** @param {ClubPage} page */
export async function renewInvitation({ api, path }, why = "") {
  const text = `${why} The old link and code will work for members only, and spectators will need the new one.`;
  if (!(await confirmed("Renew the invitation?", text, "Renew"))) return;
  toast(`The new code is ${(await api.post(`${path}/invitation`)).code}.`, "good");
}

/** @param {ClubPage} page */
function settingsSheet(page) {
  const { api, path, club } = page;
  const rename = act((fields) => api.patch(path, fields).then(closeSheet));
  const letSpectators = (/** @type {string} */ access) =>
    act(() => api.put(`${path}/spectators`, { access }))();
  openSheet("Club settings", () => [
    h(
      "form.row.save",
      { onsubmit: rename },
      field("The club’s name", { name: "name", value: club().name, maxlength: 120 }),
      h("button.btn", "Save"),
    ),
    setting("Spectators", SPECTATORS, club().spectators, letSpectators),
    menuItem("again", "Renew the invitation", "Stops strangers who have the old one", {
      onclick: act(() => renewInvitation(page)),
    }),
  ]);
}

/** @param {ClubPage} page */
async function houseRulesSheet({ path, api, club }) {
  if (club().you?.admin)
    return (await import("../rtff/house-rules-editor.js")).houseRulesSheet(api, path, club);
  const [{ ruleBook }, { houseRulesPanel }] = await Promise.all([
    import("../rtff/catalogue.js"),
    import("../rtff/house-rules.js"),
  ]);
  const book = await ruleBook();
  openSheet(
    "House rules",
    () => houseRulesPanel(book, club().house_rules) ?? h("p", "This club plays by the rule book."),
  );
}

/** @param {ClubPage} page */
export function menuSheet(page) {
  const { you, name } = page.club();
  const leave = act(async () => {
    const heir = you?.admin ? " If you are the last admin, the member of longest standing takes over." : "";
    if (
      !(await confirmed(
        "Leave this club?",
        `Your results stay, and the invitation lets you in again.${heir}`,
        "Leave",
      ))
    )
      return;
    await page.api.delete(`${page.path}/members/me`);
    go("/");
  });
  openSheet(name, () =>
    h(
      ".list",
      you?.admin &&
        menuItem("whistle", "Club settings", "Its name, spectators and the invitation", {
          onclick: () => settingsSheet(page),
        }),
      menuItem("book", "House rules", "For every round that has none of its own", {
        onclick: act(() => houseRulesSheet(page)),
      }),
      you && [
        remindersItem(),
        menuItem("phone", "Your recovery code", "In case you lose this phone", { href: "/seat" }),
        menuItem("leave", "Leave the club", "", { onclick: leave }),
      ],
    ),
  );
}
