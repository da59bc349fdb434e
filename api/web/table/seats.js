// Showing who is who.
import { h } from "../libraries.js";

/** @param {Table} table @param {number} seat */
export function chip(table, seat) {
  const { colour, symbol, name } = table.live.seats[seat - 1];
  return h("span", { class: "chip", style: { color: colour } }, `${symbol} `, h("bdi", null, name));
}

/** @param {Table} table @param {number | null} seat */
export const isOut = (table, seat) =>
  table.shown.standings.seats.some((each) => each.seat === seat && each.out);
