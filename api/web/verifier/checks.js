// Small checks on data that the host supplied, and so may have any shape.
import { bytesToHex, concatBytes, hexToBytes, sha256, utf8ToBytes } from "./libraries.js";

export class Unsound extends Error {
  /** @param {string} cause @param {string} place What the fault is blamed on, such as `record 5`. */
  constructor(cause, place = "") {
    super(cause);
    this.place = place;
  }
}

/** @param {unknown} condition @param {string} cause @returns {asserts condition} */
export function need(condition, cause) {
  if (!condition) throw new Unsound(cause);
}

/** Data of the wrong shape can make any step throw, and that is a fault of the data too.
 * @param {unknown} error @param {string} place */
export function blame(error, place) {
  const fault = error instanceof Unsound ? error : new Unsound(`it is malformed (${error})`);
  fault.place ||= place;
  return fault;
}

/** @template T @param {string} place @param {() => T} check */
export function at(place, check) {
  try {
    return check();
  } catch (error) {
    throw blame(error, place);
  }
}

/** @param {unknown} value @returns {value is string} */
export const isText = (value) => typeof value === "string";

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} number @param {number} least */
export const within = (number, least, most = Infinity) =>
  Number.isSafeInteger(number) && number >= least && number <= most;

/** @param {any} one @param {any} other @returns {boolean} */
export function equal(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  const names = Object.keys(one);
  return (
    Array.isArray(one) === Array.isArray(other) &&
    names.length === Object.keys(other).length &&
    names.every((name) => Object.hasOwn(other, name) && equal(one[name], other[name]))
  );
}

/** @param {unknown} text @param {number} size @param {string} name */
export function bytes(text, size, name) {
  const isHex = isText(text) && text.length === 2 * size && /^[0-9a-f]*$/.test(text);
  need(isHex, `${name} is not ${size} bytes of lower-case hex`);
  return hexToBytes(text);
}

/** @param {string} text @param {string} name */
export function parse(text, name) {
  let value = null;
  try {
    value = JSON.parse(text);
  } catch {
    // It is reported below, without quoting the input.
  }
  need(isObject(value), `${name} is not a JSON object`);
  return value;
}

/** The SHA-256 of these parts, in hex. @param {(string | Uint8Array)[]} parts */
export const hashOf = (...parts) =>
  bytesToHex(sha256(concatBytes(...parts.map((each) => (isText(each) ? utf8ToBytes(each) : each)))));
