// The public API, and nothing else.
import { Refusal } from "../ui/notices.js";
import { pause } from "../ui/render.js";
import { withLabels } from "../ui/text.js";

/** @param {number} bytes */
export const random = (bytes = 16) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A player key is kept with the role that it is used in, after a space. @param {string} token */
export function parts(token) {
  const [secret, role] = token.split(" ");
  return { secret, role: role ? Number(role) || role : undefined };
}

export const UNREACHABLE = "The server cannot be reached.";
const OF_ONE_CAMPAIGN = ["game_not_installed", "game_failed", "needs_newer_release", "log_damaged"];
const TIME_LIMIT = 20000;
const SLOW = /\/(export|map\.png)\?/;

/** Null if the answer does not come, or is cut off. @param {string} path @param {RequestInit} options */
async function fetchWhole(path, options) {
  const stop = new AbortController(),
    timer = setTimeout(() => SLOW.test(path) || stop.abort(), TIME_LIMIT);
  try {
    const response = await fetch(path, { ...options, signal: stop.signal });
    return new Response(await response.blob(), response);
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} path @param {{ token?: string, method?: string, body?: unknown }} options */
export async function request(path, { token, method = "GET", body } = {}) {
  const { secret, role } = path.startsWith("v1/campaigns/")
    ? parts(token ?? "")
    : { secret: token, role: undefined };
  const headers = new Headers(secret ? { Authorization: `Bearer ${secret}` } : {});
  if (role) headers.set("Starledger-Role", `${role}`);
  const keyed = method === "POST" && path.startsWith("v1/campaigns/");
  if (keyed) headers.set("Idempotency-Key", random());
  for (let tries = keyed || method === "GET" ? 3 : 1; ; tries--) {
    const response = await fetchWhole(path, { method, headers, body: JSON.stringify(body) });
    if (response?.ok) return response;
    const busy = response ? [429, 503].includes(response.status) : keyed;
    const problem = await response?.json().catch(() => null);
    if (tries > 1 && busy && !OF_ONE_CAMPAIGN.includes(problem?.code)) {
      // At scattered times, since a room full of spectators is refused together.
      await pause(1000 + Math.random() * 1000);
      continue;
    }
    throw new Refusal(problem?.detail ? withLabels(problem.detail) : UNREACHABLE, problem ?? {});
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
  async send(method, route, body) {
    return (await request(`${this.path}/${route}`, { token: this.token, method, body })).json();
  }
}

/** @param {unknown} error */
export const isDead = (error) => error instanceof Refusal && error.problem.status === 401;

/** The server is well, but cannot serve this campaign until its operator acts. @param {unknown} error */
export const isOfOneCampaign = (error) =>
  error instanceof Refusal && OF_ONE_CAMPAIGN.includes(error.problem.code ?? "");

/** @type {Promise<S["Rulesets"]> | undefined} */
let offered;

/** @type {S["Ruleset"][]} */
let games = [];

/** What the server offers. It is asked once, unless that fails. */
export function rulesets() {
  offered ??= request("v1/rulesets").then((response) => response.json());
  offered.then(
    (answer) => (games = answer.rulesets),
    () => (offered = undefined),
  );
  return offered;
}

/** Known once `rulesets` has answered. @param {string} id */
export const aboutGame = (id) => games.find((each) => each.id === id);

/** @param {string} id */
export const roundWord = (id) => aboutGame(id)?.round_name ?? "Round";
