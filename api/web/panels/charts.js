// Resources over time, and luck with the dice.
import { h, note, svg, titled } from "../dom.js";

const WIDTH = 360,
  HEIGHT = 130,
  LEFT = 36,
  RIGHT = 16,
  BOTTOM = 20,
  TOP = 10;

/** @param {Seating} table */
export async function charts(table) {
  const query = { ...table.query, at: table.view.seq };
  const [{ points }, { dice }] = await Promise.all([
    table.client.get("trends", query),
    table.client.get("dice", query),
  ]);
  const names = new Set(points.flatMap((point) => point.figures.map((figure) => figure.name)));
  return [
    h(
      "div",
      { class: "row" },
      table.live.seats.map(({ seat }) => table.chip(seat)),
    ),
    [...names].map((name) => [h("h3", {}, titled(name)), trend(table, points, name)]),
    h("h3", {}, "Luck"),
    dice.length ? luck(table, dice) : note("You have seen no rolls yet."),
  ];
}

/** @param {Seating} table @param {S["TrendPoint"][]} points @param {string} name */
function trend(table, points, name) {
  const most = Math.max(
    1,
    ...points.flatMap((point) =>
      point.figures.filter((each) => each.name === name).map((each) => each.amount),
    ),
  );
  const x = (/** @type {number} */ n) => LEFT + ((WIDTH - LEFT - RIGHT) * n) / Math.max(1, points.length - 1);
  const y = (/** @type {number} */ amount) => HEIGHT - BOTTOM - ((HEIGHT - BOTTOM - TOP) * amount) / most;
  const lines = table.live.seats.map(({ seat, colour }) => {
    const amounts = points.map(
      (point) => point.figures.find((each) => each.seat === seat && each.name === name)?.amount,
    );
    const first = amounts.findIndex((each) => each !== undefined);
    const spots = amounts.map((amount = 0, n) => [x(n), y(amount)]).slice(first),
      [endX, endY] = spots[spots.length - 1];
    return (
      first >= 0 && [
        svg("polyline", { points: spots.join(" "), fill: "none", stroke: colour, "stroke-width": 2 }),
        svg("text", { x: endX + 2, y: endY + 4, fill: colour }, table.symbol(seat)),
      ]
    );
  });
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${titled(name)} over time, up to ${most}`,
    },
    [0, most].map((amount) => [
      svg("path", { class: "rule", d: `M ${LEFT} ${y(amount)} H ${WIDTH - RIGHT}` }),
      svg("text", { class: "axis", x: LEFT - 5, y: y(amount) + 4, "text-anchor": "end" }, amount),
    ]),
    svg("text", { class: "axis", x: LEFT, y: HEIGHT - 4 }, "Set-up"),
    svg(
      "text",
      { class: "axis", x: WIDTH - RIGHT, y: HEIGHT - 4, "text-anchor": "end" },
      `Round ${points[points.length - 1].round}`,
    ),
    lines,
  );
}

/** @param {Seating} table @param {S["DieLuck"][]} dice */
function luck(table, dice) {
  const middle = 260,
    step = 30,
    height = 20 * dice.length + 4;
  const bars = dice.map(({ seat, die, rolls, mean, expected_mean, deviations }, n) => {
    const { colour = "#97a3bd", symbol = "", name = "The table" } = table.live.seats[(seat ?? 0) - 1] ?? {};
    const length = Math.max(-3.2, Math.min(3.2, deviations)) * step;
    return svg(
      "g",
      {},
      svg("title", {}, `${name}: a mean of ${mean}, where ${expected_mean} is expected`),
      svg(
        "text",
        { x: 0, y: 20 * n + 16, fill: colour },
        `${symbol} ${name.slice(0, 12)}, ${rolls} × d${die}`,
      ),
      svg("rect", {
        x: middle + Math.min(0, length),
        y: 20 * n + 6,
        width: Math.max(1, Math.abs(length)),
        height: 12,
        fill: colour,
      }),
    );
  });
  return [
    svg(
      "svg",
      {
        class: "chart",
        viewBox: `0 0 ${WIDTH} ${height}`,
        role: "img",
        "aria-label": "Each seat's rolls against fair dice",
      },
      [-2, 0, 2].map((n) => svg("path", { class: "rule", d: `M ${middle + n * step} 0 V ${height}` })),
      bars,
    ),
    note("Bars to the right are high rolls. Fair dice stay between the outer lines 19 times in 20."),
  ];
}
