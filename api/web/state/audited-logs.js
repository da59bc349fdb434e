// A campaign's log and those of its linked battles, fetched and checked as far as they go.
import { Refusal } from "../ui/notices.js";
import { pause } from "../ui/render.js";
import { Unsound, at, need } from "../verifier/checks.js";
import { checkRoll, learn, rollInput } from "../verifier/dice.js";
import { addRecord, checkBattle, nextHash, openBattle, openLog } from "../verifier/log.js";
import { checkReceipt } from "../verifier/receipts.js";
import { Client } from "./client.js";

export { isGenuine } from "../verifier/receipts.js";
export { Unsound };

const PAGE = 1000;
/** How long the audit may keep the page from answering. */
const SLICE = 12;

/** @typedef {import("../verifier/log.js").Log} Log */
/** `faces` has those of each roll, by its record. `log` may be half-way through the record after `done`.
 * @typedef {{ log: Log, done: number, faces: Map<number, number[][]> }} Followed */

/** @param {{ events: readonly { type: string }[] }} record */
const rollsIn = ({ events }) =>
  /** @type {S["DiceRolled"][]} */ (events.filter((each) => each.type === "dice_rolled"));

export class AuditedLogs {
  /** By campaign id. This is all that a checkpoint holds. @type {Map<string, Followed>} */
  logs = new Map();
  #restedAt = 0;

  /** @param {string} id The parent campaign's. @param {string} token
   * @param {{ isClosed: boolean, seesAll: boolean }} sight
   * @param {(id: string, seq: number) => (S["SeenRecord"] & { proofs?: string[] }) | undefined} streamed
   * @param {() => Promise<unknown>} onPage Called whenever a page of records has been checked. */
  constructor(id, token, { isClosed, seesAll }, streamed, onPage) {
    this.id = id;
    this.token = token;
    this.isClosed = isClosed;
    this.seesAll = seesAll || isClosed;
    this.streamed = streamed;
    this.onPage = onPage;
  }

  get parent() {
    return this.logs.get(this.id)?.log;
  }

  /** @param {string} id */
  #client = (id) => new Client(id, this.token);

  /** @param {string} id @param {number} after @param {number} last */
  async #records(id, after, last) {
    const query = {
      after,
      limit: Math.min(PAGE, last - after),
      whole: true,
      unsealed: this.isClosed || null,
    };
    const { records } = await this.#client(id).get("log", query);
    if (!records.length) throw new Refusal(`The server does not give record ${after + 1}.`);
    return records.slice(0, query.limit);
  }

  /** @param {string} id @param {number} after @param {number} last */
  async #proofs(id, after, last, limit = PAGE) {
    /** @type {Map<number, string[]>} */
    const found = new Map();
    while (after < last) {
      const query = { after, limit: Math.min(PAGE, limit), unsealed: this.isClosed || null };
      const { proofs, next } = await this.#client(id).get("dice/proofs", query);
      for (const { seq, index, proof } of proofs)
        found.set(seq, Object.assign(found.get(seq) ?? [], { [index]: proof }));
      after = next && next > after ? next : last;
    }
    return found;
  }

  #rest = async () => {
    if (performance.now() - this.#restedAt < SLICE || document.hidden) return;
    await pause(0);
    this.#restedAt = performance.now();
  };

  /** The record that closes a campaign has the secret of all its rolls. @param {number} head */
  async #lastSecret(head) {
    const [{ events }] = await this.#records(this.id, head - 1, head);
    return events.find((each) => each.type === "dice_opened")?.secret ?? null;
  }

  /** @param {string} id @param {number} head @returns {Promise<Followed>} */
  async #opened(id, head) {
    const { parent, isClosed: complete, seesAll } = this;
    const log =
      parent && id !== this.id
        ? openBattle(parent, Number(id.split("-")[1]), seesAll)
        : openLog({ id, complete, seesAll, secret: complete ? await this.#lastSecret(head) : null });
    this.logs.set(id, { log, done: 0, faces: new Map() });
    return /** @type {Followed} */ (this.logs.get(id));
  }

  /** @param {Followed} followed @param {number} head @param {(log: Log) => void} onRecord */
  async #advance(followed, head, onRecord) {
    const { log, faces } = followed;
    while (log.seq < head) {
      /** @type {(S["SeenRecord"] & { proofs?: string[] })[]} */
      let records = [];
      for (
        let held;
        log.seq + records.length < head && (held = this.streamed(log.id, log.seq + records.length + 1));
      )
        records.push(held);
      if (!records.length) records = await this.#records(log.id, log.seq, log.seq ? head : 1);
      const rolled = records.filter((each) => rollsIn(each).length && !each.proofs),
        needsProofs = log.created.dice === "proved" && !log.secret && rolled.length;
      const proofs = needsProofs
        ? await this.#proofs(
            log.id,
            rolled[0].seq - 1,
            rolled[rolled.length - 1].seq,
            rolled.flatMap(rollsIn).length,
          )
        : null;
      for (const record of records) {
        await addRecord(log, { ...record, proofs: record.proofs ?? proofs?.get(record.seq) }, this.#rest);
        if (rollsIn(record).length)
          faces.set(
            record.seq,
            rollsIn(record).map((each) => [...each.faces]),
          );
        followed.done = log.seq;
        onRecord(log);
        await this.#rest();
      }
      await this.onPage();
    }
  }

  /** Checks a log up to the server's newest receipt, and returns that if the log has one of its own.
   * @param {string} id @param {S["Receipt"] | undefined} kept An earlier receipt, which it must extend.
   * @param {S["Receipt"] | undefined} streamed The newest, if the socket has brought it.
   * @param {(receipt: S["Receipt"]) => Promise<void>} onReceipt Told of the server's, before it is checked. */
  async follow(id, kept, streamed, onReceipt) {
    const client = this.#client(id),
      receipt = streamed ?? (await client.get("receipt"));
    // A battle that was imported closed has only its parent's receipt.
    const isOwn = receipt.campaign === id || id === this.id || !this.isClosed,
      head = isOwn ? receipt.seq : (await client.get("log", { limit: 1 })).head;
    await onReceipt(receipt);
    const followed = this.logs.get(id) ?? (await this.#opened(id, head)),
      { log } = followed,
      parent = this.parent ?? log;
    if (kept && kept.seq <= Math.min(log.seq, head))
      checkReceipt(log, parent, kept, await this.hashAt(id, kept.seq));
    const shown = Math.max(kept?.seq ?? 0, log.seq);
    if (shown > head)
      throw new Unsound(
        `you were shown it, and the log now ends at record ${head}`,
        `record ${shown}${log.of}`,
      );
    await this.#advance(
      followed,
      head,
      () => log.seq === kept?.seq && checkReceipt(log, parent, kept, log.hash),
    );
    if (isOwn) checkReceipt(log, parent, receipt, log.hash);
    if (log !== parent) at(`battle ${log.link?.number}`, () => checkBattle(parent, log));
    // A battle that has ended does not hear that its parent's dice have been opened.
    const { secret } = parent;
    for (const { log } of this.logs.values())
      if (secret && log.seq && log.secret?.index !== secret.index)
        at(`record 1${log.of}`, () => learn(log, secret));
    return isOwn ? receipt : undefined;
  }

  /** The linked battles that may have records which are not checked yet. */
  get openBattles() {
    const { parent } = this;
    return [...(parent?.opened.keys() ?? [])].flatMap((number) => {
      const id = `${this.id}-${number}`,
        log = this.logs.get(id)?.log,
        returned = parent?.returned.get(number);
      return log && log.hash === returned?.hash ? [] : [{ id, hasEnded: Boolean(returned) }];
    });
  }

  /** The hash of a record that has been checked. The server's word for it counts only if the records
   * after it lead to the newest that has been. @param {string} id @param {number} seq */
  async hashAt(id, seq) {
    const { seq: last = 0, hash: lastHash = "", of = "" } = this.logs.get(id)?.log ?? {};
    if (seq >= last) return seq === last ? lastHash : undefined;
    let found = "",
      hash = "";
    for (let after = seq - 1; after < last;) {
      for (const record of await this.#records(id, after, last)) {
        const step = () => (after < seq ? (found = record.hash) : nextHash(hash, record));
        hash = at(`record ${after + 1}${of}`, step);
        after++;
      }
    }
    if (hash !== lastHash) throw new Unsound("it is not the one that you were shown", `record ${last}${of}`);
    return found;
  }

  /** A record's rolls, each checked afresh if it can be. @param {string} id @param {number} seq */
  async rollsOf(id, seq) {
    const followed = this.logs.get(id);
    if (!followed || followed.done < seq) return null;
    const { log, faces } = followed,
      [record] = await this.#records(id, seq - 1, seq),
      isProved = log.created.dice === "proved";
    const proofs = isProved ? (await this.#proofs(id, seq - 1, seq, 1)).get(seq) : undefined;
    return rollsIn(record).map((roll, index) =>
      at(`record ${seq}${log.of}`, () => {
        need(`${roll.faces}` === `${faces.get(seq)?.[index]}`, "its roll is not the one that you were shown");
        const input = rollInput(log, seq, roll),
          proof = proofs?.[index];
        if (isProved) checkRoll(log, roll, input, proof);
        const isSealed = log.sealed.some((each) => each.seq === seq);
        return {
          roll,
          index,
          input,
          proof,
          isSealed,
          key: /** @type {string | undefined} */ (log.created.dice_key),
        };
      }),
    );
  }

  /** The story is what the player reads, so its dice must be those that were checked.
   * @param {string} id @param {S["Passage"][]} passages */
  compare(id, passages) {
    const followed = this.logs.get(id);
    for (const { seq, sentences } of passages) {
      if (!followed || seq > followed.done) continue;
      for (const { faces = [], rolls = [] } of sentences) {
        const due = rolls.flatMap((index) => followed.faces.get(seq)?.[index] ?? []);
        if (`${faces}` === `${due}`) continue;
        const cause = `the story shows ${faces.join(", ")}, and its record has ${due.join(", ") || "no such roll"}`;
        throw new Unsound(cause, `record ${seq}${followed.log.of}`);
      }
    }
  }

  /** What has been checked, over all the logs. */
  get totals() {
    const sum = (/** @type {(log: Log) => number} */ part) =>
      [...this.logs.values()].reduce((total, { log }) => total + part(log), 0);
    return {
      records: sum((log) => log.seq),
      whole: sum((log) => log.tally.whole),
      proved: sum((log) => log.tally.proved),
      declared: sum((log) => log.tally.declared),
      sealed: sum((log) => log.sealed.length),
      afterUnseen: sum((log) => log.tally.afterUnseen),
      heads: new Map([...this.logs].map(([id, { log }]) => [id, { seq: log.seq, hash: log.hash }])),
    };
  }
}
