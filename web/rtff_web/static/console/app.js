import { sleep } from "../core/clock.js";
import { h, mount, redraw } from "../core/dom.js";
import { act, closeSheet, startOverlays } from "../ui/overlays.js";
import { field, icon, loadArt } from "../ui/parts.js";
import { matchScreen } from "./match.js";
import { signIn, signOut, token } from "./operator.js";
import { overview } from "./overview.js";
import { ROOMS, roomsScreen } from "./rooms.js";

const REFRESH_MS = 2000;
const [main, overlays] = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main, #overlays"));
const chosen = () => (location.hash === ROOMS ? roomsScreen() : location.hash.length > 1 ? matchScreen(location.hash.slice(1)) : overview());
let screen = chosen();
let trouble = "";

async function refresh() {
  try {
    if (token()) await screen.load();
    trouble = "";
  } catch (/** @type {any} */ error) {
    trouble = error.message;
    if (error.status === 401) signOut();
  }
  redraw();
}

const signInForm = () =>
  h("form.page.sign-in", { onsubmit: act(({ given }) => signIn(given).then(refresh)) },
    h("h1", "RTFF console"),
    h("div", field("Operator’s token", { name: "given", type: "password" })),
    h("small.muted", "It is RTFF_OPERATOR_TOKEN, or the one that rtff up keeps in its data folder."),
    h("button.btn.primary", "Sign in"));

const page = () =>
  h(".page.console", { key: location.hash },
    h("header.bar",
      location.hash && h("a.round", { href: "#", "aria-label": "All matches" }, icon("home")),
      h("h1.grow", "RTFF console"),
      location.hash !== ROOMS && h("a.btn.small", { href: ROOMS }, "Rooms and reports"),
      h("button.btn.small", { onclick: signOut }, "Sign out")),
    trouble && h("p.note.warn", { role: "alert" }, icon("offline"), `Not up to date: ${trouble}`),
    screen.view());

addEventListener("hashchange", () => {
  closeSheet();
  screen = chosen();
  scrollTo(0, 0);
  refresh();
});
loadArt("/art/icons.svg");
startOverlays(overlays);
mount(main, () => (token() ? page() : signInForm()));
for (;;) {
  if (!document.hidden) await refresh();
  await sleep(REFRESH_MS);
}
