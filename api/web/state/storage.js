// The campaigns that this browser holds tokens for.
import * as checkpoints from "./checkpoints.js";

/**
 * @typedef {object} Entry
 * @property {Record<string, string>} tokens By seat number, "organiser" or "spectator".
 * @property {string} [as] The one that a new tab starts with.
 * @property {boolean} [shared] Its seats are people who pass this device round.
 * @property {Record<string, number>} [seen] By role, the newest record that has been on screen.
 * @property {Record<string, number>} [read] By role, the newest record whose messages have been read.
 * @property {string[]} [attached] The tokens whose roles this browser has attached to its player key.
 * @property {Record<string, string | undefined>} [handedOn] By seat, tokens that are still to be passed on.
 * @property {Record<string, import("./plan.js").PlanDraft | undefined>} [planDrafts] By role.
 * @property {string} [name]
 * @property {string} [invite]
 * @property {S["Receipt"]} [receipt] The newest. Each has extended the one before.
 * @property {string} [receiptSince] When this browser kept the first of those receipts.
 * @property {string} [founding] The hash of record 1, which no restore can change.
 * @property {Finding} [finding] What the audit has found wrong.
 * @property {Finding[]} [accepted] Earlier findings, which the player has put down to a restore.
 */

/** @typedef {{ text: string, at: string, receipts: S["Receipt"][] }} Finding */

const PREFIX = "starledger.campaign.";
const LONGEST_STALE = 10000;
const ROLE = "starledger.role.";
const ACTING = "starledger.acting-for.";
export const DRAFTS = "starledger.drafts.";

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
  for (const [role, token] of Object.entries(changes.tokens ?? {}))
    if (!old.tokens[role]) restoreIfLost(id, role, token);
}

/** Another tab that is busy can write back an entry that it read before this token was in it.
 * @param {string} id @param {string} role @param {string} token */
function restoreIfLost(id, role, token) {
  const restore = (/** @type {StorageEvent} */ { key, oldValue, newValue }) => {
    const isLost = key === PREFIX + id && oldValue?.includes(token) && newValue && !newValue.includes(token);
    if (isLost && !entry(id).tokens[role]) keep(id, { tokens: { [role]: token } });
  };
  addEventListener("storage", restore, { signal: AbortSignal.timeout(LONGEST_STALE) });
}

/** @param {string} id @param {string} role */
export function drop(id, role) {
  const kept = entry(id);
  delete kept.tokens[role];
  localStorage.setItem(PREFIX + id, JSON.stringify(kept));
}

/** @param {string} id */
export function forget(id) {
  checkpoints.forget(id);
  for (const key of Object.keys(localStorage))
    if (key.startsWith(PREFIX + id) || key.startsWith(DRAFTS + id)) localStorage.removeItem(key);
}

export const everyId = () =>
  Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));

export const campaigns = () => everyId().filter((id) => id === parentOf(id) && roleIn(id));

/** The role that this tab plays there. @param {string} id @returns {string | undefined} */
export function roleIn(id) {
  const { tokens, as } = entry(parentOf(id));
  return [sessionStorage.getItem(ROLE + parentOf(id)) ?? "", as, ...Object.keys(tokens)].find(
    (role) => role && tokens[role],
  );
}

/** @param {string} id @param {string} role */
export function takeRole(id, role) {
  sessionStorage.setItem(ROLE + parentOf(id), role);
  keep(parentOf(id), { as: role });
}

/** A player key loses a seat's number and gains a lower one when the lobby's seats move up.
 * @param {string} id @param {string} role @param {Entry["tokens"]} held Before the key's roles were read.
 * @returns {boolean} Whether this tab has taken the new number. */
export function followSeat(id, role, held) {
  const { tokens } = entry(id),
    moved = !tokens[role] && Object.keys(tokens).find((each) => Number(each) < Number(role) && !held[each]);
  if (moved) takeRole(id, moved);
  return Boolean(moved);
}

/** The seat whose orders this tab's referee is entering, if any. @param {string} id */
export const actingFor = (id) => sessionStorage.getItem(ACTING + parentOf(id));

/** @param {string} id @param {number | null} seat */
export const actFor = (id, seat) => sessionStorage.setItem(ACTING + parentOf(id), `${seat ?? ""}`);

let address = location.href.split(/[?#]/)[0];

/** Links then work for others, even if this browser came by a private address. @param {string} url */
export const usePublicUrl = (url) => (address = `${url}/`);

/** @param {string[]} parts */
export const link = (...parts) => `${address}#/${parts.map(encodeURIComponent).join("/")}`;

/** Something that the browser remembers of its player. @param {string} name */
const preference = (name) => ({
  get: () => localStorage.getItem(`starledger.${name}`) ?? "",
  set: (/** @type {string} */ value) => localStorage.setItem(`starledger.${name}`, value),
});

export const playerKey = preference("key");
/** The key whose link the player has said is saved. */
export const savedKey = preference("saved-key");
/** Set once the key has been replaced on another device, until the player has been told. */
export const keyWasReplaced = preference("key-replaced");
export const playerName = preference("name");
export const botLevel = preference("bot-level");
/** How many of a game's pointers have been dismissed. @param {string} ruleset */
export const pointersSeen = (ruleset) => preference(`pointers.${ruleset}`);
