// Sending an operation, and showing what came back.

import { h } from "./dom.js";
import { asText } from "./types.js";

/** @param {any} op @param {import("./memory.js").Sent} sent @param {string} [body] */
export function send(op, { parameters, token }, body) {
  let path = op.path;
  const query = new URLSearchParams(),
    headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  for (const { name, in: place } of op.parameters) {
    const value = parameters[name];
    if (!value) continue;
    if (place === "path") path = path.replace(`{${name}}`, () => encodeURIComponent(value));
    else (place === "query" ? query : headers).set(name, value);
  }
  // The browser's cache would turn a 304 into the 200 that it had kept.
  return fetch(`.${path}?${query}`, { method: op.method, headers, body, cache: "no-store" });
}

/** @param {Response} reply @returns {Promise<{ shown: DomChild, json?: any }>} */
export async function read(reply) {
  const type = reply.headers.get("Content-Type") ?? "";
  const headers = [...reply.headers].filter(([name]) => /^(etag|retry-after|starledger-)/.test(name));
  const head = [reply.status, ...headers.map((each) => each.join(": ")), ""].join("\n");
  const content = await reply.blob();
  if (content.size === 0) return { shown: head };
  if (type.startsWith("image/png")) return { shown: [head, await picture(content)] };
  const text = await content.text();
  const json = /[/+]json/.test(type) ? JSON.parse(text) : undefined;
  return { shown: head + asText(json ?? text), json };
}

/** A canvas, since the page's policy lets no `img` show a blob. @param {Blob} content */
async function picture(content) {
  const bitmap = await createImageBitmap(content);
  const { width, height } = bitmap;
  const canvas = h("canvas", {
    width,
    height,
    role: "img",
    "aria-label": `A picture, ${width} by ${height}`,
  });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas;
}
