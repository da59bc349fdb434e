// What has happened since the player's last move, and what came of that move.
import { h } from "../libraries.js";
import { paragraphs } from "../panels/log.js";
import { unreadCount } from "../panels/messages.js";
import { covers, lastRewind } from "../state/story.js";
import { RECENT } from "../state/table.js";
import { button, primary, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { note, para, row } from "../ui/layout.js";
import { isPhone, pause } from "../ui/render.js";
import { counted, dated } from "../ui/text.js";
import { distinct } from "../ui/values.js";

const REPLAY_STEP = 1500;
/** About what a phone's strip can show. */
const STRIP_CHARACTERS = 170;
/** So few sentences are seen at once, and need no summary. */
const FEW = 3;

/** @param {S["Sentence"]} each */
const isNotable = (each) => !each.minor && !each.heading && each.kind !== "turn" && each.kind !== "message";

/** The passages from the seat's last action on, or else the last few. @param {Table} table */
function latest({ shown: { at }, view, story, since, seat }) {
  if (at) return story.between(at, at);
  const recent = story
    .between(view.seq - RECENT, view.seq)
    .filter((each) => !each.is_play || covers(view.line, each.seq));
  const notable = recent.filter((each) => each.sentences.some(isNotable));
  // The log tells of the lobby.
  const from = Math.max(since, view.turn?.round ? 0 : (view.turn?.began_at ?? 0));
  return seat ? recent.filter((each) => each.seq >= from) : notable.slice(-1);
}

/** Routine sentences are left out, but for the rolls of the seat's own actions and fights.
 * @param {Table} table @param {S["Passage"]} passage */
function notableIn({ seat, since }, { seq, sentences }) {
  const ownShip = new RegExp(`^(ship|unit):${seat}:`);
  const isOwn =
    seq === since || sentences.some(({ things = [] }) => things.some(({ key }) => ownShip.test(key)));
  return sentences.filter((each) => isNotable(each) || (isOwn && each.faces?.length));
}

/** A strip may show no more than its first lines. @param {S["Sentence"][]} told */
const outcomesFirst = (told) =>
  told.length > FEW
    ? [...told.filter((each) => each.outcome), ...told.filter((each) => !each.outcome)]
    : told;

/** A rewind comes first, as it changes the rest. Its proposal is left out, or it would read as a new one.
 * If all is routine, that is told.
 * @param {Table} table */
function worthTelling(table) {
  const passages = latest(table),
    rewound = table.view.line.length > 1 && lastRewind(table.view);
  const current = passages.filter((each) => each.is_play || each.seq >= Number(rewound));
  const [rewind, notable] = [true, false].map((wanted) =>
    current.filter((each) => (each.seq === rewound) === wanted).flatMap((each) => notableIn(table, each)),
  );
  return rewind.length || notable.length
    ? [...rewind, ...outcomesFirst(notable)]
    : passages.flatMap((each) => each.sentences).filter((each) => isNotable({ ...each, minor: false }));
}

/** @param {Table} table */
export function result(table) {
  const told = worthTelling(table),
    title = table.shown.at ? "At this moment" : table.seat ? "Since your last move" : "Latest";
  const whole = () =>
    ask(title, () =>
      h(
        "div",
        { class: "log" },
        latest(table).flatMap((each) => paragraphs(table, each.sentences)),
      ),
    );
  return h(
    "section",
    { class: "result", "aria-label": "Result", hidden: !told.length },
    h("div", { key: table.shown.at ?? table.since, class: "log", tabIndex: 0 }, paragraphs(table, told)),
    quiet(told.length > 1 ? `All ${told.length}` : "More", whole, { title }),
    h("p", { class: "unseen", role: "status" }, told[0]?.text),
  );
}

/** A result that is too long for a phone's strip takes the place of the orders until it has been read,
 * since how a fight ended comes last.
 * @param {Table} table */
export function longResult(table) {
  const { ui, seat, view, shown } = table;
  if (!isPhone() || !seat || shown.at || view.status !== "playing") return null;
  ui.resultRead ??= view.seq;
  const unread = latest(table).filter((each) => each.is_play && each.seq > ui.resultRead);
  const notable = unread.flatMap((each) => notableIn(table, each)),
    told = unread.flatMap((each) => each.sentences).filter((each) => !each.minor || notable.includes(each));
  const isLong = notable.map((each) => each.text).join(" ").length > STRIP_CHARACTERS;
  const outcomes = told.filter((each) => each.outcome);
  // A run of plain moves is seen on the map.
  if (!isLong || !told.some((each) => each.faces?.length || each.heading)) return null;
  return {
    body: [
      h("p", { class: "prompt", tabIndex: -1 }, "What happened"),
      told.length > 2 * FEW &&
        outcomes.length > 0 &&
        h("div", { class: "log report card" }, h("strong", null, "In short"), paragraphs(table, outcomes)),
      h("div", { class: "log report" }, paragraphs(table, told)),
    ],
    bar: h(
      "div",
      { class: "send" },
      row(primary("Continue", () => (ui.resultRead = view.seq), { off: table.isActing })),
    ),
  };
}

/** What the seat missed while this browser was away. @param {Table} table */
function missedPassages({ missed, seenBefore, since, ui, view }) {
  if (!view.turn?.round) return [];
  const isNews = (/** @type {S["Passage"]} */ each) =>
    each.seq > seenBefore && each.sentences.some(isNotable);
  return missed?.since === since && !ui.isCaughtUp && missed.passages.some(isNews) ? missed.passages : [];
}

/** @param {Table} table @returns {Mark[]} */
export function newsMarks(table) {
  const told = table.shown.at ? worthTelling(table) : missedPassages(table).flatMap((each) => each.sentences);
  const keys = distinct(told.flatMap(({ things = [] }) => things.map((each) => each.key)));
  return keys.map((at) => ({ at, tone: "news", label: "Something happened here" }));
}

/** Where to look when the player has nothing to choose. @param {Table} table */
export const newsPlaces = (table) =>
  distinct(worthTelling(table).flatMap(({ things = [] }) => things.map((each) => each.key))).slice(0, 12);

/** @param {Table} table @param {number[]} moments */
async function replay(table, moments) {
  for (const seq of moments) {
    await table.lookAt(seq);
    await pause(REPLAY_STEP);
    // The player has taken over, or this was the newest record.
    if (table.at !== seq) return;
  }
  await table.lookAt(null);
}

/** @param {Table} table */
export function welcomeBack(table) {
  const passages = missedPassages(table),
    unread = unreadCount(table);
  if (!passages.length) return null;
  const read = () =>
    ask("Since your last move", () =>
      h(
        "div",
        { class: "log" },
        passages.flatMap((each) => paragraphs(table, each.sentences)),
        table.missed?.next && note("There is more in the log."),
      ),
    );
  const moments = [table.since, ...passages.filter((each) => each.is_play).map((each) => each.seq)];
  return h(
    "section",
    { class: "card", "aria-label": "While you were away" },
    para(
      h("strong", null, "While you were away. "),
      `There is news since ${dated(passages[0].at)}${newsMarks(table).length ? ", ringed on the map" : ""}.`,
    ),
    row(
      button("Read it", read),
      button("Replay it", () => void replay(table, moments)),
      unread > 0 && button(counted(unread, "unread message"), () => (table.ui.tab = "Chat")),
      quiet("Dismiss", () => (table.ui.isCaughtUp = true)),
    ),
  );
}
