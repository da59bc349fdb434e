// Comparing receipts between players, which shows whether the server tells them one history.
import { h } from "../libraries.js";
import { Client } from "../state/client.js";
import { button, words } from "../ui/controls.js";
import { caution, heading, note, row } from "../ui/layout.js";
import { copyable } from "../ui/sharing.js";

const DIGITS = 32;
const FINGERPRINT = /([0-9a-z]+(?:-\d+)?)\/(\d{1,15})\/([0-9a-f]{1,32})/g;

/** @param {string} text @returns {S["Receipt"] | undefined} */
function receiptIn(text) {
  try {
    const { campaign, seq, hash, signing_key, signature } = JSON.parse(text);
    return signature ? { campaign, seq, hash, signing_key, signature } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Table} table @param {string} text @returns {Promise<Child>} */
async function compareAll(table, text) {
  const receipt = receiptIn(text.trim());
  if (receipt) return compare(table, receipt.campaign, receipt.seq, receipt.hash, receipt);
  const found = [...text.toLowerCase().matchAll(FINGERPRINT)];
  if (!found.length) return caution("That has no fingerprint in it. One looks like yours above.");
  const answers = [];
  for (const [whole, id, seq, digits] of found) {
    if (found.length > 1) answers.push(note(whole));
    if (digits.length < DIGITS) answers.push(caution("That fingerprint is cut off. Ask for all of it."));
    else answers.push(await compare(table, id, Number(seq), digits));
  }
  return answers;
}

/** @param {Table} table @param {string} id @param {number} seq @param {string} digits
 * @param {S["Receipt"]} [receipt] @returns {Promise<Child>} */
async function compare({ audit, client }, id, seq, digits, receipt) {
  if (!audit.logs?.logs.has(id))
    return caution(
      id.startsWith(audit.id) ? "That is of a battle that you cannot see." : "That is of another campaign.",
    );
  if (receipt && !audit.isHosts(receipt))
    return caution("This server did not sign that receipt, so it proves nothing.");
  const own = await audit.ask((logs) => logs.hashAt(id, seq));
  if (own?.startsWith(digits))
    return h(
      "p",
      { class: "sound" },
      `It matches. Whoever made it was shown your history, up to record ${seq}.`,
    );
  if (!own && (await new Client(id, client.token).get("receipt")).seq >= seq)
    return caution("That is newer than what this page has checked. Try again in a moment.");
  if (receipt) {
    const cause = own ? "it is not the one on" : "the log ends before it, and it is on";
    return void audit.find(`Record ${seq}: ${cause} another player's receipt.`, [receipt]);
  }
  return h(
    "p",
    { class: "refusal" },
    own ? `It does not match record ${seq} of your log. ` : `It is for record ${seq}, which your log lacks. `,
    "Either it was miscopied, or the server has shown two histories. ",
    "Ask them to save their receipt, and paste that file's text here: the server signed it.",
  );
}

/** @param {Table} table */
export function fingerprints(table) {
  const { audit, ui, id } = table,
    head = audit.checked?.heads.get(id);
  if (!head || audit.faultNow) return null;
  const { seq, hash } = head;
  return [
    heading("Compare with another player"),
    note(
      "A server could show each player a different history. A fingerprint gives nothing away, so post yours anywhere, and check one of theirs.",
    ),
    copyable("Your fingerprint", `${id}/${seq}/${hash.slice(0, DIGITS)}`),
    words(
      "Their fingerprint",
      ui.theirs ?? "",
      (text) => Object.assign(ui, { theirs: text, comparison: null }),
      {
        maxLength: 5000,
        autocomplete: "off",
        spellcheck: false,
      },
    ),
    row(button("Compare", async () => (ui.comparison = await compareAll(table, ui.theirs ?? "")))),
    h("div", { role: "status" }, ui.comparison),
  ];
}
