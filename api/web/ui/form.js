// Controls for any form, so that nobody has to type JSON.
import { h } from "../libraries.js";
import { amount, button, choice, member, quiet, remover, tick, words } from "./controls.js";
import { group, item, note, row } from "./layout.js";
import { fits, initial, isOptional, kindFor, kindsOf } from "./schema.js";

/** @param {Schema} schema @param {any} value @param {string[]} [names] Only these. @returns {Child} */
export const fields = (schema, value, names = Object.keys(schema.properties)) =>
  names.map((name) => (isOptional(schema, name) ? optional : control)(schema.properties[name], value, name));

/** @param {Schema} schema @param {any} holder @param {string} key @returns {Child} */
function optional(schema, holder, key) {
  if (schema.type === "string") {
    const set = (/** @type {string} */ to) => (to ? (holder[key] = to) : delete holder[key]);
    return h(
      "div",
      { class: "wide" },
      words(schema.title, holder[key] ?? "", set, { maxLength: schema.maxLength }),
    );
  }
  if (key in holder || schema.type !== "array") return control(schema, holder, key);
  const add = button(`Add: ${schema.items.title}`, () => (holder[key] = [initial(schema.items)]));
  return group(schema.title, note(schema.description), row(add));
}

/** Edits `holder[key]`.
 * @param {Schema} schema @param {any} holder @param {string | number} key @returns {Child} */
export function control(schema, holder, key, label = schema.title) {
  if ("const" in schema) return null;
  if (holder[key] === undefined) holder[key] = initial(schema);
  const value = holder[key],
    set = (/** @type {any} */ to) => (holder[key] = to);
  const about = schema.description && !schema.pattern && note(schema.description);
  if (schema.type === "array") return group(label, about, list(schema, value));
  if (schema.properties) return group(label, about, h("div", { class: "fields" }, fields(schema, value)));
  if (schema.orEmpty)
    return h("div", { class: "wide" }, input(schema.orEmpty, value, set, label, true), about);
  if (schema.anyOf) return h("div", { class: "wide" }, shapes(schema, holder, key, label), about);
  return h(
    "div",
    { class: schema.type === "integer" && !about ? "" : "wide" },
    input(schema, value, set, label),
    about,
  );
}

/** @param {Schema} schema @param {any} value @param {(to: any) => void} set @param {string} label */
function input(schema, value, set, label, canBeEmpty = false) {
  if (schema.oneOf) {
    /** @type {Option<any>[]} */
    const options = kindsOf(schema).map((each) => [each.const, each.title]);
    return [choice(label, options, value, set), note(kindFor(schema, value)?.description)];
  }
  if (schema.type === "boolean") return tick(label, value, set);
  const { minimum: min, maximum: max, maxLength, minLength } = schema;
  if (schema.type === "string")
    return words(label, value ?? "", (to) => set(canBeEmpty ? to || null : to), {
      maxLength,
      required: minLength > 0 && !canBeEmpty,
      placeholder: canBeEmpty ? "None" : undefined,
      rows: maxLength > 500 ? 2 : undefined,
    });
  const bounds = min < 0 || max <= 1000 ? ` (${min} to ${max})` : "";
  const step = schema.type === "integer" ? 1 : 0.01,
    clear = canBeEmpty ? () => set(null) : undefined;
  return amount(`${label}${bounds}`, value ?? NaN, set, { min, max, step, clear });
}

/** @param {Schema} schema @param {any} holder @param {string | number} key @param {string} label */
function shapes(schema, holder, key, label) {
  const kinds = kindsOf(schema),
    at = Math.max(
      0,
      kinds.findIndex((each) => fits(each, holder[key])),
    );
  const kind = kinds[at];
  /** @type {Option<number>[]} */
  const options = kinds.map((each, n) => [n, each.title]);
  const isBare = kind.properties || "const" in kind;
  return [
    choice(label, options, at, (n) => (holder[key] = initial(kinds[n]))),
    isBare
      ? note(kind.description)
      : control(
          kind,
          holder,
          key,
          `${label}: ${kind.title.replace(/^./, (/** @type {string} */ first) => first.toLowerCase())}`,
        ),
    kind.properties && h("div", { class: "fields" }, fields(kind, holder[key])),
  ];
}

/** @param {Schema} schema @param {any[]} value */
function list(schema, value) {
  const { items, minItems = 0, maxItems = Infinity } = schema;
  if (schema.uniqueItems && items.oneOf) return ticks(kindsOf(items), value);
  const distinct = schema["x-distinct"];
  const unused = kindsOf(items).find((kind) => distinct && !value.some((each) => fits(kind, each)));
  return [
    value.map((_, n) => {
      const name = `${items.title} ${n + 1}`;
      return item(control(items, value, n, name), value.length > minItems && remover(name, value, n));
    }),
    value.length < maxItems && row(button(`Add: ${items.title}`, () => value.push(initial(unused ?? items)))),
  ];
}

/** @param {Schema[]} choices @param {any[]} value */
export function ticks(choices, value) {
  const isAll = value.length === choices.length;
  const all = () => value.splice(0, Infinity, ...(isAll ? [] : choices.map((each) => each.const)));
  const label = (/** @type {Schema} */ { title, description }) => [
    title,
    description && h("small", null, ` ${description}`),
  ];
  return h(
    "div",
    { class: "ticks" },
    choices.map((each) => member(label(each), value, each.const)),
    choices.length > 2 && quiet(isAll ? "Tick none" : "Tick all", all),
  );
}
