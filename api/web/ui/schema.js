// Reading JSON Schemas: an option's form, or a game's house rules.
import { titled, withLabels } from "./text.js";
import { same } from "./values.js";

/** @type {Record<string, string>} */
const KINDS = { null: "None", integer: "A number", string: "A name", array: "A list" };

/** Puts a schema of the contract into the shape that an option's form has.
 * @param {Schema} schema @returns {Schema} */
export function asForm({ $ref, $defs, ...own }, title = "", definitions = $defs ?? {}) {
  const schema = { ...($ref && definitions[$ref.split("/").pop()]), ...own };
  const within = (/** @type {Schema} */ each, name = "") => asForm(each, name, definitions);
  const named = (/** @type {any} */ value) => ({ const: value, title: titled(`${value}`) });
  /** @type {Schema} */
  const form = {
    ...schema,
    title: title || KINDS[schema.type],
    description: own.description && withLabels(own.description),
  };
  if (schema.type === "null") return { ...form, const: null };
  if (schema.enum?.length === 1) return { ...form, ...named(schema.enum[0]) };
  if (schema.enum) return { ...form, oneOf: schema.enum.map(named) };
  if (schema.anyOf) {
    /** @type {Schema[]} */
    const anyOf = schema.anyOf.map((/** @type {Schema} */ each) => within(each));
    const [only, ...others] = anyOf.filter((each) => each.type !== "null");
    const canBeEmpty = !others.length && !only.oneOf && ["integer", "number", "string"].includes(only.type);
    return { ...form, anyOf, orEmpty: canBeEmpty && only };
  }
  if (schema.items) return { ...form, items: within(schema.items, (title || "Item").replace(/s$/, "")) };
  if (!schema.properties) return form;
  const fields = Object.entries(schema.properties).map(([name, each]) => [name, within(each, titled(name))]);
  return { ...form, properties: Object.fromEntries(fields) };
}

/** Whether a field is one that is absent until it is wanted. @param {Schema} schema @param {string} name */
export const isOptional = ({ required, properties }, name) =>
  required?.includes(name) === false && !["default", "const"].some((each) => each in properties[name]);

/** A value to start from. @param {Schema} schema @returns {any} */
export function initial(schema) {
  for (const keyword of ["const", "default"]) if (keyword in schema) return structuredClone(schema[keyword]);
  const [first] = schema.oneOf ?? schema.anyOf ?? [];
  if (first) return initial(first);
  if (schema.properties)
    return Object.fromEntries(
      Object.entries(schema.properties).flatMap(([name, each]) =>
        isOptional(schema, name) ? [] : [[name, initial(each)]],
      ),
    );
  if (schema.type === "array")
    return Array.from({ length: schema.minItems ?? 0 }, () => initial(schema.items));
  if (schema.type === "boolean") return false;
  return schema.type === "string"
    ? ""
    : Math.min(Math.max(schema.minimum ?? 0, 0), schema.maximum ?? Infinity);
}

/** Whether the value has this shape. Bounds are left to the server's check.
 * @param {Schema} schema @param {any} value @returns {boolean} */
export function fits(schema, value) {
  if ("const" in schema) return same(schema.const, value);
  const kinds = schema.oneOf ?? schema.anyOf;
  if (kinds) return kinds.some((/** @type {Schema} */ each) => fits(each, value));
  if (value === null) return false;
  if (schema.properties && typeof value === "object")
    return Object.entries(value).every(([name, each]) =>
      name in schema.properties ? fits(schema.properties[name], each) : schema.additionalProperties !== false,
    );
  if (schema.type === "array") return Array.isArray(value) && value.every((each) => fits(schema.items, each));
  return typeof value === (schema.type === "integer" ? "number" : schema.type);
}

/** The values that a field offers, or the shapes that it can take, or those of its items.
 * @param {Schema | undefined} schema @returns {Schema[]} */
export const kindsOf = (schema) =>
  schema?.oneOf ?? schema?.anyOf ?? (schema?.items ? kindsOf(schema.items) : []);

/** The one among those that this value is. @param {Schema | undefined} schema @param {any} value */
export const kindFor = (schema, value) => kindsOf(schema).find((each) => fits(each, value));
