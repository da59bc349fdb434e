// Resources over time, and luck with the dice.
import { h } from "../libraries.js";
import { roundName } from "../table/header.js";
import { chip } from "../table/seats.js";
import { grid, heading, note, row } from "../ui/layout.js";
import { titled } from "../ui/text.js";
import { distinct } from "../ui/values.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM, TOP] = [320, 120, 44, 20, 10];
const DASHES = ["", "7 3", "2 3", "9 3 2 3"];

/** @param {Table} table */
export function charts(table) {
  const { client } = table,
    query = { ...table.query, at: table.view.seq };
  const { points = [] } = table.load("trends", query, () => client.get("trends", query)).value ?? {};
  const { dice = [] } = table.load("dice", query, () => client.get("dice", query)).value ?? {};
  const names = distinct(points.flatMap((point) => point.figures.map((figure) => figure.name)));
  return [
    names.map((name) => [heading(`${titled(name)} over time`), trend(table, points, name)]),
    heading("Luck"),
    dice.length ? luck(table, dice) : note("You have seen no rolls yet."),
  ];
}

/** The names go below the chart, where they cannot overlap.
 * @param {Table} table @param {S["TrendPoint"][]} points @param {string} name */
function trend(table, points, name) {
  const series = table.live.seats.flatMap(({ seat, colour }) => {
    const amounts = points.map(
      ({ figures }) => figures.find((each) => each.seat === seat && each.name === name)?.amount,
    );
    const first = amounts.findIndex((each) => each !== undefined);
    return first < 0 ? [] : [{ seat, colour, first, amounts: amounts.map((each) => each ?? 0) }];
  });
  const most = Math.max(1, ...series.flatMap((each) => each.amounts));
  const x = (/** @type {number} */ n) => LEFT + ((WIDTH - LEFT) * n) / Math.max(1, points.length - 1);
  const y = (/** @type {number} */ amount) => HEIGHT - BOTTOM - ((HEIGHT - BOTTOM - TOP) * amount) / most;
  const lines = series.map(({ seat, colour, first, amounts }) =>
    h("polyline", {
      points: amounts
        .map((amount, n) => [x(n), y(amount)])
        .slice(first)
        .join(" "),
      stroke: colour,
      "stroke-dasharray": DASHES[(seat - 1) % DASHES.length],
    }),
  );
  return [
    h(
      "svg",
      {
        class: "chart",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": `${titled(name)} over time, up to ${most}`,
      },
      [0, most].map((amount) => [
        h("path", { d: `M ${LEFT} ${y(amount)} H ${WIDTH}` }),
        h("text", { x: LEFT - 5, y: y(amount) + 4, "text-anchor": "end" }, amount),
      ]),
      h("text", { x: LEFT, y: HEIGHT - 4 }, "Set-up"),
      h(
        "text",
        { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" },
        roundName(table, points[points.length - 1].round),
      ),
      lines,
    ),
    row(series.map(({ seat, amounts }) => h("span", null, chip(table, seat), `: ${amounts.at(-1)}`))),
  ];
}

/** @param {Table} table @param {S["DieLuck"][]} dice */
function luck(table, dice) {
  const verdict = (/** @type {number} */ deviations) =>
    Math.abs(deviations) < 2 ? "ordinary" : deviations > 0 ? "high" : "low";
  const rows = dice.map(({ seat, die, rolls, mean, expected_mean, deviations }) => [
    seat ? chip(table, seat) : "The table",
    `${rolls} × d${die}`,
    `${mean.toFixed(1)}, against ${expected_mean}`,
    verdict(deviations),
  ]);
  return [
    grid(["Who", "Dice", "Average", "Luck"], rows),
    note("Fair dice are called ordinary 19 times in 20."),
  ];
}
