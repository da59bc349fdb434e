// Comparing receipts between players, which shows whether the server tells them one history.
import { h } from "../libraries.js";
import { button, words } from "../ui/controls.js";
import { caution, heading, note, row } from "../ui/layout.js";
import { copyable } from "../ui/sharing.js";

const DIGITS = 32;
const FINGERPRINT = /([0-9a-z]+(?:-\d+)?)\/(\d{1,15})\/([0-9a-f]{32})/;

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
async function compare({ audit }, text) {
  const receipt = receiptIn(text.trim()),
    pasted = receipt ? `${receipt.campaign}/${receipt.seq}/${receipt.hash}` : text.replace(/[\r\n]/g, "");
  const [, id, number, digits] = pasted.toLowerCase().match(FINGERPRINT) ?? [],
    seq = Number(number);
  if (!seq)
    return caution(
      "That is not a whole fingerprint. One has three parts, joined by slashes, as yours above has.",
    );
  if (!audit.logs?.logs.has(id))
    return caution(
      id.startsWith(audit.id) ? "That is of a battle that you cannot see." : "That is of another campaign.",
    );
  if (receipt && !audit.isHosts(receipt))
    return caution("This server did not sign that receipt, so it proves nothing.");
  const own = await audit.ask((logs) => logs.hashAt(id, seq));
  if (own?.startsWith(receipt?.hash ?? digits))
    return h(
      "p",
      { class: "sound" },
      `It matches. You were both shown the same history, up to record ${seq}.`,
    );
  if (!own && audit.isBehind)
    return caution("That is newer than what this page has checked. Try again in a moment.");
  const fault = own
    ? `Record ${seq} of your log is not theirs.`
    : `It is for record ${seq}, which your log does not have.`;
  if (receipt && own) audit.find(`Record ${seq}: it is not the one on another player's receipt.`, [receipt]);
  return h(
    "p",
    { class: "refusal" },
    `It does not match. ${fault} `,
    receipt
      ? "The server signed their receipt, so it has shown two histories."
      : "Either it was miscopied, or the server has shown two histories. Ask them to save their receipt, and paste that file's text here: the server signed it.",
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
    row(button("Compare", async () => (ui.comparison = await compare(table, ui.theirs ?? "")))),
    h("div", { role: "status" }, ui.comparison),
  ];
}
