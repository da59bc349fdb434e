import { titled } from "../../ui/text.js";

/** @param {S["JumpHull"]} hull */
export const hullName = ({ kind, id }) => `${titled(kind)} ${id}`;

/** @param {S["JumpView"]} game @param {number} system */
export function systemName({ books, index_box }, system) {
  const { name } =
    (index_box ?? books.flatMap((each) => each.notebook)).find((each) => each.system === system) ?? {};
  return name ? `${name} (${system})` : `System ${system}`;
}
