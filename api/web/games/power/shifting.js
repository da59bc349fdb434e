// The shifts that go with an activation: the ship's own, and those of ships that act later.
import { choice } from "../../ui/controls.js";
import { note } from "../../ui/layout.js";
import { kindFor, kindsOf } from "../../ui/schema.js";
import { same } from "../../ui/values.js";

/** @param {Table} table @param {S["PowerView"]} game @param {S["PowerActivateForm"]} form
 * @param {Record<number, (S["PowerShift"] | null)[]>} chosen By ship, one for each point. */
export function shifts(table, game, form, chosen) {
  const isEarly = game.settings.shift_at === "turn_start";
  const ships = game.trackers
    .filter(({ ship, shifts_left }) => ship.seat === game.you && shifts_left > 0)
    .filter(({ ship }) => isEarly || ship.number === form.ship)
    .toSorted((a, b) => Number(b.ship.number === form.ship) - Number(a.ship.number === form.ship))
    .map(({ ship: { number }, shifts_left }) => ({
      number,
      points: Array.from({ length: shifts_left }, (_, n) => chosen[number]?.[n] ?? null),
      field: table.formOptions("power.activate").find((each) => each.example.ship === number)?.schema
        .properties.shift,
    }));
  const all = ships.flatMap(({ number, points }) =>
    points.flatMap((each) => (each ? [{ ...each, ship: number }] : [])),
  );
  const [first, ...more] = all,
    shift = first?.ship === form.ship ? { from: first.from, to: first.to } : null,
    rest = shift ? more : all;
  const speedAfter = (/** @type {S["PowerShift"] | null} */ one) =>
    (form.shifts.find((each) => same(each.shift, one)) ?? form.shifts[0]).performance.speed;
  const own = ships.find((each) => each.number === form.ship)?.points ?? [];
  const controls = ships.flatMap(({ number, points, field }) =>
    points.map((value, n) => {
      const whose = number === form.ship ? "" : ` in Ship ${number}`,
        label = `Shift ${points.length > 1 ? `point ${n + 1}` : "a point"}${whose}`;
      /** @type {Option<S["PowerShift"] | null>[]} */
      const options = kindsOf(field).map((each) => [each.const, each.title]);
      return [
        choice(label, options, value, (to) => (chosen[number] = points.with(n, to))),
        points.length === 1 && (value || !whose) && note(kindFor(field, value)?.description),
      ];
    }),
  );
  return {
    controls: own.length ? controls : [note("It cannot shift any more in this turn."), controls],
    fields: { shift, ...(rest.length ? { shifts: rest } : {}) },
    speed: own.reduce((speed, each) => speed + speedAfter(each) - speedAfter(null), speedAfter(null)),
    isLastChance: isEarly && ships.some((each) => each.number !== form.ship),
  };
}
