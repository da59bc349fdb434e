// The form that sends an operation.

import { button, h, note, swap } from "./dom.js";
import { defaultBody, defaultHolder, defaultParameter, draftFor } from "./defaults.js";
import { campaign, credentials, forget, learn } from "./memory.js";
import { read, send } from "./request.js";
import { asText, table } from "./types.js";

/** @param {() => void} changed */
function remembered(changed) {
  const rows = Object.entries({ ...campaign().values, ...credentials() }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, h("code", {}, value)]],
  );
  const clear = button("Forget these", () => (forget(), changed()));
  return [
    h("h3", {}, "Remembered in this tab"),
    note(
      "Ids, invites and tokens are taken from answers, and filled in for you. Closing the tab loses them.",
    ),
    rows.length > 0 && [table(["Name", "Value"], rows), clear],
  ];
}

/** @param {any} op @param {Record<string, any>} schemas @param {any[]} operations @param {DomChild} next */
export function trial(op, schemas, operations, next) {
  const answer = h("pre", { role: "status", tabindex: 0 });
  const memory = h("section", { "aria-label": "Remembered" });
  const submit = h("button", { class: "primary" }, "Send");
  const holder = h("select");
  const token = h("input", { autocomplete: "off" });
  const body = op.requestBody && h("textarea", { rows: 7, spellcheck: "false" });
  /** @type {[any, HTMLInputElement][]} */
  const inputs = op.parameters.map((/** @type {any} */ each) => [
    each,
    h("input", { required: each.required, autocomplete: "off" }),
  ]);
  const takesToken = op.security.length > 0;
  /** What a person has changed is never overwritten. @type {Set<EventTarget | null>} */
  const edited = new Set();
  // Kept after it is sent, or a second press would send the example, which passes.
  let draft = draftFor(op, schemas);

  function fill() {
    const known = credentials();
    const chosen = edited.has(holder) ? holder.value : (draft?.holder ?? defaultHolder(op, operations));
    const options = Object.keys(known).map((name) => h("option", {}, name));
    holder.replaceChildren(...options, h("option", { value: "" }, "whoever is typed below"));
    holder.value = chosen in known && !edited.has(token) ? chosen : "";
    if (!edited.has(token)) token.value = known[holder.value] ?? "";
    for (const [parameter, input] of inputs)
      if (!edited.has(input)) input.value = defaultParameter(parameter);
    if (body && !edited.has(body)) body.value = asText(draft?.body ?? defaultBody(op, schemas));
    swap(memory, remembered(reset));
  }

  function reset() {
    draft = undefined;
    edited.clear();
    answer.replaceChildren();
    fill();
  }

  /** @param {Event} event */
  function oninput({ target }) {
    edited.add(target);
    if (target === holder) edited.delete(token);
    if (target === holder || target === token) fill();
  }

  async function exchange() {
    const given = inputs.map(([{ name }, input]) => [name, input.value.trim()]);
    const sent = {
      parameters: Object.fromEntries(given.filter(([, value]) => value)),
      holder: takesToken ? holder.value : "",
      token: takesToken ? token.value.trim() : "",
    };
    const reply = await send(op, sent, body?.value);
    const { shown, json } = await read(reply);
    if (reply.ok) await learn(op, sent, json ?? {}, operations);
    return shown;
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    // Not `disabled`, which would take the keyboard away from the button.
    if (answer.ariaBusy === "true") return;
    answer.ariaBusy = "true";
    answer.replaceChildren();
    swap(answer, await exchange().catch(String));
    answer.ariaBusy = "false";
    fill();
  }

  fill();
  return [
    h(
      "form",
      { onsubmit, oninput },
      takesToken && [h("label", {}, "Send as", holder), h("label", {}, "Token", token)],
      inputs.map(([{ name }, input]) => h("label", {}, name, input)),
      body && h("label", {}, "Body", body),
      submit,
      answer,
    ),
    next,
    memory,
  ];
}
