// A club's page: its tabs, under a bar with the chat and the menu.
import { appPath, at } from "../core/address.js";
import { h, redraw } from "../core/dom.js";
import { lazy } from "../core/router.js";
import { follow } from "../core/stream.js";
import { act, closeSheet } from "../ui/overlays.js";
import { choices, failure, icon, iconButton, loading, loadStyles, topBar } from "../ui/parts.js";
import { clubChat } from "./chat.js";
import { callToDraft } from "./draft-call.js";
import { invitePanel } from "./invite.js";
import { safeguard } from "./safeguard.js";

/** @type {Record<string, [string, Loader<ClubPage>]>} */
const TABS = {
  rounds: ["Rounds", async () => ({ default: (await import("../rounds/list.js")).roundList })],
  season: ["Season", () => import("./standings.js")],
  honours: ["Honours", () => import("./honours.js")],
  members: ["Members", () => import("./members.js")],
};

/** @param {Client} api @param {ClubPreview} found @param {AbortSignal} signal @returns {Promise<View>} */
export async function clubPage(api, { code, you, join_url }, signal) {
  await loadStyles("/css/club.css");
  if (signal.aborted) return loading;
  const path = `/v1/clubs/${code}`;
  /** @type {ClubPage} */
  const page = { api, code, path, club: () => /** @type {ClubView} */ (followed.view), turnTo };
  const chat = clubChat(page);
  const offerCode = you ? safeguard(signal) : null;
  /** @type {Followed<ClubView>} */
  const followed = follow(api, path, signal, (club, news) => {
    const begun = news.filter((item) => item.kind === "round_started").map((item) => item.round);
    if (club.you && begun[0]) act(() => findMyTable(begun))();
    document.title = `${club.name} · RTFF`;
    // So that an address copied from the bar is an invitation that works.
    const address = appPath().replace(/^\/c\/[^/]+/, `/c/${club.code}`);
    if (address !== appPath()) history.replaceState(history.state, "", at(address) + location.hash);
  });

  /** @param {(string | undefined)[]} begun */
  const findMyTable = async (begun) =>
    callToDraft((await api.get("/v1/guests/me/rounds")).items, (id) => begun.includes(id), signal);

  /** @type {Record<string, View>} */
  const views = {};
  let tab = Object.hasOwn(TABS, location.hash.slice(1)) ? location.hash.slice(1) : "rounds";
  /** @param {string} name */
  function turnTo(name) {
    tab = name;
    history.replaceState(history.state, "", `#${name}`);
  }
  const countdown = setInterval(() => tab === "rounds" && redraw(), 1000);
  signal.addEventListener("abort", () => clearInterval(countdown));
  const menu = act(async () => (await import("./menu.js")).menuSheet(page));
  const stepUp = act(() => api.put(`${path}/admins/${page.club().you?.id}`));

  return () => {
    if (followed.error) {
      if (document.querySelector("dialog")) closeSheet();
      return failure(followed.error);
    }
    const club = followed.view;
    if (!club) return loading();
    views[tab] ??= lazy(TABS[tab][1], page);
    return h(
      ".page.club-page",
      topBar(
        h("span", { class: club.name.length > 11 && "long" }, club.name),
        chat.button(),
        iconButton("more", "Menu", menu),
      ),
      choices(
        "The club",
        Object.entries(TABS).map(([name, [label]]) => [name, label]),
        tab,
        turnTo,
      ),
      !club.you && h("a.btn.primary", { href: `/c/${club.code}` }, "Join the club"),
      club.can_step_up &&
        h(
          "p.note",
          icon("whistle"),
          h("span.grow", "No admin has been here for over a week."),
          h("button.btn.small", { onclick: stepUp }, "Step up"),
        ),
      h(".stack", { key: tab }, views[tab]()),
      tab === "rounds" && club.you && [invitePanel(club, join_url.replace(/\w+$/, club.code)), offerCode?.()],
    );
  };
}
