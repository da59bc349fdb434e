// What is drawn over the picture: outlines that can be chosen, and orders.
import { h } from "../../libraries.js";
import { attempt } from "../../ui/notices.js";
import { isPhone } from "../../ui/render.js";
import { middle } from "./camera.js";

const TARGET_PIXELS = 32;

/** @param {Mark} mark @param {number} index @param {string} key @param {Box} box @param {number} scale
 * @param {(box: Box, label: string) => void} onFocus */
export function drawMark(
  { at, radius = 16, heading, sign, tone, label, run },
  index,
  key,
  box,
  scale,
  onFocus,
) {
  const [x, y] = middle(box),
    // A pointer is exact, so there a target need not spill over its neighbours.
    least = run ? TARGET_PIXELS / (isPhone() ? scale : Math.max(scale, 1)) : 0;
  const [width, height] = [Math.max(box[2], least), Math.max(box[3], least)];
  const shape =
    typeof at === "string"
      ? h("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 })
      : heading === undefined
        ? h("circle", { cx: x, cy: y, r: Math.max(radius, least / 2) })
        : [
            h("circle", { cx: x, cy: y, r: least / 2, class: "unseen" }),
            h("path", {
              d: "M 18 0 L -9 -10 V 10 z",
              transform: `translate(${x} ${y}) rotate(${heading})`,
            }),
          ];
  const text = sign && h("text", { x, y, "font-size": Math.max(13, 11 / scale) }, sign);
  if (!run) return h("g", { key, class: `mark ${tone} inert` }, shape, text);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    attempt(run);
  };
  /** @type {Record<string, any>} */
  const props = { role: "button", tabindex: 0, "aria-label": label, "data-mark": index, onKeyDown };
  const byKeyboard = (/** @type {FocusEvent} */ event) =>
    /** @type {Element} */ (event.currentTarget).matches(":focus-visible") && onFocus(box, label);
  return h(
    "g",
    { key, class: `mark ${tone}`, onKeyUp: byKeyboard, ...props },
    h("title", null, label),
    shape,
    text,
  );
}

/** It stops short of both ends, so that it covers neither. @param {Box} from @param {Box} to @param {string} tone */
export function drawArrow(from, to, tone) {
  const [[x, y], [toX, toY]] = [middle(from), middle(to)];
  const length = Math.hypot(toX - x, toY - y);
  const [start, gap] = [from, to].map((box) => Math.min(Math.min(box[2], box[3]) / 2, length / 4));
  return (
    length > 8 &&
    h("path", {
      class: `arrow ${tone}`,
      d: `M ${start} 0 H ${length - gap} m -9 -6 l 9 6 l -9 6`,
      transform: `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
    })
  );
}
