// One team of a match that its room scores: the text as pasted, and what the server understood of it.
import { h, redraw } from "../core/dom.js";
import { guest } from "../core/session.js";
import { act } from "../ui/overlays.js";
import { field, icon } from "../ui/parts.js";

export const READER = "/v1/own-matches/line-ups";
const PAUSE_MS = 400;
const POSITIONS = ["GK", "DF", "MF", "FW"];
const EXAMPLE = "1 Holt (GK), 2 Adeyemi, 5 Brandt (c), …\nSubs: Keane, Lund";

/**
 * @param {TypedTeam} team Changed in place.
 * @param {() => void} changed
 */
export function teamForm(team, changed) {
  /** @type {Understood | null} */
  let understood = null;
  let refusal = "";
  let [edits, pause] = [0, 0];
  let reading = Promise.resolve();

  /** @param {{line_up: string} | {footballers: PastedFootballer[]}} body */
  async function read(body) {
    const edit = ++edits;
    const reply = await guest.post(READER, body).catch((error) => error);
    if (edit !== edits) return;
    [understood, refusal] = reply instanceof Error ? [null, reply.message] : [reply, ""];
    if (understood && "footballers" in body) team.line_up = understood.line_up;
    team.name ||= understood?.title ?? "";
    changed();
    redraw();
  }

  function readText() {
    clearTimeout(pause);
    pause = 0;
    reading = read({ line_up: team.line_up });
  }

  /** @param {Partial<TypedTeam>} typed */
  function set(typed) {
    Object.assign(team, typed);
    changed();
    if (typed.line_up === undefined) return;
    edits++;
    clearTimeout(pause);
    pause = setTimeout(readText, PAUSE_MS);
  }

  /** @type {(who: PastedFootballer, change: Partial<PastedFootballer>) => void} */
  function fix(who, change) {
    // What is listed is about to be replaced by what has just been typed.
    if (pause) return;
    Object.assign(who, change);
    reading = read({ footballers: understood?.footballers ?? [] });
  }

  /** @param {PastedFootballer} who */
  function row(who) {
    const verb = who.starter ? "Bench" : "Start";
    const move = () => fix(who, { starter: !who.starter });
    return h(
      "li.row",
      h("small.muted", who.number),
      h("b.grow.clip", who.name),
      h(
        "select",
        {
          "aria-label": `Position of ${who.name}`,
          value: who.position,
          oninput: ({ target }) => fix(who, { position: target.value }),
        },
        POSITIONS.map((position) => h("option", position)),
      ),
      h("button.btn.small", { type: "button", "aria-label": `${verb} ${who.name}`, onclick: move }, verb),
    );
  }

  /** @type {(title: string, isStarter: boolean) => Child} */
  function group(title, isStarter) {
    const all = understood?.footballers.filter((who) => who.starter === isStarter) ?? [];
    return all[0] && h(".understood", h("h3.eyebrow", `${title}: ${all.length}`), h("ol", all.map(row)));
  }

  const problems = () => (refusal ? [refusal] : (understood?.problems ?? []));
  const isReady = () => !!team.name.trim() && !!understood && problems().length === 0;

  /** @param {SavedTeam[]} saved */
  function savedTeams(saved) {
    /** @param {SavedTeam} each */
    function chip(each) {
      const { id, name, line_up } = each;
      const forget = act(async () => {
        await guest.delete(`/v1/own-teams/${id}`);
        saved.splice(saved.indexOf(each), 1);
      });
      return h(
        "li.row",
        { key: id },
        h("button.btn.small", { type: "button", onclick: () => set({ name, line_up }) }, icon("again"), name),
        h("button.round", { type: "button", "aria-label": `Forget ${name}`, onclick: forget }, icon("close")),
      );
    }
    return saved[0] && h(".field", h("span", "Use a team again"), h("ul.row.saved-teams", saved.map(chip)));
  }

  if (team.line_up) readText();
  return {
    isReady,
    /** Waits for the latest text to be read. */
    async check() {
      if (!team.line_up) return false;
      if (pause || !understood) readText();
      await reading;
      return isReady();
    },
    /** @param {string} reason */
    refuse(reason) {
      refusal = reason;
    },
    /** @param {SavedTeam[]} saved */
    view: (saved) => [
      !team.line_up && savedTeams(saved),
      h(
        "label.field",
        h("span", "Line-up: paste or type it"),
        h("textarea", {
          rows: 5,
          required: true,
          spellcheck: "false",
          placeholder: EXAMPLE,
          value: team.line_up,
          "aria-invalid": problems().length > 0,
          "aria-describedby": "line-up-problems",
          oninput: ({ target }) => set({ line_up: target.value }),
        }),
      ),
      h(
        ".list.loss",
        { id: "line-up-problems", role: "status" },
        team.line_up && problems().map((problem) => h("p", problem)),
      ),
      field("Team name", {
        value: team.name,
        maxlength: 80,
        oninput: ({ target }) => set({ name: target.value }),
      }),
      understood?.ignored[0] && h("small.muted", `Left out: ${understood.ignored.join(" · ")}`),
      group("Starting", true),
      group("Subs", false),
    ],
  };
}
