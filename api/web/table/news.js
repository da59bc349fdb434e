// What has happened since the player's last move, and what came of that move.
import { h } from "../libraries.js";
import { sentence } from "../panels/log.js";
import { unreadCount } from "../panels/messages.js";
import { covers } from "../state/story.js";
import { RECENT } from "../state/table.js";
import { button, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { note, para, row } from "../ui/layout.js";
import { pause } from "../ui/render.js";
import { counted, dated } from "../ui/text.js";
import { distinct } from "../ui/values.js";

const REPLAY_STEP = 1500;

/** @param {S["Sentence"]} each */
const isNotable = (each) => !each.minor && !each.heading && each.kind !== "turn";

/** The passages from the seat's last action on, or else the last few. @param {Table} table */
function latest({ shown: { at }, view, story, since, seat }) {
  if (at) return story.between(at, at);
  const recent = story
    .between(view.seq - RECENT, view.seq)
    .filter((each) => !each.is_play || covers(view.line, each.seq));
  const notable = recent.filter((each) => each.sentences.some(isNotable));
  return seat ? recent.filter((each) => each.seq >= since) : notable.slice(-1);
}

/** Routine sentences are left out, unless they are the seat's own rolls or there is nothing else.
 * @param {Table} table @returns {S["Sentence"][]} */
function worthTelling(table) {
  const passages = latest(table).filter((each) => each.is_play);
  const isOwnRoll = (/** @type {S["Sentence"]} */ each, /** @type {number} */ seq) =>
    seq === table.since && each.faces?.length;
  const notable = passages.flatMap(({ seq, sentences }) =>
    sentences.filter((each) => isNotable(each) || isOwnRoll(each, seq)),
  );
  return notable.length
    ? notable
    : passages.flatMap((each) => each.sentences).filter((each) => !each.heading && each.kind !== "turn");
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
        latest(table).flatMap((each) => each.sentences.map(sentence)),
      ),
    );
  return h(
    "section",
    { class: "result", "aria-label": "Result", hidden: !told.length },
    h("div", { key: table.shown.at ?? table.since, class: "log", tabIndex: 0 }, told.map(sentence)),
    quiet(told.length > 1 ? `All ${told.length}` : "More", whole, { "aria-label": `Read in full: ${title}` }),
    h("p", { class: "unseen", role: "status" }, told[0]?.text),
  );
}

/** What the seat missed while this browser was away. @param {Table} table */
function missedPassages({ missed, seenBefore, since, ui }) {
  const isNews =
    missed?.since === since &&
    !ui.isCaughtUp &&
    missed.passages.some((each) => each.seq > seenBefore && each.is_play);
  return isNews &&
    missed.passages.some((each) => each.sentences.some((one) => isNotable(one) && one.kind !== "table"))
    ? missed.passages
    : [];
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
        passages.flatMap((each) => each.sentences.map(sentence)),
        table.missed?.next && note("There is more in the log."),
      ),
    );
  const moments = [table.since, ...passages.filter((each) => each.is_play).map((each) => each.seq)];
  return h(
    "section",
    { class: "card", "aria-label": "While you were away" },
    para(
      h("strong", null, "While you were away. "),
      `There is news since ${dated(passages[0].at)}, ringed on the map.`,
    ),
    row(
      button("Read it", read),
      button("Replay it", () => void replay(table, moments)),
      unread > 0 && button(counted(unread, "unread message"), () => (table.ui.tab = "Chat")),
      quiet("Dismiss", () => (table.ui.isCaughtUp = true)),
    ),
  );
}
