// The wish list, from which the clock picks for a manager who is away.
import { h } from "../core/dom.js";
import { guest } from "../core/session.js";
import { act, closeSheet, openSheet, toast } from "../ui/overlays.js";
import { icon, iconButton, setting } from "../ui/parts.js";
import { finds } from "../ui/search.js";
import { pathOf } from "./parts.js";

const MOST_WISHES = 64;

/** @type {[boolean, string][]} */
const AUTOPICK = [
  [false, "Wait for me"],
  [true, "Autopick"],
];

/** @param {RoundView} round */
export async function wishSheet(round) {
  const { match } = round;
  const path = `${pathOf(round)}/entries`;
  /** @type {RoundEntry} */
  const entry = await guest.get(`${path}/me`);
  const known = entry.footballers.sort(
    (a, b) => Number(b.starter) - Number(a.starter) || b.rating - a.rating,
  );
  const wishes = entry.wishes.flatMap((id) => known.filter((each) => each.id === id));
  let { autopick } = entry;
  let search = "";

  const onclick = act(async () => {
    await guest.post(path, { wishes: wishes.map((each) => each.id), autopick });
    closeSheet();
    toast("Saved for the draft.", "good");
  });

  /** @param {RoundFootballer} who */
  const about = ({ name, position, team, starter }) =>
    h(
      "span.grow",
      h("b", name),
      h("small", `${position} · ${match?.[team]}${starter ? "" : " · on the bench"}`),
    );

  /** @type {(who: RoundFootballer, index: number) => Child} */
  const wished = (who, index) =>
    h(
      "li.item",
      { key: who.id },
      h("b", index + 1),
      about(who),
      index > 0 &&
        iconButton("up", `Move ${who.name} up`, () => wishes.splice(index - 1, 2, who, wishes[index - 1])),
      iconButton("close", `Remove ${who.name}`, () => wishes.splice(index, 1)),
    );

  /** @param {RoundFootballer} who */
  const onOffer = (who) =>
    !wishes.includes(who) &&
    finds(search, who.name, match?.[who.team] ?? "") &&
    h(
      "button.item",
      { key: who.id, disabled: wishes.length >= MOST_WISHES, onclick: () => wishes.push(who) },
      about(who),
      icon("plus"),
    );

  const list = () => [
    h("p", "If your time runs out, or with autopick, you get the first starter here who is still free."),
    !match?.has_line_ups && h("p.note", icon("clock"), "The line-ups are not out. These played last time."),
    h("ol.list", { "aria-label": "Your wishes" }, wishes.map(wished)),
    h("input", {
      type: "search",
      "aria-label": "Find a footballer",
      placeholder: "Name or team",
      oninput: ({ target }) => {
        search = target.value;
      },
    }),
    h(".list", known.map(onOffer)),
  ];

  openSheet(match ? "Wish list" : "Autopick", () => [
    setting("When it is my turn", AUTOPICK, autopick, (chosen) => {
      autopick = chosen;
    }),
    known[0]
      ? list()
      : match && h("p.note", icon("clock"), "You can rank footballers once the line-ups are in."),
    h(".confirm", h("button.btn.primary", { onclick }, "Save")),
  ]);
}
