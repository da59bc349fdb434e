// A campaign's terms, in a player's words.
import { h } from "../libraries.js";
import { choice } from "../ui/controls.js";
import { duration } from "../ui/text.js";
import { distinct } from "../ui/values.js";

export const DICE = {
  proved: "The server rolls, and proves each roll at once",
  declared: "Players roll real dice",
  committed: "The server rolls, and a vote lets its rolls be checked",
  seeded: "The dice are for practice, and can be foreseen",
};
export const VOTES = {
  unanimous: "A vote needs everyone",
  majority: "A vote needs a majority",
  referee: "The referee settles votes",
};
export const REWIND_DICE = {
  keep: "Rolls that are undone come up the same again",
  fresh: "Rolls that are undone are rolled afresh",
};
export const PERIODS = [300, 3600, 43200, 86400, 172800, 259200, 604800];

/** @param {Record<string, string>} meanings */
export const optionsOf = (meanings) => Object.entries(meanings);

/** @param {number | null} seconds @param {(seconds: number | null) => void} set */
export function turnTime(seconds, set) {
  /** @type {Option<number | null>[]} */
  const options = distinct([null, ...PERIODS, seconds]).map((each) => [
    each,
    each ? duration(each) : "As long as it takes",
  ]);
  return choice("Time for a turn", options, seconds, set);
}

/** @param {Pick<S["View"], "dice" | "vote_policy" | "rewind_dice" | "turn_seconds" | "refereed">} terms */
export function termsList({ dice, vote_policy, rewind_dice, turn_seconds, refereed }) {
  const facts = [
    turn_seconds ? `Each turn has ${duration(turn_seconds)}` : "Turns have no deadline",
    DICE[dice],
    VOTES[vote_policy],
    REWIND_DICE[rewind_dice],
    refereed && "A referee sees everything",
  ];
  return h(
    "ul",
    { class: "facts" },
    facts.map((each) => each && h("li", null, `${each}.`)),
  );
}
