// Following a campaign: by its socket, and by polling whenever there is none.
import { applyPatch } from "../libraries.js";
import { refusalIn } from "../ui/notices.js";
import { parts } from "./client.js";

/** The server sends something at least every 20 seconds. */
const SILENCE = 25000;
const POLL_EVERY = 3000;
const LONGEST_RETRY = 30000;

/**
 * @typedef {object} Listener
 * @property {(view: S["View"], screen?: S["Screen"]) => void} view The screen is of the same moment.
 * @property {(frame: S["ScreenFrame"]) => void} news
 * @property {(record: S["SeenRecord"]) => void} record
 * @property {(after: number) => void} gap Records have been made that `record` was not given.
 * @property {() => void} reset The log no longer has what it had.
 * @property {(isOnline: boolean, why?: unknown) => void} online
 * @property {(status: 401 | 404) => void} gone
 */

export class Stream {
  /** The newest record known to be in the log. @type {{ seq: number, hash?: string }} */
  #last = { seq: 0 };
  /** @type {WebSocket | undefined} */
  #socket;
  /** What the socket's patches apply to, once it has been welcomed. @type {S["View"] | undefined} */
  #patched;
  /** @type {S["Screen"] | undefined} */
  #screen;
  /** @type {S["View"] | undefined} */
  #newest;
  #heardAt = 0;
  #retryAt = 0;
  #delay = 500;
  #isPolling = false;
  #isChecked = false;
  #stopped = new AbortController();

  /** @param {import("./client.js").Client} client @param {Listener} on */
  constructor(client, on) {
    this.client = client;
    this.on = on;
    const timer = setInterval(() => this.#tick(), POLL_EVERY),
      { signal } = this.#stopped;
    signal.addEventListener("abort", () => (clearInterval(timer), this.#drop()));
    addEventListener("offline", () => this.#lost(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#tick(), { signal });
    this.#connect();
  }

  stop() {
    this.#stopped.abort();
  }

  #tick() {
    if (this.#socket && Date.now() - this.#heardAt > SILENCE) this.#drop();
    if (!this.#socket && Date.now() >= this.#retryAt) this.#connect();
    if (!this.#patched || !this.#isChecked) this.poll();
  }

  #drop() {
    const socket = this.#socket;
    this.#socket = this.#patched = undefined;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    if (socket.readyState === socket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  #lost(code = 0, reason = "") {
    this.#drop();
    if (code === 4401 || code === 4404) return this.on.gone(code === 4401 ? 401 : 404);
    if (reason.startsWith("log_went_back")) return this.on.reset();
    this.#retryAt = Date.now() + (this.#delay = Math.min(this.#delay * 2, LONGEST_RETRY));
    this.poll();
  }

  #connect() {
    this.#drop();
    const url = new URL(`${this.client.path}/stream?deflate=true`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const { secret: token, role } = parts(this.client.token ?? "");
    const socket = (this.#socket = new WebSocket(url));
    this.#heardAt = Date.now();
    socket.onopen = () =>
      socket.send(
        JSON.stringify({ type: "hello", token, role, patches: true, screen: true, heartbeat: true }),
      );
    socket.onclose = (event) => this.#lost(event.code, event.reason);
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
  }

  /** @param {S["ServerFrame"]} frame */
  #hear(frame) {
    this.#heardAt = Date.now();
    if (frame.type === "record") {
      if (this.#isChecked && frame.record.seq > this.#last.seq) this.#last = frame.record;
      this.on.record(frame.record);
    } else if (frame.type === "patch") {
      const ops = /** @type {any} */ (frame.ops);
      this.#patched = applyPatch(structuredClone(this.#patched), ops).newDocument;
    } else if (frame.type === "screen") {
      const ops = /** @type {any} */ (frame.ops ?? []);
      this.#screen = frame.screen ?? applyPatch(structuredClone(this.#screen), ops).newDocument;
      this.on.news(frame);
      this.#show(this.#patched, this.#screen);
      if (frame.screen) this.poll();
    } else if (frame.type === "welcome") {
      [this.#delay, this.#isChecked] = [500, false];
      this.#patched = frame.view;
    }
  }

  /** @param {S["View"] | undefined} view @param {S["Screen"]} [screen] */
  #show(view, screen) {
    if (!view || this.#stopped.signal.aborted || view.seq < (this.#newest?.seq ?? 0)) return;
    this.on.view((this.#newest = view), screen);
    this.on.online(true);
  }

  /** Checks that the log still has what it had, and gets whatever the socket has not brought. */
  async poll() {
    if (this.#isPolling || this.#stopped.signal.aborted) return;
    this.#isPolling = true;
    try {
      await this.#catchUp();
    } catch (error) {
      const { status, code } = refusalIn(error).problem;
      if (this.#stopped.signal.aborted) return;
      if (status === 401 || status === 404) this.on.gone(status);
      else if (code === "no_such_record") this.on.reset();
      else this.on.online(false, error);
    } finally {
      this.#isPolling = false;
    }
  }

  async #catchUp() {
    const recordAt = async (/** @type {number} */ seq) => {
      const { records, head } = await this.client.get("log", { after: seq - 1, limit: 1 });
      return { hash: records[0]?.hash, head };
    };
    const patched = this.#patched && this.#socket,
      known = this.#last,
      shown = this.#newest?.seq ?? 0;
    const { hash, head } = await recordAt(known.seq || shown || 1);
    if (this.#stopped.signal.aborted) return;
    if (head < shown || (known.hash && hash !== known.hash)) return this.on.reset();
    // A linked battle moves with no record here.
    const mayHaveMoved = head > (this.#newest?.seq ?? 0) || (!this.#patched && this.#newest?.battles.length);
    if (mayHaveMoved) this.#show(await this.client.get("view"));
    if (head > this.#last.seq) {
      const newest = head === (known.seq || shown) ? hash : (await recordAt(head)).hash;
      if (head > this.#last.seq) this.#last = { seq: head, hash: newest };
      if (known.seq) this.on.gap(known.seq);
    }
    // A socket that was welcomed meanwhile needs a check of its own.
    this.#isChecked = patched === (this.#patched && this.#socket);
    this.on.online(true);
  }
}
