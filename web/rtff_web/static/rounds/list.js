// The rounds on a club's page: those to come, and its history.
import { h } from "../core/dom.js";
import { paged } from "../core/paged.js";
import { act } from "../ui/overlays.js";
import { icon, loadStyles, menuItem } from "../ui/parts.js";
import { inPoints, localTime, ordinal } from "../ui/text.js";
import { pageOf, pathOf, stateOf } from "./parts.js";

/** @param {ListedRound} round */
function playedRound(round) {
  const { id, title, draft_at, status, managers, result } = round;
  const detail = `${localTime(draft_at)} · ${status === "void" ? "Off" : `${managers} played`}`;
  return h(
    "a.item",
    { key: id, href: pageOf(round) },
    h("span.grow", h("b", title), h("small", detail)),
    result && h("b.result", ordinal(result.place), h("small", inPoints(result.total))),
  );
}

/**
 * It reloads whenever the club's news tells of a round.
 * @param {{code: string, api: Client, club: () => {news: {seq: number, kind: string}[], you: {admin: boolean} | null}}} context
 * @returns {Promise<View>}
 */
export async function roundList({ code, api, club }) {
  const [coming, played] = ["false", "true"].map((over) =>
    paged(api, `/v1/clubs/${code}/rounds`, () => ({ over })),
  );
  const lastTold = () =>
    Math.max(0, ...club().news.map(({ kind, seq }) => (kind.startsWith("round_") ? seq : 0)));
  const reload = () => Promise.all([loadComing(), played.refresh()]);
  let told = lastTold();

  async function loadComing() {
    await coming.refresh();
    // They come in the order of their making, so the next to be played may be on any page.
    while (coming.next && !coming.error) await coming.load(coming.next);
  }

  /** @param {ListedRound} round */
  function comingRound(round) {
    const { id, title, status, managers, entered, table } = round;
    const enter = act(() => api.post(`${pathOf(round)}/entries`).then(loadComing));
    const action = table
      ? h("a.btn.small.go", { href: `/j/${table}` }, "My table")
      : entered
        ? h("span.tag.hot", "You’re in")
        : status === "open" &&
          club().you &&
          h("button.btn.small.go", { "aria-label": `I’m in: ${title}`, onclick: enter }, "I’m in");
    return h(
      "li.item.coming",
      { key: id },
      h("a.grow", { href: pageOf(round) }, h("b", title), h("small", `${stateOf(round)} · ${managers} in`)),
      action,
    );
  }

  /** @param {FollowedTeam | null} team */
  function adminItems(team) {
    const add = act(async () => (await import("./new-round.js")).newRoundSheet(code));
    const follow = act(async () => (await import("./team.js")).teamSheet(code, team));
    return [
      h("button.btn.primary", { onclick: add }, icon("plus"), "New round"),
      menuItem("star", team ? `Following ${team.name}` : "Follow a team", "Its matches become rounds", {
        onclick: follow,
      }),
    ];
  }

  await Promise.all([reload(), loadStyles("/css/rounds.css")]);
  return () => {
    if (lastTold() > told) {
      told = lastTold();
      act(reload)();
    }
    const { team = null } = /** @type {{team?: FollowedTeam}} */ (coming);
    const soonestFirst = [...coming.items].sort((a, b) => a.draft_at.localeCompare(b.draft_at));
    return [
      h(
        "section.stack",
        h("h2", "Next rounds"),
        coming.error && h("p.note", icon("offline"), coming.error),
        soonestFirst[0] ? h("ul.list", soonestFirst.map(comingRound)) : h("p.muted", "No round is planned."),
        club().you?.admin ? adminItems(team) : team && h("small.muted", `The club follows ${team.name}.`),
      ),
      played.items[0] &&
        h(
          "section.stack",
          h("h2", "Played"),
          h(".list", played.items.map(playedRound)),
          played.more("rounds"),
        ),
    ];
  };
}
