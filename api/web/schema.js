// A form for any type in the contract, so that nobody has to type JSON.
import { request } from "./client.js";
import {
  amount,
  button,
  choice,
  group,
  h,
  named,
  note,
  plain,
  remover,
  swap,
  tick,
  titled,
  words,
} from "./dom.js";

/** @typedef {Record<string, any>} Schema */
/** For a field's name, the values to offer, given the object that holds it.
 * @typedef {Record<string, (holder: any) => Option<any>[]>} Offers */

/** @type {Schema | undefined} */
let contract;

/** The schema of the action, or other union member, with this tag. @param {string} union @param {string} tag */
export async function schemaOf(union, tag) {
  contract ??= await (await request("openapi.json")).json();
  const $defs = contract?.components.schemas;
  return { ...$defs[$defs[union].discriminator.mapping[tag].split("/").pop()], $defs };
}

export class Editor {
  /** `fixed` fields are sent as they are, and not shown.
   * @param {Schema} schema @param {{ fixed?: object, start?: object, offers?: Offers }} options */
  constructor(schema, { fixed = {}, start = {}, offers = {} } = {}) {
    this.definitions = schema.$defs ?? {};
    this.offers = offers;
    this.value = { ...this.initial(schema, "", fixed), ...structuredClone(start), ...fixed };
    this.element = h("div", { class: "editor" });
    /** @type {() => void} */
    this.redraw = () => swap(this.element, this.fields(schema, this.value, Object.keys(fixed)));
    this.redraw();
  }

  /** @param {Schema} schema @returns {Schema} */
  resolved({ $ref, ...rest }) {
    return $ref ? { ...this.definitions[$ref.split("/").pop()], description: undefined, ...rest } : rest;
  }

  /** @param {Schema} schema @returns {Schema[]} */
  variants(schema) {
    return (schema.anyOf ?? schema.oneOf ?? []).map((/** @type {Schema} */ each) => this.resolved(each));
  }

  /** @param {Schema} raw @param {string} name @param {any} holder @returns {any} */
  initial(raw, name, holder) {
    const schema = this.resolved(raw);
    if ("default" in schema) return structuredClone(schema.default);
    if (schema.type === "array")
      return Array.from({ length: schema.minItems ?? 0 }, () => this.initial(schema.items, name, holder));
    if (this.offers[name] && !schema.properties) return this.offers[name](holder)[0]?.[0];
    if (this.variants(schema).length) return this.initial(this.variants(schema)[0], name, holder);
    if (schema.properties) {
      const value = { ...(name ? {} : holder) };
      for (const [key, each] of Object.entries(schema.properties))
        value[key] ??= this.initial(each, key, value);
      return value;
    }
    const simple = { integer: Math.max(schema.minimum ?? 0, 0), boolean: false, string: "", null: null };
    return schema.const ?? schema.enum?.[0] ?? simple[/** @type {keyof typeof simple} */ (schema.type)];
  }

  /** @param {Schema} schema @param {any} value @param {string[]} hidden @returns {Child} */
  fields(schema, value, hidden = []) {
    return Object.entries(/** @type {Record<string, Schema>} */ (schema.properties))
      .filter(([name, each]) => !hidden.includes(name) && !("const" in each))
      .toSorted(([, a], [, b]) => Number(a.type === "array") - Number(b.type === "array"))
      .map(([name, each]) =>
        h(
          "div",
          {},
          this.control(each, name, titled(name), value, name, value),
          each.description && !each.pattern && note(each.description.replaceAll("`", "")),
        ),
      );
  }

  /** Edits `box[key]`. @param {Schema} raw @param {string} name @param {string} label
   * @param {any} box @param {string | number} key @param {any} holder @returns {Child} */
  control(raw, name, label, box, key, holder) {
    const schema = this.resolved(raw),
      value = box[key];
    const set = (/** @type {any} */ to) => (box[key] = to);
    const reshape = (/** @type {any} */ to) => (set(to), this.redraw());
    if (schema.type === "array") {
      const add = () => reshape([...value, this.initial(schema.items, name, holder)]);
      const items = value.map((/** @type {any} */ _, /** @type {number} */ n) =>
        h(
          "div",
          { class: "item" },
          this.control(schema.items, name, `${label.replace(/s$/, "")} ${n + 1}`, value, n, holder),
          remover(value, n, this.redraw),
        ),
      );
      return group(label, items, value.length < (schema.maxItems ?? Infinity) && button("Add", add));
    }
    if (this.offers[name] && !schema.properties) {
      const options = this.offers[name](holder);
      if (!options.some(([each]) => each === value)) set(options[0]?.[0]);
      return choice(label, options, box[key], reshape);
    }
    const variants = this.variants(schema);
    if (variants.length) {
      const kinds = variants.map(kindOf),
        current = Math.max(
          0,
          variants.findIndex((each) => fits(each, value)),
        );
      const picker = choice(
        label,
        kinds.map((kind, n) => [n, kind]),
        current,
        (n) => reshape(this.initial(variants[n], name, holder)),
      );
      const bare = variants[current].type === "null" || variants[current].enum?.length === 1;
      return [
        picker,
        !bare &&
          this.control(
            variants[current],
            name,
            `${label}: ${kinds[current].toLowerCase()}`,
            box,
            key,
            holder,
          ),
      ];
    }
    if (schema.properties) return group(label, this.fields(schema, value));
    if (schema.enum)
      return choice(label, typeof value === "string" ? named(schema.enum) : plain(schema.enum), value, set);
    if (schema.type === "boolean") return tick(label, value, set);
    if (schema.type === "integer") return amount(label, value, set, schema.minimum, schema.maximum);
    return words(label, value, set, {
      maxlength: schema.maxLength,
      required: schema.minLength > 0,
      rows: schema.maxLength > 500 && 3,
    });
  }
}

/** @param {Schema} schema @returns {string} */
function kindOf(schema) {
  const tag = schema.properties?.type?.const ?? (schema.enum?.length === 1 && schema.enum[0]);
  const kinds = { null: "None", integer: "A number", string: "A name", array: "A list" };
  return tag ? titled(tag) : (kinds[/** @type {keyof typeof kinds} */ (schema.type)] ?? "Given");
}

/** @param {Schema} schema @param {any} value */
function fits(schema, value) {
  if (schema.properties?.type?.const) return schema.properties.type.const === value?.type;
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return type === (schema.type === "integer" ? "number" : schema.type);
}
