// A house rule that is a list of ships, hulls or the like: as a table, or from a spreadsheet.
import { h } from "../libraries.js";
import { request } from "../state/client.js";
import { button, filePicker, remover, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { control } from "../ui/form.js";
import { caution, described, folded, grid, group, note, row } from "../ui/layout.js";
import { Refusal } from "../ui/notices.js";
import { initial } from "../ui/schema.js";
import { counted, listed, withLabels } from "../ui/text.js";

const MOST_CHARACTERS = 100000;

/** @param {Schema} field @returns {[string, Schema][]} */
const columnsOf = (field) => Object.entries(field.items.properties);

/** @param {Schema} field */
const meanings = (field) =>
  folded(
    "What the columns mean",
    columnsOf(field).map(([, each]) => described(each.title, each.description)),
  );

/** @param {string} ruleset @param {Schema} field @param {Record<string, any>} settings @param {string} name */
export function listEditor(ruleset, field, settings, name) {
  /** @type {any[]} */
  const list = (settings[name] ??= initial(field));
  const columns = columnsOf(field);
  const line = (/** @type {any} */ each, /** @type {number} */ n) => [
    n + 1,
    ...columns.map(([key, column]) =>
      control({ ...column, description: "" }, each, key, `${field.title}, row ${n + 1}: ${column.title}`),
    ),
    list.length > (field.minItems ?? 0) && remover(`row ${n + 1} of ${field.title}`, list, n),
  ];
  const headings = ["Row", ...columns.map(([, each]) => each.title), "Remove"];
  return group(
    field.title,
    note(field.description),
    list.length > 0 && [h("div", { class: "cells" }, grid(headings, list.map(line))), meanings(field)],
    row(
      list.length < field.maxItems &&
        button("Add a row", () => list.push(initial(field.items)), {
          "aria-label": `Add a row: ${field.title}`,
        }),
      button("From a spreadsheet…", () => fromASpreadsheet(ruleset, field, settings, name), {
        "aria-label": `From a spreadsheet: ${field.title}`,
      }),
    ),
  );
}

/** @param {S["CellFault"]} fault */
function faultLine({ row: number, column, detail }) {
  const place = [number && `Row ${number}`, column].filter(Boolean).join(", ");
  return h("li", null, place && h("strong", null, `${place}: `), withLabels(detail));
}

/** @param {string} ruleset @param {Schema} field @param {Record<string, any>} settings @param {string} name */
function fromASpreadsheet(ruleset, field, settings, name) {
  let text = "";
  /** @type {S["ReadList"] | null} */
  let answer = null;
  const read = async () => {
    const body = { setting: name, text, settings };
    const response = await request(`v1/rulesets/${ruleset}/read-list`, { method: "POST", body });
    return (answer = /** @type {S["ReadList"]} */ (await response.json()));
  };
  const titles = (/** @type {boolean} */ needed) =>
    listed(
      columnsOf(field).flatMap(([key, each]) =>
        field.items.required.includes(key) === needed ? [each.title] : [],
      ),
    );
  const body = () => [
    note(
      "Copy the cells from your spreadsheet with their headings, or choose a CSV file. ",
      `It needs the columns ${titles(true)}.`,
      titles(false) && ` It can also have ${titles(false)}.`,
    ),
    meanings(field),
    words("Paste the list here", text, (value) => ([text, answer] = [value, null]), {
      rows: 8,
      required: true,
      maxLength: MOST_CHARACTERS,
    }),
    row(filePicker("Choose a file", ".csv,.tsv,.txt", (value) => ((text = value), read()))),
    answer?.rows && note(`It has ${counted(answer.rows.length, "row")}, and no faults.`),
    answer && answer.ignored.length > 0 && caution(`These columns are not read: ${listed(answer.ignored)}.`),
    answer && answer.problems.length > 0 && h("ul", { class: "refusal" }, answer.problems.map(faultLine)),
  ];
  return ask(`${field.title}, from a spreadsheet`, body, "Replace the list", async () => {
    const wasShown = Boolean(answer),
      { rows, problems, ignored } = await read();
    if (!rows) throw new Refusal(`The list has ${counted(problems.length, "fault")}. Nothing has changed.`);
    if (ignored.length && !wasShown)
      throw new Refusal("Some columns are not read. Press again to go on without them.");
    settings[name] = rows;
  });
}
