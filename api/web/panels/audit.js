// Holding the server to its word.
import { h } from "../libraries.js";
import { checkEverything } from "../state/proof.js";
import * as storage from "../state/storage.js";
import { button, primary } from "../ui/controls.js";
import { caution, note, para, row } from "../ui/layout.js";
import { refusalIn } from "../ui/notices.js";
import { download } from "../ui/sharing.js";
import { counted } from "../ui/text.js";

/** @param {string} id @param {S["Receipt"]} receipt */
export const saveReceipt = (id, receipt) => download(`${id}-receipt.json`, JSON.stringify(receipt));

/** @param {Table} table @returns {Promise<Child>} */
async function verdict({ client, id, query }) {
  const read = async (/** @type {number} */ after, /** @type {number} */ limit) =>
    (await client.get("log", { ...query, after, limit })).records;
  const { receipt: kept } = storage.entry(id);
  const { records, proved, sealed, declared, isSigned } = await checkEverything(
    read,
    await client.get("receipt"),
    kept,
  );
  const rolls = `${counted(proved, "roll")} ${query.unsealed ? "are proved, the hidden ones among them" : "of those you saw can be proved"}`;
  return [
    h(
      "p",
      { class: isSigned ? "sound" : "" },
      `The chain of ${counted(records, "record")} holds, and ${rolls}.`,
    ),
    !isSigned && caution("This browser cannot check the server's signature, so that has not been checked."),
    sealed > 0 &&
      note(`${counted(sealed, "roll")} cannot be checked until the table votes to open the dice, or closes.`),
    declared > 0 && note(`${counted(declared, "roll")} came from real dice.`),
  ];
}

/** @param {Table} table */
export function audit(table) {
  const { client, id, ui, watch } = table,
    { receipt } = storage.entry(id);
  const check = async () => {
    ui.verdict = note("Checking…");
    ui.verdict = await verdict(table).catch((error) =>
      h("p", { class: "refusal" }, refusalIn(error).message),
    );
  };
  const saveExport = async () => download(`${id}.jsonl`, await (await client.fetch("export")).blob());
  return [
    watch.alarm &&
      h(
        "p",
        { class: "refusal" },
        `History has been changed. ${watch.alarm} Save your receipt, which proves it.`,
      ),
    para(
      "The server signs its log of records. That signature is a receipt. This browser keeps the latest, ",
      "and warns you if the log ever stops extending it.",
    ),
    crypto.subtle
      ? row(primary("Check the chain and the dice", check))
      : caution("Browsers can check only on an https or localhost address."),
    h("div", { role: "status" }, ui.verdict),
    receipt && note(`Your receipt covers ${counted(receipt.seq, "record")}: `, h("code", null, receipt.hash)),
    row(
      button("Save the receipt", async () => saveReceipt(id, receipt ?? (await client.get("receipt")))),
      button("Save an export", saveExport),
    ),
    table.live.viewer !== "spectator" && !table.query.unsealed && note("An export holds your secrets."),
    note(
      "This page comes from the server that it checks, and follows the chain without reading inside each record. For full proof, run ",
      h("code", null, "starledger verify"),
      " on those two files.",
    ),
  ];
}
