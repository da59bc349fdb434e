// boardgame.io, serving a game with a state like ours, a d20 a move and a player view.
// Usage: node peer.cjs STATE.json PORT [FOLDER, for FlatFile]

const { FlatFile, Origins, Server } = require("boardgame.io/server");

const [stateFile, port, dir] = process.argv.slice(2);
const { state, secrets } = JSON.parse(require("node:fs").readFileSync(stateFile, "utf8"));
const hidden = Object.fromEntries(secrets.map((name) => [name, null]));

const game = {
  name: "bench",
  // It would otherwise keep a copy of the state for each move of a turn.
  disableUndo: true,
  setup: () => structuredClone(state),
  moves: {
    act({ G, random, events, ctx }, next) {
      G.ships[ctx.turn % G.ships.length].cell.q = random.Die(20);
      if (next !== ctx.currentPlayer) events.endTurn({ next });
    },
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    ships: G.ships.map((ship) => (ship.seat === Number(playerID) + 1 ? ship : { ...ship, ...hidden })),
  }),
};

const db = dir ? new FlatFile({ dir, logging: false }) : undefined;
// Its own `run` would listen on every address.
const server = Server({ games: [game], origins: [Origins.LOCALHOST], db });
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, ready) => listen(Number(port), "127.0.0.1", ready);
server.run(Number(port), () => console.log("ready"));
