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
    throw new Refusal("Your link for all games has been cancelled, so this browser has stopped using it.");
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
  const count = new Set((await campaignsOf(key)).map((each) => each.id)).size;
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

/** @param {() => unknown} changed */
export function keySection(changed) {
  const key = storage.playerKey();
  const show = () =>
    ask("Your link for all games", [
      h("p", {}, "Save it, and open it on your other devices. Games that you join later are added to it."),
      copyable("Keep it secret: it plays your seats", storage.link("key", storage.playerKey() ?? "")),
    ]);
  const make = async () => {
    /** @type {S["PlayerKey"]} */
    const made = await (await request("v1/keys", { method: "POST" })).json();
    useKey(made.key);
    await attempt(attachAll);
    changed();
    await show();
  };
  const warning = [
    h("p", {}, "It stops working on every device. You lose any game that you can reach only through it."),
    note("If someone else has had it, also get a new token in each game, under Table."),
  ];
  const cancel = () =>
    ask("Cancel your link?", warning, "Cancel the link", async () => {
      await request("v1/me", { token: key ?? "", method: "DELETE" });
      useKey(null);
      changed();
    });
  return key
    ? row(button("My link for all games…", show), button("Cancel that link…", cancel, { class: "quiet" }))
    : storage.campaigns().length > 0 && [
        note("Only this browser can open these. One saved link gets you back into all of them."),
        row(button("Make a link for all my games", make)),
      ];
}
