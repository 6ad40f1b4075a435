// The operator's help for a room, and the messages that people have reported.
import { h } from "../core/dom.js";
import { act, confirmed } from "../ui/overlays.js";
import { field } from "../ui/parts.js";
import { isolate, localTime } from "../ui/text.js";
import { growing, operator } from "./operator.js";
import { facts, rows, section, words } from "./parts.js";

export const ROOMS = "#/rooms";
const LOBBY = "/v1/operator/lobby";

/** @param {number | null} seconds */
const lastSeen = (seconds) =>
  seconds === null ? "–" : seconds < 60 ? "Just now" : `${Math.floor(seconds / 60)} min ago`;

export function roomsScreen() {
  /** @type {{room: Room, host_silent_seconds: number | null} | undefined} */
  let found;
  let wanted = "";
  const reports = growing(() => `${LOBBY}/reports?`);

  async function look() {
    const code = wanted;
    const reply = await operator.get(`${LOBBY}/rooms/${encodeURIComponent(code)}`);
    if (code === wanted) found = reply;
  }
  /** @param {string} typed A code, or any link to the room. */
  function find(typed) {
    wanted = (typed.match(/\/(?:j|tv|watch)\/([^/?#]+)/)?.[1] ?? typed).replace(/[^\p{L}\p{N}]/gu, "") || "-";
    found = undefined;
    return look();
  }

  /** @param {Room} room */
  function roomPanel(room) {
    const path = `${LOBBY}/rooms/${room.code}`;
    const isOn = room.status === "open" || room.status === "playing";
    const close = act(async () => {
      const text = "Nobody can join or chat, and no further game starts. It cannot be opened again.";
      if (await confirmed(`Close room ${room.code}?`, text, "Close the room"))
        await operator.post(`${path}/close`).then(look);
    });
    /** @param {Named} who */
    function member(who) {
      const state = [
        who.id === room.host && (room.absent_host ? "Stand-in host" : "Host"),
        who.id === room.absent_host && "Host, away",
        who.bot && "Bot",
        !who.present && "Left",
      ];
      const canHost =
        room.status !== "closed" && who.present && !who.bot && (who.id !== room.host || !!room.absent_host);
      const handOver = act(() => operator.put(`${path}/host`, { id: who.id }).then(look));
      return h(
        ".item",
        { key: who.id },
        h("span.grow.lines", h("b.clip", who.name), h("small", state.filter(Boolean).join(" · "))),
        canHost &&
          h("button.btn.small", { "aria-label": `Make host: ${who.name}`, onclick: handOver }, "Make host"),
      );
    }
    return h(
      ".stack.found",
      h(
        "h3",
        `Room ${room.code}`,
        room.match && `: ${isolate(room.match.home)} v ${isolate(room.match.away)}`,
      ),
      facts({
        Status: words(room.status),
        Format: words(room.format),
        Games: room.games.length,
        "Host seen": lastSeen(found?.host_silent_seconds ?? null),
      }),
      h(".list", room.members.map(member)),
      isOn && h("button.btn.danger", { onclick: close }, "Close the room"),
    );
  }

  /** @param {ChatReport} report */
  function reportRow(report) {
    const path = `${LOBBY}/reports/${report.number}`;
    const button = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ work) =>
      h("button.btn.small", { onclick: act(() => work().then(reports.load)) }, label);
    const reporter = report.reporter === null ? "a spectator" : isolate(report.reporter);
    return h(
      ".panel.stack.report",
      { key: report.number },
      h("p", h("b", h("bdi", report.name), ": "), h("bdi", report.text)),
      h(
        "small.muted",
        `${words(report.place)} ${report.code} · ${localTime(report.reported_at)} · Reported by ${reporter}`,
        report.reason && [": ", h("bdi", report.reason)],
      ),
      h(
        ".row.wrap",
        button("Delete the message", () => operator.post(`${path}/uphold`)),
        button("Dismiss", () => operator.delete(path)),
        report.place === "room" && button("Show the room", () => find(report.code)),
      ),
    );
  }

  return {
    async load() {
      await Promise.all([reports.load(), found && look()]);
    },
    view: () =>
      h(
        ".columns",
        section(
          "Find a room",
          h(
            "form.row.finder",
            { onsubmit: act(({ code }) => find(code)) },
            field("Its code, or a link to it", { name: "code", autocapitalize: "characters" }),
            h("button.btn", "Find"),
          ),
          found && roomPanel(found.room),
        ),
        section("Reports", rows(reports, reportRow, "Nothing has been reported.")),
      ),
  };
}
