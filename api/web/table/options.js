// Any game's options: what each costs and does, or why it cannot be taken.
import { h } from "../libraries.js";
import { showChapter } from "../panels/guide.js";
import { button, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { fields } from "../ui/form.js";
import { folded, note, para } from "../ui/layout.js";
import { Refusal } from "../ui/notices.js";
import { grouped } from "../ui/values.js";
import { addToPlan } from "./plan.js";
import { cannotAct, checkReport, checked, send } from "./sending.js";

const FEW_SUBJECTS = 4;
const FEW_OPTIONS = 16;

/** The last form that was closed unsent, perhaps by mistake. @type {{ place: string, action: object } | null} */
let closed = null;

/** A form whose example is refused may still have a legal filling, unless it is not the seat's turn.
 * @param {Table} table @param {S["PlayOption"]} option */
export const isOpen = (table, { available, example }) =>
  available || (example && table.forms(/** @type {any} */ (example.type)).length > 0);

/** @param {Table} table @param {S["PlayOption"]} option */
async function fillIn(table, { id, label, effect, schema, example }) {
  const action = table.drafts.get(`form ${id}`, /** @type {S["Action"]} */ (example)),
    place = JSON.stringify([table.drafts.key, id, example, table.view.turn]);
  if (closed?.place === place) Object.assign(action, closed.action);
  const body = () => {
    const check = checked(table, `form ${id}`, action);
    return [
      para(effect),
      fields(/** @type {Schema} */ (schema), action),
      // Once it has been taken, a check would be of taking it a second time.
      !table.isActing && checkReport(check, check.value?.summary),
    ];
  };
  const isSent = await ask(label, body, "Send", async () => {
    if (!(await send(table, action))) throw new Refusal("");
  });
  closed = isSent ? null : { place, action };
  table.drafts.discard(`form ${id}`);
}

/** @param {Table} table @param {S["PlayOption"]} option */
async function queue(table, { label, effect, schema, example, action }) {
  const step = structuredClone(/** @type {S["Action"]} */ (action ?? example));
  const body = () => [para(effect), fields(/** @type {Schema} */ (schema), step)];
  if (action || (await ask(label, body, "Add to my plan"))) addToPlan(table, step);
}

/** @param {Table} table @param {S["PlayOption"]} option @returns {unknown} */
export const take = (table, option) => (option.action ? send(table, option.action) : fillIn(table, option));

/** @param {Table} table @param {S["PlayOption"]} option @param {typeof take} choose */
function optionLine(table, option, choose) {
  const { id, label, price, effect, schema, why_not, why_not_later, chapter, warnings = [] } = option,
    open = isOpen(table, option);
  const face = [
    h(
      "span",
      { class: "label" },
      h("strong", null, label, schema && "…"),
      price && h("span", { class: "price" }, ` · ${price}`),
    ),
    h("span", { class: "note" }, effect),
    warnings.map((each) => h("span", { class: "caution" }, each.detail)),
    !open && h("span", { class: "why" }, `Not now: ${why_not} ${why_not_later ?? ""}`),
  ];
  return h(
    "div",
    { key: id, class: open ? "option" : "option closed" },
    button(face, () => choose(table, option), { off: !open || cannotAct(table) }),
    table.plan.isPossible &&
      (!table.isAwaited || table.plan.isEdited) &&
      quiet("+", () => queue(table, option), {
        "aria-label": `Add to my plan: ${label}`,
        title: "Add to my plan",
      }),
    quiet("?", () => showChapter(table, chapter), { "aria-label": `The rules for: ${label}` }),
  );
}

/** Those that can be taken come first. @param {Table} table @param {S["PlayOption"][]} options */
export const optionList = (table, options, choose = take) =>
  options
    .toSorted((a, b) => Number(b.available) - Number(a.available))
    .map((each) => optionLine(table, each, choose));

/** Whatever a game's own screen does not offer. @param {Table} table @param {GameScreen} screen */
export function otherOptions(table, { covers, passes, unfolds }) {
  const rest = table.options.filter(
    (each) => each.id !== "resign" && !(passes && each.id === "pass") && !covers?.(each),
  );
  const subjects = grouped(rest, (each) => each.subject);
  return (
    rest.length > 0 &&
    h(
      "section",
      { "aria-label": "Other options" },
      note(table.seat ? (covers ? "Other options" : "Your options") : "The referee's powers in this game"),
      subjects.map(([subject, options]) =>
        (
          unfolds
            ? rest.length > FEW_OPTIONS && subjects.length > 1
            : table.seat || subjects.length > FEW_SUBJECTS
        )
          ? folded(subject, optionList(table, options))
          : [h("h2", null, subject), optionList(table, options)],
      ),
    )
  );
}
