// The audit's verdict, and what a player can do about it.
import { h } from "../libraries.js";
import * as storage from "../state/storage.js";
import { button, primary, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, heading, item, note, para, row } from "../ui/layout.js";
import { reopen } from "../ui/render.js";
import { copyable, download } from "../ui/sharing.js";
import { dated } from "../ui/text.js";
import { fingerprints } from "./fingerprints.js";
import { momentName } from "./history.js";
import { dayOf, notChecked, verdict } from "./verdict.js";

/** @param {string} id @param {S["Receipt"]} receipt */
export const saveReceipt = (id, receipt) => download(`${id}-receipt.json`, JSON.stringify(receipt));

/** @param {Table} table */
const fetchExport = async ({ client }) => (await client.fetch("export")).blob();

/** @param {Table} table @param {import("../state/storage.js").Finding} finding */
async function saveEvidence(table, { text, receipts }) {
  const first = JSON.stringify({ type: "evidence", receipts, finding: text });
  download(`${table.audit.id}-evidence.jsonl`, new Blob([`${first}\n`, await fetchExport(table)]));
}

/** @param {Table} table */
function acceptRestore({ audit }) {
  const body = () => [
    para(
      "A server that is restored from a backup loses its newest records. A dishonest host could do the same to undo a turn.",
    ),
    para("Any lost roll comes up the same if it is made again, so whoever saw it knows it in advance."),
    para(
      "Accept only if your host has explained it. This browser will go on from the log as it is now, and you can still save the evidence later.",
    ),
  ];
  return ask("Accept the log as it is now?", body, "Accept it", async () => (audit.accept(), reopen()));
}

/** @param {Table} table @param {import("../state/storage.js").Finding} finding */
function failure(table, finding) {
  const { faultNow, trouble } = table.audit;
  return [
    para(finding.text, " ", h("span", { class: "note" }, `Found on ${dated(finding.at)}.`)),
    faultNow === undefined && note(trouble || "Checking the server's log again from its start…"),
    faultNow && faultNow !== finding.text && para(faultNow),
    faultNow &&
      caution(
        "No restore from a backup can explain this. Save the evidence, and show it to the other players.",
      ),
    faultNow === "" &&
      caution(
        "The log that the server gives now is sound in itself, so it may only have been restored from a backup. A host who restores one leaves a message in Chat.",
      ),
    faultNow === "" &&
      note(`Play now stands at ${momentName(table, table.live.seq)}. What came later is lost.`),
    row(
      primary("Save the evidence", () => saveEvidence(table, finding)),
      faultNow === "" && button("Accept a restore…", () => acceptRestore(table)),
    ),
    note("Anyone can check that one file with ", h("code", null, "starledger verify"), "."),
  ];
}

/** @param {Table} table */
export function audit(table) {
  const { client, id, audit } = table,
    { finding } = audit,
    { tone, words } = verdict(table),
    { accepted = [] } = storage.entry(audit.id),
    left = finding ? [] : notChecked(table);
  const hasSecrets = table.live.viewer !== "spectator" && !table.query.unsealed;
  return [
    h("p", { class: `verdict ${tone}`, role: "status" }, words),
    finding
      ? failure(table, finding)
      : note("This page checks the server by itself, as you play. Tap any die to see its proof."),
    finding && hasSecrets && note("It holds your secrets in this game."),
    accepted.map((each) =>
      item(
        note(`You accepted a change of history that was found on ${dayOf(each.at)}. ${each.text}`),
        quiet("Save the evidence", () => saveEvidence(table, each)),
      ),
    ),
    left.length > 0 && [
      heading("Not checked"),
      h(
        "ul",
        { class: "facts" },
        left.map((each) => h("li", null, each)),
      ),
    ],
    fingerprints(table),
    heading("Check it elsewhere"),
    note(
      "A receipt is the server's signature on its log so far, and an export is your copy of that log. ",
      "This page comes from the server that it checks, so for a check of your own, save those two in that order, and run the command.",
    ),
    row(
      button("Save the receipt", async () =>
        saveReceipt(id, storage.entry(id).receipt ?? (await client.get("receipt"))),
      ),
      button("Save an export", async () => download(`${id}.jsonl`, await fetchExport(table))),
    ),
    copyable("The command", `starledger verify ${id}.jsonl --receipt ${id}-receipt.json`),
    hasSecrets && note("An export holds your secrets."),
  ];
}
