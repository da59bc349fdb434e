// Buttons and inputs. Each draws the page again after it has done its work.
import { h } from "../libraries.js";
import { Refusal, attempt, clearToast } from "./notices.js";
import { update } from "./render.js";
import { same, toggle } from "./values.js";

/** @typedef {Record<string, any>} Props */

const working = new WeakSet();

/** The second half of a double click may land on whatever has taken the first one's place.
 * @param {MouseEvent} event */
export const isSecondClick = (event) => event.detail > 1;

/** With `repeats`, every click of a quick series counts. One that is `off` keeps the keyboard's focus.
 * @param {Child} label @param {() => unknown} run @param {Props} more */
export function button(label, run, { repeats = false, off = false, ...more } = {}) {
  const onClick = async (/** @type {MouseEvent} */ event) => {
    const self = /** @type {Element} */ (event.currentTarget);
    if (off || working.has(self) || (isSecondClick(event) && !repeats)) return;
    working.add(self);
    await attempt(run).finally(() => working.delete(self));
  };
  return h("button", { type: "button", onClick, "aria-disabled": off || undefined, ...more }, label);
}

/** @param {Child} label @param {() => unknown} run @param {Props} more */
export const primary = (label, run, more = {}) => button(label, run, { class: "primary", ...more });

/** @param {Child} label @param {() => unknown} run @param {Props} more */
export const quiet = (label, run, more = {}) => button(label, run, { class: "quiet", ...more });

/** One of several buttons, of which one is chosen.
 * @param {Child} label @param {boolean} isChosen @param {() => unknown} run @param {Props} more */
export const picker = (label, isChosen, run, more = {}) =>
  button(label, run, { "aria-pressed": isChosen, ...more });

/** @param {Child} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

/** @template {HTMLElement} E @param {(element: E) => unknown} read */
const onEdit = (read) => (/** @type {Event} */ event) => {
  read(/** @type {E} */ (event.currentTarget));
  update();
};

/** @template T @param {Child} label @param {Option<T>[]} options @param {T} value @param {(value: T) => unknown} set */
export function choice(label, options, value, set) {
  const at = options.findIndex(([each]) => same(each, value));
  const onChange = onEdit((/** @type {HTMLSelectElement} */ select) =>
    attempt(() => set(structuredClone(options[Number(select.value)][0]))),
  );
  const items = options.map(([, text], n) => h("option", { value: n }, text));
  const blank = at < 0 && h("option", { value: -1, disabled: true }, "Choose…");
  return field(label, h("select", { value: at, onChange }, blank, items));
}

/** A number beyond the bounds is kept as it is typed, so that what is shown is what would be sent.
 * With `clear`, it can be left empty.
 * @param {Child} label @param {number} value @param {(value: number) => unknown} set
 * @param {{ min?: number, max?: number, step?: number, clear?: () => unknown }} more */
export function amount(label, value, set, { min = 0, max = 100000, step = 1, clear } = {}) {
  const ref = (/** @type {HTMLInputElement | null} */ input) => {
    if (input && input !== document.activeElement) input.value = Number.isNaN(value) ? "" : `${value}`;
  };
  const onInput = onEdit((/** @type {HTMLInputElement} */ input) => {
    if (input.value && !input.validity.stepMismatch) set(input.valueAsNumber);
    else if (!input.value && !input.validity.badInput) clear?.();
  });
  /** @type {Props} */
  const limits = { min, max, step, inputMode: min < 0 ? undefined : step < 1 ? "decimal" : "numeric" };
  return field(
    label,
    h("input", {
      type: "number",
      required: !clear,
      placeholder: clear && "None",
      ref,
      onInput,
      onBlur: update,
      ...limits,
    }),
  );
}

/** A small number, with a button each way. `name` is read out with them.
 * @param {string} name @param {number} value @param {(value: number) => unknown} set */
export function stepper(name, value, set, { min = 0, max = Infinity } = {}) {
  const step = (/** @type {string} */ sign, /** @type {string} */ word, /** @type {number} */ to) =>
    button(sign, () => set(to), {
      "aria-label": `${word}: ${name}`,
      repeats: true,
      off: to < min || (to > max && to > value),
    });
  return h(
    "span",
    { class: "stepper" },
    step("−", "Fewer", value - 1),
    h("output", { "aria-label": name }, value),
    step("+", "More", value + 1),
  );
}

/** @param {Child} label @param {string} value @param {(value: string) => unknown} set @param {Props} more */
export function words(label, value, set, more = {}) {
  const onInput = onEdit((/** @type {HTMLInputElement} */ input) => set(input.value));
  /** @type {Props} */
  const props = { value, maxLength: 80, onInput, ...more };
  return field(label, h(more.rows ? "textarea" : "input", props));
}

/** A moment, shown in this browser's time zone. @param {Child} label @param {string} value
 * @param {(value: string) => unknown} set */
export function dateAndTime(label, value, set) {
  const at = new Date(value),
    defaultValue = new Date(at.getTime() - at.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  const ref = (/** @type {HTMLInputElement | null} */ input) => {
    if (input && input !== document.activeElement) input.value = defaultValue;
  };
  const onInput = onEdit((/** @type {HTMLInputElement} */ input) => {
    if (input.validity.valid) set(new Date(input.value).toISOString());
  });
  return field(
    label,
    h("input", { type: "datetime-local", required: true, max: "9999-01-01T00:00", ref, onInput }),
  );
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function tick(label, checked, set) {
  const onChange = onEdit((/** @type {HTMLInputElement} */ input) => set(input.checked));
  return h(
    "label",
    { class: "tick" },
    h("input", { type: "checkbox", checked, onChange }),
    h("span", null, label),
  );
}

/** A tick for whether `list` holds `item`. @template T @param {Child} label @param {T[]} list @param {T} item */
export const member = (label, list, item) =>
  tick(
    label,
    list.some((each) => same(each, item)),
    () => toggle(list, item),
  );

/** A button that hands the text of a file to `read`.
 * @param {string} label @param {string} accept @param {(text: string) => unknown} read */
export function filePicker(label, accept, read) {
  const onChange = onEdit((/** @type {HTMLInputElement} */ input) =>
    attempt(async () => {
      const [file] = input.files ?? [];
      input.value = "";
      clearToast();
      if (file) await read(await textOf(file));
    }),
  );
  return h("label", { class: "file" }, label, h("input", { type: "file", accept, onChange }));
}

/** @param {File} file */
async function textOf(file) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Refusal(
      `${file.name} is not text in UTF-8. From a spreadsheet, save it as "CSV UTF-8", or paste the cells.`,
    );
  }
}

/** @param {string} what @param {unknown[]} list @param {number} index */
export const remover = (what, list, index) =>
  quiet("✕", () => list.splice(index, 1), { "aria-label": `Remove ${what}` });
