// What is before the table, and the vote on it.
import { ask, button, h, listed, note, primary, row, words } from "../dom.js";
import { preview } from "./history.js";
import { amendments } from "./housekeeping.js";

/** @param {Seating} table @param {S["OpenProposal"]["motion"]} motion */
function asked(table, motion) {
  switch (motion.type) {
    case "rewind":
      return `rewind to record ${motion.to}`;
    case "open_dice":
      return "open the dice, which proves every roll so far and exposes the hidden ones";
    case "amend":
      return `set ${amendments(motion)}`;
    case "replace":
      return `give ${table.name(motion.seat)}'s seat to someone else, unless they object`;
    case "close":
      return `close ${table.live.name} for good, and open its whole log`;
  }
}

/** @param {Seating} table */
export function proposals(table) {
  const { client, live, seat } = table;
  return live.proposals.map(({ id, motion, voters, ayes, noes, lapses_at, seat: proposer }) => {
    const accused = motion.type === "replace" ? [motion.seat] : [];
    const waiting = [...voters, ...accused].filter((each) => !ayes.includes(each) && !noes.includes(each));
    const vote = (/** @type {boolean} */ agree) => client.post("proposals/{proposal}/votes", { agree }, id);
    const rule = (/** @type {boolean} */ uphold) => {
      let reason = "";
      const input = words("Your reason", "", (value) => (reason = value), { rows: 2, required: true });
      return ask(uphold ? "Uphold it" : "Reject it", input, "Rule", () =>
        client.post("proposals/{proposal}/ruling", { uphold, reason }, id),
      );
    };
    return h(
      "article",
      { class: "proposal" },
      h("p", {}, table.chip(proposer), ` proposes to ${asked(table, motion)}.`),
      motion.reason && h("blockquote", {}, motion.reason),
      note(
        `${ayes.length} for, ${noes.length} against. `,
        waiting.length > 0 && `Still to vote: ${listed(waiting.map((each) => table.name(each)))}. `,
        `It lapses on ${new Date(lapses_at).toLocaleString()}.`,
      ),
      row(
        waiting.includes(seat ?? 0) && [
          primary("Agree", () => vote(true)),
          button("Refuse", () => vote(false)),
        ],
        live.viewer === "referee" && [
          button("Uphold", () => rule(true)),
          button("Reject", () => rule(false)),
        ],
        seat === proposer &&
          ayes.length === 1 &&
          button("Withdraw", () => client.post("proposals/{proposal}/withdrawal", undefined, id)),
        motion.type === "rewind" &&
          button("What it undoes", async () =>
            ask(`Rewinding to record ${motion.to}`, await preview(table, motion.to)),
          ),
      ),
    );
  });
}
