// Looking back by rounds and turns, and disputing what happened.
import { h } from "../libraries.js";
import { covers, lastRewind, readTurns } from "../state/story.js";
import { roundName } from "../table/header.js";
import { button, choice, primary, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { heading, note, para, row } from "../ui/layout.js";
import { counted, dated, possessive } from "../ui/text.js";
import { clamp, distinct } from "../ui/values.js";
import { paragraphs } from "./log.js";

const PREVIEW_PAGE = 200;

/** @param {Table} table @returns {S["TurnMark"][]} */
function turnsOf(table) {
  const { client, live } = table;
  /** @type {(before?: Awaited<ReturnType<typeof readTurns>>) => ReturnType<typeof readTurns>} */
  const read = (before) => readTurns(client, live, before, table.newTurns);
  return table.load("turns", [live.turn, lastRewind(live)], read).value?.turns ?? [];
}

/** @param {Table} table @param {number} seq */
const turnAt = (table, seq) => turnsOf(table).findLast((each) => each.seq <= seq);

/** @param {Table} table @param {number} seq */
export function momentName(table, seq) {
  const turn = turnAt(table, seq);
  if (!covers(table.live.line, seq)) return "play that was undone";
  if (!turn) return "the time before play";
  return `${roundName(table, turn.round)}${turn.seat ? `, ${possessive(table.name(turn.seat))} turn` : ""}`;
}

/** @param {Table} table */
export function timeline(table) {
  const { live } = table,
    seq = table.at ?? live.seq;
  const turns = turnsOf(table),
    now = turnAt(table, seq);
  const go = (/** @type {number | undefined} */ to) => void table.lookAt(clamp(to ?? live.seq, 1, live.seq));
  /** @type {Option<number>[]} */
  const rounds = distinct(turns.map((each) => each.round)).map((round) => [round, roundName(table, round)]);
  /** @type {Option<number>[]} */
  const inRound = turns.flatMap((each) =>
    each.round === now?.round && each.seat ? [[each.seq, table.name(each.seat)]] : [],
  );
  const onInput = (/** @type {Event} */ event) =>
    go(/** @type {HTMLInputElement} */ (event.currentTarget).valueAsNumber);
  /** @type {Record<string, any>} */
  const slider = {
    type: "range",
    min: 1,
    max: live.seq,
    value: seq,
    "aria-label": "Moment",
    "aria-valuetext": momentName(table, seq),
    onInput,
  };
  return h(
    "div",
    { class: "timeline" },
    row(
      rounds.length > 0 &&
        choice("Go to the start of", rounds, now?.round ?? 0, (round) =>
          go(turns.find((each) => each.round === round)?.seq),
        ),
      inRound.length > 1 && choice("Whose turn", inRound, now?.seq ?? 0, go),
      table.at && button("Now", () => go(live.seq)),
    ),
    row(
      button("‹", () => go(seq - 1), { "aria-label": "One step back", repeats: true }),
      h("input", slider),
      button("›", () => go(seq + 1), { "aria-label": "One step on", repeats: true }),
    ),
  );
}

/** @param {Table} table */
export function lookingBack(table) {
  const { view, live, story } = table,
    [passage] = story.between(view.seq, view.seq);
  const isDisputed = live.proposals.some((each) => each.motion.type === "rewind");
  const mayDispute =
    view.turn && live.status !== "closed" && !(live.parent && live.outcome) && !table.isForSeat;
  return [
    h("p", { class: "prompt" }, `You are looking back at ${momentName(table, view.seq)}.`),
    passage && note(dated(passage.at)),
    row(
      primary("Back to now", () => table.lookAt(null)),
      mayDispute &&
        table.seat &&
        !isDisputed &&
        button("Ask to rewind to here…", () => dispute(table, view.seq)),
      mayDispute && live.viewer === "referee" && button("Rewind to here…", () => dispute(table, view.seq)),
    ),
  ];
}

/** @param {Table} table @param {number} to */
async function dispute(table, to) {
  let reason = "";
  const changes = await preview(table, to);
  const body = () => [
    words("Your reason", reason, (value) => (reason = value), { rows: 2, required: true, maxLength: 2000 }),
    changes(),
  ];
  await ask(
    `Rewind to this moment of ${momentName(table, to)}?`,
    body,
    table.seat ? "Put it to the vote" : "Rewind",
    async () => {
      await table.client.post(table.seat ? "proposals" : "decrees", { type: "rewind", to, reason });
      table.ui.tab = "Play";
      await table.lookAt(null);
    },
  );
}

/** @param {Table} table @param {number} to */
export const showPreview = async (table, to) => ask("What the rewind changes", await preview(table, to));

/** The story of some spans of records, read a page at a time. @param {Table} table @param {string} title
 * @param {S["Span"][]} spans */
async function excerpt(table, title, spans) {
  const { story } = table;
  const read = spans.map(({ first }) => first - 1);
  const unread = () => spans.findIndex(({ last }, n) => read[n] < last);
  const more = async () => {
    const n = unread(),
      last = Math.min(spans[n].last, read[n] + PREVIEW_PAGE);
    await story.read(read[n] + 1, last);
    read[n] = last;
  };
  for (let pages = 0; pages < 3 && unread() >= 0; pages++) await more();
  const passages = () =>
    spans.flatMap(({ first }, n) => story.between(first, read[n])).filter((each) => each.is_play);
  return () =>
    spans.length > 0 && [
      heading(title),
      h(
        "div",
        { class: "log excerpt", tabIndex: 0 },
        passages().flatMap((each) => paragraphs(table, each.sentences)),
        unread() >= 0 && button("More", more),
      ),
    ];
}

/** @param {Table} table @param {number} to @returns {Promise<() => Child>} */
async function preview(table, to) {
  const { summary, undone, restored, rolls, discoveries, next } = await table.client.get("rewind-preview", {
    to,
    limit: 1000,
  });
  const excerpts = await Promise.all([
    excerpt(table, "Undone", undone),
    excerpt(table, "Brought back", restored),
  ]);
  const repeats = rolls.filter((each) => each.repeats).length,
    least = next === null ? "" : "at least ";
  return () => [
    summary.map((each) => para(each)),
    rolls.length > 0 &&
      note(
        `You saw ${least}${counted(rolls.length, "roll")} in the undone play, and ${repeats} of those would come up the same again.`,
      ),
    discoveries.length > 0 &&
      note(
        `You made ${least}${counted(discoveries.length, "sighting")} of places or ships, which a rewind cannot make you forget.`,
      ),
    excerpts.map((each) => each()),
  ];
}
