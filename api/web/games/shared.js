// What the games' screens have in common.
import { h } from "../libraries.js";
import { picker } from "../ui/controls.js";

/** For a screen's `covers`. @param {S["Action"]["type"][]} types */
export const ofType =
  (...types) =>
  (/** @type {S["PlayOption"]} */ { action, example }) =>
    types.some((type) => type === (action ?? example)?.type);

/** One of several things, which the player picks by a button or on the map. The first stands in for
 * one that has gone.
 * @template T @param {Table} table @param {string} name @param {T[]} things
 * @param {(thing: T, n: number) => { id: string | number, label: string, at?: Place | null, heading?: number, sign?: string }} about */
export function selection({ ui }, name, things, about) {
  const all = things.map(about),
    index = Math.max(
      0,
      all.findIndex(({ id }) => id === ui[name]),
    );
  const select = (/** @type {string | number} */ id) => () => (ui[name] = id);
  /** @type {Mark[]} */
  const marks = all.flatMap(({ id, label, at, heading, sign }, n) =>
    at
      ? [
          {
            at,
            heading,
            sign,
            label: `Select ${label}`,
            tone: n === index ? "chosen" : "own",
            run: n === index ? undefined : select(id),
          },
        ]
      : [],
  );
  const buttons = all.map(({ id, label }, n) => picker(label, n === index, select(id), { key: id }));
  const row = (/** @type {Child[]} */ ...more) => h("div", { class: "row pickers" }, buttons, ...more);
  return { chosen: things[index], index, marks, row };
}

/** @param {S["Hex"]} cell */
export const cellName = ({ q, r }) => `(${q}, ${r})`;

/** What a game draws when a player points at one of its things. @param {Table} table @param {string} key */
export const captionOf = (table, key) => table.shown.picture.titles.get(key) ?? "";

/** The parts of a long form, of which one is shown at a time.
 * @param {Table} table @param {Record<string, () => Child>} parts */
export function sections(table, parts) {
  const names = Object.keys(parts);
  const { chosen, row } = selection(table, `section of ${table.view.turn?.number}`, names, (id) => ({
    id,
    label: id,
  }));
  return [row(), h("div", { key: chosen }, parts[chosen]())];
}
