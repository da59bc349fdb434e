// What answers have said, kept for the next request. It lasts as long as the tab.

import { parentOf } from "../state/storage.js";

/**
 * @typedef {object} Campaign
 * @property {Record<string, any>} values By the name of the parameter or field that takes each.
 * @property {Record<string, string>} tokens By holder: "organiser", "seat 1", "grant 3".
 * @property {Record<string, string[]>} senders For a proposal, say: who made it, then who answered.
 * @property {string} [awaited] The holder whose move it is.
 * @property {{ body: object, holder: string }} [draft] An answer to send as it is.
 *
 * @typedef {object} Sent
 * @property {Record<string, string>} parameters
 * @property {string} holder
 * @property {string} token
 */

export const PLAYER_KEY = "player key";
export const OPERATOR_KEY = "operator's key";
const ITEM = "starledger.docs";

/** @returns {{ current: string, campaigns: Record<string, Campaign>, keys: Record<string, string> }} */
const empty = () => ({ current: "", campaigns: {}, keys: {} });
let memory = empty();
try {
  memory = JSON.parse(sessionStorage.getItem(ITEM) ?? "");
} catch {
  // Nothing is stored yet, or the browser refuses storage.
}

function save() {
  try {
    sessionStorage.setItem(ITEM, JSON.stringify(memory));
  } catch {
    // It then lasts until the page is reloaded.
  }
}

export function forget() {
  memory = empty();
  save();
}

export const campaign = () => (memory.campaigns[memory.current] ??= { values: {}, tokens: {}, senders: {} });

/** Every bearer token, by holder. */
export const credentials = () => ({ ...campaign().tokens, ...memory.keys });

export const seats = () => Object.keys(campaign().tokens).filter((each) => each.startsWith("seat "));

/** The key that an operation takes, if it takes no campaign's token. @param {any} op */
export function keyFor(op) {
  const schemes = op.security.flatMap(Object.keys);
  if (schemes.includes("token")) return undefined;
  return schemes.includes("playerKey") ? PLAYER_KEY : schemes.length ? OPERATOR_KEY : undefined;
}

/** The parameter that names one of a collection: "grant" for `…/grants`.
 * @param {string} path @param {any[]} operations @returns {string | undefined} */
export function memberOf(path, operations) {
  const member = operations.find((each) => each.path.startsWith(`${path}/{`));
  return member?.path.slice(path.length).match(/\w+/)[0];
}

/** @param {string} id */
function enter(id) {
  memory.current = parentOf(id);
  campaign().values.id = id;
}

/** Takes in a request that succeeded. @param {any} op @param {Sent} sent @param {any} answer @param {any[]} operations */
export async function learn(op, sent, answer, operations) {
  const { parameters, token } = sent;
  const made = op.method === "POST" && answer.id !== undefined && memberOf(op.path, operations);
  if (made === "id" || parameters.id) enter(made === "id" ? answer.id : parameters.id);
  const { values, tokens, senders } = campaign();

  let { holder } = sent;
  if (token && !holder) {
    holder = keyFor(op) ?? "pasted";
    (keyFor(op) ? memory.keys : tokens)[holder] = token;
  }
  for (const { name } of op.parameters.filter((/** @type {any} */ each) => each.in === "path")) {
    if (name === "ruleset") continue;
    values[name] = parameters[name];
    if (op.method === "POST") senders[name]?.push(holder);
  }
  if (made && made !== "id") [values[made], senders[made]] = [answer.id, [holder]];

  if (op.method !== "GET") {
    for (const name of ["invite", "secret"]) values[name] = answer[name] ?? values[name];
    // A grant names a seat too, but not the newest one.
    if (!made) values.seat = answer.seat ?? values.seat;
    for (const name of Object.keys(answer).filter((each) => each.endsWith("_token")))
      tokens[name.replace("_token", "")] = answer[name];
    if (answer.token)
      tokens[made ? `${made} ${answer.id}` : holderOfNew(op, sent, answer, holder)] = answer.token;
    if (answer.key) memory.keys[PLAYER_KEY] = answer.key;
  }
  carryDraft(op, answer, holder);
  if (op.method === "DELETE") dropDeleted(op.path.match(/{(\w+)}$/)?.[1]);
  if (op.method === "DELETE" && keyFor(op) === PLAYER_KEY) delete memory.keys[PLAYER_KEY];
  if (parameters.id) await findAwaited();
  save();
}

/** @param {any} op @param {Sent} sent @param {any} answer @param {string} holder */
function holderOfNew(op, sent, answer, holder) {
  // A player key stands in for a role, and it is the role's token that is new.
  const role = holder === PLAYER_KEY ? (sent.parameters["Starledger-Role"] ?? "new") : holder;
  const whose = answer.seat ?? op.path.match(/(\w+)-token$/)?.[1] ?? role;
  return /^\d+$/.test(whose) ? `seat ${whose}` : whose;
}

/** @param {any} op @param {any} answer @param {string} holder */
function carryDraft(op, answer, holder) {
  const links = Object.values(op.responses).flatMap((each) => Object.values(each.links ?? {}));
  if (links.some((each) => each.requestBody === "$response.body"))
    campaign().draft = { body: answer, holder };
  // A new record has spent it, or may have outdated it.
  else if (op.method !== "GET" && "hash" in answer) delete campaign().draft;
}

/** @param {string} [name] */
function dropDeleted(name) {
  if (!name) return;
  const { values, tokens, senders } = campaign();
  delete tokens[`${name} ${values[name]}`];
  delete values[name];
  delete senders[name];
  if (name === "id") delete memory.campaigns[memory.current];
}

/** Under fog only a seat's own view says that it is awaited. */
async function findAwaited() {
  const kept = campaign();
  delete kept.awaited;
  for (const holder of seats()) {
    const headers = { Authorization: `Bearer ${kept.tokens[holder]}` };
    const view = await fetch(`./v1/campaigns/${encodeURIComponent(kept.values.id)}/view`, { headers })
      .then((reply) => reply.json())
      .catch(() => ({}));
    if (!view.awaiting?.includes(view.viewer)) continue;
    kept.awaited = holder;
    return;
  }
}
