// A few words of help in a player's first game of each kind.
import { gameOf } from "../games/index.js";
import { h } from "../libraries.js";
import { rulesOf } from "../panels/guide.js";
import { pointersSeen } from "../state/storage.js";
import { button, quiet } from "../ui/controls.js";
import { para } from "../ui/layout.js";

const COUNT = 3;

/** @param {Table} table */
const seenOf = ({ live }) => Number(pointersSeen(live.ruleset).get());

/** Playing on dismisses one too. @param {Table} table */
export const advancePointer = (table, by = 1) =>
  pointersSeen(table.live.ruleset).set(`${Math.min(COUNT, seenOf(table) + by)}`);

/** @param {Table} table */
export function pointer(table) {
  const seen = seenOf(table);
  if (!table.seat || table.live.status !== "playing" || seen >= COUNT) return null;
  const [title, text] = [
    ["Your goal", rulesOf(table)?.goal],
    ["How to play", gameOf(table.live.ruleset).pointer],
    [
      "If you are stuck",
      "Suggest shows what the bot would do, and asks before doing it. Guide has the rules, the standings and the map's legend.",
    ],
  ][seen];
  return h(
    "aside",
    { class: "pointer", "aria-label": "Pointer" },
    para(h("strong", null, `${title}: `), text),
    h(
      "div",
      null,
      seen < COUNT - 1 && button("Next", () => advancePointer(table)),
      quiet("✕", () => advancePointer(table, COUNT), { "aria-label": "Dismiss the pointers" }),
    ),
  );
}
