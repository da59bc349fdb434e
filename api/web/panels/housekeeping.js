// Keeping a campaign moving: deadlines, messages, and seats that change hands.
import { ask, attempt, button, choice, copyable, h, listed, member, note, row, tick, words } from "../dom.js";
import { attachAll, keepNewToken } from "../key.js";
import { Editor, schemaOf } from "../schema.js";
import * as storage from "../storage.js";

/** @type {Option<number>[]} */
const PERIODS = [
  [300, "5 minutes"],
  [3600, "1 hour"],
  [43200, "12 hours"],
  [86400, "1 day"],
  [172800, "2 days"],
  [259200, "3 days"],
  [604800, "1 week"],
];

/** @param {number | null} seconds @param {(seconds: number | null) => void} set */
export function turnTime(seconds, set) {
  /** @type {Option<number | null>[]} */
  const options = [[null, "As long as it takes"], ...PERIODS];
  if (!options.some(([each]) => each === seconds)) options.push([seconds, `${seconds} seconds`]);
  return choice("Time for a turn", options, seconds, set);
}

/** @param {Seating} table */
export function deadline({ live, seat }) {
  const due = live.deadlines.find((each) => each.seat === seat) ?? live.deadlines[0];
  if (!due)
    return (
      live.resting &&
      live.status === "playing" &&
      note("Nobody has been here, so the clock has stopped until someone acts.")
    );
  const when = new Date(due.ends).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return note(due.seat === seat ? `The clock passes for you on ${when}.` : `The deadline is ${when}.`);
}

/** @param {Seating} table */
export function write(table) {
  const { live, seat, client } = table,
    others = live.seats.filter((each) => each.seat !== seat);
  /** @type {number[]} */
  const to = [];
  let text = "";
  const body = [
    words("Message", text, (value) => (text = value), { rows: 4, required: true, maxlength: 10000 }),
    (seat || live.viewer === "referee") && [
      note("Tick seats to write only to them. With none, everyone reads it."),
      row(others.map((each) => member(table.chip(each.seat), to, each.seat))),
    ],
    note(
      "Every message is opened to the whole table when the campaign closes.",
      live.refereed && " The referee reads them all now.",
    ),
  ];
  return ask("Write a message", body, "Send", () =>
    client.post("messages", { text, to: to.length ? to : null }),
  );
}

/** @param {Seating} table @param {import("../client.js").Client} client @param {number} seat */
export async function handOn(table, client, seat) {
  const { id } = table,
    successor = { name: table.name(seat), bot: false };
  const body = [
    h("p", {}, "Its present links, tokens and webhooks stop working at once, and the table is told."),
    words("Name", successor.name, (value) => (successor.name = value), { required: true }),
    tick("Give it to a bot", false, (value) => (successor.bot = value)),
  ];
  /** @type {string | null | undefined} */
  let token;
  const done = await ask(
    `Hand on ${table.name(seat)}'s seat`,
    body,
    "Hand it on",
    async () => ({ token } = await client.post("seats/{seat}/replacement", successor, seat)),
  );
  if (token)
    await ask(
      "Send this to the new player",
      copyable("Their link", storage.link("enter", id, `${seat}`, token)),
    );
  if (done && storage.entry(id).tokens[seat]) {
    storage.drop(id, `${seat}`);
    dispatchEvent(new Event("hashchange"));
  }
}

/** @param {Seating} table @param {import("../client.js").Client} client @param {string} role */
export async function rotate({ id }, client, role) {
  let withKey = true,
    token = "";
  const body = [
    h(
      "p",
      {},
      "Do this if this role's link has leaked. That link stops working, and so do its webhooks and its tokens for bots.",
    ),
    storage.playerKey() && [
      tick("My link for all games still opens it", withKey, (value) => (withKey = value)),
      note("If that link is the one that has leaked, replace it on the home page instead."),
    ],
  ];
  const swap = async () => {
    ({ token } = await client.post("token"));
    keepNewToken(id, role, token, withKey);
    await attempt(attachAll);
  };
  if (!(await ask("Get a new token?", body, "Replace it", swap))) return;
  await ask(
    "Your new link",
    copyable("Save it in place of the old one", storage.link("enter", id, role, token)),
  );
  dispatchEvent(new Event("hashchange"));
}

/** @param {Seating} table @param {import("../client.js").Client} organiser */
export async function replaceSpectatorLink({ id }, organiser) {
  const warning = h("p", {}, "Everyone who is watching by the present link is cut off at once.");
  let token = "";
  const replace = async () => {
    ({ token } = await organiser.post("spectator-token"));
    storage.keep(id, { tokens: { spectator: token } });
  };
  if (!(await ask("Replace the spectators' link?", warning, "Replace it", replace))) return;
  const link = storage.link("enter", id, "spectator", token);
  await ask("The spectators' new link", copyable("Anyone who has it can watch", link));
  dispatchEvent(new Event("hashchange"));
}

/** @param {Seating} table */
export async function amend({ live, client }) {
  const schema = await schemaOf("Settings", live.ruleset),
    now = Object.entries(live.game.settings);
  const fixed = Object.fromEntries(now.filter(([name]) => !live.amendable.includes(name)));
  const editor = new Editor(schema, { fixed, start: live.game.settings });
  let turn_seconds = live.turn_seconds;
  await ask(
    "Amend the house rules",
    [turnTime(turn_seconds, (value) => (turn_seconds = value)), editor.element],
    "Put it to the vote",
    () => {
      const changed = now.flatMap(([name, old]) =>
        JSON.stringify(old) === JSON.stringify(editor.value[name]) ? [] : [[name, editor.value[name]]],
      );
      const clock = turn_seconds === live.turn_seconds ? {} : { turn_seconds };
      return client.post("proposals", { type: "amend", settings: Object.fromEntries(changed), ...clock });
    },
  );
}

/** @param {S["AmendMotion"]} motion */
export function amendments({ settings, turn_seconds }) {
  const changes = Object.entries({ ...settings, ruleset: undefined, turn_seconds }).filter(
    ([, value]) => value !== undefined,
  );
  return listed(
    changes.map(
      ([name, value]) =>
        `${name.replaceAll("_", " ")} to ${JSON.stringify(value ?? "none").replaceAll('"', "")}`,
    ),
  );
}

/** @param {Seating} table @param {number} seat */
export function proposeReplacing(table, seat) {
  const warning =
    "If the others agree, and that player does not object before the vote lapses, the organiser can hand the seat on.";
  return ask(`Replace ${table.name(seat)}?`, h("p", {}, warning), "Put it to the vote", () =>
    table.client.post("proposals", { type: "replace", seat }),
  );
}

/** @param {import("../client.js").Client} organiser */
export function extending(organiser) {
  let seconds = 86400;
  return button("Extend the deadline…", () =>
    ask(
      "Extend the deadline",
      choice("By", PERIODS, seconds, (value) => (seconds = value)),
      "Extend",
      () => organiser.post("extend", { seconds }),
    ),
  );
}
