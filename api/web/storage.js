// The campaigns that this browser holds tokens for.

/**
 * @typedef {object} Entry
 * @property {Record<string, string>} tokens By seat number, "organiser" or "spectator".
 * @property {string} [as] Which of them is in use.
 * @property {string[]} [attached] The tokens whose roles this browser has attached to its player key.
 * @property {string} [name]
 * @property {string} [invite]
 * @property {S["Receipt"]} [receipt]
 */

const PREFIX = "starledger.campaign.";

/** A linked battle goes by its parent's tokens. @param {string} id */
export const parentOf = (id) => id.split("-")[0];

/** @param {string} id @returns {Entry} */
export const entry = (id) => JSON.parse(localStorage.getItem(PREFIX + id) ?? '{"tokens": {}}');

/** @param {string} id @param {Partial<Entry>} changes */
export function keep(id, changes) {
  const old = entry(id);
  localStorage.setItem(
    PREFIX + id,
    JSON.stringify({ ...old, ...changes, tokens: { ...old.tokens, ...changes.tokens } }),
  );
}

/** @param {string} id @param {string} role */
export function drop(id, role) {
  const kept = entry(id);
  delete kept.tokens[role];
  localStorage.setItem(PREFIX + id, JSON.stringify(kept));
}

/** @param {string} id */
export const forget = (id) => localStorage.removeItem(PREFIX + id);

export function campaigns() {
  const ids = Object.keys(localStorage).flatMap((key) =>
    key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
  );
  return ids.filter((id) => id === parentOf(id) && tokenFor(id));
}

/** @param {string} id @returns {string | undefined} */
export function tokenFor(id) {
  const { tokens, as } = entry(parentOf(id));
  return tokens[as ?? ""] ?? Object.values(tokens)[0];
}

let address = location.href.split(/[?#]/)[0];

/** Links then work for others, even if this browser came by a private address. @param {string} url */
export const usePublicUrl = (url) => (address = `${url}/`);

/** @param {string[]} parts */
export const link = (...parts) => `${address}#/${parts.map(encodeURIComponent).join("/")}`;

export const playerKey = () => localStorage.getItem("starledger.key");

/** @param {string | null} key */
export function keepKey(key) {
  if (key) localStorage.setItem("starledger.key", key);
  else localStorage.removeItem("starledger.key");
}

export const playerName = () => localStorage.getItem("starledger.name") ?? "";

/** @param {string} name */
export const rememberName = (name) => localStorage.setItem("starledger.name", name);
