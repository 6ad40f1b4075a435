// What a round's page, its TV view and the club's list of rounds share.
import { anybody, client } from "../core/api.js";
import { secondsUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { avatar } from "../ui/parts.js";
import { localTime, points } from "../ui/text.js";
import { ticket } from "../ui/ticket.js";

const COUNTDOWN_SECONDS = 3600;

/** @param {RoundSummary} round */
export const pageOf = (round) => `/c/${round.club.code}/r/${round.id}`;

/** @param {RoundSummary} round */
export const pathOf = (round) => `/v1/clubs/${round.club.code}/rounds/${round.id}`;

/** @param {string} code A club's. */
export async function spectatorOf(code) {
  const { token } = await anybody.post(`/v1/clubs/${code}/spectators`);
  return client(() => token);
}

/** @param {RoundSummary & Partial<Pick<RoundView, "tables">>} round */
export function stateOf({ status, waiting_for, draft_at, why_void, match, tables }) {
  if (status === "void") return `This round is off. ${why_void}`;
  if (status === "finished") return "Final result";
  if (status === "playing") {
    if (match?.status === "postponed") return "The match is postponed. The squads wait for it.";
    if (match?.status !== "scheduled") return "Being played";
    return tables?.every((each) => each.status !== "drafting")
      ? "Waiting for kick-off"
      : "The draft has begun";
  }
  if (waiting_for === "new_date") return "The match is postponed. The draft waits for its new date.";
  const left = secondsUntil(draft_at);
  const needsLineUps = waiting_for === "line_ups";
  if (!left) return needsLineUps ? "The draft starts when the line-ups are in" : "The draft is starting";
  const span = left > 60 ? `${Math.ceil(left / 60)} min` : `${Math.ceil(left)} s`;
  const when = left < COUNTDOWN_SECONDS ? `Draft in ${span}` : `Draft: ${localTime(draft_at)}`;
  return needsLineUps ? `${when}, or when the line-ups are in` : when;
}

/**
 * A round outlives what is known of its match.
 * @param {RoundSummary} round
 */
export const roundTicket = ({ match, format, title }) =>
  match || format !== "single" ? ticket(match) : h("p.display.centre", title);

/**
 * @param {RoundView} round
 * @param {RoundPlace[]} rows
 */
export function board(round, rows) {
  const people = new Map(round.entries.map((each) => [each.id, each]));
  const tables = new Map(round.tables.flatMap((table) => table.managers.map((id) => [id, table.number])));
  const shared = new Set(
    round.board.filter((row, index) => row.place === round.board[index + 1]?.place).map((row) => row.place),
  );
  /** @param {RoundPlace} row */
  function line({ manager, place, total }) {
    const who = people.get(manager) ?? { id: manager, name: "Somebody" };
    const isMine = manager === round.you?.id;
    return h(
      "li.item",
      { key: manager, class: isMine && "mine" },
      h("b.rank", shared.has(place) && "=", place),
      avatar(who),
      h("b.grow.clip", who.name),
      isMine && h("span.tag.hot", "You"),
      round.tables.length > 1 && h("small.at", h("span.sr", "Table "), h("i", "T"), tables.get(manager)),
      h("b.sum", { pulse: total }, points(total)),
    );
  }
  return h("ol.list.round-board", { glide: true, "aria-label": "Board" }, rows.map(line));
}

/**
 * @param {RoundView} round
 * @param {number} most
 */
export const entrants = ({ entries }, most) =>
  h(
    "section.stack.entrants",
    h("h2", entries.length ? `${entries.length} in` : "Nobody is in yet"),
    h(
      "ul.row.wrap",
      entries.slice(-most).map((who) => h("li.row", { key: who.id }, avatar(who), h("span.clip", who.name))),
    ),
    entries.length > most && h("small.muted", `And ${entries.length - most} more.`),
  );
