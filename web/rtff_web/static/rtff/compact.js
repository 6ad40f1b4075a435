/** The game after one event of its compact stream, with only the fresh news. @param {any} before @param {any[]} items @param {number} seq */
export function unpack(before, [rows, at, footballers, ...changes], seq) {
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
        else next[key] = changed(next[key], each);
      }
    }
    return next;
  }

  const view = changes.reduce(changed, {
    ...before,
    seq,
    at,
    age: 0,
    footballers: changed(before.footballers, footballers),
  });
  const usual = { seq, at, minute: view.match.minute };
  view.news = rows.map((/** @type {any} */ row) => {
    if (!Array.isArray(row)) return changed(usual, row);
    const [manager, footballer, action] = row.slice(0, 3).map(text);
    return changed(
      {
        ...usual,
        type: "line",
        kind: "action",
        manager,
        footballer,
        action,
        event: row[3],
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
    const table = view.managers.map((/** @type {any} */ { id }) => ({
      ...view.standings.find((/** @type {Standing} */ row) => row.manager === id),
    }));
    for (const line of lines) table.find((row) => row.manager === line.manager).total += line.points;
    for (const row of table) row.place = 1 + table.filter((other) => other.total > row.total).length;
    view.standings = table.sort((a, b) => a.place - b.place);
  }
  if (view.board !== before.board)
    view.standings = view.standings.map((/** @type {Standing} */ row) => ({
      ...row,
      squad: view.board.seats.find((/** @type {any} */ seat) => seat.manager === row.manager).squad,
    }));
  return view;
}
