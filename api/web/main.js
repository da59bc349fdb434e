// The routes. They live in the fragment, which a browser never sends to a server.
import { Home } from "./home/home.js";
import { joining } from "./home/joining.js";
import { openKeyLink } from "./home/saved-link.js";
import { h } from "./libraries.js";
import { Client, UNREACHABLE, isDead, isOfOneCampaign, parts, rulesets } from "./state/client.js";
import { attachAll, fetchRoles, recover } from "./state/key.js";
import { confirmRoles, roleName } from "./state/roles.js";
import * as storage from "./state/storage.js";
import { Table } from "./state/table.js";
import { tablePage } from "./table/page.js";
import { closeDialogs, dialogsAndToasts } from "./ui/dialogs.js";
import { brand, note } from "./ui/layout.js";
import { Refusal, attempt, refusalIn, toast } from "./ui/notices.js";
import { mount, pause, update } from "./ui/render.js";

const waiting = (words = "Opening…") => h("main", { class: "home" }, h("h1", null, brand()), note(words));
const home = () => h(Home, null);

/** @type {() => Child} */
let page = waiting;
/** @type {Table | undefined} */
let table;
let visits = 0;

/** @param {() => Child} next */
function show(next) {
  page = next;
  update();
}

/** @returns {Promise<unknown>} */
async function route() {
  const visit = ++visits,
    before = table;
  const [, name, id, ...rest] = location.hash.split("/").map(decoded);
  table?.close();
  table = undefined;
  // The same table stays on screen while it changes roles, so that it does not flicker.
  if (name !== "c" || id !== before?.id) show(waiting);
  closeDialogs();
  document.title = "Starledger";
  if (name === "c") return openTable(id, () => visit === visits, before);
  if (name === "join") return show(joining(id, rest[0]));
  if (name !== "enter" && name !== "key") return show(home);
  const link = location.hash;
  history.replaceState(null, "", "#/");
  try {
    await (name === "key" ? openKeyLink(id) : enter(id, rest[1], rest[2]));
  } catch (error) {
    const { message } = refusalIn(error);
    if ((message !== UNREACHABLE && !isOfOneCampaign(error)) || visit !== visits) throw error;
    // The link may be the player's only copy.
    history.replaceState(null, "", link);
    show(() => waiting(`${message} Reload to try again.`));
  } finally {
    if (visit === visits && location.hash === "#/") show(home);
  }
}

/** A link that was cut short is then refused as any wrong one is. @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The token is tried first, so that a bad link cannot displace a good one, or misname its role.
 * @param {string} id @param {string} token @param {string} [invite] */
async function enter(id, token, invite) {
  const found = await new Client(id, token).get("role").catch((error) => {
    throw isDead(error) ? new Refusal("That link has been replaced, or was not copied whole.") : error;
  });
  if (found.by_key) return openKeyLink(token);
  if (found.scope !== "full")
    return toast("That link has a bot's token. The page needs the seat's own link.");
  storage.keep(id, { tokens: { [roleName(found)]: token }, ...(invite && { invite }) });
  storage.takeRole(id, roleName(found));
  location.replace(`#/c/${id}`);
}

/** @param {string} id @param {() => boolean} isWanted @param {Table} [before] */
async function openTable(id, isWanted, before) {
  const parent = storage.parentOf(id ?? "");
  if (!storage.roleIn(parent)) await attempt(fetchRoles);
  if (!storage.roleIn(parent)) {
    show(home);
    return toast(
      "This browser has no place at that table. Open your link for all games, or your seat's own link.",
    );
  }
  let tokens;
  const confirmed = () => rulesets().then(() => confirmRoles(parent));
  while (isWanted() && (tokens = await confirmed().catch(refusalIn)) instanceof Refusal) {
    const words = isOfOneCampaign(tokens) ? tokens.message : `${UNREACHABLE} Trying again…`;
    show(() => waiting(words));
    await pause(3000);
  }
  if (!isWanted() || !tokens || tokens instanceof Refusal) return;
  const role = storage.roleIn(parent) ?? "",
    held = storage.entry(parent).tokens;
  if (!tokens[role] && (await recover(parent, role).catch((error) => void toast(refusalIn(error).message))))
    return route();
  if (!isWanted()) return;
  if (storage.followSeat(parent, role, held)) return route();
  storage.takeRole(parent, role);
  const token = storage.entry(parent).tokens[role],
    seat = role === "organiser" && storage.actingFor(parent);
  const opened = (table = new Table(
    id,
    seat || role,
    seat ? `${parts(token).secret} ${seat}` : token,
    tokens,
  ));
  opened.isForSeat = Boolean(seat);
  const last = before?.id === id && before.isReady && !before.gone ? before : undefined;
  opened.ui.tab = last?.ui.tab;
  // The next player at a shared device sees the volley that has just been fired.
  if (last) Object.assign(opened.ui, { resultRead: last.ui.resultRead, isCaughtUp: true });
  if (last) last.isActing = true;
  show(() =>
    opened.isReady || opened.gone ? tablePage(opened) : last ? tablePage(last) : waiting(opened.fault),
  );
  await attachAll();
}

document.getElementById("app")?.replaceChildren();
mount(() => [page(), dialogsAndToasts()]);
addEventListener("hashchange", () => attempt(route));
addEventListener("resize", update);
// A key that is held down would otherwise press whichever button comes next.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
rulesets()
  .then(({ public_url }) => public_url && storage.usePublicUrl(public_url), refusalIn)
  .then(() => attempt(route));
