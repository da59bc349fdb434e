// An invite's page: what one would be joining, and taking the seat.
import { h } from "../libraries.js";
import { rulebook } from "../panels/guide.js";
import { Client } from "../state/client.js";
import * as storage from "../state/storage.js";
import { words } from "../ui/controls.js";
import { brand, caution, folded, heading, note, para, row } from "../ui/layout.js";
import { attempt, refusalIn } from "../ui/notices.js";
import { update } from "../ui/render.js";
import { counted, listed } from "../ui/text.js";
import { sitDown } from "./setting-up.js";
import { termsList } from "./terms.js";

/** @param {string} id @param {string} invite @returns {() => Child} */
export function joining(id, invite = "") {
  /** @type {S["Invitation"] | undefined} */
  let offer;
  let name = storage.playerName.get(),
    trouble = "",
    isBusy = false;
  new Client(id)
    .post("invitation", { invite })
    .then(
      (found) => (offer = found),
      (error) => (trouble = refusalIn(error).message),
    )
    .finally(update);
  const join = async () => {
    await sitDown(id, invite, name);
    storage.playerName.set(name.trim());
    location.replace(`#/c/${id}`);
  };
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    attempt(() => join().catch((error) => ((isBusy = false), Promise.reject(error))));
  };
  const about = (/** @type {S["Invitation"]} */ found) => [
    heading(`You are invited to ${found.name}`),
    note(
      `${found.game}. `,
      found.seats.length
        ? `At the table: ${listed(found.seats.map((each) => each.name + (each.level ? ` (${each.level} bot)` : "")))}. `
        : "",
      `There is room for ${counted(found.room, "more player")}.`,
    ),
    para(found.rules.goal),
    termsList(found),
    found.room > 0 && [
      words("Your name", name, (value) => (name = value), { required: true }),
      row(h("button", { class: "primary" }, "Take a seat")),
    ],
    folded("The rules, with this table's house rules", rulebook(found.rules)),
  ];
  return () =>
    h(
      "main",
      { class: "home" },
      h("header", null, h("h1", null, brand())),
      h(
        "form",
        { class: "card invitation", onSubmit },
        Object.keys(storage.entry(id).tokens).some(Number) &&
          para("This browser has a seat there already. ", h("a", { href: `#/c/${id}` }, "Go to the table.")),
        offer ? about(offer) : trouble ? caution(trouble) : note("Opening the invite…"),
      ),
    );
}
