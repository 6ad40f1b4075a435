import { h } from "../core/dom.js";
import { choices, icon } from "../ui/parts.js";
import { amount } from "../ui/text.js";
import { booking } from "./board.js";
import { cardIcon, rule } from "./catalogue.js";
import { opens } from "./on-tap.js";
import { isBig, opensReceipt, tell } from "./story.js";

const PAGE = 30;
const PASSES_GROUPED_SECONDS = 300;

/** An action that house rules make worth nothing would only bury those that score. @param {GameNews} item */
const isWorthless = (item) => item.worth === 0 && !item.points && !item.effects?.length && !isBig(item);

/** Newest first. A footballer's passes share a row while they pay the same. @param {Game} game @param {string} filter @returns {FeedRow[]} */
function rowsOf(game, filter) {
  const { you, moments } = game.view;
  /** @type {FeedRow[]} */
  const rows = [];
  const [passes, told] = [new Map(), new Set()];
  const reversed = new Set(game.news.map((item) => item.reverses));
  let [seq, nth] = [0, 0];
  for (const item of game.news) {
    [seq, nth] = [item.seq, item.seq === seq ? nth + 1 : 0];
    const isLine = item.type === "line";
    const isWanted = filter === "Mine" ? item.manager === you || item.target === you : filter === "All" || (isLine ? isBig(item) : item.kind === "card_played");
    if (!isWanted || isWorthless(item) || /^(manager_sub|reopened)$/.test(item.kind) || (!isLine && !tell(game, item))) continue;
    // A lost gamble does not tell of the goal that lost it.
    if ((item.reversed_kind ?? item.kind) !== "gamble_lost") told.add(item.event ?? item.off);
    const isVoid = item.kind === "action" && reversed.has(item.event);
    const run = item.kind === "action" && item.action === "pass" && !isVoid && !isBig(item) && [item.manager, item.footballer, item.points].join();
    const group = passes.get(run);
    if (run && group && item.at - group.lines[0].at < PASSES_GROUPED_SECONDS) {
      group.lines.push((group.item = item));
    } else passes.set(run, rows[rows.push({ key: `${seq}.${nth}`, item, lines: isLine ? [item] : [], isVoid }) - 1]);
  }
  const isTold = (/** @type {any} */ moment) => moment.kind !== "reopened" && (told.has(moment.id) || (moment.off && told.has(moment.off)));
  const others = filter === "Mine" ? [] : moments.filter((each) => !isTold(each));
  return [...rows, ...others.map((item) => ({ key: `moment ${item.id}`, item, lines: [] }))].sort((a, b) => a.item.at - b.item.at).reverse();
}

/** @param {Game} game @param {FeedRow} row */
function draw(game, { key, item, lines, isVoid }) {
  const [minute, what] = [h("time", `${item.minute}′`), item.kind === "action" ? item.action : item.kind];
  const mark = /^(yellow|red)_card$/.test(what) ? booking(what === "red_card") : /^(own_)?goal$/.test(what) && icon("ball");
  if (!lines.length) {
    const card = rule[item.card ?? ""];
    const parts = [minute, card ? cardIcon(card) : mark || icon(item.off ? "swap" : item.deal ? "cards" : "whistle"), h("span.grow", tell(game, item))];
    return what === "card_played"
      ? h("li", { key }, h("button.event.card_played", { onclick: opens(card.name, () => import("./sheets/play.js"), { game, play: item }) }, parts, icon("next")))
      : h("li.event", { key, class: [item.type ?? "moment", what] }, parts);
  }
  const causes = [...(item.effects ?? []), ...(item.cards ?? [])].map((/** @type {any} */ each) => rule[each.effect ?? each.card].name);
  return h("li", { key },
    h("button.event", { class: isVoid ? "void" : [isBig(item) && "big", what === "goal" && what], onclick: opensReceipt(game, lines) },
      minute, game.avatar(item.manager),
      h("span.grow.lines",
        h("b", lines.length > 1 ? `${lines.length} passes: ${game.footballers[item.footballer].short}` : tell(game, item)),
        h("small.clip", [game.name(item.manager), ...causes].join(" · "))),
      mark, amount(item.points * lines.length)));
}

/** @param {Game} game @returns {View} */
export function feed(game, filter = "All") {
  let shown = PAGE;
  let cache = { from: /** @type {unknown[]} */ ([]), rows: /** @type {FeedRow[]} */ ([]) };
  return () => {
    const from = [game.news, game.view.moments, filter];
    if (from.some((each, index) => each !== cache.from[index])) cache = { from, rows: rowsOf(game, filter) };
    const filters = ["All", ...(game.view.you ? ["Mine"] : []), "Big"];
    return h("section.stack.feed",
      h(".row", h("h2.grow", "Feed"), game.mode !== "tv" && choices("Show", filters.map((name) => [name, name]), filter, (name) => (filter = name))),
      h("ol", { key: filter, "aria-label": "Feed" }, cache.rows.slice(0, shown).map((row) => draw(game, row))),
      !game.hasAllNews ? h("p.more", "Loading what came before…") : !cache.rows[0] && h("p.muted.centre", "Nothing yet"),
      cache.rows.length > shown && game.mode !== "tv" && h("button.more", { onclick: () => (shown += PAGE) }, "Show earlier"));
  };
}
