// How to win, who is ahead, the rules, and what the map's signs mean.
import { termsList } from "../home/terms.js";
import { h } from "../libraries.js";
import { request } from "../state/client.js";
import { sample } from "../table/board/picture.js";
import { chip } from "../table/seats.js";
import { ask } from "../ui/dialogs.js";
import { badge, caution, folded, grid, heading, note, para } from "../ui/layout.js";
import { markdown } from "../ui/markdown.js";
import { distinct } from "../ui/values.js";

/** With the house rules in force. @param {Table} table */
export const rulesOf = (table) =>
  table.load("rules", table.live.game.settings, () => table.client.get("rules")).value;

/** @param {S["Rulebook"]} rules */
export const rulebook = ({ chapters, legend }) => [
  folded(
    "The map's legend",
    legend.map(({ label, meaning, svg }) =>
      h("p", { class: "legend" }, sample(svg), h("span", null, h("strong", null, label), " ", meaning)),
    ),
  ),
  chapters.map((each) => folded(each.title, markdown(each.markdown))),
];

/** @param {S["Ruleset"]} ruleset */
export async function showRules({ id, name }) {
  /** @type {S["Rulebook"]} */
  const rules = await (await request(`v1/rulesets/${id}`)).json();
  await ask(name, () => [para(rules.goal), rulebook(rules)]);
}

/** @param {Table} table @param {string} id */
export function showChapter(table, id) {
  const chapter = () => rulesOf(table)?.chapters.find((each) => each.id === id);
  return ask("From the rules", () => [h("h3", null, chapter()?.title), markdown(chapter()?.markdown ?? "")]);
}

/** @param {Table} table */
export function standingsTable(table) {
  const { seats } = table.shown.standings;
  // The fullest row sets the order, so that it is the same for every viewer.
  const fullestFirst = [...seats].sort((a, b) => b.measures.length - a.measures.length);
  const names = distinct(fullestFirst.flatMap((each) => each.measures.map(({ name }) => name)));
  const figure = (/** @type {S["Standing"]} */ { measures }, /** @type {string} */ name) => {
    const found = measures.find((each) => each.name === name);
    return !found ? "–" : found.target ? `${found.value} of ${found.target}` : found.value;
  };
  const level = (/** @type {number} */ seat) => {
    const { level } = table.live.seats[seat - 1];
    return level && badge(`${level} bot`);
  };
  return (
    names.length > 0 && [
      grid(
        ["Standings", ...seats.map(({ seat, out }) => [chip(table, seat), level(seat), out && badge("out")])],
        names.map((name) => [name, ...seats.map((each) => figure(each, name))]),
      ),
      seats.some((each) => each.measures.length < names.length) &&
        note("A dash is a figure that is secret, or does not apply."),
    ]
  );
}

/** @param {Table} table */
export function guide(table) {
  const rules = rulesOf(table),
    { ending, warning } = table.shown.standings;
  return [
    heading("The goal"),
    para(rules?.goal),
    (ending || warning) && caution(ending ?? warning),
    standingsTable(table),
    heading("The rules"),
    rules && rulebook(rules),
    heading("This table"),
    termsList(table.live),
  ];
}
