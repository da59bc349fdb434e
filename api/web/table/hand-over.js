// Several people's seats in one browser.
import { gameOf } from "../games/index.js";
import { h } from "../libraries.js";
import * as storage from "../state/storage.js";
import { primary, quiet } from "../ui/controls.js";
import { brand, heading, note, row } from "../ui/layout.js";
import { reopen } from "../ui/render.js";

/** @param {Table} table @param {string} role */
export function become(table, role) {
  storage.takeRole(table.id, role);
  storage.actFor(table.id, null);
  reopen();
}

/** Another seat of this browser that the game is waiting for. @param {Table} table */
function nextHere({ live, tokens, seat, id }) {
  if (!storage.entry(storage.parentOf(id)).shared || live.awaiting.includes(seat ?? 0)) return undefined;
  // A battle numbers its own seats, and they keep their players' colours.
  const inParent = (/** @type {number} */ each) => (live.parent ? live.seats[each - 1].parent_seat : each);
  const next = live.awaiting.find((each) => (inParent(each) ?? 0) in tokens);
  return next ? { role: `${inParent(next)}`, name: live.seats[next - 1].name } : undefined;
}

/** @param {Table} table */
const isOpen = ({ live }) => gameOf(live.ruleset).isOpen?.(live.game);

/** Where nothing is secret, the screen simply follows the turn. @param {Table} table */
export function afterAction(table) {
  const next = nextHere(table);
  if (next && isOpen(table)) become(table, next.role);
}

/** @param {Table} table */
export function handOver(table) {
  const next = nextHere(table);
  const pass = () => (next && isOpen(table) ? become(table, next.role) : (table.ui.curtain = next));
  return next && row(primary(`Pass the device to ${next.name}`, pass, { off: table.isActing }));
}

/** Hides one player's secrets until the next has the device. @param {Table} table */
export function curtain(table) {
  const { role, name } = table.ui.curtain;
  return h(
    "main",
    { class: "home curtain" },
    h("h1", null, brand()),
    heading(`Hand the device to ${name}`),
    note("The next screen shows their secrets."),
    row(
      primary(`I am ${name}`, () => become(table, role)),
      quiet("Go back", () => (table.ui.curtain = null)),
    ),
  );
}
