// One operation, with a form that sends it.

import { h } from "./dom.js";
import { trial } from "./trial.js";
import { brief, example, inFull, joined, prose, table } from "./types.js";

/** @param {any} op @param {Record<string, any>} schemas @param {any[]} operations */
export function operation(op, schemas, operations) {
  /** @param {string} title @param {any} part */
  const content = (title, part) =>
    Object.entries(part?.content ?? {}).map(([mediaType, each]) => [
      h("h2", {}, title),
      h("p", {}, h("code", {}, mediaType), each.schema.$ref && [": ", brief(each.schema)]),
      inFull(each.schema, schemas),
      example(each.example),
    ]);
  const [[status, success], ...others] = Object.entries(op.responses);
  const problems = others.filter(([code]) => code >= "400");
  const links = Object.keys(success.links ?? {}).map((name) => h("a", { href: `#operation/${name}` }, name));
  return [
    h("h1", {}, op.operationId),
    h("p", {}, h("code", {}, `${op.method} ${op.path}`)),
    prose(op.summary),
    op.description !== op.summary && prose(op.description),
    table(
      ["Parameter", "In", "Type", ""],
      op.parameters.map((/** @type {any} */ each) => [
        [h("code", {}, each.name), !each.required && h("small", {}, " optional")],
        each.in,
        brief(each.schema),
        prose(each.description),
      ]),
    ),
    content("Request", op.requestBody),
    content(`Answer: ${status}`, success),
    others.map(([code, each]) => code < "400" && [h("h2", {}, `Answer: ${code}`), prose(each.description)]),
    h("h2", {}, "Refusals"),
    h("p", {}, "Each is a ", brief({ $ref: "Problem" }), "."),
    table(
      ["Status", "Codes"],
      problems.map(([code, each]) => [code, prose(each.description)]),
    ),
    h("h2", {}, "Try it"),
    trial(op, schemas, operations, links.length > 0 && h("p", {}, "Next: ", joined(links, ", "))),
  ];
}
