// One driver for both servers. It reads a job on standard input, and prints what it measured.
//
// Each campaign sends its next action once all four of its sockets have heard of the last. Frames are
// told apart by their first bytes and not parsed, so that large ones cost the driver little.

const { once } = require("node:events");
const net = require("node:net");
const WebSocket = require("ws");

const job = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const SEATS = [1, 2, 3, 4];
const wsUrl = job.url.replace("http", "ws");

async function post(path, body, token) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const reply = await fetch(job.url + path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json();
}

async function open(url) {
  const socket = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
  socket.on("close", (code) => fail(`A socket closed with ${code}.`));
  await once(socket, "open");
  return socket;
}

function fail(why) {
  console.error(String(why));
  process.exit(1);
}

const begins = (frame, text) => frame.latin1Slice(0, Math.min(text.length, frame.length)) === text;
const heard = (socket, text) =>
  new Promise((resolve) => {
    socket.on("message", function listener(frame) {
      if (begins(frame, text)) resolve(socket.off("message", listener));
    });
  });

/** A kept-alive connection for each request in flight. */
function poster(path) {
  const idle = [];
  return (token, key, body) => {
    let line = idle.pop();
    if (!line) {
      line = net.connect({ host: "127.0.0.1", port: new URL(job.url).port, noDelay: true });
      line.on("data", (reply) => {
        if (begins(reply, "HTTP/1.1 201")) idle.push(line);
        else if (begins(reply, "HTTP")) fail(reply);
      });
    }
    const head = `Authorization: Bearer ${token}\r\nIdempotency-Key: ${key}\r\nContent-Length: ${Buffer.byteLength(body)}`;
    line.write(`POST ${path}/actions HTTP/1.1\r\nHost: bench\r\n${head}\r\n\r\n${body}`);
  };
}

async function found(seed) {
  const made = await post("/v1/campaigns", {
    name: "Bench",
    ruleset: "lightyear",
    dice: "seeded",
    seed,
    settings: { round_limit: 300 },
  });
  const path = `/v1/campaigns/${made.id}`;
  const tokens = [];
  for (const seat of SEATS)
    tokens.push((await post(`${path}/seats`, { invite: made.invite, name: `Seat ${seat}` })).token);
  await post(`${path}/start`, {}, made.organiser_token);
  return { id: made.id, tokens };
}

async function ours({ seed, moves }) {
  const { id, tokens } = job.stored?.shift() ?? (await found(seed));
  const path = `/v1/campaigns/${id}`;
  const sockets = [];
  for (const token of tokens) {
    const socket = await open(`${wsUrl}${path}/stream`);
    socket.send(JSON.stringify({ type: "hello", token, views: job.views }));
    await heard(socket, '{"type":"welcome"');
    socket.on("message", (frame) => begins(frame, '{"type":"refused"') && fail(frame));
    sockets.push(socket);
  }
  const overHttp = poster(path);
  function act(n) {
    const [seat, action] = moves[n];
    if (job.post) overHttp(tokens[seat - 1], n, JSON.stringify({ action }));
    else sockets[seat - 1].send(JSON.stringify({ type: "act", key: String(n), action }));
    return seat;
  }
  return { sockets, act, news: job.views ? '{"type":"view"' : '{"type":"record"' };
}

async function peer({ moves }) {
  const { matchID } = await post("/games/bench/create", { numPlayers: 4 });
  const sockets = [],
    credentials = [];
  for (const seat of SEATS) {
    const playerID = String(seat - 1);
    credentials.push(
      (await post(`/games/bench/${matchID}/join`, { playerID, playerName: `Seat ${seat}` }))
        .playerCredentials,
    );
    const socket = await open(`${wsUrl}/socket.io/?EIO=4&transport=websocket`);
    socket.on("message", (frame) => frame.length === 1 && socket.send("3"));
    socket.send("40/bench,");
    await heard(socket, "40/bench,");
    socket.send(`42/bench,${JSON.stringify(["sync", matchID, playerID, credentials.at(-1), 4])}`);
    await heard(socket, '42/bench,["matchData"');
    sockets.push(socket);
  }
  function act(n) {
    const seat = n ? moves[n][0] : 1,
      playerID = String(seat - 1);
    const args = [String((moves[n + 1]?.[0] ?? 1) - 1)];
    const move = {
      type: "MAKE_MOVE",
      payload: { type: "act", args, playerID, credentials: credentials[seat - 1] },
    };
    sockets[seat - 1].send(`42/bench,${JSON.stringify(["update", move, n, matchID, playerID])}`);
    return seat;
  }
  return { sockets, act, news: '42/bench,["update"' };
}

function play({ sockets, act, news }, actions, tally) {
  return new Promise((finish) => {
    let n = 0,
      waiting,
      sent,
      rival;
    function next() {
      if (n === actions) return finish();
      [waiting, sent] = [sockets.length, performance.now()];
      rival = sockets[act(n++) % sockets.length];
    }
    for (const socket of sockets) {
      socket.on("message", (frame) => {
        tally.bytes += frame.length;
        if (!begins(frame, news)) return;
        if (socket === rival) tally.latencies.push(performance.now() - sent);
        if (--waiting === 0) next();
      });
    }
    next();
  });
}

async function round(actions) {
  const tables = [],
    tally = { bytes: 0, latencies: [] };
  for (const script of job.scripts) tables.push(await (job.peer ? peer : ours)(script));
  const began = performance.now();
  await Promise.all(tables.map((table) => play(table, actions, tally)));
  const seconds = (performance.now() - began) / 1000,
    total = actions * tables.length;
  const sorted = tally.latencies.sort((a, b) => a - b);
  for (const socket of tables.flatMap((table) => table.sockets)) socket.removeAllListeners("close").close();
  return {
    rate: total / seconds,
    bytes: tally.bytes / total / SEATS.length,
    median_ms: sorted[total >> 1],
    p99_ms: sorted[Math.floor(total * 0.99)],
  };
}

setTimeout(() => fail("The run has stalled."), 600_000);
round(job.warm_up)
  .then(() => round(job.actions))
  .then((found) => process.stdout.write(JSON.stringify(found), () => process.exit(0)), fail);
