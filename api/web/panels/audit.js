// Holding the server to its word.
import { Refusal, button, counted, download, h, note, primary, row, swap } from "../dom.js";
import { Unsound, checkChain, checkEverything } from "../proof.js";
import * as storage from "../storage.js";

const REST_MILLISECONDS = 2000;

/** Returns a function to call on news. It keeps a newer receipt only if that extends the last.
 * @param {Seating} table */
export function keepWatch({ id, client, alarm, element }) {
  let busy = false,
    again = false;
  return async () => {
    again = true;
    if (busy || !crypto.subtle) return;
    for (busy = true; again && element.isConnected;) {
      again = false;
      try {
        const kept = storage.entry(id).receipt,
          receipt = await client.get("receipt");
        if (receipt.campaign !== id) break;
        await checkChain(client, kept ?? receipt, receipt);
        storage.keep(id, { receipt });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error instanceof Unsound)
          alarm.textContent = `History has been changed. ${error.message} Save your receipt from the Audit panel.`;
      }
      await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
    }
    busy = false;
  };
}

/** @param {Seating} table */
export function audit(table) {
  const { client, id } = table,
    { receipt } = storage.entry(id);
  const result = table.draft("audit", () => h("div", { role: "status" }));
  const check = async () => {
    swap(result, note("Checking…"));
    try {
      const { records, proved, sealed, declared } = await checkEverything(
        client,
        await client.get("receipt"),
        receipt,
      );
      swap(
        result,
        h(
          "p",
          { class: "sound" },
          `The chain of ${counted(records, "record")} holds, and ${counted(proved, "roll")} of those you saw can be proved.`,
        ),
        sealed > 0 &&
          note(`${counted(sealed, "roll")} cannot be checked until the table votes to open the dice.`),
        declared > 0 && note(`${counted(declared, "roll")} came from real dice.`),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      swap(result, h("p", { class: "refusal" }, error.message));
    }
  };
  const saveExport = async () => download(`${id}.jsonl`, await (await client.fetch("export")).blob());
  const saveReceipt = async () =>
    download(`${id}-receipt.json`, JSON.stringify(receipt ?? (await client.get("receipt"))));
  return [
    h(
      "p",
      {},
      "The server signs its log. This browser keeps the latest receipt, and warns you if the log ever stops extending it.",
    ),
    crypto.subtle
      ? row(primary("Check the chain and the dice", check))
      : note("Browsers can check only on an https or localhost address."),
    result,
    receipt && note(`Your receipt is for record ${receipt.seq}: `, h("code", {}, receipt.hash)),
    row(button("Save the receipt", saveReceipt), button("Save an export", saveExport)),
    note(
      "This page comes from the server that it checks, and does not test what records say against their digests. For proof, run ",
      h("code", {}, "starledger verify"),
      " on those two files.",
    ),
  ];
}
