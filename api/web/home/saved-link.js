// The one link that a person saves: showing it, opening it and replacing it.
import { h } from "../libraries.js";
import { isDead } from "../state/client.js";
import { attachAll, campaignsOf, replaceKey, useKey } from "../state/key.js";
import * as storage from "../state/storage.js";
import { button, quiet, tick } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, note, para, row } from "../ui/layout.js";
import { Refusal, attempt } from "../ui/notices.js";
import { download, shareable } from "../ui/sharing.js";
import { counted } from "../ui/text.js";

const { keyWasReplaced, playerKey, savedKey } = storage;

const isLinkSaved = () => Boolean(playerKey.get()) && savedKey.get() === playerKey.get();

export async function showLink() {
  await attempt(attachAll);
  const key = playerKey.get(),
    link = storage.link("key", key);
  if (!key) return;
  const body = () => [
    para(
      "Save it, or scan it with your phone. It opens all your games on any device, and those that you join later.",
    ),
    shareable("Keep it secret: it plays your seats", link),
    row(button("Save it as a file", () => download("starledger-link.txt", `${link}\n`))),
  ];
  await ask("Your link for all games", body, "I have saved it", () => savedKey.set(key));
}

/** Asks until the player says that it is saved. */
export const askToSave = () =>
  !isLinkSaved() &&
  h(
    "div",
    { class: "card saving" },
    para(
      "Only this browser can open your games, and browsers forget. One saved link gets you back into all of them.",
    ),
    button("Save my link", showLink),
  );

/** It asks first, since whoever made the link would get every game that is added to it.
 * @param {string} key */
export async function openKeyLink(key) {
  if (key === playerKey.get()) return;
  const found = await campaignsOf(key).catch((error) => {
    throw isDead(error) ? new Refusal("That link has been replaced, or was not copied whole.") : error;
  });
  let withOwn = false;
  const body = () => [
    para(`It opens ${counted(new Set(found.map((each) => each.id)).size, "campaign")}.`),
    para("Use it only if it is your own. Whoever else has it can play any game that you join from now on."),
    isLinkSaved() && note("It takes the place of the link that this browser has now."),
    storage.campaigns().length > 0 &&
      tick("Add the games that are already in this browser to it", withOwn, (value) => (withOwn = value)),
  ];
  await ask(
    "Use this link for all your games?",
    body,
    "It is mine",
    () => (useKey(key, withOwn), savedKey.set(key)),
  );
}

/** @param {() => unknown} changed */
export function keySection(changed) {
  const warning = () => [
    para("Do this if someone else has your link, or a device that used it. You keep all your games."),
    note(
      "Every other device, and every saved link to one of your seats, stops working until it opens the new link. ",
      "So do your notifications and your tokens for bots. Each table is told that you have a new token.",
    ),
  ];
  const replace = async () => {
    if (await ask("Replace your link?", warning, "Replace it", replaceKey)) await showLink().finally(changed);
  };
  if (keyWasReplaced.get())
    return caution(
      "Your link for all games has been replaced. Open the new one in this browser. ",
      quiet("Dismiss", () => keyWasReplaced.set("")),
    );
  if (!isLinkSaved()) return storage.campaigns().length > 0 && askToSave();
  return row(button("My link for all games…", showLink), quiet("Replace that link…", replace));
}
