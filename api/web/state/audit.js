// Holding the server to its word, in the background, from where this browser left off.
import { Refusal, refusalIn } from "../ui/notices.js";
import { pause, update } from "../ui/render.js";
import * as checkpoints from "./checkpoints.js";
import * as storage from "./storage.js";

const REST = 2000;
const RETRY = 5000;
/** Goes up when a checkpoint changes shape, or a check is added that old ones have not had. */
const CHECKPOINT_VERSION = 1;

/** @typedef {import("./audited-logs.js").AuditedLogs} AuditedLogs */

const loadChecks = () =>
  import("./audited-logs.js").catch(() => {
    throw new Refusal("The page could not load its checks. Reload it.");
  });

/** @param {import("./audited-logs.js").Unsound} fault */
const inWords = ({ place, message }) => `${place.replace(/^./, (first) => first.toUpperCase())}: ${message}.`;

export class Audit {
  /** What the last pass that reached the server's newest receipt had checked.
   * @type {(AuditedLogs["totals"] & { isClosed: boolean, moves: number }) | undefined} */
  checked;
  /** Why the newest records could not be checked, if they could not. */
  trouble = "";
  /** After a finding, what is wrong with the log that the server gives now, taken by itself.
   * It is empty if nothing is. @type {string | undefined} */
  faultNow;
  /** @type {AuditedLogs | undefined} */
  logs;
  /** Records that the stream gave, and that are not checked yet. @type {Map<number, S["SeenRecord"]>} */
  #streamed = new Map();
  /** The proofs that it gave for them. @type {Map<number, string[]>} */
  #proofs = new Map();
  /** Its latest, until that is used. @type {S["Receipt"] | undefined} */
  #receipt;
  /** What `logs` was begun for. */
  #basis = "";
  #isBusy = false;
  #isDue = false;
  /** @type {Awaited<ReturnType<typeof loadChecks>> | undefined} */
  #checks;
  /** The receipts that the log in hand is being held to. @type {S["Receipt"][]} */
  #receipts = [];

  /** @param {Table} table @param {() => boolean} isOpen */
  constructor(table, isOpen) {
    this.table = table;
    this.isOpen = isOpen;
    this.id = storage.parentOf(table.id);
    /** Whether this browser came with a receipt. */
    this.hadReceipt = Boolean(storage.entry(this.id).receipt);
  }

  /** It is kept until the player accepts it, whatever the server does next. */
  get finding() {
    return storage.entry(this.id).finding;
  }

  get isBehind() {
    return (this.logs?.logs.get(this.table.id)?.log.seq ?? 0) < this.table.live.seq;
  }

  /** @param {S["SeenRecord"]} record */
  hear(record) {
    // A new key counts only with its record's stored text, which the stream leaves out.
    if (record.seq > 1 && !record.events.some((each) => each.type === "key_changed") && !this.faultNow)
      this.#streamed.set(record.seq, record);
  }

  /** @param {S["ScreenFrame"]} frame */
  hearScreen({ receipt, proofs = [] }) {
    this.#receipt = receipt ?? undefined;
    for (const { seq, index, proof } of this.faultNow ? [] : proofs)
      this.#proofs.set(seq, Object.assign(this.#proofs.get(seq) ?? [], { [index]: proof }));
  }

  async check() {
    this.#isDue = true;
    if (this.#isBusy) return;
    for (this.#isBusy = true; this.#isDue && this.isOpen(); await pause(this.trouble ? RETRY : REST)) {
      this.#isDue = false;
      await this.#pass();
      update();
    }
    this.#isBusy = false;
  }

  async #pass() {
    try {
      this.#checks ??= await loadChecks();
      const logs = await this.#resume(this.#checks);
      if (!this.faultNow) await this.#follow(logs);
      this.trouble = "";
    } catch (error) {
      if (this.#report(error)) return void (update(), await this.#pass());
      this.trouble = refusalIn(error).message;
      this.#isDue = true;
    }
  }

  /** Notes a fault, and says whether the error was one. @param {unknown} error */
  #report(error) {
    const checks = this.#checks;
    if (!checks || !(error instanceof checks.Unsound)) return false;
    if (this.finding && this.#basis.endsWith("alone")) this.faultNow = inWords(error);
    else this.find(inWords(error), this.#receipts.filter(checks.isGenuine));
    return true;
  }

  /** @param {string} text @param {S["Receipt"][]} receipts */
  find(text, receipts) {
    storage.keep(this.id, { finding: this.finding ?? { text, at: new Date().toISOString(), receipts } });
    this.#streamed.clear();
    this.#proofs.clear();
    this.check();
  }

  /** After a finding it starts again, to tell a log that is false from one that was only restored.
   * @param {Awaited<ReturnType<typeof loadChecks>>} checks */
  async #resume({ AuditedLogs }) {
    const { id, table } = this,
      { finding, accepted = [] } = storage.entry(id),
      isClosed = table.live.status === "closed",
      viewer = isClosed ? "closed" : table.role;
    const basis = `${CHECKPOINT_VERSION} ${viewer} ${accepted.length} ${finding ? "alone" : "with receipts"}`;
    if (this.logs && basis === this.#basis) return this.logs;
    /** @type {AuditedLogs} */
    const logs = new AuditedLogs(
      id,
      table.client.token ?? "",
      { isClosed, seesAll: table.role === "organiser" && table.live.refereed },
      (log, seq) => {
        const record = log === table.id && !isClosed ? this.#streamed.get(seq) : undefined;
        return record && { ...record, proofs: this.#proofs.get(seq) };
      },
      async () => {
        if (!this.isOpen()) throw new Refusal("The table is no longer on screen.");
        if (!this.finding) await checkpoints.save(id, viewer, { basis, logs: logs.logs });
        update();
      },
    );
    const saved = finding ? undefined : await checkpoints.load(id, viewer);
    if (saved?.basis === basis) logs.logs = saved.logs;
    [this.logs, this.#basis, this.checked, this.faultNow] = [logs, basis, undefined, undefined];
    return logs;
  }

  /** @param {AuditedLogs} logs */
  async #follow(logs) {
    const { table } = this,
      isAlone = this.#basis.endsWith("alone"),
      shown = table.live.seq;
    const follow = async (/** @type {string} */ id) => {
      const kept = isAlone ? undefined : storage.entry(id).receipt;
      const streamed = id === table.id ? this.#receipt : undefined;
      if (streamed) this.#receipt = undefined;
      const isNewest =
        streamed && streamed.seq >= Math.max(shown, kept?.seq ?? 0, logs.logs.get(id)?.log.seq ?? 0);
      const receipt = await logs.follow(id, kept, isNewest ? streamed : undefined, async (newest) => {
        this.#receipts = kept ? [kept, newest] : [newest];
        // The receipt can overtake the socket.
        if (id === table.id && this.checked && newest.seq > table.live.seq) await pause(REST / 4);
      });
      const now = storage.entry(id);
      if (receipt && !isAlone && !this.finding && receipt.seq >= (now.receipt?.seq ?? 0))
        storage.keep(id, { receipt, receiptSince: now.receiptSince ?? new Date().toISOString() });
    };
    await follow(this.id);
    for (const { id, hasEnded } of logs.openBattles)
      if (hasEnded || id === table.id || !this.checked || !logs.logs.has(id)) await follow(id);
    const { founding = logs.parent?.founding } = storage.entry(this.id);
    if (founding !== logs.parent?.founding && this.#checks)
      throw new this.#checks.Unsound(
        "it is not the one that you were shown, and no restore changes it",
        "record 1",
      );
    storage.keep(this.id, { founding });
    const reached = logs.logs.get(table.id)?.log.seq ?? 0;
    for (const seq of this.#streamed.keys()) if (seq <= reached) this.#streamed.delete(seq);
    for (const seq of this.#proofs.keys()) if (seq <= reached) this.#proofs.delete(seq);
    if (reached < shown) throw new Refusal("The server has not signed the newest records.");
    this.checked = { ...logs.totals, isClosed: logs.isClosed, moves: (logs.parent?.keys.length ?? 1) - 1 };
    if (isAlone) this.faultNow = "";
    this.compare();
  }

  /** Holds the story that the page has read to the rolls that have been checked. */
  compare() {
    const { logs, table } = this;
    if (!logs || this.finding || logs.isClosed !== Boolean(table.story.query.unsealed)) return;
    try {
      logs.compare(table.id, table.story.passages);
    } catch (error) {
      if (!this.#report(error)) throw error;
    }
  }

  /** Asks something more of the logs that have been checked, which may turn up a fault.
   * @template T @param {(logs: AuditedLogs) => Promise<T>} question */
  async ask(question) {
    if (!this.logs) throw new Refusal("The page is still checking the log. Try again in a moment.");
    try {
      return await question(this.logs);
    } catch (error) {
      throw this.#report(error) ? new Refusal(inWords(/** @type {any} */ (error))) : error;
    }
  }

  /** @param {S["Receipt"]} receipt Whether the key that the log names has signed it. */
  isHosts = (receipt) =>
    Boolean(
      this.#checks?.isGenuine(receipt) &&
      this.logs?.parent?.keys.some(([, key]) => key === receipt.signing_key),
    );

  /** Goes on from the log as it now is. The finding and its receipts are kept as evidence. */
  accept() {
    const { finding, accepted = [] } = storage.entry(this.id);
    if (!finding) return;
    for (const id of storage.everyId().filter((each) => storage.parentOf(each) === this.id))
      storage.keep(id, { receipt: undefined, receiptSince: undefined });
    storage.keep(this.id, { finding: undefined, accepted: [...accepted, finding] });
  }
}
