// The board of an RTFF draft: both XIs on a pitch or in a list.
import { h } from "../core/dom.js";
import { drafting } from "../room/drafting.js";
import { shirt } from "../ui/kits.js";
import { choices, icon, loadStyles } from "../ui/parts.js";
import { finds } from "../ui/search.js";
import { lineUps } from "./line-ups.js";

const SIDES = /** @type {const} */ (["home", "away"]);
const LINES = ["GK", "DF", "MF", "FW"];

const news = (/** @type {Footballer} */ who) => (who.replaced_by ? `Replaced by ${who.replaced_by.name}` : who.sent_off && "Sent off");
const about = (/** @type {Footballer} */ who) => news(who) || `${who.position} · ${who.team}`;
const expected = (/** @type {Footballer} */ who) => who.expected != null && `${Math.round(who.expected)} pts expected`;
const lately = (/** @type {Footballer} */ who) => !!who.form?.length && `Last starts: ${who.form.join(", ")}`;

/** @param {Stage} stage */
export default async function draft(stage) {
  await loadStyles("/css/draft.css");
  let [search, layout] = ["", "Pitch"];
  /** @type {Record<string, Footballer>} */
  let footballers = {};
  /** @type {Draft} */
  let view;
  /** @type {Offer} */
  let offer;

  /** @param {string} selector @param {Footballer} who @param {...Child} content */
  function choice(selector, who, ...content) {
    const [{ taken, queued, props }, rating] = [offer(who.id), who.rating.toFixed(1)];
    const facts = [who.name, who.position, who.team, `rated ${rating}`, expected(who), lately(who), news(who), taken && `taken by ${stage.name(taken)}`, queued && `queued ${queued}`];
    return h(selector, { ...props, class: taken && "taken", "aria-label": facts.filter(Boolean).join(", ") },
      h("span.kit", shirt(who.kit), taken ? stage.avatar(taken) : queued > 0 && h("span.badge", queued),
        news(who) && icon(who.replaced_by ? "swap" : "booking")),
      content, h("span.rating", who.expected == null ? rating : Math.round(who.expected)));
  }

  const pitch = () =>
    h(".pitch", [view.match.home, view.match.away].map((team, side) =>
      h(".half", { role: "group", "aria-label": team }, h("span.club.clip", team),
        LINES.map((position) => h(".line", Object.values(footballers).filter((who) => who.side === side && who.position === position)
          .map((who) => choice("button.spot", who, h("b.clip", who.short))))))));

  function list() {
    const found = Object.values(footballers).filter((who) => finds(search, who.name, who.team) || who.position === search.trim().toUpperCase());
    found.sort((a, b) => +!!offer(a.id).taken - +!!offer(b.id).taken || (b.expected ?? 0) - (a.expected ?? 0) || b.rating - a.rating);
    return h(".list", found.length
      ? found.map((who) => choice("button.item", who, h("span.grow.lines", h("b.clip", who.name), h("small.clip", about(who)), lately(who) && h("small.clip", lately(who)))))
      : h("p.note", "No starter has that name."));
  }

  return drafting(stage, `/v1/drafts/${stage.code}`, {
    title: "The draft",
    tips: [{ id: "pick", text: "Take turns to pick footballers from this match: all that they do will score for you. The higher the figure by a shirt, the more he should earn." }],
    describe: (_, id) => ({ short: footballers[id].short, detail: [h("b", footballers[id].name), ` · ${about(footballers[id])} · rated ${footballers[id].rating.toFixed(1)}`,
      [expected, lately].map((fact) => fact(footballers[id])).filter(Boolean).map((fact) => ` · ${fact}`)] }),
    changed(next) {
      view = next;
      footballers = lineUps(...SIDES.map((side) => ({ name: view.match[side], footballers: view.footballers.filter((who) => who.team === side) })));
    },
    draw(_, offered) {
      offer = offered;
      return [stage.notice(view.match.status, view.match.suspended_for),
        stage.mode !== "tv" && h(".row.finder",
          h("input", { type: "search", "aria-label": "Find a footballer", placeholder: "Find a footballer", value: search, oninput: (event) => (search = event.target.value) }),
          choices("Layout", [["Pitch", "Pitch"], ["List", "List"]], search ? "List" : layout, (name) => ([layout, search] = [name, ""]))),
        search || layout === "List" ? list() : pitch(),
        stage.mode !== "tv" && view.footballers[0].expected != null && h("small.centre", "Each figure is the points expected of that place, his substitute’s included.")];
    },
  });
}
