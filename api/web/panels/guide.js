// How to win, who is ahead, what each option costs, and what the map's signs mean.
import { grid, h, note } from "../dom.js";

/** @param {Seating} table */
export async function guide(table) {
  const { client, view } = table,
    query = { ...table.query, at: view.seq };
  const [{ goal, legend }, { seats, ending, warning, last_round }, { options }] = await Promise.all([
    client.get("rules", query),
    client.get("standings", query),
    table.at ? { options: [] } : client.get("options"),
  ]);
  const names = [...new Set(seats.flatMap((each) => each.measures.map(({ name }) => name)))];
  const figures = (/** @type {S["Standing"]} */ { seat, measures, out }) => [
    [table.chip(seat), out && " (out)"],
    ...names.map((name) => {
      const found = measures.find((each) => each.name === name);
      return !found ? "–" : found.target ? `${found.value} of ${found.target}` : found.value;
    }),
  ];
  return [
    h("p", {}, goal),
    (ending || warning) && h("p", { class: "prompt" }, ending ?? warning),
    seats.length > 0 && [
      h("h3", {}, "Standings"),
      grid(["", ...names], seats.map(figures)),
      seats.some((each) => each.measures.length < names.length) &&
        note("A dash is a figure that is secret, or does not apply."),
      last_round && !ending && note(`Round ${last_round} is the last.`),
    ],
    options.length > 0 && [h("h3", {}, "What you can do"), bySubject(options)],
    h("h3", {}, "On the map"),
    legend.map(({ label, meaning, svg }) =>
      h(
        "p",
        { class: "legend" },
        new DOMParser().parseFromString(svg, "image/svg+xml").documentElement,
        h("span", {}, h("strong", {}, label), " ", meaning),
      ),
    ),
  ];
}

/** @param {S["PlayOption"][]} options */
function bySubject(options) {
  return [...new Set(options.map((each) => each.subject))].map((subject) =>
    h(
      "details",
      {},
      h("summary", {}, subject),
      options
        .filter((each) => each.subject === subject)
        .map(({ label, price, effect, why_not }) => [
          h("p", {}, h("strong", {}, label), price && `: ${price}`, `. ${effect}`),
          why_not && note(`Not now: ${why_not}`),
        ]),
    ),
  );
}
