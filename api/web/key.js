// The player key: one link that opens all of a person's campaigns.
import { Client, parts, request } from "./client.js";
import { Refusal, ask, attempt, button, copyable, h, note, row, tick } from "./dom.js";
import * as storage from "./storage.js";

/** @param {string} key @returns {Promise<S["MyCampaign"][]>} */
const campaignsOf = async (key) => (await (await request("v1/me", { token: key })).json()).campaigns;

/** @param {unknown} error */
const isDead = (error) => error instanceof Refusal && error.problem.status === 401;

/** Attaches this browser's roles to its key, each once, so that one detached elsewhere stays so.
 * A refusal in one campaign does not keep the rest from being tried. */
export async function attachAll() {
  const key = storage.playerKey();
  /** @type {Refusal | undefined} */
  let trouble;
  for (const id of key ? storage.campaigns() : []) {
    const { tokens, attached = [] } = storage.entry(id);
    for (const [role, token] of Object.entries(tokens)) {
      const isSpare = role === "spectator" && Object.keys(tokens).length > 1;
      if (isSpare || parts(token).role || attached.includes(token)) continue;
      try {
        await new Client(id, token).send("PUT", "key", { key });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const isGone = [401, 404].includes(error.problem.status ?? 0);
        if (!isGone) {
          trouble = error;
          continue;
        }
      }
      attached.push(token);
      storage.keep(id, { attached });
    }
  }
  if (trouble) throw new Refusal(`A game could not be added to your link for all games. ${trouble.message}`);
}

/** @param {string} id @param {string} [token] */
const works = async (id, token) =>
  token && (parts(token).role || new Client(id, token).get("role").catch((error) => !isDead(error)));

/** Before a table opens: its token may have been replaced on another device. @param {string} id */
export async function recover(id) {
  if (storage.playerKey() && !(await works(id, storage.tokenFor(id)))) await fetchRoles();
}

/** Brings in the roles that the key has got on other devices, and drops those that it has lost. */
export async function fetchRoles() {
  const key = storage.playerKey();
  if (!key) return;
  try {
    const found = await campaignsOf(key);
    dropRolesOfKey((id, role) => !found.some((each) => each.id === id && `${each.role}` === role));
    for (const { id, role, name } of found)
      if (!(await works(id, storage.entry(id).tokens[role])))
        storage.keep(id, { name, tokens: { [role]: `${key} ${role}` } });
  } catch (error) {
    if (!isDead(error)) throw error;
    useKey(null);
    throw new Refusal("Your link for all games has been replaced. Open the new one in this browser.");
  }
}

/** @param {(id: string, role: string) => boolean} which */
function dropRolesOfKey(which = () => true) {
  for (const id of storage.campaigns())
    for (const [role, token] of Object.entries(storage.entry(id).tokens))
      if (parts(token).role && which(id, role)) storage.drop(id, role);
}

/** @param {string | null} key @param {boolean} withOwn Whether the games here are to be added to it. */
function useKey(key, withOwn = true) {
  dropRolesOfKey();
  for (const id of storage.campaigns())
    storage.keep(id, { attached: withOwn ? [] : Object.values(storage.entry(id).tokens) });
  storage.keepKey(key);
}

/** It asks first, since whoever made the link would get every game that is added to it.
 * @param {string} key */
export async function openKeyLink(key) {
  if (key === storage.playerKey()) return;
  const found = await campaignsOf(key).catch((error) => {
    throw isDead(error) ? new Refusal("That link has been replaced, or was not copied whole.") : error;
  });
  const count = new Set(found.map((each) => each.id)).size;
  let withOwn = false;
  const body = [
    h("p", {}, `It opens ${count === 1 ? "1 campaign" : `${count} campaigns`}.`),
    h(
      "p",
      {},
      "Use it only if it is your own. Whoever else has it can play any game that you join from now on.",
    ),
    storage.playerKey() &&
      note("It takes the place of the link that this browser has now. Save that one first."),
    storage.campaigns().length > 0 &&
      tick("Add the games that are already in this browser to it", withOwn, (value) => (withOwn = value)),
  ];
  await ask("Use this link for all your games?", body, "It is mine", () => useKey(key, withOwn));
}

/** Otherwise a forgotten campaign would come back with the key. @param {string} id */
export async function detach(id) {
  const key = storage.playerKey();
  for (const { role } of key ? (await campaignsOf(key)).filter((each) => each.id === id) : [])
    await new Client(id, `${key} ${role}`).send("DELETE", "key");
}

/** @returns {Promise<string>} */
const newKey = async () => (await (await request("v1/keys", { method: "POST" })).json()).key;

/** Keeps a role's new token, and says whether the player key is to have the role again.
 * @param {string} id @param {string} role @param {string} token @param {boolean} withKey */
export function keepNewToken(id, role, token, withKey) {
  const { attached = [] } = storage.entry(id);
  storage.keep(id, { tokens: { [role]: token }, attached: withKey ? attached : [...attached, token] });
}

/** Each role gets a new token too, or a lost device would keep the tokens that it has.
 * The old key goes last, so that this can be tried again. @param {string} old */
async function replaceKey(old) {
  const key = await newKey();
  for (const { id, role, status } of await campaignsOf(old)) {
    const client = new Client(id, `${old} ${role}`);
    if (status === "unreadable") continue;
    if (role === "spectator" || status === "closed") await client.send("PUT", "key", { key });
    else keepNewToken(id, `${role}`, (await client.post("token")).token, false);
  }
  await request("v1/me", { token: old, method: "DELETE" });
  useKey(key);
}

/** @param {() => unknown} changed */
export function keySection(changed) {
  const key = storage.playerKey();
  const show = () =>
    ask("Your link for all games", [
      h("p", {}, "Save it, and open it on your other devices. Games that you join later are added to it."),
      copyable("Keep it secret: it plays your seats", storage.link("key", storage.playerKey() ?? "")),
    ]);
  const showNew = async () => {
    await attempt(attachAll);
    await attempt(fetchRoles);
    changed();
    await show();
  };
  const warning = [
    h("p", {}, "Do this if someone else has your link, or a device that used it. You keep all your games."),
    note(
      "Every other device, and every saved link to one of your seats, stops working until it opens the new link. ",
      "So do your notifications and your tokens for bots. Each table is told that you have a new token.",
    ),
  ];
  const replace = async () => {
    if (await ask("Replace your link?", warning, "Replace it", () => replaceKey(key ?? ""))) await showNew();
  };
  const make = async () => (useKey(await newKey()), showNew());
  return key
    ? row(button("My link for all games…", show), button("Replace that link…", replace, { class: "quiet" }))
    : storage.campaigns().length > 0 && [
        note("Only this browser can open these. One saved link gets you back into all of them."),
        row(button("Make a link for all my games", make)),
      ];
}
