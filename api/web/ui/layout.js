// Pieces that only show something.
import { h } from "../libraries.js";
import { isPhone } from "./render.js";

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {Child[]} children */
export const para = (...children) => h("p", null, ...children);

/** @param {Child[]} children */
export const note = (...children) => h("p", { class: "note" }, ...children);

/** @param {Child[]} children */
export const caution = (...children) => h("p", { class: "caution" }, ...children);

/** @param {Child[]} children */
export const heading = (...children) => h("h2", null, ...children);

/** @param {Child} words */
export const badge = (words, tone = "") => h("span", { class: `badge ${tone}` }, words);

/** @param {Child} title @param {Child[]} children */
export const group = (title, ...children) => h("fieldset", null, h("legend", null, title), ...children);

/** @param {string} title @param {Child[]} children */
export const folded = (title, ...children) =>
  h("details", { key: title }, h("summary", null, title), ...children);

/** Open from the start where there is room. @param {string} title @param {Child[]} children */
export const foldedOnAPhone = (title, ...children) =>
  h("details", { key: title, open: !isPhone() }, h("summary", null, title), ...children);

/** A line of a list: what it is, and then its control. @param {Child} what @param {Child[]} controls */
export const item = (what, ...controls) => h("div", { class: "item" }, h("div", null, what), ...controls);

/** @param {Child} title @param {Child} about */
export const described = (title, about) => [h("strong", null, title), about && note(about)];

/** @param {string} label @param {number} value @param {number} most */
export const gauge = (label, value, most) =>
  h(
    "span",
    { class: "gauge" },
    h("meter", { value, max: most, "aria-hidden": true }),
    ` ${label} ${value} of ${most}`,
  );

/** The first cell of each row names it. @param {Child[]} headings @param {Child[][]} rows */
export function grid(headings, rows) {
  const head = headings.map((each) => h("th", { scope: "col" }, each));
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      cells.map((each) => h("td", null, each)),
    ),
  );
  return h(
    "div",
    { class: "grid", tabIndex: 0 },
    h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
  );
}

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "#/", "aria-label": "Starledger: home" },
    h("img", { src: "web/icon.svg", alt: "" }),
    h("span", null, "Starledger"),
  );
