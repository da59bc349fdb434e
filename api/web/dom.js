// Building the page. Strings only ever become text nodes, so nothing a player writes is markup.

/** @param {Element} element @param {Record<string, any>} attributes @param {Child[]} children */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    return child instanceof Node ? [child] : child === false || child == null ? [] : [String(child)];
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, any>} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  dress(element, attributes, children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Record<string, any>} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  dress(element, attributes, children);
  return element;
}

/** Replaces an element's contents, and keeps the keyboard where it was.
 * @param {Element} parent @param {Child[]} children */
export function swap(parent, ...children) {
  const stops = () => [...parent.querySelectorAll("button, input, select, textarea, [tabindex]")];
  const old = document.activeElement,
    place = stops().findIndex((each) => each === old);
  const opened = [...parent.querySelectorAll("details")].map((each) => each.open);
  parent.replaceChildren(...nodes(children));
  parent.querySelectorAll("details").forEach((each, n) => (each.open ||= opened[n] ?? false));
  const next = stops()
    .slice(0, place + 1)
    .at(-1);
  if (next instanceof HTMLElement || next instanceof SVGElement) next.focus({ preventScroll: true });
  if (!isTyped(old) || !isTyped(next) || old.type !== next.type) return;
  // Setting the value again is the only way to put the caret at the end of a number.
  const { value } = next;
  next.value = "";
  next.value = value;
  if (old.selectionStart !== null) next.setSelectionRange(old.selectionStart, old.selectionEnd);
}

/** @param {unknown} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
function isTyped(element) {
  return (
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && element.type !== "checkbox")
  );
}

/** @param {string} words */
export function toast(words, tone = "refusal") {
  const note = h("p", { class: tone, onclick: () => note.remove() }, words);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), tone === "refusal" ? 12000 : 3000);
}

/** Runs what a click asked for, and shows the sentence of whatever stops it.
 * @param {() => unknown} run */
export async function attempt(run) {
  try {
    await run();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  }
}

export class Refusal extends Error {
  /** @param {string} detail @param {Partial<S["Problem"]>} problem */
  constructor(detail, problem = {}) {
    super(detail);
    this.problem = problem;
  }
}

/** @param {Child} label @param {() => unknown} run @param {Record<string, any>} more */
export function button(label, run, more = {}) {
  let busy = false;
  const onclick = async (/** @type {MouseEvent} */ event) => {
    // The second half of a double click would land on the next turn's button.
    if (busy || (event.detail > 1 && more.class === "primary")) return;
    busy = true;
    await attempt(run).finally(() => (busy = false));
  };
  return h("button", { type: "button", onclick, ...more }, label);
}

/** @param {Child} label @param {() => unknown} run @param {Record<string, any>} more */
export const primary = (label, run, more = {}) => button(label, run, { class: "primary", ...more });

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** @param {Child[]} children */
export const note = (...children) => h("p", { class: "note" }, children);

/** @param {Child} title @param {Child[]} children */
export const group = (title, ...children) => h("fieldset", {}, h("legend", {}, title), children);

/** @param {Child} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @template T @param {Child} label @param {Option<T>[]} options @param {T} value @param {(value: T) => void} set */
export function choice(label, options, value, set) {
  const same = (/** @type {T} */ other) => JSON.stringify(other) === JSON.stringify(value);
  const select = h(
    "select",
    {},
    options.map(([each, text]) => h("option", { selected: same(each) }, text)),
  );
  select.addEventListener("change", () => set(options[select.selectedIndex][0]));
  return field(label, select);
}

/** @param {Child} label @param {number} value @param {(value: number) => void} set */
export function amount(label, value, set, min = 0, max = 100000) {
  const input = h("input", {
    type: "number",
    required: true,
    value,
    min,
    max,
    inputmode: min < 0 ? null : "numeric",
  });
  input.addEventListener("input", () => input.validity.valid && set(input.valueAsNumber));
  return field(label, input);
}

/** @param {Child} label @param {string} value @param {(value: string) => void} set @param {Record<string, any>} more */
export function words(label, value, set, more = {}) {
  const input = more.rows ? h("textarea", more, value) : h("input", { value, maxlength: 80, ...more });
  input.addEventListener("input", () => set(input.value));
  return field(label, input);
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function tick(label, checked, set) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => set(input.checked));
  return h("label", { class: "tick" }, input, h("span", {}, label));
}

/** A tick for whether `list` holds `item`.
 * @template T @param {Child} label @param {T[]} list @param {T} item */
export function member(label, list, item, changed = () => {}) {
  return tick(label, list.includes(item), (checked) => {
    if (checked) list.push(item);
    else list.splice(list.indexOf(item), 1);
    changed();
  });
}

/** @param {unknown[]} list @param {number} index @param {() => void} changed */
export function remover(list, index, changed) {
  return button("✕", () => (list.splice(index, 1), changed()), { class: "quiet", "aria-label": "Remove" });
}

/** @param {Child[]} headings @param {Child[][]} rows */
export function grid(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((each) => h("th", { scope: "col" }, each)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((each) => h("td", {}, each)),
    ),
  );
  return h("div", { class: "grid" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/** A dialog. It stays open, with the refusal in it, until `submit` succeeds or the player gives up.
 * @param {string} title @param {Child} body @param {string} [verb] @param {() => unknown} [submit]
 * @returns {Promise<boolean>} */
export function ask(title, body, verb, submit) {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const confirm = h("button", { class: "primary" }, verb);
  const buttons = row(
    verb && confirm,
    button(verb ? "Cancel" : "Close", () => dialog.close()),
  );
  const form = h("form", {}, h("h2", {}, title), body, refusal, buttons);
  const dialog = h("dialog", { "aria-label": title }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit?.();
      dialog.close("done");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
      refusal.scrollIntoView({ block: "nearest" });
    } finally {
      confirm.disabled = false;
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => (dialog.remove(), resolve(dialog.returnValue === "done")));
  });
}

/** Something to pass on, with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text, rows = 0) {
  const input = rows
    ? h("textarea", { readonly: true, rows }, text)
    : h("input", { readonly: true, value: text });
  const copy = async () => {
    input.select();
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    toast(copied ? "Copied." : "It is selected, for you to copy.", "news");
  };
  return h("div", { class: "row copyable" }, field(label, input), button("Copy", copy));
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} name */
export const spoken = (name) => name.replace(/^\w+\./, "").replaceAll("_", " ");

/** @param {string} name */
export const titled = (name) => spoken(name).replace(/^./, (first) => first.toUpperCase());

/** @template {string} T @param {readonly T[]} names @returns {Option<T>[]} */
export const named = (names) => names.map((name) => [name, titled(name)]);

/** @template {string | number} T @param {readonly T[]} values @returns {Option<T>[]} */
export const plain = (values, prefix = "") => values.map((value) => [value, `${prefix}${value}`]);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {string[]} things */
export const listed = (things) => new Intl.ListFormat("en-GB").format(things);

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
