// Checking an export, or an evidence file, a line at a time.
import { branchOf, covers } from "./branches.js";
import { at, blame, equal, isObject, isText, need, parse, within } from "./checks.js";
import { bytesToHex, sha256, utf8ToBytes } from "./libraries.js";
import { addRecord, checkBattle, openBattle, openLog } from "./log.js";
import { checkReceipt, isSigned } from "./receipts.js";

/** @typedef {import("./log.js").Json} Json */
/** @typedef {import("./log.js").Log} Log */
/** @typedef {import("./receipts.js").Receipt} Receipt */

/** @param {Json} header */
function checkHeader({ type, format, version, campaign, ruleset, head, scope, viewer, balances }) {
  need(type === "header" && format === "starledger-export", "this is not a Starledger export");
  need(version === 1 || version === 2, "the export has an unknown version");
  need(isText(campaign) && isText(ruleset) && within(head, 1), "the header is malformed");
  need(["viewer", "closed", "operator"].includes(scope), "the export has an unknown scope");
  const isNamed = within(viewer, 0) || viewer === "spectator" || viewer === "referee";
  need(scope === "viewer" ? isNamed : viewer === null, "the viewer does not fit the scope");
  need(isObject(balances) && Object.values(balances).every(isObject), "the balances are malformed");
  need(scope === "viewer" || equal(balances, {}), "a complete export has balances");
}

export class ExportChecker {
  /** The campaign's own, and then each linked battle's. @type {{ log: Log, head: number }[]} */
  #sections = [];
  /** @type {Json} */
  #header = {};
  #headerPlace = "";
  #digest = sha256.create();
  /** @type {[seq: number, balance: string, change: bigint][]} */
  #postings = [];
  /** The hash of each record that a receipt is for. @type {Map<Receipt, string>} */
  #hashes = new Map();
  #isSigned = false;
  #isFirst = true;

  /** @param {Receipt[]} receipts Those that the export must extend. */
  constructor(receipts) {
    this.receipts = [...receipts];
  }

  /** @param {string} text A line that has been trimmed, and is not empty. @param {string} place */
  async add(text, place) {
    try {
      need(!this.#isSigned, "there is more after the signature");
      const line = parse(text, "the line"),
        wasFirst = this.#isFirst;
      this.#isFirst = false;
      if (wasFirst && line.type === "evidence") return void this.receipts.push(...line.receipts);
      if (!this.#sections.length) this.#open(line, place);
      else if (line.type === "signature") return this.#close(line);
      else if (line.type === "battle") this.#openBattle(line);
      else await this.#addRecord(line);
      this.#digest.update(utf8ToBytes(`${text}\n`));
    } catch (error) {
      throw blame(error, place);
    }
  }

  /** How many records there were, and how their rolls stand. @param {string} place */
  finish(place) {
    at(place, () => need(this.#isSigned, "the export ends without a signature"));
    const sum = (/** @type {(log: Log) => number} */ part) =>
      this.#sections.reduce((total, { log }) => total + part(log), 0);
    return {
      records: sum((log) => log.seq),
      proved: sum((log) => log.tally.proved),
      sealed: sum((log) => log.sealed.length),
      declared: sum((log) => log.tally.declared),
    };
  }

  /** @param {Json} header @param {string} place */
  #open(header, place) {
    checkHeader(header);
    const { campaign: id, ruleset, head, scope, viewer, dice_secret: secret } = header,
      complete = scope !== "viewer";
    [this.#header, this.#headerPlace] = [header, place];
    const log = openLog({ id, ruleset, complete, secret, seesAll: complete || viewer === "referee" });
    this.#sections.push({ log, head });
  }

  /** @param {Json} line */
  #openBattle({ number, head, viewer }) {
    const [{ log: parent }, ...battles] = this.#sections;
    need(
      number === [...parent.opened.keys()][battles.length] && within(head, 1),
      "this battle does not belong here",
    );
    need((viewer === null) === parent.complete, "the viewer does not fit the scope");
    this.#sections.push({ log: openBattle(parent, number, parent.seesAll || viewer === "referee"), head });
  }

  /** @param {Json} line */
  async #addRecord(line) {
    const { log, head } = this.#sections[this.#sections.length - 1];
    await addRecord(log, line);
    at(`record ${log.seq}${log.of}`, () => {
      need(log.seq <= head, `the header ends the log at ${head}`);
      const version = log.created.dice === "proved" ? 2 : 1;
      need(this.#header.version === version, `these dice need format version ${version}`);
      const known = this.#header.dice_secret?.index ?? -1;
      need(log.inForce <= known + 1, "it opens a dice secret that the header leaves out");
      for (const { type, from, to, resource, amount } of line.events) {
        if (type !== "posted") continue;
        need([from, to, resource].every(isText) && within(amount, 1), "it has a malformed posting");
        if (log.link || log.complete) continue;
        this.#postings.push([log.seq, JSON.stringify([from, resource]), -BigInt(amount)]);
        this.#postings.push([log.seq, JSON.stringify([to, resource]), BigInt(amount)]);
      }
    });
    for (const each of this.receipts)
      if (each.campaign === log.id && each.seq === log.seq) this.#hashes.set(each, log.hash);
  }

  /** @param {Log} log */
  #checkBalances(log) {
    const branch = branchOf(log.lines, log.seq),
      totals = new Map();
    for (const [seq, balance, change] of this.#postings)
      if (covers(branch, seq)) totals.set(balance, (totals.get(balance) ?? 0n) + change);
    for (const [account, stocks] of Object.entries(this.#header.balances)) {
      for (const [resource, amount] of Object.entries(stocks)) {
        const total = totals.get(JSON.stringify([account, resource])) ?? 0n;
        need(
          within(amount, -Infinity) && BigInt(amount) === total,
          `${account} holds ${amount} ${resource}, but its postings come to ${total}`,
        );
      }
    }
  }

  /** @param {Json} line */
  #close({ digest, signature, receipt }) {
    const [{ log: parent }, ...battles] = this.#sections;
    for (const { log, head } of this.#sections)
      need(log.seq === head, `the log stops at record ${log.seq}${log.of}, and its head is ${head}`);
    at(this.#headerPlace, () => {
      need(parent.closed === (this.#header.scope === "closed"), "the header misstates if it is closed");
      this.#checkBalances(parent);
    });
    [...parent.opened.keys()].forEach((number, n) =>
      at(`battle ${number}`, () => {
        need(battles[n], "it is missing");
        need(battles[n].log.inForce <= parent.inForce, "the battle's dice are not its parent's");
        checkBattle(parent, battles[n].log);
      }),
    );
    need(digest === bytesToHex(this.#digest.digest()), "the file has been edited since it was signed");
    const [, key] = parent.keys[parent.keys.length - 1];
    need(
      isSigned(key, `starledger export\n${digest}`, signature),
      "the signature is not by the key that the log names",
    );
    need(receipt.seq === parent.seq, "the receipt beside the signature is not for the last record");
    checkReceipt(parent, parent, receipt, parent.hash);
    for (const each of this.receipts) {
      const { log = parent } = this.#sections.find(({ log }) => log.id === each.campaign) ?? {};
      checkReceipt(log, parent, each, this.#hashes.get(each));
    }
    this.#isSigned = true;
  }
}
