// The public API, and nothing else.
import { Refusal } from "./dom.js";

/** @param {number} bytes */
export const random = (bytes = 16) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A player key is kept with the role that it is used in, after a space. @param {string} token */
export function parts(token) {
  const [secret, role] = token.split(" ");
  return { secret, role: role ? Number(role) || role : undefined };
}

/** @param {string} path @param {{ token?: string, method?: string, body?: unknown }} options */
export async function request(path, { token, method = "GET", body } = {}) {
  const { secret, role } = parts(token ?? "");
  const headers = new Headers(secret ? { Authorization: `Bearer ${secret}` } : {});
  if (role) headers.set("Starledger-Role", `${role}`);
  const keyed = method === "POST" && path.startsWith("v1/campaigns/");
  if (keyed) headers.set("Idempotency-Key", random());
  for (let tries = keyed || method === "GET" ? 3 : 1; ; tries--) {
    const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => null);
    if (response?.ok) return response;
    const busy = response ? [429, 503].includes(response.status) : keyed;
    if (tries > 1 && busy) {
      // At scattered times, since a room full of spectators is refused together.
      await new Promise((resolve) => setTimeout(resolve, 1000 + Math.random() * 1000));
      continue;
    }
    const problem = await response?.json().catch(() => null);
    throw new Refusal(problem?.detail ?? "The server cannot be reached.", problem ?? {});
  }
}

/** One campaign, as one token's holder. */
export class Client {
  /** @param {string} id @param {string} [token] */
  constructor(id, token) {
    this.id = id;
    this.token = token;
    this.path = `v1/campaigns/${encodeURIComponent(id)}`;
  }

  /** @param {Route} route @param {Record<string, string | number | boolean | null | undefined>} query */
  fetch(route, query = {}) {
    const given = Object.entries(query).flatMap(([name, value]) =>
      value == null ? [] : [[name, `${value}`]],
    );
    return request(`${this.path}/${route}?${new URLSearchParams(given)}`, { token: this.token });
  }

  /** @template {Route} R @param {R} route @param {Parameters<Client["fetch"]>[1]} query @returns {Promise<Got<R>>} */
  async get(route, query = {}) {
    return (await this.fetch(route, query)).json();
  }

  /** The passages of the records after `after`, up to `last`, however many pages they take.
   * @param {number} after @param {number} last @param {Parameters<Client["fetch"]>[1]} query */
  async story(after, last, query = {}) {
    /** @type {S["Passage"][]} */
    const found = [];
    while (after < last) {
      const { passages } = await this.get("story", { ...query, after, limit: last - after });
      if (!passages.length) break;
      found.push(...passages);
      after += passages.length;
    }
    return found;
  }

  /** `slot` fills the route's own parameter.
   * @template {Route} R @param {R} route @param {Sent<R>} [body] @param {number} [slot] @returns {Promise<Made<R>>} */
  async post(route, body, slot) {
    const path = `${this.path}/${route.replace(/{\w+}/, `${slot}`)}`;
    return (await request(path, { token: this.token, method: "POST", body })).json();
  }

  /** @param {"PUT" | "DELETE"} method @param {string} route @param {unknown} [body] */
  send(method, route, body) {
    return request(`${this.path}/${route}`, { token: this.token, method, body });
  }

  /** Follows the campaign until the returned function is called, reconnecting by itself.
   * @param {(view: S["View"]) => void} onView @param {(trouble: string | null) => void} onTrouble */
  follow(onView, onTrouble) {
    const url = new URL(`${this.path}/stream`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const { secret: token, role } = parts(this.token ?? "");
    let delay = 500,
      timer = 0;
    /** The last record that the stream gave, or only its number. @type {{seq: number, hash?: string}} */
    let last = { seq: 0 };
    // Nothing that was loaded before can be trusted to be in the log still.
    const reload = () => void dispatchEvent(new Event("hashchange"));
    /** @param {typeof last} known @param {number} head */
    const checkStillThere = async ({ seq, hash }, head) => {
      if (head < seq) return reload();
      if (hash && (await this.get("log", { after: seq - 1, limit: 1 })).records[0].hash !== hash) reload();
    };
    /** @type {WebSocket} */
    let socket;
    const drop = () => {
      clearTimeout(timer);
      socket.onclose = socket.onmessage = null;
      const old = socket;
      if (old.readyState === old.CONNECTING) old.onopen = () => old.close();
      else old.close();
    };
    const lost = (code = 0, reason = "") => {
      drop();
      if (code === 4401)
        return onTrouble(
          "This link no longer works. If you replaced it on another device, reload. If not, ask the organiser.",
        );
      if (code === 4404) return onTrouble("This server has no such campaign. It may have been deleted.");
      if (reason.startsWith("log_went_back")) return reload();
      onTrouble(code === 4429 ? "Too many are watching. Waiting for a place…" : "Offline. Reconnecting…");
      timer = setTimeout(connect, (delay = Math.min(delay * 1.5, 10000)));
    };
    const connect = () => {
      socket = new WebSocket(url);
      socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token, role, views: true }));
      socket.onclose = (event) => lost(event.code, event.reason);
      socket.onmessage = (event) => {
        /** @type {S["ServerFrame"]} */
        const frame = JSON.parse(event.data);
        if (frame.type === "record") last = frame.record;
        if (frame.type === "view") onView(frame.view);
        if (frame.type !== "welcome") return;
        const known = last;
        if (known.seq !== frame.view.seq) last = { seq: frame.view.seq };
        delay = 500;
        onTrouble(null);
        if (known.seq <= frame.view.seq) onView(frame.view);
        // If it fails, the socket is lost too, and the next welcome tries again.
        checkStillThere(known, frame.view.seq).catch(() => (last = known));
      };
    };
    const stopped = new AbortController();
    addEventListener("offline", () => lost(), stopped);
    addEventListener("online", () => (drop(), connect()), stopped);
    connect();
    return () => (stopped.abort(), drop());
  }
}
