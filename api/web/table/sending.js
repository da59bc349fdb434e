// Taking an action: it is checked first, and sent once.
import { h } from "../libraries.js";
import { amount } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, note, para, row } from "../ui/layout.js";
import { Refusal, clearToast, refusalIn, toast } from "../ui/notices.js";
import { pause, update } from "../ui/render.js";
import { possessive, sentencesOf, spoken } from "../ui/text.js";
import { distinct } from "../ui/values.js";
import { afterAction } from "./hand-over.js";
import { advancePointer } from "./pointers.js";

/** After a result is on screen, so that a hasty second tap cannot take the next turn's action. */
const COOL_DOWN = 350;

/** @param {Table} table */
export const cannotAct = (table) => table.isActing || !table.isOnline;

/** The server's check of an action, kept current for a view to show.
 * @param {Table} table @param {string} slot @param {S["Action"]} action */
export function checked(table, slot, action) {
  const asked = structuredClone(action);
  return table.load(`check of ${slot}`, [table.view.seq, asked], () =>
    table.client.post("actions/check", { action: asked }),
  );
}

/** @param {S["Fault"][]} faults */
const details = (faults) => distinct(faults.map((each) => each.detail));

/** What is wrong with an action, or worth a warning. @param {ReturnType<typeof checked>} check */
export const faultsOf = ({ value, error }) => ({
  problems: error ? [error] : details(value?.problems ?? []),
  warnings: details(value?.warnings ?? []),
});

/** @param {ReturnType<typeof checked>} check @param {Child} [summary] */
export function checkReport(
  check,
  summary = sentencesOf(check.value?.summary ?? "")
    .slice(1)
    .join(" "),
) {
  const { problems, warnings } = faultsOf(check);
  return h(
    "div",
    { class: "check", "aria-busy": !check.isCurrent },
    problems.map((each) => h("p", { class: "refusal" }, each)),
    warnings.map((each) => caution(each)),
    h("div", { class: "note" }, summary),
  );
}

/** Its first sentence names the action, and each of the rest gets a line. @param {string} summary */
export function inFull(summary) {
  const [name, ...effects] = sentencesOf(summary);
  return [
    para(h("strong", null, name)),
    h(
      "ul",
      { class: "facts" },
      effects.map((each) => h("li", null, each)),
    ),
  ];
}

/** @typedef {object} Sending
 * @property {string} [draft] It is discarded once the action is accepted.
 * @property {string[]} [warnings] The page's own.
 * @property {[title: string, verb: string]} [confirm] Ask first, even if there is no warning.
 * @property {string} [why] The reason for a suggestion.
 * @property {number} [seq] The record that the action was chosen at. */

/** @param {Table} table @param {S["Action"]} given @param {Sending} options
 * @returns {Promise<boolean>} False if the player thought better of it. */
export async function send(table, given, { draft, warnings = [], confirm, why, seq = table.view.seq } = {}) {
  if (table.isActing) return false;
  const action = structuredClone(given);
  table.isActing = true;
  clearToast();
  try {
    const check = await table.client.post("actions/check", { action }).catch((error) => {
      throw refusalIn(error).problem.code
        ? error
        : new Refusal("That was not sent: the server could not be reached.");
    });
    if (!check.ok) throw new Refusal(check.problems[0].detail);
    const cautions = [...warnings, ...details(check.warnings)];
    const [title, verb] = confirm ?? ["Are you sure?", "Do it anyway"];
    const body = () => [
      why && para(h("em", null, why)),
      cautions.map((each) => caution(each)),
      inFull(check.summary),
    ];
    if ((confirm || cautions.length) && !(await ask(title, body, verb))) return false;
    const record = await post(table, { action, expected_seq: seq }, check.summary);
    if (!record) return false;
    table.since = record.seq;
    table.ui.lostDraftAt = 0;
    await table.reach(record.seq);
    if (draft) table.drafts.discard(draft);
    advancePointer(table);
    update();
    await pause(COOL_DOWN);
    afterAction(table);
    return true;
  } finally {
    table.isActing = false;
    update();
  }
}

/** With real dice, the server asks for each roll in turn.
 * @param {Table} table @param {S["Act"]} act @param {string} summary
 * @returns {Promise<S["SeenRecord"] | undefined>} */
async function post(table, act, summary) {
  try {
    return await table.client.post("actions", act);
  } catch (error) {
    const { next_dice, code } = refusalIn(error).problem;
    if (code === "stale_view") {
      table.stream.poll();
      throw new Refusal("The game moved on just before that, so nothing was sent. Look again, then act.");
    }
    if (!code)
      throw new Refusal("The server did not answer. Look at the game again before you send that afresh.");
    if (!next_dice) throw error;
    const faces = await askForDice(table, next_dice, summary, act.faces ?? []);
    return faces && post(table, { ...act, faces: [...(act.faces ?? []), ...faces] }, summary);
  }
}

/** @param {Table} table @param {S["NextDice"]} dice @param {string} summary @param {number[]} earlier */
async function askForDice(table, { number, die, purpose, seat }, summary, earlier) {
  /** @type {number[]} */
  const faces = Array(number).fill(NaN);
  const whose = seat ? `${possessive(table.name(seat))} roll` : "Roll";
  const body = () => [
    row(
      faces.map((face, n) =>
        amount(`Die ${n + 1}`, face, (value) => (faces[n] = value), { min: 1, max: die }),
      ),
    ),
    earlier.length > 0 && note(`Rolled so far: ${earlier.join(", ")}.`),
    inFull(summary),
  ];
  return (await ask(`${whose}: ${number}d${die} for ${spoken(purpose)}`, body, "Enter the dice"))
    ? faces
    : undefined;
}

/** Shows what the bot would do and why, and takes it only if the player agrees.
 * @param {Table} table @param {string} [draft] */
export async function suggest(table, draft) {
  const { seq } = table.view,
    { action, why } = await table.client.get("hint");
  const warnings = draft && table.drafts.isEdited(draft) ? ["This takes the place of your draft."] : [];
  return send(table, action, { draft, warnings, why, seq, confirm: ["The bot suggests", "Do that"] });
}

/** @param {Table} table */
export async function takeBack(table) {
  table.isActing = true;
  try {
    const { seq } = await table.client.post("take-back");
    await table.reach(seq);
    toast("Your last action is taken back.", "sound");
    await pause(COOL_DOWN);
  } finally {
    table.isActing = false;
  }
}
