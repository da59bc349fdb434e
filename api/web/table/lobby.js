// Before the start: the invite, who has sat down, and the terms.
import { addBot, levelChoice } from "../home/bots.js";
import { sitDown } from "../home/setting-up.js";
import { termsList } from "../home/terms.js";
import { h } from "../libraries.js";
import { askForChanges } from "../panels/amending.js";
import { rulesOf } from "../panels/guide.js";
import { roster } from "../panels/roster.js";
import { rulesets } from "../state/client.js";
import * as storage from "../state/storage.js";
import { button, primary, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, heading, note, para, row } from "../ui/layout.js";
import { reopen } from "../ui/render.js";
import { shareable } from "../ui/sharing.js";
import { counted } from "../ui/text.js";

/** @param {Table} table */
export function lobby(table) {
  const { organiser, live } = table;
  return [
    h(
      "p",
      { class: "prompt" },
      organiser ? "Fill the seats, then start the game." : "The game begins when the organiser starts it.",
    ),
    roster(table),
    organiser && organising(table, organiser),
    heading("The game"),
    para(rulesOf(table)?.goal),
    termsList(live),
    organiser && row(button("Change the terms…", () => changeTerms(table, organiser))),
  ];
}

/** @param {Table} table @param {import("../state/client.js").Client} organiser */
const changeTerms = (table, organiser) =>
  askForChanges(table, "Change the terms", "Change them", (changes) =>
    organiser.send("PUT", "terms", changes),
  );

/** @param {Table} table @param {string} invite */
function takeASeat({ id, tokens }, invite) {
  let name = "";
  const input = () => words("Name", name, (value) => (name = value), { required: true });
  return ask("Take a seat", input, "Sit down", async () => {
    await sitDown(id, invite, name);
    storage.keep(id, { shared: Object.keys(tokens).some(Number) });
    reopen();
  });
}

/** @param {Table} table @param {import("../state/client.js").Client} organiser */
function organising(table, organiser) {
  const { id, live } = table,
    { invite = "" } = storage.entry(id);
  const games = table.load("games", null, rulesets).value?.rulesets;
  const short = (games?.find((each) => each.id === live.ruleset)?.min_seats ?? 0) - live.seats.length;
  const offer = invite
    ? table.load("invitation", live.seats.length, () => organiser.post("invitation", { invite }))
    : null;
  const hasRoom = live.seats_left > 0 && offer?.value;
  const names = live.seats.map((each) => each.name);
  return [
    hasRoom && levelChoice("The next bot's level"),
    row(
      primary("Start the game", () => organiser.post("start"), { off: short > 0 }),
      hasRoom && [
        button("Add a bot", () => addBot(id, invite, names)),
        button(table.seat ? "Add a player on this device" : "Take a seat", () => takeASeat(table, invite)),
      ],
    ),
    short > 0 && note(`It needs ${counted(short, "more player")}.`),
    !live.seats_left && note("Every seat is taken."),
    hasRoom && [heading("Invite players"), shareable("Invite link", storage.link("join", id, invite))],
    live.seats_left > 0 && !invite && note("The invite link is on the device that set up this table."),
    offer?.error && caution("The invite that this browser has no longer works. It may have been replaced."),
  ];
}
