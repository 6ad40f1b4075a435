// Fixtures, the table or bracket, and the champion, for both games.
import { clubButton } from "../club/from-room.js";
import { sleep } from "../core/clock.js";
import { h, tick } from "../core/dom.js";
import { act } from "../ui/overlays.js";
import { icon, loadStyles } from "../ui/parts.js";
import { ticket } from "../ui/ticket.js";
import { coverageNote } from "./coverage.js";
import { fixtureRow, managerLabel } from "./fixture.js";
import { matchSheet } from "./host.js";
import { league } from "./league.js";
import { holdSeconds } from "./hold.js";
import { rematchButton } from "./rematch.js";
import { formatName, isOneMatch } from "./setup.js";

/** @param {Stage} stage */
export default async function competition(stage) {
  await loadStyles("/css/competition.css");
  const { api, signal, mode } = stage;
  const { code, kind } = stage.room();
  /** By game, then manager. @type {Record<string, Record<string, number>>} */
  const liveScores = {};
  const addressOf = (/** @type {string} */ game) => `/${mode}/${code}/${game}`;

  // Polled: a browser would run out of connections with a stream for each match.
  async function pollScores() {
    for (; !signal.aborted; await sleep(3000)) {
      for (const game of stage.room().games.filter((each) => each.status === "playing")) {
        const view = await api.get(`/v1/${kind === "rtff" ? "games" : "duels"}/${game.code}`).catch(() => ({ sides: [] }));
        const scores = (view.sides ?? view.standings).map((/** @type {any} */ each) => [each.manager, each.goals ?? each.total]);
        sleep(1000 * holdSeconds(code)).then(() => (liveScores[game.code] = Object.fromEntries(scores)));
      }
    }
  }

  /** @param {Fixture} each */
  const tie = (each) => fixtureRow(stage, each, liveScores[each.game ?? ""], each.game && addressOf(each.game));

  function actions() {
    const { status, you, host, games, next_game: next, why_not } = stage.room();
    if (status === "finished") return rematchButton(stage);
    const mine = games.find((each) => ["drafting", "playing"].includes(each.status) && each.managers.includes(you ?? ""));
    if (mine) return h("a.btn.primary", { href: addressOf(mine.code) }, "Go to your match");
    if (!next) return null;
    if (you !== host) return h("p.centre.muted", `Waiting for ${stage.name(host)} to start the next round`);
    const start = (/** @type {string} */ match_id) => api.post(`/v1/lobbies/${code}/games`, { number: next.number, match_id });
    const { match } = next;
    return [
      match && [ticket(match), coverageNote(match), why_not && h("p.centre.muted", why_not.reason),
        h("button.btn.primary", { disabled: !!why_not, onclick: act(() => start(match.id)) }, "Start the next round")],
      h("button.btn", { class: !match && "primary", onclick: () => matchSheet(`Round ${next.round}`, "Start the draft", start) }, match ? "Choose another match" : "Choose the next match"),
    ];
  }

  tick(signal);
  pollScores();
  return () => {
    const room = stage.room();
    const { rounds = [], table } = room.competition ?? {};
    const current = rounds.findIndex((round) => round.fixtures.some((each) => ["waiting", "playing"].includes(each.status)));
    const dock = actions();
    return h(".page.competition", { class: !table && "bracket" },
      stage.bar(formatName(room)),
      room.champions.length > 0 && h("section.champion", icon("cup"),
        h("p.eyebrow", isOneMatch(room) ? "Winner" : room.champions.length > 1 ? "Joint champions" : "Champion"), h("h2", room.champions.map(stage.name).join(" and "))),
      clubButton(stage),
      room.next_game && room.games.at(-1)?.status === "void" && h("p.note.warn", icon("whistle"), "That match had no result, so its round is played again."),
      league(room, (id) => managerLabel(stage, id)),
      h(".rounds", { tabindex: 0, role: "group", "aria-label": "Fixtures" }, rounds.map(({ name, fixtures }, index) => {
        const isNow = index === (current < 0 ? rounds.length - 1 : current);
        const created = (/** @type {any} */ el) => isNow && el.parentNode.scrollTo(el.offsetLeft - (mode === "tv" ? 0 : 40), 0);
        return h("section", { key: name + isNow, "aria-current": isNow, created }, h("h2", isOneMatch(room) ? "The match" : name), h("ol", { vars: { rows: fixtures.length } }, fixtures.map(tie)));
      })),
      dock && h(".dock", dock));
  };
}
