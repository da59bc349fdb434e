// What players and the organiser can do beside the game.
import { showLink } from "../home/saved-link.js";
import { addBot, levelChoice } from "../home/bots.js";
import { PERIODS } from "../home/terms.js";
import * as storage from "../state/storage.js";
import { retreatWarnings } from "../table/linked-battle.js";
import { isOut } from "../table/seats.js";
import { send } from "../table/sending.js";
import { propose, proposeClosing } from "../table/votes.js";
import { button, choice } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { heading, note, para, row } from "../ui/layout.js";
import { shareable } from "../ui/sharing.js";
import { dated, duration } from "../ui/text.js";
import { goAway, setDeadline } from "./absence.js";
import { grants, webhooks } from "./access.js";
import { askForChanges } from "./amending.js";
import { refereeTools } from "./referee.js";
import { handOn, roster, rotate } from "./roster.js";
import { links, replaceSpectatorLink, report, saveMap } from "./sharing.js";

/** @typedef {import("../state/client.js").Client} Client */

/** @param {Table} table */
export function tablePanel(table) {
  const { live, seat, organiser } = table,
    isOpen = live.status !== "closed" && live.status !== "lobby";
  if (table.isForSeat) return roster(table);
  return [
    roster(table),
    live.status === "finished" && refereeTools(table),
    heading("Share"),
    row(
      !live.parent && button("Links…", () => links(table)),
      button("Turn report…", () => report(table)),
      button("Save the map…", () => saveMap(table)),
    ),
    !live.parent && [
      heading("Follow the game"),
      row(
        button("My link for all games…", showLink),
        button("Notifications…", () => webhooks(table)),
        seat && button("Tokens for bots…", () => grants(table)),
      ),
    ],
    seat && isOpen && [heading("Your seat"), ownSeat(table, seat)],
    organiser && [heading("Organiser"), organising(table, organiser, isOpen)],
    isOpen && closing(table),
  ];
}

/** @param {Table} table @param {number} seat */
function ownSeat(table, seat) {
  const { live, client } = table,
    resign = table.options.find((each) => each.id === "resign" && each.available);
  const isIn = !isOut(table, seat),
    hasASay = isIn || live.outcome || live.seats.every((each) => each.bot || isOut(table, each.seat));
  const isFree = (/** @type {string} */ type) =>
    hasASay && !live.proposals.some((each) => each.motion.type === type);
  return row(
    !live.parent && [
      ["committed", "declared"].includes(live.dice) &&
        isFree("open_dice") &&
        propose(
          table,
          "open_dice",
          "Open the dice",
          "Anyone can then check the rolls made so far, and work out the hidden ones. Later rolls stay secret.",
        ),
      isFree("rewind") && isFree("close") && proposeClosing(table, "Close the campaign"),
      !live.outcome && isFree("amend") && button("Amend the house rules…", () => amend(table)),
      isIn && !live.outcome && button("I will be away…", () => goAway(table)),
      button("Hand on my seat…", () => handOn(table, client, seat)),
      button("Replace my seat's link…", () => rotate(table, client, `${seat}`)),
    ],
    resign &&
      button(`${resign.label}…`, async () => {
        const warnings = live.parent ? await retreatWarnings(table) : [];
        if (await send(table, { type: "resign" }, { warnings, confirm: [`${resign.label}?`, resign.label] }))
          table.ui.tab = "Play";
      }),
  );
}

/** @param {Table} table @param {Client} organiser @param {boolean} isOpen */
function organising(table, organiser, isOpen) {
  const { live } = table;
  return row(
    isOpen &&
      !live.outcome &&
      (live.paused
        ? button("Resume", () => organiser.post("resume"))
        : button("Pause", () => organiser.post("pause"))),
    live.status === "playing" &&
      live.seats_left > 0 &&
      button("Invite a late joiner…", () => inviteLate(table, organiser)),
    live.status === "playing" && button("Set a deadline…", () => setDeadline(table, organiser)),
    live.deadlines.length > 0 && button("Extend the deadline…", () => extend(organiser)),
    button("Replace the spectators' link…", () => replaceSpectatorLink(table, organiser)),
    isOpen && button("Replace the organiser's link…", () => rotate(table, organiser, "organiser")),
  );
}

/** @param {Table} table */
function closing({ live, seat, client, organiser }) {
  const closer = seat ? client : organiser;
  if (!closer || !live.closable_at || live.parent) return null;
  if (new Date(live.closable_at) > new Date())
    return note(`From ${dated(live.closable_at)}, the campaign can be closed without a vote.`);
  const warning = () => para("This opens every secret, and ends rewinds for good.");
  return row(
    button("Close without a vote…", () =>
      ask("Close the campaign?", warning, "Close it", () => closer.post("close")),
    ),
  );
}

/** @param {Table} table @param {Client} organiser */
async function inviteLate({ id, live }, organiser) {
  const { invite } = await organiser.post("invites"),
    names = live.seats.map((each) => each.name);
  const body = () => [
    shareable("Invite link", storage.link("join", id, invite)),
    levelChoice("A bot's level"),
  ];
  await ask("An invite for one more seat", body, "Give it to a bot instead", () => addBot(id, invite, names));
}

/** @param {Client} organiser */
function extend(organiser) {
  let seconds = 86400;
  /** @type {Option<number>[]} */
  const periods = PERIODS.map((each) => [each, duration(each)]);
  return ask(
    "Extend the deadline",
    () => choice("By", periods, seconds, (value) => (seconds = value)),
    "Extend",
    () => organiser.post("extend", { seconds }),
  );
}

/** @param {Table} table */
const amend = (table) =>
  askForChanges(table, "Amend the house rules", "Put it to the vote", (changes) =>
    table.client.post("proposals", { type: "amend", ...changes }),
  );
