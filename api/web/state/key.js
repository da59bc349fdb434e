// The player key, which opens all of a person's campaigns, and the roles that it brings.
import { Refusal, refusalIn } from "../ui/notices.js";
import { Client, isDead, isOfOneCampaign, parts, request } from "./client.js";
import * as storage from "./storage.js";

const { playerKey } = storage;

/** @param {string} key @returns {Promise<S["MyCampaign"][]>} */
export const campaignsOf = async (key) => (await (await request("v1/me", { token: key })).json()).campaigns;

/** @returns {Promise<string>} */
const newKey = async () => (await (await request("v1/keys", { method: "POST" })).json()).key;

/** @type {Promise<unknown>} */
let attaching = Promise.resolve();

/** Attaches this browser's roles to its key, each once, so that one detached elsewhere stays so.
 * A browser gets a key with its first campaign. */
export function attachAll() {
  const done = attaching.then(attachEach);
  attaching = done.catch(() => {});
  return done;
}

/** A refusal in one campaign does not keep the rest from being tried. */
async function attachEach() {
  if (!playerKey.get() && storage.campaigns().length) {
    const key = await newKey();
    // Another tab may have made one meanwhile.
    if (!playerKey.get()) playerKey.set(key);
  }
  /** @type {Refusal | undefined} */
  let trouble;
  for (const id of storage.campaigns()) {
    const { tokens, attached = [] } = storage.entry(id);
    for (const [role, token] of Object.entries(tokens)) {
      const isSpare = role === "spectator" && Object.keys(tokens).length > 1;
      if (isSpare || parts(token).role || attached.includes(token)) continue;
      try {
        await new Client(id, token).send("PUT", "key", { key: playerKey.get() });
      } catch (error) {
        const isGone = [401, 404].includes(refusalIn(error).problem.status ?? 0);
        if (!isGone) {
          if (!isOfOneCampaign(error)) trouble = refusalIn(error);
          continue;
        }
      }
      attached.push(token);
      storage.keep(id, { attached });
    }
  }
  if (trouble) throw new Refusal(`A game could not be added to your link for all games. ${trouble.message}`);
}

/** Brings in the roles that the key has got on other devices, and drops those that it has lost. */
export async function fetchRoles() {
  const key = playerKey.get();
  try {
    const found = key ? await campaignsOf(key) : [];
    if (key !== playerKey.get()) return [];
    dropRolesOfKey((id, role) => !found.some((each) => each.id === id && `${each.role}` === role));
    for (const { id, role, name } of found)
      if (!storage.entry(id).tokens[role]) storage.keep(id, { name, tokens: { [role]: `${key} ${role}` } });
    return found;
  } catch (error) {
    if (!isDead(error)) throw error;
    if (key === playerKey.get()) (useKey(""), storage.keyWasReplaced.set("yes"));
    return [];
  }
}

/** For a token that was replaced on another device: the key may still have its role.
 * @param {string} id @param {string} role */
export async function recover(id, role) {
  const byKey = `${playerKey.get()} ${role}`;
  const isAttached = (await fetchRoles()).some((each) => each.id === id && `${each.role}` === role);
  if (!isAttached || storage.entry(id).tokens[role] === byKey) return false;
  storage.keep(id, { tokens: { [role]: byKey } });
  return true;
}

/** @param {(id: string, role: string) => boolean} which */
function dropRolesOfKey(which = () => true) {
  for (const id of storage.campaigns())
    for (const [role, token] of Object.entries(storage.entry(id).tokens))
      if (parts(token).role && which(id, role)) storage.drop(id, role);
}

/** @param {string} key @param {boolean} withOwn Whether the games here are to be added to it. */
export function useKey(key, withOwn = true) {
  dropRolesOfKey();
  for (const id of storage.campaigns())
    storage.keep(id, { attached: withOwn ? [] : Object.values(storage.entry(id).tokens) });
  playerKey.set(key);
  storage.keyWasReplaced.set("");
}

/** Otherwise a forgotten campaign would come back with the key. @param {string} id */
export async function detach(id) {
  const key = playerKey.get();
  for (const { role } of key ? (await campaignsOf(key)).filter((each) => each.id === id) : [])
    await new Client(id, `${key} ${role}`).send("DELETE", "key");
}

/** Keeps a role's new token, and says whether the player key is to have the role again.
 * @param {string} id @param {string} role @param {string} token @param {boolean} withKey */
export function keepNewToken(id, role, token, withKey) {
  const { attached = [] } = storage.entry(id);
  storage.keep(id, { tokens: { [role]: token }, attached: withKey ? attached : [...attached, token] });
}

/** Each role gets a new token too, or a lost device would keep the tokens that it has.
 * The old key goes last, so that this can be tried again. */
export async function replaceKey() {
  const [old, key] = [playerKey.get(), await newKey()];
  for (const { id, role, status } of await campaignsOf(old)) {
    const client = new Client(id, `${old} ${role}`);
    if (status === "unreadable") continue;
    if (role === "spectator" || status === "closed") await client.send("PUT", "key", { key });
    else keepNewToken(id, `${role}`, (await client.post("token")).token, false);
  }
  await request("v1/me", { token: old, method: "DELETE" });
  useKey(key);
}
