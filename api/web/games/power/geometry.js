// Places on the skirmish's table, which actions give in hundredths of an inch.
import { choice } from "../../ui/controls.js";
import { clamp, same } from "../../ui/values.js";

/** @typedef {S["Point"]} Point */

export const INCH = 100;
/** Hundredths of an inch to one unit of the picture. */
export const UNIT = 5;

/** @param {Point} point @returns {Spot} */
export const spot = ({ x, y }) => [x / UNIT, y / UNIT];
/** @param {Point} from @param {Point} to */
export const towards = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });
/** @param {Point} a @param {Point} b */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} way */
export const angle = ({ x, y }) => (Math.atan2(y, x) * 180) / Math.PI;
/** Rounded up, so that it reads as over a range exactly when it is. @param {number} length */
export const inches = (length) => Math.ceil(length - 1e-9) / INCH;

/** @param {Spot} at @param {S["Area"]} area */
export const inside = ([x, y], { near, far }) => ({
  x: clamp(Math.round(x * UNIT), near.x, far.x),
  y: clamp(Math.round(y * UNIT), near.y, far.y),
});

/** The point that far from `from` on the way to `to`, and never further.
 * @param {Point} from @param {Point} to @param {number} length */
export function along(from, to, length) {
  const share = length / apart(from, to) || 0,
    way = towards(from, to);
  return { x: from.x + Math.trunc(way.x * share || 0), y: from.y + Math.trunc(way.y * share || 0) };
}

/** @param {Schema} field The form's facing. @param {Point} facing @param {(facing: Point) => void} set */
export function compass(field, facing, set) {
  /** @type {Option<Point>[]} */
  const ways = field.anyOf.flatMap((/** @type {Schema} */ { oneOf = [] }) =>
    oneOf.map((/** @type {Schema} */ each) => [each.const, each.title]),
  );
  return choice(
    "Facing",
    ways.some(([each]) => same(each, facing)) ? ways : [[facing, "As on the map"], ...ways],
    facing,
    set,
  );
}
