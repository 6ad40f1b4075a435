/** The game after one event of its compact stream, with only the fresh news. @param {any} before @param {any} edits @param {number} seq */
export function unpack(before, edits, seq) {
  const text = (/** @type {string} */ short) => before.words[short] ?? short.slice(1);

  /** @param {any} old @param {any} change @returns {any} */
  function changed(old, change) {
    if (typeof change === "string") return text(change);
    if (!change || typeof change !== "object") return change;
    const isList = Array.isArray(old);
    const next = isList ? [...old] : Array.isArray(change) ? [] : { ...old };
    if (Array.isArray(change))
      next.splice(change[0], change[1], ...change.slice(2).map((each) => changed(null, each)));
    else {
      for (const [short, each] of Object.entries(change)) {
        const key = isList ? short : text(short);
        if (each === "") delete next[key];
        else next[key] = key === "news" ? each : changed(next[key], each);
      }
    }
    return next;
  }

  const view = changed({ ...before, seq, news: [], age: 0 }, edits);
  const usual = { seq, at: view.at, minute: view.match.minute };
  view.news = view.news.map((/** @type {any} */ row) => {
    if (!Array.isArray(row)) return changed(usual, row);
    const [manager, footballer, action, event] = row.slice(0, 4).map(text);
    return changed(
      {
        ...usual,
        type: "line",
        kind: "action",
        manager,
        footballer,
        action,
        event,
        points: row[4],
        worth: row[4],
      },
      row[5] ?? {},
    );
  });
  /** @type {GameNews[]} */
  const lines = view.news.filter((/** @type {GameNews} */ item) => item.type === "line");
  if (lines[0] && view.standings === before.standings) {
    /** @type {any[]} */
    const rows = view.managers.map((/** @type {any} */ { id }) => ({
      ...view.standings.find((/** @type {Standing} */ row) => row.manager === id),
    }));
    for (const line of lines) rows.find((row) => row.manager === line.manager).total += line.points;
    for (const row of rows) row.place = 1 + rows.filter((other) => other.total > row.total).length;
    view.standings = rows.sort((a, b) => a.place - b.place);
  }
  return view;
}
