// Holding the server to its receipts, in the background.
import { refusalIn } from "../ui/notices.js";
import { pause, update } from "../ui/render.js";
import { Unsound, checkChain } from "./proof.js";
import * as storage from "./storage.js";

const REST = 2000;

export class Watch {
  /** Why the log does not extend this browser's receipt, if it does not. */
  alarm = "";
  /** Records that the stream gave, and that are not checked yet. @type {Map<number, S["SeenRecord"]>} */
  #streamed = new Map();
  #isBusy = false;
  #isDue = false;

  /** @param {import("./client.js").Client} client @param {() => boolean} isOpen */
  constructor(client, isOpen) {
    this.client = client;
    this.isOpen = isOpen;
  }

  /** @param {S["SeenRecord"]} record */
  hear(record) {
    if (crypto.subtle && !this.alarm) this.#streamed.set(record.seq, record);
  }

  /** It keeps a newer receipt only if that extends the last. */
  async check() {
    this.#isDue = true;
    if (this.#isBusy || !crypto.subtle) return;
    for (this.#isBusy = true; this.#isDue && this.isOpen(); await pause(REST)) {
      this.#isDue = false;
      await this.#extend().catch((error) => {
        if (refusalIn(error) instanceof Unsound) this.alarm = error.message;
        update();
      });
    }
    this.#isBusy = false;
  }

  async #extend() {
    const { client } = this,
      kept = storage.entry(client.id).receipt,
      receipt = await client.get("receipt");
    if (receipt.campaign !== client.id) return;
    // The receipt can overtake the socket.
    if (kept && receipt.seq > kept.seq && !this.#streamed.has(receipt.seq)) await pause(REST / 4);
    const read = async (/** @type {number} */ after, /** @type {number} */ limit) => {
      const held = this.#streamed.get(after + 1);
      return held ? [held] : (await client.get("log", { after, limit })).records;
    };
    await checkChain(read, kept ?? receipt, receipt);
    if (receipt.seq >= (storage.entry(client.id).receipt?.seq ?? 0)) storage.keep(client.id, { receipt });
    for (const seq of this.#streamed.keys()) if (seq <= receipt.seq) this.#streamed.delete(seq);
  }
}
