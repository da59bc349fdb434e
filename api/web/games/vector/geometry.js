// The hex map, as the picture draws it.

export const CELL = 40;
export const ROW = 20 * Math.sqrt(3);
export const HEADINGS = ["→ East", "↘ South-east", "↙ South-west", "← West", "↖ North-west", "↗ North-east"];

/** @param {S["Hex"]} cell @returns {Spot} */
export const centre = ({ q, r }) => [CELL * (q + r / 2), ROW * r];

/** @param {number} column @param {number} r */
export const cellAt = (column, r) => ({ q: column - Math.floor(r / 2), r });

/** @param {{ seat: number, number: number }} ship */
export const keyOf = ({ seat, number }) => `ship:${seat}:${number}`;
