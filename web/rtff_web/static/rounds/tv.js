// A round on a big screen: how to join, and who is in or the board.
import { shortLink } from "../core/address.js";
import { stayAwake } from "../core/device.js";
import { h, tick } from "../core/dom.js";
import { guest, me } from "../core/session.js";
import { follow } from "../core/stream.js";
import { art, failure, loading, loadStyles } from "../ui/parts.js";
import { codeTiles } from "../ui/share.js";
import { board, entrants, pathOf, roundTicket, spectatorOf, stateOf } from "./parts.js";

const ROWS_A_COLUMN = 20;
const ROWS_A_SCREEN = 3 * ROWS_A_COLUMN;
const PAGE_MS = 10_000;

/**
 * A board too long for one screen turns its pages, and goes back to its top after each.
 * @param {RoundView} round
 */
function boardPage(round) {
  const turn = Math.floor(performance.now() / PAGE_MS);
  const laterPages = Math.ceil(round.board.length / ROWS_A_SCREEN) - 1;
  const page = laterPages && turn % 2 ? 1 + ((turn >> 1) % laterPages) : 0;
  const shown = Math.min(round.board.length, ROWS_A_SCREEN);
  const columns = Math.ceil(shown / ROWS_A_COLUMN);
  const rows = round.board.slice(page * ROWS_A_SCREEN, (page + 1) * ROWS_A_SCREEN);
  return h(".wall", { vars: { columns, rows: Math.max(8, Math.ceil(shown / columns)) } }, board(round, rows));
}

/**
 * A club that is closed to spectators can still be shown on a member's own screen.
 * @param {string} code
 */
const watcherOf = (code) =>
  spectatorOf(code).catch((error) => {
    if (error.code === "closed_to_spectators" && me()) return guest;
    throw error;
  });

/** @param {RoundVisit} visit */
export default async function roundTv({ code, id, signal }) {
  const [api] = await Promise.all([watcherOf(code), loadStyles("/css/rounds.css")]);
  if (signal.aborted) return loading;
  document.documentElement.classList.add("round-tv");
  signal.addEventListener("abort", () => document.documentElement.classList.remove("round-tv"));
  stayAwake(signal);
  tick(signal);
  /** @type {Followed<RoundView>} */
  const followed = follow(api, `/v1/clubs/${code}/rounds/${id}`, signal, ({ title }) => {
    document.title = `${title} · RTFF`;
  });

  return () => {
    const round = followed.view;
    if (followed.error || !round) return followed.error ? failure(followed.error) : loading();
    return h(
      ".page.round-screen",
      h(
        "header.bar",
        art("logo", { class: "logo" }),
        h("h1.grow.clip", round.club.name),
        h("p.display.state", stateOf(round)),
      ),
      h(
        ".stack.way-in",
        roundTicket(round),
        h("img.qr", { src: `${pathOf(round)}/qr.svg`, alt: "QR code that joins the club" }),
        h(
          "p.centre",
          `Scan to ${round.status === "open" ? "play" : "join"}, or enter the code at ${shortLink()}`,
        ),
        codeTiles(round.club.code),
      ),
      round.board[0] ? boardPage({ ...round, you: null }) : entrants(round, ROWS_A_SCREEN),
    );
  };
}
