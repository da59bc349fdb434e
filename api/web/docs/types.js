// Schemas, one level at a time: every named type is a link.

import { h } from "./dom.js";

const LIMITS = "format minimum maximum minLength maxLength minItems maxItems default".split(" ");

/** The little Markdown that the contract uses. @param {string} [text] */
export function prose(text = "") {
  /** @param {string} part @param {number} n */
  const piece = (part, n) => (n % 2 ? h("code", {}, part) : part.replace(/\[(.+?)\]\(.+?\)/g, "$1"));
  return text.split("\n\n").map((each) => h("p", {}, each.split("`").map(piece)));
}

/** @param {DomChild[]} parts @param {string} between */
export const joined = (parts, between) => parts.flatMap((each, n) => (n ? [between, each] : [each]));

/** @param {string[]} heads @param {DomChild[][]} rows */
export function table(heads, rows) {
  /** @param {"th" | "td"} cell @param {DomChild[]} cells */
  const row = (cell, cells) =>
    h(
      "tr",
      {},
      cells.map((each) => h(cell, {}, each)),
    );
  return (
    rows.length > 0 &&
    h(
      "table",
      {},
      row("th", heads),
      rows.map((each) => row("td", each)),
    )
  );
}

/** @param {unknown} value */
export const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

/** @param {any} schema @returns {DomChild} */
export function brief(schema) {
  const name = schema.$ref?.split("/").pop();
  if (name) return h("a", { href: `#type/${name}` }, name);
  const choices = "const" in schema ? [schema.const] : schema.enum;
  const members = schema.oneOf ?? schema.anyOf;
  const limits = LIMITS.filter((key) => key in schema).map((key) => `${key} ${JSON.stringify(schema[key])}`);
  let kind = schema.type;
  if (members) kind = joined(members.map(brief), " or ");
  else if (choices)
    kind = h("code", {}, choices.map((/** @type {unknown} */ c) => JSON.stringify(c)).join(" | "));
  else if (schema.items) kind = ["list of ", brief(schema.items)];
  else if (schema.additionalProperties) kind = ["map to ", brief(schema.additionalProperties)];
  return [kind, limits.length > 0 && h("small", {}, ` (${limits.join(", ")})`)];
}

/** @param {any} schema @param {Record<string, any>} schemas @returns {DomChild} */
export function inFull(schema, schemas) {
  /** @param {string} ref */
  const follow = (ref) => schemas[ref.split("/").pop() ?? ""];
  if (schema.$ref) schema = follow(schema.$ref);
  const { propertyName, mapping } = schema.discriminator ?? {};
  if (mapping) {
    const rows = Object.entries(mapping).map(([tag, $ref]) => [
      h("code", {}, tag),
      brief({ $ref }),
      prose(follow($ref).description)[0],
    ]);
    return table([propertyName, "Type", ""], rows);
  }
  const rows = Object.entries(schema.properties ?? {}).map(([name, each]) => [
    [h("code", {}, name), !schema.required?.includes(name) && h("small", {}, " optional")],
    brief(each),
    prose(each.description ?? each.anyOf?.[0].description),
  ]);
  return schema.anyOf ? h("p", {}, brief(schema)) : table(["Field", "Type", ""], rows);
}

/** @param {unknown} value */
export const example = (value) =>
  value !== undefined && [h("h3", {}, "Example"), h("pre", { tabindex: 0 }, asText(value))];
