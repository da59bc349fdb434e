// The contract, to browse. Swagger UI takes seconds to open each operation of one this size.

import { h, swap } from "./dom.js";
import { operation } from "./operation.js";
import { brief, example, inFull, joined, prose } from "./types.js";

const contract = await (await fetch("openapi.json")).json();
const { schemas } = contract.components;
/** @type {any[]} */
const operations = Object.entries(contract.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, each]) => ({ ...each, path, method: method.toUpperCase() })),
);
const main = h("main", { tabindex: -1 });
const index = h("div");

/** @param {any} op @returns {string[]} */
const codes = (op) => Object.values(op.responses).flatMap((each) => each["x-codes"] ?? []);

function list(wanted = "") {
  /** @param {string} title @param {string} kind @param {string[][]} entries name, then more to search */
  const section = (title, kind, entries) => {
    const found = entries.filter((each) => each.join(" ").toLowerCase().includes(wanted.toLowerCase()));
    return (
      found.length > 0 && [
        h("h3", {}, title),
        found.map(([name]) => h("a", { href: `#${kind}/${name}` }, name)),
      ]
    );
  };
  /** @param {{ name: string }} tag */
  const tagged = ({ name }) =>
    section(
      name,
      "operation",
      operations
        .filter((op) => op.tags.includes(name))
        .map((op) => [op.operationId, op.path, op.summary, ...codes(op)]),
    );
  swap(
    index,
    contract.tags.map(tagged),
    section("stream and webhooks", "type", [["ClientFrame"], ["ServerFrame"], ["Webhook"]]),
    section(
      "types",
      "type",
      Object.entries(schemas).map(([name, each]) => [name, each.properties?.type?.const]),
    ),
  );
}

function show() {
  const [kind, name] = location.hash.slice(1).split("/");
  const op = kind === "operation" && operations.find((each) => each.operationId === name);
  const type = kind === "type" && Object.hasOwn(schemas, name) && schemas[name];
  if (op) main.replaceChildren(h("div", {}, operation(op, schemas, operations)));
  else if (type)
    swap(
      main,
      h("h1", {}, name),
      prose(type.description),
      inFull(type, schemas),
      example(type.examples?.[0]),
    );
  else {
    const files = ["openapi.json", "asyncapi.json"].map((href) => h("a", { href }, href));
    swap(
      main,
      h("h1", {}, `The Starledger API, ${contract.info.version}`),
      prose(contract.info.description),
      h(
        "p",
        {},
        "Begin with ",
        h("a", { href: "#operation/create_campaign" }, "create_campaign"),
        ": each form is filled in from earlier answers, so pressing Send is enough. Or read about an ",
        brief({ $ref: "Action" }),
        " or an ",
        brief({ $ref: "Event" }),
        ".",
      ),
      h("p", {}, "To generate a client: ", joined(files, " and "), "."),
    );
  }
  main.focus();
  main.scrollTo(0, 0);
}

const search = h("input", { type: "search", "aria-label": "Search", placeholder: "Search" });
search.oninput = () => list(search.value);
document
  .getElementById("docs")
  ?.replaceChildren(h("nav", {}, h("a", { href: "#" }, h("h2", {}, "Starledger API")), search, index), main);
addEventListener("hashchange", show);
list();
show();
