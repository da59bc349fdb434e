// What a referee does on their own authority, and entering a seat's orders.
import { h } from "../libraries.js";
import * as storage from "../state/storage.js";
import { covers } from "../state/story.js";
import { button, choice, member, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, heading, para, row } from "../ui/layout.js";
import { Refusal } from "../ui/notices.js";
import { reopen } from "../ui/render.js";
import { listed, possessive } from "../ui/text.js";
import { distinct } from "../ui/values.js";
import { askForChanges } from "./amending.js";

/** A box for words that everyone will read. @param {string} label */
export function reasonBox(label = "Your reason, which everyone reads", required = true) {
  const box = {
    text: "",
    draw: () => words(label, box.text, (value) => (box.text = value), { rows: 2, required, maxLength: 2000 }),
  };
  return box;
}

/** @param {Table} table */
export function refereeTools(table) {
  const { live, client } = table,
    isPlaying = live.status === "playing";
  if (live.viewer !== "referee" || ["lobby", "closed"].includes(live.status)) return null;
  const amend = () => {
    const reason = reasonBox();
    const submit = (/** @type {object} */ changes) =>
      client.post("decrees", { type: "amend", reason: reason.text, ...changes });
    return askForChanges(table, "Amend the house rules", "Amend them", submit, reason.draw);
  };
  return [
    heading("As the referee"),
    row(
      isPlaying && live.awaiting.length > 0 && button("Resolve the turn now…", () => resolve(table)),
      isPlaying && !live.parent && button("Enter a player's orders…", () => enterOrders(table)),
      button("Publish the standings…", () => publish(table)),
      button("Rewind…", () => ((table.ui.tab = "Log"), table.lookAt(beforeLastPlay(table)))),
      isPlaying &&
        table.options.length > 0 &&
        button("Corrections and rulings ↓", () =>
          document.querySelector('[aria-label="Other options"]')?.scrollIntoView({ block: "start" }),
        ),
      !live.parent && [
        !live.outcome && button("Amend with no vote…", amend),
        button("Close with no vote…", () => close(table)),
      ],
    ),
  ];
}

/** A rewind over messages and the like alone would change nothing. @param {Table} table */
function beforeLastPlay({ story, live }) {
  const last = story.between(1, live.seq).findLast((each) => each.is_play && covers(live.line, each.seq));
  return Math.max(1, (last?.seq ?? live.seq) - 1);
}

/** @param {Table} table */
function resolve(table) {
  const reason = reasonBox("A reason, if you like", false),
    late = () => listed(table.live.awaiting.map((each) => table.name(each)));
  const body = () => [
    para(`This passes for ${late() || "nobody"}. Orders that are in will stand.`),
    reason.draw(),
  ];
  return ask("Resolve the turn now?", body, "Resolve it", () =>
    table.client.post("resolution", { reason: reason.text || null }),
  );
}

/** @param {Table} table */
function close({ client }) {
  const reason = reasonBox();
  const body = () => [caution("This ends play and rewinds for good, and opens every secret."), reason.draw()];
  return ask("Close the campaign?", body, "Close it", () =>
    client.post("decrees", { type: "close", reason: reason.text }),
  );
}

/** @param {Table} table */
async function publish({ client }) {
  const { seats } = await client.get("standings"),
    names = distinct(seats.flatMap((each) => each.measures.map(({ name }) => name))),
    text = reasonBox("Words to go with them", false);
  /** @type {string[]} */
  const measures = [];
  const body = () => [
    para("Everyone is told these figures for every player, even those that fog hides."),
    names.map((name) => member(name, measures, name)),
    text.draw(),
  ];
  return ask("Publish the standings", body, "Publish", () => {
    if (!measures.length) throw new Refusal("Tick at least one figure.");
    return client.post("standings", { measures, text: text.text || null });
  });
}

/** @param {Table} table */
function enterOrders({ id, live }) {
  const people = live.seats.filter((each) => !each.bot);
  /** @type {Option<number>[]} */
  const options = people.map(({ seat, name }) => [
    seat,
    live.awaiting.includes(seat) ? `${name}, who is awaited` : name,
  ]);
  let seat = people.find((each) => live.awaiting.includes(each.seat))?.seat ?? people[0]?.seat;
  const body = () => [
    choice("Player", options, seat, (value) => (seat = value)),
    para("You see the game as they do. The log says that you entered each order."),
  ];
  return ask(
    "Enter a player's orders",
    body,
    "Go to their screen",
    () => (storage.actFor(id, seat), reopen()),
  );
}

/** @param {Table} table */
export const actingFor = (table) =>
  table.isForSeat &&
  h(
    "p",
    { class: "acting" },
    `You are entering ${possessive(table.name(table.seat ?? 0))} orders. `,
    button("Back to the referee's view", () => (storage.actFor(table.id, null), reopen())),
  );
