// A role's private notes.
import { words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { note } from "../ui/layout.js";
import { Refusal, refusalIn } from "../ui/notices.js";

/** @param {Table} table */
export async function editNotes({ id, role, client }) {
  // What is typed outlasts a closed dialog, and a reload.
  const key = `starledger.notes.${id.split("-")[0]}.${role}`,
    unsaved = sessionStorage.getItem(key);
  /** @type {S["Notes"]} */
  let notes = unsaved ? JSON.parse(unsaved) : await client.get("notes");
  const write = (/** @type {S["Notes"]} */ changed) =>
    sessionStorage.setItem(key, JSON.stringify((notes = changed)));
  const body = () => [
    words(
      sessionStorage.getItem(key) ? "Notes, not saved yet" : "Notes",
      notes.text,
      (text) => write({ ...notes, text }),
      {
        rows: 12,
        maxLength: 50000,
      },
    ),
    note("They are on all your devices. No other player or referee can read them, even after closing."),
  ];
  return ask("My private notes", body, "Save", async () => {
    try {
      await client.send("PUT", "notes", notes);
      sessionStorage.removeItem(key);
    } catch (error) {
      if (refusalIn(error).problem.code !== "notes_changed") throw error;
      const { text, revision } = await client.get("notes");
      write({ text: `${text}\n\n-----\n\n${notes.text}`, revision });
      throw new Refusal("They were changed on another device. Both versions are here: tidy them, and save.");
    }
  });
}
