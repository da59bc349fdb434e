// What is before the table, and the vote on it.
import { scheduleInWords } from "../home/terms.js";
import { h } from "../libraries.js";
import { momentName, showPreview } from "../panels/history.js";
import { button, primary, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { note, para, row } from "../ui/layout.js";
import { dated, duration, inWords, listed, possessive, spoken } from "../ui/text.js";
import { chip } from "./seats.js";

/** @param {S["OpenProposal"]} proposal */
const yetToVote = ({ motion, voters, ayes, noes }) =>
  [...voters, ...(motion.type === "replace" ? [motion.seat] : [])].filter(
    (each) => !ayes.includes(each) && !noes.includes(each),
  );

/** @param {Table} table @param {S["OpenProposal"]} proposal */
export const awaitsVote = ({ live, seat }, proposal) =>
  live.vote_policy === "referee" ? live.viewer === "referee" : yetToVote(proposal).includes(seat ?? 0);

/** @param {S["AmendMotion"]} motion */
const amendments = ({ settings = {}, turn_seconds, schedule, battle_seconds, take_back }) =>
  listed([
    ...Object.entries(settings).flatMap(([name, value]) =>
      name === "ruleset" ? [] : `${spoken(name)} to ${inWords(value)}`,
    ),
    ...(turn_seconds === undefined && schedule === undefined
      ? []
      : [
          `the time for a turn to ${schedule ? scheduleInWords(schedule) : turn_seconds ? duration(turn_seconds) : "no limit"}`,
        ]),
    ...(battle_seconds === undefined
      ? []
      : [
          `the time for a step of a battle to ${battle_seconds ? duration(battle_seconds) : "that of a turn"}`,
        ]),
    ...(take_back === undefined ? [] : [`taking back to ${inWords(take_back)}`]),
  ]);

/** @param {Table} table @param {S["OpenProposal"]["motion"]} motion */
function asked(table, motion) {
  switch (motion.type) {
    case "rewind":
      return `rewind to a moment in ${momentName(table, motion.to)}`;
    case "open_dice":
      return "open the dice, which proves every roll so far and exposes the hidden ones";
    case "amend":
      return `set ${amendments(motion)}`;
    case "replace":
      return `give ${possessive(table.name(motion.seat))} seat to someone else, unless they object`;
    case "close":
      return `close ${table.live.name} for good, and open its whole log`;
  }
}

/** @param {Table} table @param {S["OpenProposal"]} proposal */
function card(table, proposal) {
  const { client, live, seat } = table,
    { id, motion, ayes, noes, lapses_at, seat: proposer, has_votes } = proposal;
  const waiting = yetToVote(proposal);
  const vote = (/** @type {boolean} */ agree) => client.post("proposals/{proposal}/votes", { agree }, id);
  const rule = (/** @type {boolean} */ uphold) => {
    let reason = "";
    const input = () =>
      words("Your reason", reason, (value) => (reason = value), { rows: 2, required: true, maxLength: 2000 });
    return ask(uphold ? "Uphold it" : "Reject it", input, "Rule", () =>
      client.post("proposals/{proposal}/ruling", { uphold, reason }, id),
    );
  };
  return h(
    "article",
    { key: id, class: "card proposal" },
    para(chip(table, proposer), ` proposes to ${asked(table, motion)}.`),
    motion.reason && h("blockquote", null, motion.reason),
    note(
      `${ayes.length} for, ${noes.length} against. `,
      waiting.length > 0 && `Still to vote: ${listed(waiting.map((each) => table.name(each)))}. `,
      live.vote_policy === "referee" && "The referee decides. ",
      has_votes
        ? `It has its votes, and passes on ${dated(lapses_at)} if there is no objection.`
        : `Unless it is settled, it lapses on ${dated(lapses_at)}.`,
    ),
    row(
      waiting.includes(seat ?? 0) &&
        !table.isForSeat && [primary("Agree", () => vote(true)), button("Refuse", () => vote(false))],
      live.viewer === "referee" && [button("Uphold", () => rule(true)), button("Reject", () => rule(false))],
      seat === proposer &&
        ayes.length === 1 &&
        button("Withdraw", () => client.post("proposals/{proposal}/withdrawal", undefined, id)),
      motion.type === "rewind" && [
        button("What it changes", () => showPreview(table, motion.to)),
        button("See that moment", () => table.lookAt(motion.to)),
      ],
    ),
  );
}

/** @param {Table} table */
export const proposals = (table) => table.live.proposals.map((each) => card(table, each));

/** @param {Table} table @param {"open_dice" | "close"} type @param {string} title @param {string} warning */
export const propose = ({ client }, type, title, warning) =>
  button(`${title}…`, () =>
    ask(
      title,
      () => para(warning),
      "Put it to the vote",
      () => client.post("proposals", { type }),
    ),
  );

/** @param {Table} table @param {string} title */
export const proposeClosing = (table, title) =>
  propose(
    table,
    "close",
    title,
    "The campaign closes for good, with no more play or rewinds. Every secret is opened to the whole table.",
  );
