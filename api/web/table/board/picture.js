// The server's SVG, read into elements that Preact can patch by their `data-key`.
import { h } from "../../libraries.js";

/** A thing's label lies beside it in a group of their own, and moves with it. @param {Element} thing */
export function pieceOf(thing) {
  const parent = thing.parentElement;
  return parent?.matches("g:not([class], [data-key])") && parent.querySelectorAll("[data-key]").length === 1
    ? parent
    : thing;
}

/** @param {Node} node @returns {Child} */
function drawn(node) {
  if (!(node instanceof Element)) return node.textContent;
  const props = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  const key = (node.matches("[data-key]") ? node : node.querySelector("[data-key]"))?.getAttribute(
    "data-key",
  );
  return h(node.tagName, { ...props, key }, [...node.childNodes].map(drawn));
}

/** @param {string} source */
const rootOf = (source) => new DOMParser().parseFromString(source, "image/svg+xml").documentElement;

/** @param {string} source */
export function parsePicture(source) {
  const root = rootOf(source);
  const box = (/** @type {string} */ name) =>
    /** @type {Box} */ (root.getAttribute(name)?.split(" ").map(Number));
  const sizes = [...root.querySelectorAll("text")].map((each) => Number(each.getAttribute("font-size")));
  root.querySelector("title")?.remove();
  return {
    source,
    whole: box("viewBox"),
    focus: box("data-focus"),
    /** What each thing says when it is pointed at. */
    titles: new Map(
      [...root.querySelectorAll("[data-key] > title")].map((each) => [
        each.parentElement?.dataset.key,
        each.textContent,
      ]),
    ),
    smallestText: sizes.reduce((a, b) => Math.min(a, b), 20),
    element: h("g", { class: "picture", "aria-hidden": true }, [...root.children].map(drawn)),
  };
}

/** @type {Map<string, Child>} */
const samples = new Map();

/** A sign of the legend. @param {string} source */
export function sample(source) {
  if (!samples.has(source)) {
    const root = rootOf(source);
    const props = { viewBox: root.getAttribute("viewBox") ?? "", "aria-hidden": true };
    samples.set(source, h("svg", props, [...root.children].map(drawn)));
  }
  return samples.get(source);
}
