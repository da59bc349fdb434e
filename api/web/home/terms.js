// A campaign's terms, in a player's words, and the controls that set them.
import { h } from "../libraries.js";
import { choice, field, member, tick } from "../ui/controls.js";
import { group, note, row } from "../ui/layout.js";
import { update } from "../ui/render.js";
import { duration, listed, titled } from "../ui/text.js";
import { distinct, same } from "../ui/values.js";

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
export const PERIODS = [300, 3600, 43200, 86400, 172800, 259200, 604800, 1209600];
const DAYS = {
  mon: "Monday",
  tue: "Tuesday",
  wed: "Wednesday",
  thu: "Thursday",
  fri: "Friday",
  sat: "Saturday",
  sun: "Sunday",
};
const ON_A_CALENDAR = -1;

/** @typedef {Pick<S["View"], "turn_seconds" | "schedule" | "battle_seconds" | "take_back">} Pace */
/** @typedef {Pick<S["View"], "vote_policy" | "voting_seconds" | "grace_seconds">} Voting */

/** @param {Pace} terms @returns {Pace} */
export const paceOf = ({ turn_seconds, schedule, battle_seconds, take_back }) =>
  structuredClone({ turn_seconds, schedule, battle_seconds, take_back });

/** @param {Voting} terms @returns {Voting} */
export const votingOf = ({ vote_policy, voting_seconds, grace_seconds }) => ({
  vote_policy,
  voting_seconds,
  grace_seconds,
});

/** The fields of `wanted` that differ. @param {Record<string, any>} now @param {Record<string, any>} wanted */
export const changesIn = (now, wanted) =>
  Object.fromEntries(Object.entries(wanted).filter(([name, value]) => !same(value, now[name])));

/** @param {Record<string, string>} meanings @returns {Option<any>[]} */
export const optionsOf = (meanings) => Object.entries(meanings);

/** @param {number | null | undefined} chosen @returns {Option<any>[]} */
const periods = (chosen) =>
  distinct([...PERIODS, chosen ?? PERIODS[0]]).map((each) => [each, duration(each)]);

/** @param {S["Schedule"]} schedule */
export function scheduleInWords({ days, time, zone }) {
  const names = Object.entries(DAYS).flatMap(([day, name]) =>
    days.some((each) => each === day) ? `${name}s` : [],
  );
  return `${listed(names)} at ${time}, ${zone.replaceAll("_", " ")} time`;
}

/** @param {S["Schedule"]} schedule */
function calendar(schedule) {
  const onInput = (/** @type {Event} */ { currentTarget }) => {
    schedule.time = /** @type {HTMLInputElement} */ (currentTarget).value;
    update();
  };
  /** @type {Option<string>[]} */
  const zones = distinct([schedule.zone, "UTC", ...Intl.supportedValuesOf("timeZone")]).map((each) => [
    each,
    each.replaceAll("_", " "),
  ]);
  return group(
    "Turns are due on",
    row(Object.keys(DAYS).map((day) => member(titled(day), /** @type {string[]} */ (schedule.days), day))),
    row(
      field("At", h("input", { type: "time", required: true, value: schedule.time, onInput })),
      choice("Time zone", zones, schedule.zone, (value) => (schedule.zone = value)),
    ),
    choice(
      "Least time for a turn",
      periods(schedule.least_seconds),
      schedule.least_seconds,
      (value) => (schedule.least_seconds = value),
    ),
    note("A turn that would have less runs on to the next of these days."),
  );
}

/** Edits `pace`. @param {Pace} pace @param {boolean} hasBattles */
export function paceFields(pace, hasBattles) {
  const setTurn = (/** @type {number | null} */ value) => {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    pace.schedule =
      value === ON_A_CALENDAR ? { days: ["sun"], time: "19:00", zone, least_seconds: 43200 } : null;
    pace.turn_seconds = pace.schedule ? null : value;
  };
  /** @type {Option<number | null>[]} */
  const times = [
    [null, "As long as it takes"],
    [ON_A_CALENDAR, "Until a day of the week"],
    ...periods(pace.turn_seconds),
  ];
  return [
    choice("Time for a turn", times, pace.schedule ? ON_A_CALENDAR : pace.turn_seconds, setTurn),
    pace.schedule && calendar(pace.schedule),
    hasBattles &&
      choice(
        "Time for each step of a battle, such as one at a real table",
        [[null, "The same as for a turn"], ...periods(pace.battle_seconds)],
        pace.battle_seconds,
        (value) => (pace.battle_seconds = value),
      ),
    tick(
      "A player can take back an action if it rolled no dice and revealed nothing",
      pace.take_back,
      (value) => (pace.take_back = value),
    ),
  ];
}

/** Edits `voting`. @param {Voting} voting @param {boolean} isRefereed */
export const votingFields = (voting, isRefereed) => [
  choice(
    "Votes",
    optionsOf(VOTES).slice(0, isRefereed ? 3 : 2),
    voting.vote_policy,
    (value) => (voting.vote_policy = value),
  ),
  choice(
    "Time for a vote",
    periods(voting.voting_seconds),
    voting.voting_seconds,
    (value) => (voting.voting_seconds = value),
  ),
  choice(
    "Time to dispute the ending",
    periods(voting.grace_seconds),
    voting.grace_seconds,
    (value) => (voting.grace_seconds = value),
  ),
];

/** @param {Pace & Voting & Pick<S["View"], "dice" | "rewind_dice" | "refereed">} terms */
export function termsList(terms) {
  const { turn_seconds, schedule, battle_seconds } = terms;
  const facts = [
    schedule
      ? `Turns are due on ${scheduleInWords(schedule)}, with at least ${duration(schedule.least_seconds ?? 0)} for each`
      : turn_seconds
        ? `Each turn has ${duration(turn_seconds)}`
        : "Turns have no deadline",
    battle_seconds && `Each step of a battle has ${duration(battle_seconds)}`,
    terms.take_back
      ? "A player can take back an action if it rolled no dice and revealed nothing"
      : "Undoing an action takes a vote",
    DICE[terms.dice],
    `${VOTES[terms.vote_policy]}, within ${duration(terms.voting_seconds)}`,
    REWIND_DICE[terms.rewind_dice],
    terms.refereed && "A referee sees everything",
  ];
  return h(
    "ul",
    { class: "facts" },
    facts.map((each) => each && h("li", null, `${each}.`)),
  );
}
