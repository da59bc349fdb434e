// The host's signatures.
import { Unsound, at, bytes, need, within } from "./checks.js";
import { ed25519, utf8ToBytes } from "./libraries.js";
import { validKey, validPoint } from "./vrf.js";

/** @typedef {import("./log.js").Log} Log */
/** @typedef {{ campaign: string, seq: number, hash: string, signing_key: string, signature: string }} Receipt */

/** Both points must be in the subgroup. A host could otherwise make a signature that passes here,
 * and that libsodium, and so `starledger verify`, would later refuse as evidence.
 * @param {string} key @param {string} text @param {string} signature */
export function isSigned(key, text, signature) {
  try {
    const [signer, signed] = [bytes(key, 32, "a key"), bytes(signature, 64, "a signature")];
    const isValid = validKey(signer) && validPoint(signed.subarray(0, 32));
    return Boolean(isValid) && ed25519.verify(signed, utf8ToBytes(text), signer, { zip215: false });
  } catch (error) {
    if (error instanceof Unsound) return false;
    throw error;
  }
}

/** @param {Receipt} receipt */
export const isGenuine = ({ campaign, seq, hash, signing_key, signature }) =>
  within(seq, 1) && isSigned(signing_key, `starledger receipt\n${campaign}\n${seq}\n${hash}`, signature);

/** Holds a log to a receipt of it. A battle has no keys of its own, and goes by its `parent`'s.
 * @param {Log} log @param {Log} parent @param {Receipt} receipt
 * @param {string | undefined} hash Of the log's record with the receipt's number, if it has one. */
export function checkReceipt(log, parent, receipt, hash) {
  at(`record ${receipt.seq}${log.of}`, () => {
    need(receipt.campaign === log.id, "its receipt is of another campaign");
    need(hash, `a receipt is for it, and the log ends at record ${log.seq}`);
    need(hash === receipt.hash, "it is not the one on the receipt, so history was changed at or before it");
    const signers = log.link ? parent.keys : log.keys.filter(([seq]) => seq <= receipt.seq).slice(-1);
    need(
      signers.some(([, key]) => key === receipt.signing_key),
      "its receipt is not by the key that the log names",
    );
    need(isGenuine(receipt), "its receipt does not match its own signature");
  });
}
