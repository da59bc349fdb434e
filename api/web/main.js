// The routes. They live in the fragment, which a browser never sends to a server.
import { Client, request } from "./client.js";
import { attempt, swap, toast } from "./dom.js";
import { home, joining } from "./home.js";
import { attachAll, openKeyLink, recover } from "./key.js";
import * as storage from "./storage.js";
import { Table } from "./table.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let leave = () => {};

let visits = 0;

async function route() {
  const visit = ++visits;
  leave();
  leave = () => {};
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const [, page, id, ...rest] = location.hash.split("/").map(decodeURIComponent);
  document.title = "Starledger";
  if (page === "enter") return enter(id, rest[1], rest[2]);
  if (page === "key") return enterByKey(id);
  if (page === "c") await attempt(() => recover(storage.parentOf(id)));
  if (visit !== visits) return;
  attempt(attachAll);
  if (page === "join") return swap(app, joining(id, rest[0]));
  if (page === "c" && storage.tokenFor(id)) {
    const table = new Table(id);
    swap(app, table.element);
    leave = table.open();
  } else {
    swap(app, home());
    if (page === "c") toast("This browser has no place at that table. Ask its organiser for a link.");
  }
}

/** The token is tried first, so that a bad link cannot displace a good one, or misname its role.
 * @param {string} id @param {string} token @param {string} [invite] */
async function enter(id, token, invite) {
  history.replaceState(null, "", "#/");
  swap(app, home());
  const { role, seat, scope, by_key } = await new Client(id, token).get("role");
  if (by_key) return enterByKey(token);
  if (scope !== "full") return toast("That link has a bot's token. The page needs the seat's own link.");
  const as = `${seat ?? role}`;
  storage.keep(id, { as, tokens: { [as]: token }, ...(invite && { invite }) });
  location.replace(`#/c/${id}`);
}

/** @param {string} key */
async function enterByKey(key) {
  history.replaceState(null, "", "#/");
  swap(app, home());
  await openKeyLink(key);
  document.getElementById("toasts")?.replaceChildren();
  await route();
}

async function findPublicUrl() {
  /** @type {S["Rulesets"]} */
  const { public_url } = await (await request("v1/rulesets")).json();
  if (public_url) storage.usePublicUrl(public_url);
}

addEventListener("hashchange", () => attempt(route));
// Without it, links use this page's own address.
findPublicUrl()
  .catch(() => {})
  .then(() => attempt(route));
