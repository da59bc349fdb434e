// JSON values and lists.

/** The same for equal values, whatever the order of their fields. @param {unknown} value */
export const canonical = (value) =>
  JSON.stringify(value, (_, each) =>
    each && typeof each === "object" && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => canonical(a) === canonical(b);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @template T @param {T[]} list */
export const distinct = (list) => [...new Set(list)];

/** @template T, K @param {T[]} list @param {(each: T) => K} keyOf @returns {[K, T[]][]} */
export const grouped = (list, keyOf) =>
  distinct(list.map(keyOf)).map((key) => [key, list.filter((each) => keyOf(each) === key)]);

/** Puts `item` in the list, or takes it out. @template T @param {T[]} list @param {T} item */
export function toggle(list, item) {
  const at = list.findIndex((each) => same(each, item));
  if (at < 0) list.push(structuredClone(item));
  else list.splice(at, 1);
}
