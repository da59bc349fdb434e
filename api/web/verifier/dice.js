// Checking that each roll is the one that the host was bound to.
import { branchOf, latestOn } from "./branches.js";
import { at, bytes, equal, hashOf, isText, need, within } from "./checks.js";
import { bytesToHex, hexToBytes, hmac, sha256, utf8ToBytes } from "./libraries.js";
import * as vrf from "./vrf.js";

const LAST_SECRET = 999;
const LARGEST_DIE = 1000;

/** @typedef {import("./log.js").Log} Log */
/** @typedef {{ index: number, value: string }} Secret */
/** @typedef {{ die: number, faces: number[], subject: string, purpose: string, count: number, turn?: number, declared?: boolean }} Roll */

/** @type {WeakMap<Secret, string[]>} */
const chains = new WeakMap();

/** The commitment, and then each secret from number 0 up to this one. @param {Secret} secret */
function chainOf(secret) {
  const chain = chains.get(secret) ?? [secret.value];
  while (chain.length < secret.index + 2) chain.unshift(hashOf(bytes(chain[0], 32, "a dice secret")));
  chains.set(secret, chain);
  return chain;
}

/** @param {Log} log @param {number} index */
const secretAt = ({ secret }, index) =>
  secret && secret.index >= index ? hexToBytes(chainOf(secret)[index + 1]) : null;

/** Record 1 binds the host to its dice. @param {Log} log @param {Secret | null} known */
export function beginDice(log, known) {
  const { dice, seed, dice_commitment, dice_key } = log.created;
  bytes(dice_commitment, 32, "its dice commitment");
  if (dice === "proved")
    need(vrf.validKey(bytes(dice_key, 32, "its dice key")), "its dice key is not a valid key");
  if (known) learn(log, known);
  if (dice === "seeded") learn(log, { index: LAST_SECRET, value: hashOf(`starledger seed ${seed}`) });
}

/** Takes in a dice secret, and checks the rolls that were waiting for it. @param {Log} log @param {Secret} secret */
export function learn(log, secret) {
  const { dice, dice_commitment, dice_key } = log.created;
  need(within(secret.index, 0, LAST_SECRET), "a dice secret is malformed");
  const [commitment, first] = chainOf(secret);
  need(commitment === dice_commitment, "a dice secret is not the one that record 1 commits the host to");
  if (dice === "proved")
    need(bytesToHex(vrf.publicKey(hexToBytes(first))) === dice_key, "the dice key is not the dice secret's");
  if (log.secret && log.secret.index >= secret.index) return;
  log.secret = secret;
  const due = log.sealed.filter((each) => each.index <= secret.index);
  for (const { seq, roll, text, index } of due)
    at(`record ${seq}${log.of}`, () => checkRoll(log, roll, text, undefined, index));
  log.sealed = log.sealed.slice(due.length);
  log.tally.proved += due.length;
}

/** @param {Log} log @param {number} seq */
const stirAt = ({ created, lines }, seq) => {
  const { since } = lines.findLast((each) => each.since <= seq) ?? lines[0];
  return created.rewind_dice === "fresh" && since > 1 ? since : 0;
};

/** @param {Log} log @param {number} seq @param {Roll} roll */
export const rollInput = (log, seq, { subject, purpose, turn = 0, count }) =>
  [log.entropy, stirAt(log, seq), subject, purpose, turn, count].join("\n");

/** @param {Uint8Array} key @param {string} text @param {number} die @param {number} wanted */
function facesFrom(key, text, die, wanted) {
  const faces = [],
    fairBelow = 2 ** 32 - (2 ** 32 % die);
  for (let block = 0; faces.length < wanted; block++) {
    const words = new DataView(hmac(sha256, key, utf8ToBytes(`${text}\n${block}`)).buffer);
    for (let place = 0; place < 32; place += 4)
      if (words.getUint32(place) < fairBelow) faces.push((words.getUint32(place) % die) + 1);
  }
  return faces.slice(0, wanted);
}

/** Checks a roll's faces by its proof, or by dice secret `index`. False if that is still sealed.
 * @param {Log} log @param {Roll} roll @param {string} text @param {unknown} proof @param {number} index */
export function checkRoll(log, { die, faces, purpose }, text, proof, index = 0) {
  const name = `the d${die} for ${purpose}`,
    alpha = utf8ToBytes(text),
    isProved = log.created.dice === "proved";
  let key = secretAt(log, index),
    basis = "the dice secret";
  if (isProved && (proof != null || !key)) {
    need(proof != null, `${name} has no proof`);
    const what = `the proof of ${name}`;
    key = vrf.verify(hexToBytes(log.created.dice_key), alpha, bytes(proof, 80, what), what);
    basis = "its proof";
  } else if (!key) return false;
  else if (isProved) key = vrf.output(key, alpha);
  const due = facesFrom(key, text, die, faces.length);
  need(equal(faces, due), `${name} shows ${faces.join(", ")}, and ${basis} gives ${due.join(", ")}`);
  return true;
}

/** Skipping a count would let a host pass over a roll that it did not like. @param {Log} log @param {Roll} roll */
function checkCount(log, { die, subject, purpose, turn = 0, count }) {
  const kind = JSON.stringify([subject, purpose, turn]),
    counts = log.counts.get(kind) ?? [],
    earlier = (latestOn(counts, branchOf(log.lines, log.seq)) ?? -1) + 1;
  need(
    within(count, earlier, log.seesAll ? earlier : Infinity),
    `the d${die} for ${purpose} has the count ${count}, after ${earlier} such rolls`,
  );
  if (count > earlier) log.tally.afterUnseen++;
  counts.push([log.seq, count]);
  log.counts.set(kind, counts);
}

/** @param {Log} log @param {Roll} roll @param {unknown} proof */
export function addRoll(log, roll, proof) {
  const { die, faces, subject, purpose, turn = 0, declared } = roll;
  need(isText(subject) && isText(purpose) && within(turn, 0), "it has a malformed roll");
  const isPossible =
    within(die, 1, LARGEST_DIE) && faces.length && faces.every((each) => within(each, 1, die));
  need(isPossible, `the d${die} for ${purpose} cannot show ${faces}`);
  need(log.entropy, "a roll comes before play has started");
  checkCount(log, roll);
  if (declared === true) {
    need(log.created.dice === "declared", "a roll is declared, and these dice are not");
    return void log.tally.declared++;
  }
  const text = rollInput(log, log.seq, roll);
  if (checkRoll(log, roll, text, proof, log.inForce)) log.tally.proved++;
  else log.sealed.push({ seq: log.seq, roll, text, index: log.inForce });
}

/** With proved dice, the host has no say in a linked battle's entropy.
 * @param {Log} log @param {{ battle: string, entropy: string }} opened */
export function checkBattleEntropy(log, { battle, entropy }) {
  if (log.created.dice !== "proved") return;
  const turn = latestOn(log.turns, branchOf(log.lines, log.seq)) ?? 0,
    due = hashOf(["battle", log.entropy, stirAt(log, log.seq), turn, battle].join("\n"));
  need(entropy === due, "the battle's entropy is not the one that is due");
}
