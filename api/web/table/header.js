// The top of the table: the campaign, whose eyes it is seen with, and whose move it is.
import { gameOf } from "../games/index.js";
import { h } from "../libraries.js";
import { roundWord } from "../state/client.js";
import { verdict } from "../panels/verdict.js";
import { choice, quiet } from "../ui/controls.js";
import { brand } from "../ui/layout.js";
import { listed, titled } from "../ui/text.js";
import { become } from "./hand-over.js";
import { isOut } from "./seats.js";
import { awaitsVote } from "./votes.js";

/** @param {Table} table */
export function status(table) {
  const { live, seat } = table,
    names = (/** @type {number[]} */ seats) => listed(seats.map((each) => table.name(each)));
  const yours = (/** @type {string} */ words) => ({ words, isYours: true });
  if (live.battles.some((each) => each.awaiting.includes(each.seat ?? 0)))
    return yours("Your move, in a battle");
  if (live.awaiting.includes(seat ?? 0)) return yours("Your move");
  if (live.proposals.some((each) => awaitsVote(table, each))) return yours("Your vote");
  if (live.awaits_referee && live.viewer === "referee") return yours("Your move");
  const winners = names(live.outcome?.winners ?? []),
    waitingFor = names(live.awaiting) || gameOf(live.ruleset).waitsFor?.(live.game);
  const words = {
    lobby: "Not started",
    playing: `${isOut(table, seat) ? "You are out. " : ""}Waiting for ${waitingFor ?? "a battle to end"}`,
    paused: live.proposals.some((each) => each.motion.type === "rewind") ? "Held for a dispute" : "Paused",
    finished: winners ? `Game over: won by ${winners}` : "Game over, with no winner",
    closed: "Closed, and open to view",
  }[live.status];
  return { words, isYours: false };
}

/** @param {Table} table @param {number} round */
export const roundName = ({ live }, round) => (round ? `${roundWord(live.ruleset)} ${round}` : "Set-up");

/** @param {Table} table @param {string} role */
export function roleLabel({ live }, role) {
  const seat = live.seats.find((each) => `${live.parent ? each.parent_seat : each.seat}` === role);
  return seat?.name ?? (role === "organiser" && live.refereed ? "Referee" : titled(role));
}

/** @param {Table} table */
export function header(table) {
  const { live, role, tokens } = table,
    { words, isYours } = status(table);
  const roles = Object.keys(tokens).filter(
    (each) => each !== "spectator" || role === each || live.refereed || !table.seat,
  );
  const isAlone =
    roles.length < 2 || live.parent || (table.seat && !live.refereed && roles.filter(Number).length < 2);
  const round = live.turn && !live.outcome && roundName(table, live.turn.round);
  const found = verdict(table);
  const last = table.shown.standings.last_round;
  document.title = `${isYours ? "● " : ""}${live.name} · Starledger`;
  /** @type {Option<string>[]} */
  const options = roles.map((each) => [each, roleLabel(table, each)]);
  return h(
    "header",
    null,
    live.parent ? h("a", { class: "back", href: `#/c/${live.parent}` }, "‹ Campaign") : brand(),
    h(
      "h1",
      null,
      live.parent ? `Battle: ${live.seats.map((each) => each.name).join(" against ")}` : live.name,
    ),
    quiet(found.words, () => (table.ui.tab = "Audit"), { class: `quiet verdict ${found.tone}` }),
    !isAlone && choice("Seen as", options, role, (to) => become(table, to)),
    h(
      "p",
      { class: isYours ? "status yours" : "status", role: "status" },
      round && `${round}${last && live.turn?.round ? ` of ${last}` : ""} · `,
      words,
    ),
  );
}
