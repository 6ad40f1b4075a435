// All of a game's news, and what it says that each footballer has paid.
import { keepTrying } from "../core/retry.js";

/** @type {WeakMap<GameNews[], Map<string, number>>} */
const sums = new WeakMap();

/**
 * A stream opens with only the latest news, so the rest is read once.
 * @param {Game} game
 */
export function loadEarlier(game) {
  game.hasAllNews = !game.view.seed_hash || game.news[0]?.kind === "draft_locked";
  keepTrying(game.signal, async () => {
    if (game.hasAllNews) return;
    /** @type {GameView} */
    const { news } = await game.api.get(`${game.path}?since=0`);
    const first = game.news[0]?.seq ?? game.view.seq + 1;
    game.news = [...news.filter((item) => item.seq < first), ...game.news];
    game.hasAllNews = true;
  });
}

/**
 * With cards, as the manager's receipt has it: a sub and a lost gamble are no footballer's doing.
 * @param {Game} game
 * @param {string} manager
 * @param {string} footballer
 */
export function paid({ news }, manager, footballer) {
  if (!sums.has(news)) {
    const all = new Map();
    for (const item of news) {
      if (item.type !== "line" || /sub|gamble/.test(item.reversed_kind ?? item.kind)) continue;
      const key = `${item.manager} ${item.footballer}`;
      all.set(key, (all.get(key) ?? 0) + item.points);
    }
    sums.set(news, all);
  }
  return sums.get(news)?.get(`${manager} ${footballer}`) ?? 0;
}
