// One operation, with a form that sends it.

import { h } from "../dom.js";
import { asText, brief, example, inFull, joined, prose, table } from "./types.js";

/** What was typed, kept from one operation to the next and nowhere else. @type {Record<string, string>} */
const remembered = { id: "", Token: "" };

/** @param {any} op */
function trial(op) {
  const answer = h("pre", { role: "status", tabindex: 0 });
  const body =
    op.requestBody &&
    h(
      "textarea",
      { rows: 7, spellcheck: "false" },
      asText(op.requestBody.content["application/json"].example ?? {}),
    );
  /** @type {any[]} */
  const asked = [...(op.security.length ? [{ name: "Token" }] : []), ...op.parameters];
  const inputs = asked.map(({ name, required }) =>
    h("input", { required, value: remembered[name], autocomplete: "off" }),
  );

  async function send() {
    let path = op.path;
    const query = new URLSearchParams(),
      headers = new Headers();
    asked.forEach(({ name, in: place }, n) => {
      const value = inputs[n].value.trim();
      if (name in remembered) remembered[name] = value;
      if (!value) return;
      if (place === "path") path = path.replace(`{${name}}`, encodeURIComponent(value));
      else if (place === "query") query.set(name, value);
      else if (place === "header") headers.set(name, value);
      else headers.set("Authorization", `Bearer ${value}`);
    });
    const reply = await fetch(`.${path}?${query}`, { method: op.method, headers, body: body?.value });
    if (reply.headers.get("Content-Type") === "image/png")
      return `${reply.status}\nA PNG of ${(await reply.blob()).size} bytes.`;
    const isJson = /[/+]json/.test(reply.headers.get("Content-Type") ?? "");
    return `${reply.status}\n${asText(await (isJson ? reply.json() : reply.text()))}`;
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    answer.textContent = await send().catch(String);
  }
  const fields = asked.map(({ name }, n) => h("label", {}, name, inputs[n]));
  return h(
    "form",
    { onsubmit },
    fields,
    body && h("label", {}, "Body", body),
    h("button", { class: "primary" }, "Send"),
    answer,
  );
}

/** @param {any} op @param {Record<string, any>} schemas */
export function operation(op, schemas) {
  /** @param {string} title @param {any} part */
  const content = (title, part) =>
    Object.entries(part?.content ?? {}).map(([mediaType, each]) => [
      h("h2", {}, title),
      h("p", {}, h("code", {}, mediaType), each.schema.$ref && [": ", brief(each.schema)]),
      inFull(each.schema, schemas),
      example(each.example),
    ]);
  const [[status, success], ...problems] = Object.entries(op.responses);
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
    links.length > 0 && h("p", {}, "Next: ", joined(links, ", ")),
    h("h2", {}, "Refusals"),
    h("p", {}, "Each is a ", brief({ $ref: "Problem" }), "."),
    table(
      ["Status", "Codes"],
      problems.map(([code, each]) => [code, prose(each.description)]),
    ),
    h("h2", {}, "Try it"),
    trial(op),
  ];
}
