// The least that is a hidden-card duel: both lay a card face down, and the higher one scores.
// Three hands of ten make sixty moves, about as many as a match of Totally Football has.
const { ActivePlayers, INVALID_MOVE, PlayerView } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");
const { LeanStore } = require("./postgres_storage.js");

const HAND = 10;
const DUELS = 30;

function lay({ G, playerID, random }, slot) {
  const own = G.players[playerID];
  if (own.laid !== null || !(slot in own.hand)) return INVALID_MOVE;
  [own.laid] = own.hand.splice(slot, 1);
  G.cardIn[playerID] = true;
  if (G.cardIn.includes(false)) return;
  const players = [G.players[0], G.players[1]];
  G.shown = players.map((player) => player.laid);
  if (G.shown[0] !== G.shown[1]) G.score[G.shown[0] > G.shown[1] ? 0 : 1] += 1;
  G.cardIn = [false, false];
  G.played += 1;
  for (const player of players) {
    player.laid = null;
    if (!player.hand.length) player.hand = random.D6(HAND);
  }
}

const duel = {
  name: "duel",
  disableUndo: true,
  setup: ({ random }) => ({
    players: { 0: { hand: random.D6(HAND), laid: null }, 1: { hand: random.D6(HAND), laid: null } },
    cardIn: [false, false],
    shown: null,
    score: [0, 0],
    played: 0,
  }),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { lay: { move: lay, client: false, redact: true, ignoreStaleStateID: true } },
  endIf: ({ G }) => (G.played === DUELS ? { score: G.score } : undefined),
};

const [port, storage, url] = process.argv.slice(2);
const stores = {
  memory: () => undefined,
  connector: () => new PostgresStore(url, { logging: false, pool: { max: 8 } }),
  lean: () => new LeanStore(url),
};
// The clients are bare sockets that answer no ping.
const transport = new SocketIO({ socketOpts: { pingInterval: 600_000 } });
Server({ games: [duel], origins: [], transport, db: stores[storage]() }).run({ port: { host: "127.0.0.1", port: Number(port) } });
