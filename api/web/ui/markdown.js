// The rules' Markdown. It is read into elements, so nothing in it is ever taken as HTML.
import { h, lexer } from "../libraries.js";
import { grid } from "./layout.js";

/** @type {Record<string, string>} */
const TAGS = {
  paragraph: "p",
  heading: "h3",
  strong: "strong",
  em: "em",
  list_item: "li",
  blockquote: "blockquote",
};

/** @param {import("../libraries.js").Token[]} tokens @returns {Child} */
const drawn = (tokens) =>
  /** @type {import("../libraries.js").MarkedToken[]} */ (tokens).map((token) => {
    if (token.type === "list") return h(token.ordered ? "ol" : "ul", null, drawn(token.items));
    if (token.type === "table")
      return grid(
        token.header.map((cell) => drawn(cell.tokens)),
        token.rows.map((cells) => cells.map((cell) => drawn(cell.tokens))),
      );
    const inside = "tokens" in token && token.tokens ? drawn(token.tokens) : "text" in token && token.text;
    return TAGS[token.type] ? h(TAGS[token.type], null, inside) : inside;
  });

/** @type {Map<string, Child>} */
const read = new Map();

/** @param {string} source */
export function markdown(source) {
  if (!read.has(source)) read.set(source, h("div", { class: "prose" }, drawn(lexer(source))));
  return read.get(source);
}
