// What a linked battle's page needs from the campaign that it is part of.
import { h } from "../libraries.js";
import { Client } from "../state/client.js";
import { hullName } from "../games/jump/names.js";
import { caution, folded, note } from "../ui/layout.js";
import { listed } from "../ui/text.js";

/** @param {Table} table */
const parentOf = ({ live, client }) => new Client(live.parent ?? "", client.token);

/** @param {Table} table */
const parentView = (table) => table.load("parent", table.live.status, () => parentOf(table).get("view"));

/** A battle is paused whenever its parent does not wait for it, which may be for good. @param {Table} table */
export function whyPaused(table) {
  const { value, isCurrent } = parentView(table);
  const isOff = isCurrent && value && !value.battles.some((each) => each.id === table.id);
  return [
    isOff
      ? caution("This battle is off. The campaign has settled it another way, or has been rewound.")
      : note("A battle waits while its campaign is paused or in dispute."),
    h("a", { class: "call", href: `#/c/${table.live.parent}` }, "Back to the campaign"),
  ];
}

/** A battle numbers its ships afresh, and its parent's story says which is which. @param {Table} table */
export function shipsInParent(table) {
  const after = Number(table.id.split("-")[1]) - 1;
  const [opening] = table.load("opening", null, () => parentOf(table).story(after, after + 1)).value ?? [];
  return folded(
    "Which ship of the campaign is which",
    opening?.sentences.map((each) => note(each.text)),
  );
}

/** @param {Table} table @returns {Promise<string[]>} */
export async function retreatWarnings(table) {
  const { game, battles, viewer } = await parentOf(table).get("view");
  const { battle } = battles.find((each) => each.id === table.id) ?? {};
  const sides = game.ruleset === "jump" ? game.battles.find((each) => each.id === battle)?.sides : [];
  const { ships = [], cornered = [] } = sides?.find((each) => each.seat === viewer) ?? {};
  const lost = ships.filter((each) => cornered.includes(each.id)).map(hullName);
  return lost.length ? [`You will lose ${listed(lost)}, with no way out.`] : [];
}
