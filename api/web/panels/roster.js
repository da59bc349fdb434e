// Who is at the table, and seats and tokens that change hands.
import { levelChoice, usualLevel } from "../home/bots.js";
import { h } from "../libraries.js";
import { attachAll, keepNewToken } from "../state/key.js";
import * as storage from "../state/storage.js";
import { chip, isOut } from "../table/seats.js";
import { button, quiet, tick, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { badge, note, para } from "../ui/layout.js";
import { Refusal, attempt } from "../ui/notices.js";
import { reopen } from "../ui/render.js";
import { shareable } from "../ui/sharing.js";
import { possessive } from "../ui/text.js";
import { awayInWords } from "./absence.js";

/** @typedef {import("../state/client.js").Client} Client */

/** @param {Table} table */
export function roster(table) {
  const { organiser, live } = table,
    { seats, awaiting, refereed, vacated, status, parent, proposals } = live;
  const tags = (/** @type {S["SeatView"]} */ { seat, level }) =>
    [
      seat === table.seat && "you",
      level && `${level} bot`,
      awaiting.includes(seat) && "to move",
      isOut(table, seat) && "out",
      ...live.away.filter((each) => each.seat === seat).map(awayInWords),
    ].map((tag) => tag && badge(tag));
  const change = (/** @type {S["SeatView"]} */ { seat, bot }) => {
    if (status === "lobby")
      return (
        (organiser || seat === table.seat) &&
        quiet(seat === table.seat ? "Leave…" : "Remove…", () => remove(table, seat), {
          "aria-label": seat === table.seat ? undefined : `Remove… ${table.name(seat)}`,
        })
      );
    if (parent || seat === table.seat || status === "closed" || table.isForSeat) return null;
    if (organiser && (refereed || vacated.includes(seat)))
      return quiet("Hand on…", () => handOn(table, organiser, seat));
    const isOpen = proposals.some((each) => each.motion.type === "replace");
    return (
      table.seat &&
      !isOpen &&
      !isOut(table, table.seat) &&
      !live.away.some((each) => each.seat === seat && each.until) &&
      !live.outcome &&
      quiet(bot ? "Give to a person…" : "Replace…", () => proposeReplacing(table, seat))
    );
  };
  return h(
    "ul",
    { class: "roster" },
    seats.map((each) => h("li", null, chip(table, each.seat), tags(each), change(each))),
  );
}

/** @param {Table} table @param {number} seat */
function remove(table, seat) {
  const { id, client, organiser } = table,
    [name, isOwn] = [table.name(seat), seat === table.seat];
  const body = () =>
    para(`${isOwn ? "Your" : "Their"} link stops working. Anyone with the invite can sit down again.`);
  return ask(isOwn ? "Leave this table?" : `Remove ${name}?`, body, isOwn ? "Leave" : "Remove", async () => {
    // Later seats move up, so this number may be someone else's by now.
    if (table.name(seat) !== name) throw new Refusal("The seats have changed meanwhile. Look at them again.");
    const token = storage.entry(id).tokens[seat];
    await (isOwn ? client : (organiser ?? client)).send("DELETE", `seats/${seat}`);
    table.ui.recovery = true;
    if (storage.entry(id).tokens[seat] === token) storage.drop(id, `${seat}`);
    if (storage.roleIn(id)) reopen();
    else (storage.forget(id), (location.hash = "#/"));
  });
}

/** @param {Table} table @param {number} seat */
function proposeReplacing(table, seat) {
  const warning =
    "Unless it is voted down, or that player objects in the time for voting, the organiser can then hand the seat on.";
  return ask(
    `Replace ${table.name(seat)}?`,
    () => para(warning),
    "Put it to the vote",
    () => table.client.post("proposals", { type: "replace", seat }),
  );
}

/** The server gives a seat's link only once, so it is kept until its giver says that it has arrived.
 * @param {string} id @param {number} seat @param {string | undefined} token */
const keepHandedOn = (id, seat, token) =>
  storage.keep(id, { handedOn: { ...storage.entry(id).handedOn, [seat]: token } });

/** @param {string} id @param {number} seat @param {string} token */
const showHandedOn = (id, seat, token) =>
  ask(
    "Send this to the new player",
    () => [
      shareable("Their link", storage.link("enter", id, `${seat}`, token)),
      note("This browser keeps it, on the home page, until you say that they have it."),
    ],
    "They have it",
    () => keepHandedOn(id, seat, undefined),
  );

export const linksToPassOn = () =>
  storage.everyId().flatMap((id) => {
    const { name, handedOn = {} } = storage.entry(id);
    return Object.entries(handedOn).map(
      ([seat, token]) =>
        token &&
        h(
          "div",
          { class: "card saving" },
          para(`You handed on a seat in ${name}.`),
          button("Show the new player's link", () => showHandedOn(id, Number(seat), token)),
        ),
    );
  });

/** @param {Table} table @param {Client} client @param {number} seat */
export async function handOn(table, client, seat) {
  const { id } = table,
    successor = { name: table.name(seat), bot: false };
  const body = () => [
    para("Its present links, tokens and webhooks stop working at once, and the table is told."),
    words("Name", successor.name, (value) => (successor.name = value), { required: true }),
    tick("Give it to a bot", successor.bot, (value) => (successor.bot = value)),
    successor.bot && levelChoice("The bot's level"),
  ];
  /** @type {string | undefined} */
  let token;
  const hand = async () => {
    const asked = { ...successor, ...(successor.bot && { level: usualLevel() }) };
    token = (await client.post("seats/{seat}/replacement", asked, seat)).token ?? undefined;
    keepHandedOn(id, seat, token);
    storage.drop(id, `${seat}`);
  };
  if (!(await ask(`Hand on ${possessive(table.name(seat))} seat`, body, "Hand it on", hand))) return;
  if (token) await showHandedOn(id, seat, token);
  if (!storage.roleIn(id)) location.hash = "#/";
  else if (seat in table.tokens) reopen();
}

/** @param {Table} table @param {Client} client @param {string} role */
export async function rotate(table, client, role) {
  const { id } = table;
  let withKey = true,
    token = "";
  const body = () => [
    para(
      "Do this if this role's link has leaked. That link stops working, and so do its webhooks and its tokens for bots.",
    ),
    tick("My link for all games still opens it", withKey, (value) => (withKey = value)),
    note("If that link is the one that has leaked, replace it on the home page instead."),
  ];
  const swap = async () => {
    // The old token's end would otherwise be taken for someone else's doing.
    table.ui.recovery = true;
    ({ token } = await client.post("token"));
    keepNewToken(id, role, token, withKey);
    await attempt(attachAll);
  };
  if (!(await ask("Get a new link?", body, "Replace it", swap))) return;
  await ask("Your new link", () =>
    shareable("Save it in place of the old one", storage.link("enter", id, role, token)),
  );
  reopen();
}
