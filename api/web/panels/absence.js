// Being away, and deadlines that the organiser sets.
import { h } from "../libraries.js";
import { choice, dateAndTime, primary } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, note, para, row } from "../ui/layout.js";
import { datedWithZone } from "../ui/text.js";

const WEEK = 7 * 86400 * 1000;
const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {Table} table */
export function goAway({ client, plan }) {
  /** @type {S["Away"]} */
  const away = { until: new Date(Date.now() + WEEK).toISOString(), stand_in: "bot" };
  /** @type {Option<S["Away"]["stand_in"]>[]} */
  const standIns = [
    ["bot", "A bot plays for me"],
    ["pass", "My turns are passed"],
  ];
  const body = () => [
    dateAndTime(`Until (${ZONE} time)`, away.until, (value) => (away.until = value)),
    choice("Meanwhile", standIns, away.stand_in, (value) => (away.stand_in = value)),
    note(
      "You keep your seat, and can come back sooner. A plan of yours goes first. ",
      "If no other person is there to play, the game waits instead.",
    ),
    plan.isEdited && caution("You have a plan that is not started. It does nothing until you start it."),
  ];
  return ask("Going away?", body, "Tell the table", () => client.send("PUT", "away", away));
}

/** @param {S["AwaySeat"]} away */
export const awayInWords = ({ until }) => (until ? `away until ${datedWithZone(until)}` : "away");

/** @param {Table} table */
export function ownAbsence({ live, seat, client, isForSeat }) {
  const away = live.away.find((each) => each.seat === seat);
  if (!away || isForSeat || live.parent) return null;
  const meanwhile = away.stand_in === "bot" ? "a bot plays for you" : "your turns are passed";
  return h(
    "section",
    { class: "card", "aria-label": "You are away" },
    para(
      away.until
        ? `You are ${awayInWords(away)}, and ${meanwhile}.`
        : "You have missed several turns, so the table now waits only a minute for you.",
    ),
    row(primary("I am back", () => client.send("DELETE", "away"))),
  );
}

/** @param {Table} table @param {import("../state/client.js").Client} organiser */
export function setDeadline({ live }, organiser) {
  const people = live.seats.filter((each) => !each.bot && live.awaiting.includes(each.seat));
  /** @type {Option<number | null>[]} */
  const options = people.map((each) => [each.seat, each.name]);
  /** @type {S["NewDeadline"]} */
  const deadline = { ends: live.deadlines[0]?.ends ?? new Date(Date.now() + WEEK).toISOString(), seat: null };
  const body = () => [
    dateAndTime(`Ends (${ZONE} time)`, deadline.ends, (value) => (deadline.ends = value)),
    choice(
      "For",
      [[null, "Everyone who is awaited"], ...options],
      deadline.seat,
      (value) => (deadline.seat = value),
    ),
    note("This is for what the game is waiting for now. Later turns have their usual time."),
  ];
  return ask("Set a deadline", body, "Set it", () => organiser.post("deadline", deadline));
}
