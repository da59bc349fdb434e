// Follow a campaign until its game is over: `node follow.js URL CAMPAIGN TOKEN`.

import jsonPatch, { type Operation } from "fast-json-patch";
import WebSocket from "ws";
import type { components } from "./contract.js";

type Schemas = components["schemas"];

function fail(why: string): never {
  console.error(why);
  process.exit(1);
}

const [url, campaign, token] = process.argv.slice(2);
if (!token) fail("Give the server's URL, a campaign's id and a token.");

let lastHandled = 0;
/** Every roll seen, by record. A rewind only marks them, since a later one can bring them back. */
const rolls = new Map<number, { faces: number[]; stands: boolean }>();

function mark(spans: Schemas["Span"][], stands: boolean) {
  for (const [seq, roll] of rolls) {
    if (spans.some(({ first, last }) => first <= seq && seq <= last)) roll.stands = stands;
  }
}

function handle({ seq, events }: Schemas["SeenRecord"]) {
  console.log(seq, events.map((event) => event.type).join(" "));
  const faces = events.flatMap((event) => (event.type === "dice_rolled" ? event.faces : []));
  if (faces.length) rolls.set(seq, { faces, stands: true });
  for (const event of events) {
    if (event.type !== "rewound") continue;
    mark(event.undone, false);
    mark(event.restored, true);
  }
  lastHandled = seq;
}

function finish({ outcome }: Schemas["View"]) {
  const faces = [...rolls.values()].flatMap((roll) => (roll.stands ? roll.faces : []));
  const end = outcome ? `Ended by ${outcome.ending}` : "Closed";
  console.log(`${end}, with ${faces.length} dice rolled on the line that stands.`);
}

function connect() {
  /** The welcome's view, which the patches keep current. */
  let view: Schemas["View"];
  let silence: NodeJS.Timeout | undefined;
  const socket = new WebSocket(`${url.replace(/^http/, "ws")}/v1/campaigns/${campaign}/stream`);
  const hello: Schemas["ClientFrame"] = {
    type: "hello",
    token,
    after: lastHandled,
    patches: true,
    heartbeat: true,
  };
  let over = false;
  socket.on("open", () => socket.send(JSON.stringify(hello)));
  socket.on("message", (text) => {
    const frame: Schemas["ServerFrame"] = JSON.parse(String(text));
    if (over) return;
    // A connection can die without closing. Two missed heartbeats mean that it has.
    clearTimeout(silence);
    silence = setTimeout(() => socket.terminate(), 45_000);
    if (frame.type === "welcome") view = frame.view;
    if (frame.type === "patch") view = jsonPatch.applyPatch(view, frame.ops as Operation[]).newDocument;
    if (frame.type === "record") handle(frame.record);
    if (view.seq === lastHandled && ["finished", "closed"].includes(view.status)) {
      finish(view);
      over = true;
      socket.close();
    }
  });
  socket.on("error", (error) => console.error(error.message));
  socket.on("close", (code, reason) => {
    clearTimeout(silence);
    if (over) return;
    // Asking again would not mend a bad request, token or campaign.
    if ([4400, 4401, 4404, 4409].includes(code)) fail(String(reason));
    console.error(`Dropped (${code}). Resuming after record ${lastHandled}.`);
    setTimeout(connect, 1000);
  });
}

connect();
