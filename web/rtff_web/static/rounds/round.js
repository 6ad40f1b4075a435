// A round's page: saying that you are in, and then your table and the board.
import { ApiError } from "../core/api.js";
import { buzz, recall, stayAwake } from "../core/device.js";
import { h, tick } from "../core/dom.js";
import { go } from "../core/router.js";
import { guest, me } from "../core/session.js";
import { follow } from "../core/stream.js";
import { act } from "../ui/overlays.js";
import { failure, icon, iconButton, loading, loadStyles, menuItem, topBar } from "../ui/parts.js";
import { board, entrants, pathOf, roundTicket, stateOf } from "./parts.js";

const TOP_ROWS = 20;
const NAMES_SHOWN = 60;

/** @type {Record<string, string>} */
const TABLE_STATES = { drafting: "Drafting", playing: "Playing", finished: "Finished", void: "No result" };

/**
 * The top of the board and, wherever you are, you and your neighbours.
 * @param {RoundView} round
 */
function nearYou({ board: rows, you }) {
  const mine = rows.findIndex((row) => row.manager === you?.id);
  return rows.filter((_, index) => index < TOP_ROWS || (mine >= 0 && Math.abs(index - mine) <= 1));
}

/** @param {RoundView} round */
const tables = ({ tables: all, you }) =>
  h(
    "section.stack",
    h("h2", "Tables"),
    h(
      ".list",
      all.map(({ code, number, status, managers }) => {
        const isMine = code === you?.table;
        const title = `Table ${number}${isMine ? " (yours)" : ""}`;
        const href = `/${isMine ? "j" : "watch"}/${code}`;
        return menuItem("eye", title, `${managers.length} managers · ${TABLE_STATES[status]}`, { href });
      }),
    ),
  );

/**
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {View}
 */
function memberPage(path, signal) {
  /** Views that "Match my TV" still holds back, and before them the one that is shown. */
  const heard = /** @type {{at: number, view: RoundView}[]} */ ([]);
  let showsAll = false;
  /** @type {Followed<RoundView>} */
  const followed = follow(guest, path, signal, (view, _, before) => {
    document.title = `${view.title} · RTFF`;
    heard.push({ at: performance.now(), view });
    const wasWaiting = before?.status === "open" && view.status === "playing";
    if (!(wasWaiting && view.you?.table)) return;
    buzz();
    go(`/j/${view.you.table}`);
  });
  tick(signal);
  stayAwake(signal);

  /** @param {RoundView} latest */
  function heldBack({ you }) {
    const seconds = recall("hold")?.[you?.table ?? ""] ?? 0;
    const isDue = (/** @type {number} */ index) => heard[index]?.at <= performance.now() - 1000 * seconds;
    while (isDue(1)) heard.shift();
    return isDue(0) ? heard[0].view : null;
  }

  /** @param {RoundView} round */
  function scores(round) {
    const rows = showsAll ? round.board : nearYou(round);
    const showAll = () => {
      showsAll = true;
    };
    return (
      round.board[0] && [
        h("section.stack", h("h2", "Board"), board(round, rows)),
        rows.length < round.board.length &&
          h("button.btn", { onclick: showAll }, `Show all ${round.board.length}`),
        tables(round),
      ]
    );
  }

  /** @param {RoundView} round */
  function actions(round) {
    const { status, you } = round;
    if (status === "finished")
      return h("a.btn.primary", { href: `/c/${round.club.code}#season` }, "See the season’s standings");
    if (you?.table && status === "playing")
      return h("a.btn.primary", { href: `/j/${you.table}` }, "Go to my table");
    if (status !== "open")
      return h("a.btn", { href: `/c/${round.club.code}` }, "See the club’s other rounds");
    const enter = act(() => guest.post(`${pathOf(round)}/entries`));
    if (!you?.entered) return h("button.btn.primary", { key: "in", onclick: enter }, "I’m in");
    const wish = act(async () => (await import("./wishes.js")).wishSheet(round));
    const withdraw = act(() => guest.delete(`${pathOf(round)}/entries/me`));
    return [
      h(
        "p.centre.gain",
        { role: "status" },
        icon("check"),
        " You’re in. If you’re away, the clock picks for you.",
      ),
      h(
        ".row",
        h("button.btn.primary.grow", { onclick: wish }, icon("star"), round.match ? "Wish list" : "Autopick"),
        h("button.btn", { onclick: withdraw }, "I’m out"),
      ),
    ];
  }

  return () => {
    const latest = followed.view;
    if (followed.error || !latest) return followed.error ? failure(followed.error) : loading();
    const round = heldBack(latest);
    const menu = act(async () => (await import("./menu.js")).menuSheet(() => followed.view ?? latest));
    return h(
      ".page.round-page",
      topBar(h("a", { href: `/c/${latest.club.code}` }, latest.club.name), iconButton("more", "Menu", menu)),
      round
        ? [
            roundTicket(round),
            h("p.note", { class: round.status === "void" && "warn" }, icon("clock"), stateOf(round)),
            round.status === "open" ? entrants(round, NAMES_SHOWN) : scores(round),
          ]
        : h("p.note", icon("tv"), "The board is held back, to match your TV."),
      h(".dock", actions(round?.status === "playing" ? round : latest)),
    );
  };
}

/**
 * The address is also an invitation to the club.
 * @param {RoundVisit} visit
 */
export default async function roundPage({ code, id, signal }) {
  const path = `/v1/clubs/${code}/rounds/${id}`;
  const [found] = await Promise.all([
    me() && guest.get(path).catch((error) => error),
    loadStyles("/css/rounds.css"),
  ]);
  if (!found || found.code === "not_a_member")
    return (await import("./invitation.js")).invitation(code, path, signal);
  if (found instanceof ApiError) throw found;
  return memberPage(path, signal);
}
