// What clubs put on the home screen.
import { secondsUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { paged } from "../core/paged.js";
import { guest, me } from "../core/session.js";
import { act } from "../ui/overlays.js";
import { menuItem } from "../ui/parts.js";
import { localTime } from "../ui/text.js";
import { callToDraft } from "./draft-call.js";
import { counted } from "./words.js";

const ROUNDS_SHOWN = 3;
const [POLL_MS, POLL_MS_WHEN_DUE] = [20_000, 3000];
const WAITS = { line_ups: "When the line-ups come", new_date: "Postponed", draft_at: "" };

/** @param {MyNextRound} round */
function roundLine({ id, club, title, status, entered, table, draft_at, waiting_for }) {
  const isOpen = status === "open";
  const when = isOpen ? WAITS[waiting_for ?? "draft_at"] || localTime(draft_at) : "Under way";
  const call = table ? "Your table" : !isOpen ? "Watch" : entered ? "You’re in" : "Are you in?";
  return h(
    "a.item",
    { key: id, href: table ? `/j/${table}` : `/c/${club.code}/r/${id}` },
    h("span.grow", h("b", title), h("small.clip", club.name), h("small", when)),
    h("span.tag", { class: (table || (isOpen && !entered)) && "hot" }, call),
  );
}

/** @param {AbortSignal} signal */
export function myClubs(signal) {
  const clubs = paged(guest, "/v1/guests/me/clubs");
  const rounds = paged(guest, "/v1/guests/me/rounds");
  if (me()) for (const list of [clubs, rounds]) list.refresh();
  // A draft starts by itself, perhaps while this screen is open.
  let readAt = performance.now();
  async function refresh() {
    if (document.hidden || clubs.items.length === 0) return;
    readAt = performance.now();
    const open = rounds.items.filter((round) => round.status === "open").map((round) => round.id);
    await rounds.refresh();
    callToDraft(rounds.items, (id) => open.includes(id), signal);
  }
  /** @param {MyNextRound} round */
  const isDue = (round) => round.entered && round.waiting_for === "draft_at" && !secondsUntil(round.draft_at);
  const isStale = () => rounds.items.some(isDue) || performance.now() - readAt > POLL_MS;
  const timer = setInterval(() => isStale() && refresh(), POLL_MS_WHEN_DUE);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  const found = act(async () => (await import("./entering.js")).foundSheet());

  /** @param {MyClub} club */
  const clubLine = ({ code, name, size }) =>
    menuItem("cup", name, counted(size, "member"), { key: code, href: `/c/${code}` });

  return {
    /** Its round stands for it. @param {string} room */
    isTable: (room) => rounds.items.some((round) => round.table === room),
    playing: () => rounds.items.filter((round) => round.table).map(roundLine),
    coming: () =>
      rounds.items
        .filter((round) => !round.table)
        .slice(0, ROUNDS_SHOWN)
        .map(roundLine),
    list: () =>
      clubs.items.length > 0 &&
      h("section.stack", h("h2", "Your clubs"), h(".list", clubs.items.map(clubLine)), clubs.more("clubs")),
    start: () => menuItem("plus", "Start a club", "Rounds, a season’s table, honours", { onclick: found }),
  };
}
