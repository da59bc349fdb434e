// Dice on the page, and the proof behind each.
import { h } from "../libraries.js";
import { button } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, folded, note, para } from "../ui/layout.js";
import { refusalIn } from "../ui/notices.js";
import { pause, update } from "../ui/render.js";
import { spoken } from "../ui/text.js";

/** @typedef {(roll: S["DiceRolled"], index: number) => boolean} Picks */
/** @typedef {NonNullable<Awaited<ReturnType<import("../state/audited-logs.js").AuditedLogs["rollsOf"]>>>[0]} Checked */

const INPUTS = [
  "The players' entropy",
  "The rewind that stirred the dice, or 0",
  "What was rolled for",
  "Why",
  "The turn, or 0 if it is the same in any turn",
  "How many such rolls came before",
];

/** @param {number[]} faces */
const shown = (faces) => faces.map((face) => [h("span", { class: "die" }, face), unseen(" ")]);

/** @param {string} text For a screen reader. */
const unseen = (text) => h("span", { class: "unseen" }, text);

/** @param {string} name @param {string} value */
const figure = (name, value) => [note(name), h("p", { class: "proof" }, h("code", null, value))];

/** @param {Table} table @param {Checked} checked */
function proofOf(table, { roll, input, proof, key, isSealed }) {
  const { live } = table,
    values = input.split("\n");
  const title = h(
    "h3",
    null,
    roll.seat && `${table.name(roll.seat)}: `,
    `${roll.faces.length > 1 ? roll.faces.length : ""}d${roll.die} for ${spoken(roll.purpose)} `,
    shown(roll.faces),
  );
  if (roll.declared)
    return [title, para("A player rolled this at a real table, so there is nothing to prove it by.")];
  if (isSealed)
    return [
      title,
      caution("It can be checked once the table votes to open the dice, or closes the campaign."),
    ];
  const basis = key
    ? "The server fixed its dice key before anyone joined, and that key allows only this result for this roll."
    : live.dice === "seeded"
      ? "It follows from the practice seed, which anyone can read."
      : "It follows from a secret that the server fixed before anyone joined, and has now opened.";
  return [
    title,
    para(h("strong", { class: "sound" }, "Proved by this browser. "), basis),
    folded(
      "The figures",
      INPUTS.map((name, n) => figure(name, values[n])),
      key &&
        proof && [
          figure("The dice key", key),
          figure("The proof (RFC 9381, ECVRF-EDWARDS25519-SHA512-TAI)", proof),
        ],
    ),
  ];
}

/** @param {Table} table @param {number} seq @param {number[]} faces @param {Picks} picks */
async function explain(table, seq, faces, picks) {
  const { audit } = table;
  /** @type {Child} */
  let body = note("Checking…");
  let isWanted = true;
  ask(faces.length > 1 ? "These dice" : "This die", () => h("div", { role: "status" }, body)).then(
    () => (isWanted = false),
  );
  try {
    for (; isWanted; await pause(300)) {
      const fault = audit.finding?.text ?? audit.trouble;
      if (fault) return void (body = h("p", { class: "refusal" }, "This roll is not proved. ", fault));
      const found = audit.logs && (await audit.ask((logs) => logs.rollsOf(table.id, seq)));
      if (!found) continue;
      audit.compare();
      const picked = found.filter((each) => picks(each.roll, each.index));
      if (audit.finding) continue;
      const isSame = `${picked.flatMap((each) => each.roll.faces)}` === `${faces}`;
      body = isSame ? picked.map((each) => proofOf(table, each)) : caution("The record has no such roll.");
      return;
    }
  } catch (error) {
    body = h("p", { class: "refusal" }, "This roll is not proved. ", refusalIn(error).message);
  } finally {
    update();
  }
}

/** @param {Table} table @param {number} seq @param {number[]} faces
 * @param {Picks} picks Which of the record's rolls these are. */
export const dice = (table, seq, faces, picks) =>
  faces.length > 0 && [
    " ",
    button(
      [unseen("Rolled "), shown(faces), unseen(": see the proof")],
      () => void explain(table, seq, faces, picks),
      {
        class: "dice",
        title: "See the proof",
      },
    ),
  ];
