// The least that keeps boardgame.io's matches in PostgreSQL: prepared statements, and one commit for a move.
const { Async } = require("boardgame.io/internal");
const { Pool } = require("pg");

const TABLES = `
  CREATE TABLE peer_matches (id text PRIMARY KEY, metadata json, state json, "initialState" json);
  CREATE TABLE peer_log (id text, number serial, entries json, PRIMARY KEY (id, number))`;
const MOVE = `
  WITH logged AS (INSERT INTO peer_log (id, entries) VALUES ($1, $3))
  UPDATE peer_matches SET state = $2 WHERE id = $1`;

exports.LeanStore = class extends Async {
  constructor(connectionString) {
    super();
    this.pool = new Pool({ connectionString, max: 8 });
  }
  run(name, text, id, ...values) {
    return this.pool.query({ name, text, values: [id, ...values.map((each) => JSON.stringify(each))] });
  }
  connect() {
    return this.pool.query(TABLES);
  }
  createMatch(id, { initialState, metadata }) {
    return this.run("create", "INSERT INTO peer_matches VALUES ($1, $2, $3, $3)", id, metadata, initialState);
  }
  setState(id, state, deltalog = []) {
    return this.run("move", MOVE, id, state, deltalog);
  }
  setMetadata(id, metadata) {
    return this.run("metadata", "UPDATE peer_matches SET metadata = $2 WHERE id = $1", id, metadata);
  }
  async fetch(id, wanted) {
    const columns = ["metadata", "state", "initialState"].filter((name) => wanted[name]);
    const { rows } = await this.run(
      `fetch ${columns}`,
      `SELECT "${columns.join('", "')}" FROM peer_matches WHERE id = $1`,
      id,
    );
    if (!wanted.log) return rows[0];
    const log = await this.run("log", "SELECT entries FROM peer_log WHERE id = $1 ORDER BY number", id);
    return { ...rows[0], log: log.rows.flatMap((row) => row.entries) };
  }
};
