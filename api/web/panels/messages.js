// The table's messages, and writing one.
import { h } from "../libraries.js";
import * as storage from "../state/storage.js";
import { RECENT } from "../state/table.js";
import { chip } from "../table/seats.js";
import { button, member, primary, quiet, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, note, para, row } from "../ui/layout.js";
import { update } from "../ui/render.js";
import { dated } from "../ui/text.js";
import { Feed } from "./log.js";
import { editNotes } from "./notes.js";

const PAGE = 1000;

/** @param {Table} table */
const readUpTo = ({ id, role }) => storage.entry(id).read?.[role] ?? 0;

/** The server counts a seat's messages from its last move. Those that this browser has shown are read.
 * @param {Table} table */
export function unreadCount(table) {
  const { missed, heard } = table,
    read = readUpTo(table);
  const sent = missed?.passages.filter((each) => each.sentences.some(({ kind }) => kind === "message")) ?? [];
  return (
    Math.min(missed?.unread ?? 0, sent.filter((each) => each.seq > read).length) +
    [...heard].filter((seq) => seq > read).length
  );
}

/** @param {Table} table */
function write(table) {
  const { live, seat, client } = table,
    others = live.seats.filter((each) => each.seat !== seat);
  // It outlasts a closed dialog, and a reload.
  const key = `starledger.letter.${table.id}.${table.role}`;
  /** @type {{ text: string, to: number[] }} */
  const letter = JSON.parse(sessionStorage.getItem(key) ?? '{"text": "", "to": []}');
  const form = () => [
    words("Message", letter.text, (value) => (letter.text = value), {
      rows: 4,
      required: true,
      maxLength: 10000,
    }),
    (seat || live.viewer === "referee") &&
      live.status !== "lobby" && [
        note("Tick players to write only to them. With none, everyone reads it, spectators too."),
        row(others.map((each) => member(chip(table, each.seat), letter.to, each.seat))),
      ],
    note(
      "Every message is opened to the whole table when the campaign closes.",
      live.refereed && " The referee reads them all now.",
    ),
  ];
  const body = () => (sessionStorage.setItem(key, JSON.stringify(letter)), form());
  return ask("Write a message", body, "Send", async () => {
    await client.post("messages", { text: letter.text, to: letter.to.length ? letter.to : null });
    sessionStorage.removeItem(key);
  });
}

/** @param {Table} table @param {number} seq */
const withdraw = ({ client }, seq) =>
  ask(
    "Withdraw this message?",
    () =>
      para(
        "It goes from this page and from reports. The raw log keeps it, so anyone who could read it can still find it in an export.",
      ),
    "Withdraw it",
    () => client.post("messages/{message}/withdrawal", undefined, seq),
  );

/** @param {Table} table */
export function messages(table) {
  const { id, role, live, story, ui } = table;
  const first = Math.max(
    1,
    (ui.messagesFrom ??= Math.min(live.seq - PAGE, table.since || live.seq - RECENT)),
  );
  const { isCurrent, error } = table.load("messages", [first, live.seq], () => story.read(first, live.seq));
  if (isCurrent && !error && readUpTo(table) < live.seq) {
    storage.keep(id, { read: { ...storage.entry(id).read, [role]: live.seq } });
    update();
  }
  const found = story
    .between(first, live.seq)
    .flatMap(({ seq, at, sentences, writer }) =>
      sentences.filter((each) => each.kind === "message").map((each) => ({ seq, at, writer, ...each })),
    );
  const hasRole = role !== "spectator" && !table.isForSeat,
    mayWrite = hasRole && live.status !== "closed" && !(live.parent && live.outcome);
  const letter = (/** @type {(typeof found)[0]} */ { seq, at, text, paragraphs, writer }) =>
    h(
      "li",
      { key: seq },
      h(
        "div",
        null,
        note(paragraphs ? `${text.slice(0, text.indexOf(": “"))}, ${dated(at)}` : dated(at)),
        h("blockquote", null, paragraphs?.join("\n") ?? text),
        mayWrite &&
          writer &&
          writer !== "host" &&
          (live.viewer === "referee" || `${writer}` === `${table.seat ?? role}`) &&
          quiet("Withdraw…", () => withdraw(table, seq)),
      ),
    );
  return [
    h(
      Feed,
      { label: "Messages" },
      first > 1 && quiet("Look further back", () => (ui.messagesFrom -= PAGE)),
      h("ol", null, found.map(letter)),
      error && caution(error),
      isCurrent &&
        !error &&
        !found.length &&
        note(first > 1 ? "There are no recent messages." : "There are no messages."),
    ),
    hasRole &&
      row(
        mayWrite && primary("Write a message…", () => write(table)),
        button("My private notes…", () => editNotes(table)),
      ),
  ];
}
