// Which part of the picture is in view.
import { clamp } from "../../ui/values.js";

/** The middle of the view in the picture's units, and the pixels to a unit.
 * @typedef {{ x: number, y: number, scale: number }} Camera */
/** @typedef {{ width: number, height: number }} Frame */

const LARGEST_FIT = 1.3;
const MARGIN_PIXELS = 12;

/** @param {Box} box @returns {Spot} */
export const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** @param {Box} a @param {Box} b @returns {Box} */
function union(a, b) {
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return [x, y, Math.max(a[0] + a[2], b[0] + b[2]) - x, Math.max(a[1] + a[3], b[1] + b[3]) - y];
}

/** @param {Box} box @param {Frame} frame */
const scaleFor = (box, { width, height }) => Math.min(width / box[2], height / box[3], LARGEST_FIT);

/** @param {Camera} camera @param {Frame} frame @returns {Box} */
export function inView({ x, y, scale }, frame) {
  const [width, height] = [frame.width / scale, frame.height / scale];
  return [x - width / 2, y - height / 2, width, height];
}

/** @param {Box} outer @param {Box} inner */
export const holds = (outer, inner) =>
  union(outer, inner).every((each, n) => Math.abs(each - outer[n]) < 0.5);

/** Centred on `box`, but no further than leaves the picture filling the frame.
 * @param {Box} box @param {Box} whole @param {Frame} frame @returns {Camera} */
export function centredOn(box, whole, frame, scale = scaleFor(box, frame)) {
  const [x, y] = middle(box).map((at, n) => {
    const half = Math.min(whole[n + 2], [frame.width, frame.height][n] / scale) / 2;
    return clamp(at, whole[n] + half, whole[n] + whole[n + 2] - half);
  });
  return { x, y, scale };
}

/** Shows the picture's focus if that leaves it readable. Otherwise it shows as many of `wanted` as fit,
 * in order, and stays put if they are in view already.
 * @param {{ whole: Box, focus: Box }} picture @param {Box[]} wanted @param {Frame} frame
 * @param {number} leastScale @param {Camera | undefined} now */
export function framing({ whole, focus }, wanted, frame, leastScale, now) {
  const everything = wanted.reduce(union, focus);
  if (scaleFor(everything, frame) >= leastScale) return centredOn(everything, whole, frame);
  const room = { width: frame.width - 2 * MARGIN_PIXELS, height: frame.height - 2 * MARGIN_PIXELS };
  if (!wanted.length && now?.scale === leastScale) return now;
  const [first = focus, ...rest] = wanted;
  const box = rest.reduce(
    (so, next) => (scaleFor(union(so, next), room) >= leastScale ? union(so, next) : so),
    first,
  );
  return now?.scale === leastScale && holds(inView(now, frame), box)
    ? now
    : centredOn(box, whole, frame, leastScale);
}
