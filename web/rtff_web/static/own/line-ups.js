// The sheets in which a host enters both teams of a match that the room will score.
import { ApiError } from "../core/api.js";
import { recall, remember } from "../core/device.js";
import { h } from "../core/dom.js";
import { guest, me, signIn } from "../core/session.js";
import { matchRoomSheet } from "../room/host.js";
import { nameField } from "../ui/name-field.js";
import { act, closeSheet, openSheet } from "../ui/overlays.js";
import { choices, icon, loadStyles } from "../ui/parts.js";
import { READER, teamForm } from "./team-form.js";

const SIDES = /** @type {const} */ (["home", "away"]);
const TITLES = { home: "Home", away: "Away" };

/**
 * @param {string} title
 * @param {TypedMatch} match Changed in place.
 * @param {() => Promise<unknown>} save
 * @param {() => void} [changed]
 */
async function teamsSheet(title, match, save, changed = () => {}) {
  const [{ items: saved }] = await Promise.all([guest.get("/v1/own-teams"), loadStyles("/css/line-ups.css")]);
  const forms = { home: teamForm(match.home, changed), away: teamForm(match.away, changed) };
  /** @type {"home" | "away"} */
  let side = "home";
  const other = () => (side === "home" ? "away" : "home");

  /** @param {"home" | "away"} next */
  function show(next) {
    side = next;
    document.querySelector("dialog")?.scrollTo(0, 0);
  }

  const onsubmit = act(async () => {
    for (const each of /** @type {const} */ ([side, other()])) {
      if (!(await forms[each].check())) return show(each);
    }
    await save().catch((error) => {
      if (!(error instanceof ApiError && error.problem.side)) throw error;
      forms[error.problem.side].refuse(error.message);
      show(error.problem.side);
    });
  });

  /** @type {(each: typeof side) => [typeof side, Child]} */
  const tab = (each) => [each, [TITLES[each], forms[each].isReady() && [" ", icon("check")]]];

  openSheet(title, () =>
    h(
      "form.stack",
      { onsubmit },
      choices("Team", SIDES.map(tab), side, show),
      h(".stack", { key: side }, forms[side].view(saved)),
      h(
        ".confirm",
        h(
          "button.btn.primary",
          forms[other()].isReady() ? "Use these line-ups" : `Next: the ${other()} team`,
        ),
      ),
    ),
  );
}

/**
 * Makes the match. What has been typed outlasts a closed sheet.
 * @param {(id: string, match: TypedMatch) => unknown} use
 * @param {RoomMatch} [like] A listed match to take the teams' names from.
 */
export function newMatchSheet(use, like) {
  const blank = {
    home: { name: like?.home ?? "", line_up: "" },
    away: { name: like?.away ?? "", line_up: "" },
  };
  /** @type {TypedMatch} */
  const match = (!like && recall("line-ups")) || { ...blank, competition: like?.competition ?? undefined };
  async function save() {
    await use((await guest.post("/v1/own-matches", match)).id, match);
    remember("line-ups", null);
  }
  return teamsSheet("Score it ourselves", match, save, () => remember("line-ups", match));
}

/** From the home screen: a name if need be, the teams, and then the room. */
export function hostOwnMatch() {
  const hint = () => h("p.note", icon("whistle"), "With the Big moments rules, one person can score it all.");
  const enterTeams = () =>
    newMatchSheet((id, { home, away }) =>
      matchRoomSheet(`${home.name} v ${away.name}`, () => ({ match_id: id }), hint),
    );
  if (me()) return enterTeams();
  const onsubmit = act(({ name }) => signIn(name).then(enterTeams));
  openSheet("Score it ourselves", () =>
    h(
      "form.stack",
      { onsubmit },
      h(
        "p",
        "Any match, on television or from the touchline. Paste the line-ups, and each phone keeps score for a rival’s footballers.",
      ),
      nameField(true),
      h("button.btn.primary", "Enter the line-ups"),
    ),
  );
}

/**
 * Until the draft begins.
 * @param {string} id
 */
export async function correctLineUps(id) {
  const path = `/v1/own-matches/${id}`;
  const { match: sheet } = await guest.get(path);
  /** @param {{name: string, footballers: PastedFootballer[]}} team */
  async function asText({ name, footballers }) {
    const listed = footballers.map(({ name, number, position, starter }) => ({
      name,
      number,
      position,
      starter,
    }));
    return { name, line_up: (await guest.post(READER, { footballers: listed })).line_up };
  }
  const [home, away] = await Promise.all(SIDES.map((side) => asText(sheet[side])));
  const match = { home, away, competition: sheet.competition ?? undefined };
  await teamsSheet("The line-ups", match, () => guest.put(`${path}/line-ups`, match).then(closeSheet));
}
