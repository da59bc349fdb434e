// What the audit has and has not established, in words.
import * as storage from "../state/storage.js";
import { counted } from "../ui/text.js";

/** @param {string} at */
export function dayOf(at) {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleDateString([], { day: "numeric", month: "long", year });
}

/** @param {NonNullable<Table["audit"]["checked"]>} checked */
function rolls({ proved, sealed, declared, isClosed }) {
  const all = proved + sealed + declared,
    seen = isClosed ? "" : " that you saw";
  if (!all) return isClosed ? "No dice were rolled." : "You have seen no rolls yet.";
  if (!proved) return `No roll${seen} ${sealed ? "can be proved yet" : "was made by the server"}.`;
  if (proved < all) return `${proved} of the ${all} rolls${seen} ${proved === 1 ? "is" : "are"} proved.`;
  if (all === 1) return `The one roll${seen} is proved.`;
  return `All ${all} rolls${seen} are proved${isClosed ? ", with none left hidden" : ""}.`;
}

/** @param {Table} table @returns {{ tone: "failed" | "unchecked" | "busy" | "partial" | "sound", words: string }} */
export function verdict({ audit }) {
  const { finding, trouble, checked, hadReceipt, logs } = audit,
    { receiptSince } = storage.entry(audit.id);
  if (finding) return { tone: "failed", words: "The server has failed a check." };
  if (trouble) return { tone: "unchecked", words: `The newest records could not be checked. ${trouble}` };
  if (!checked) {
    const done = logs?.totals.records ?? 0;
    return {
      tone: "busy",
      words: done > 1 ? `Checking the log: ${done} records so far…` : "Checking the log…",
    };
  }
  const history =
    hadReceipt && receiptSince
      ? `History matches your receipt of ${dayOf(receiptSince)}.`
      : "History is signed, and this browser has its receipt.";
  return {
    tone: checked.sealed || checked.declared ? "partial" : "sound",
    words: `${rolls(checked)} ${history}`,
  };
}

/** @param {Table} table */
export function notChecked({ audit: { checked, isBehind }, live }) {
  if (!checked) return [];
  const { records, whole, sealed, declared, afterUnseen, isClosed, moves } = checked;
  const found = [
    isBehind && "The newest records, which are being checked now.",
    sealed > 0 &&
      `${counted(sealed, "roll")}, until the table votes to open the dice, or closes the campaign.`,
    declared > 0 && `${counted(declared, "roll")} of real dice, for which there is only a player's word.`,
    live.dice === "seeded" && "That nobody foresaw the rolls. With practice dice, anyone can.",
    afterUnseen > 0 &&
      `That the server skipped no roll before ${afterUnseen} of yours. It says that you could not see the ones before them, and closing will show if that is true.`,
    whole < records &&
      "The parts of the log that fog hides, and the exact text of moves that you watched live. That includes dice rolled out of your sight, even if the game has shown them since. The server has signed them all, and they are opened and checked when the campaign closes.",
    moves > 0 && "Who holds the key that now signs the log. The campaign has moved to another server.",
    `That the server kept the game's rules, and rolled the dice that they call for. The command “starledger verify” checks that on ${isClosed ? "the export" : "an export, once the campaign is closed"}.`,
  ];
  return found.filter((each) => typeof each === "string");
}
