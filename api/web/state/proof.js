// The checks of docs/audit.md that a browser can make: the chain, the receipts and the dice.
import { hex } from "./client.js";
import { Refusal } from "../ui/notices.js";

const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const bytes = (/** @type {string} */ text) =>
  Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const sha256 = async (/** @type {BufferSource} */ data) =>
  hex(new Uint8Array(await crypto.subtle.digest("SHA-256", data)));

export class Unsound extends Refusal {}

/** @param {unknown} condition @param {string} cause */
function need(condition, cause) {
  if (!condition) throw new Unsound(cause);
}

/** @param {S["Receipt"]} receipt @returns {Promise<boolean>} False if this browser lacks Ed25519. */
async function checkSigned({ campaign, seq, hash, signing_key, signature }) {
  const text = utf8(`starledger receipt\n${campaign}\n${seq}\n${hash}`);
  try {
    const key = await crypto.subtle.importKey("raw", bytes(signing_key), "Ed25519", false, ["verify"]);
    if (await crypto.subtle.verify("Ed25519", key, bytes(signature), text)) return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotSupportedError") return false;
  }
  throw new Unsound("The server's receipt does not match its own signature.");
}

/** @typedef {(after: number, limit: number) => Promise<S["SeenRecord"][]>} ReadLog */

/** @param {S["Receipt"] | undefined} kept @param {S["Receipt"]} head */
function checkNoShorter(kept, head) {
  const seq = kept?.seq ?? 0;
  need(seq <= head.seq, `Your receipt is for ${seq} records, and the server's log now has only ${head.seq}.`);
}

/** Follows the chain from one receipt, or from the start, to another.
 * @param {ReadLog} read @param {S["Receipt"] | undefined} from @param {S["Receipt"]} to
 * @param {(record: S["SeenRecord"]) => Promise<void>} [visit]
 * @returns {Promise<boolean>} Whether the signature could be checked too. */
export async function checkChain(read, from, to, visit) {
  const isSigned = await checkSigned(to);
  let { seq, hash } = from ?? { seq: 0, hash: "00".repeat(32) };
  checkNoShorter(from, to);
  while (seq < to.seq) {
    const records = await read(seq, Math.min(1000, to.seq - seq));
    need(records.length, `The server does not give record ${seq + 1}.`);
    for (const record of records) {
      hash = await sha256(bytes(hash + record.digest));
      need(
        record.seq === ++seq && record.hash === hash,
        `Record ${seq} does not follow from the history that you were shown.`,
      );
      await visit?.(record);
    }
  }
  need(hash === to.hash, `Record ${seq} is not the one that you were shown.`);
  return isSigned;
}

/** @param {string} secret @param {string} text @param {number} die @param {number} number */
async function draw(secret, text, die, number) {
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const faces = [];
  for (let block = 0; faces.length < number; block++) {
    const words = new DataView(await crypto.subtle.sign("HMAC", key, utf8(`${text}\n${block}`)));
    for (let at = 0; at < 32; at += 4) {
      if (words.getUint32(at) < 2 ** 32 - (2 ** 32 % die)) faces.push((words.getUint32(at) % die) + 1);
    }
  }
  return faces.slice(0, number);
}

/** Checks the whole chain, and each roll whose secret has been opened.
 * @param {ReadLog} read @param {S["Receipt"]} head @param {S["Receipt"] | undefined} kept */
export async function checkEverything(read, head, kept) {
  checkNoShorter(kept, head);
  /** @type {{ seq: number, text: string, roll: S["DiceRolled"] }[]} */
  let sealed = [];
  /** @type {string[]} */
  const entropies = [];
  /** @type {S["CampaignCreated"] | undefined} */
  let charter;
  let proved = 0,
    declared = 0,
    entropy = "",
    stir = 0,
    index = 0;
  const isSigned = await checkChain(read, undefined, head, async ({ seq, hash, events }) => {
    need(seq !== kept?.seq || hash === kept.hash, `Record ${seq} is not the one on your receipt.`);
    for (const event of events) {
      if (event.type === "campaign_created") ((charter = event), (index = event.link?.secret_index ?? 0));
      if (event.type === "seat_joined" && charter?.dice !== "seeded")
        entropies.push(await sha256(utf8(event.entropy)));
      if (event.type === "rewound" && charter?.rewind_dice === "fresh") stir = seq;
      if (event.type === "campaign_started") {
        entropy = charter?.link?.entropy ?? (await sha256(bytes(entropies.join(""))));
        need(entropy === event.entropy, "The dice were not stirred with what the players gave.");
      }
      if (event.type === "dice_rolled" && event.declared) declared++;
      else if (event.type === "dice_rolled") {
        sealed.push({
          seq,
          roll: event,
          text: [entropy, stir, event.subject, event.purpose, event.turn ?? 0, event.count].join("\n"),
        });
      }
      if (event.type !== "dice_opened") continue;
      let commitment = event.secret.value;
      for (let n = index++; n >= 0; n--) commitment = await sha256(bytes(commitment));
      need(
        commitment === charter?.dice_commitment,
        `The secret opened in record ${seq} is not the one that the server committed to.`,
      );
      for (const { seq, roll, text } of sealed) {
        const due = await draw(event.secret.value, text, roll.die, roll.faces.length);
        need(
          `${due}` === `${roll.faces}`,
          `Record ${seq} rolled ${roll.faces} for ${roll.purpose}, and the secret gives ${due}.`,
        );
      }
      proved += sealed.length;
      sealed = [];
    }
  });
  return { records: head.seq, proved, declared, sealed: sealed.length, isSigned };
}
