// One ship's shift, move and volley.
import { amount, choice } from "../../ui/controls.js";
import { foldedOnAPhone, note, row } from "../../ui/layout.js";
import { possessive } from "../../ui/text.js";
import { same } from "../../ui/values.js";
import { ofType, selection } from "../shared.js";
import { placeInputs } from "./deployment.js";
import { INCH, UNIT, along, angle, apart, compass, inches, inside, spot, towards } from "./geometry.js";
import { shifts } from "./shifting.js";

/** @param {S["PowerShip"]} ship */
const keyOf = ({ seat, number }) => `ship:${seat}:${number}`;

/** @param {Table} table @param {S["PowerView"]} game @param {S["PowerActivateForm"][]} forms @returns {GameScreen} */
export function activate(table, game, forms) {
  const ships = game.trackers.map((each) => each.ship),
    enemies = ships.filter((each) => each.seat !== game.you);
  const {
    chosen: form,
    marks,
    row: pickers,
  } = selection(table, "ship", forms, ({ ship }) => ({
    id: ship,
    label: `Ship ${ship}`,
    at: `ship:${game.you}:${ship}`,
  }));
  const [{ ship: own, figures = game.settings }] = game.trackers.filter(
    ({ ship }) => ship.seat === game.you && ship.number === form.ship,
  );
  const [{ schema, example }] = table
    .formOptions("power.activate")
    .filter((each) => each.example.ship === form.ship);
  const draft = `activation ${form.ship}`;
  const plan = table.drafts.get(draft, {
    /** By ship, a shift or none for each point that it may move. @type {Record<number, (S["PowerShift"] | null)[]>} */
    shifts: {},
    goal: example.to ?? form.at,
    /** Null is towards the target, or else the way that it moves. @type {S["Point"] | null} */
    facing: null,
    target: example.target ? `ship:${example.target.seat}:${example.target.ship}` : "",
    /** Inches to the target, if they were typed. */
    range: 0,
  });
  const shifting = shifts(table, game, form, (plan.shifts ??= {})),
    { speed } = shifting;
  const reached = (/** @type {S["Point"]} */ goal) =>
    apart(form.at, goal) <= speed ? goal : along(form.at, goal, speed);
  const taped = plan.range && enemies.find((each) => keyOf(each) === plan.target);
  // A taped range is kept even if it is too far to move, so that the check says so.
  const to = taped ? along(taped.at, reached(plan.goal), plan.range * INCH) : reached(plan.goal);
  const isInRange = (/** @type {S["PowerShip"]} */ enemy) =>
    apart(to, enemy.at) <= INCH * (figures?.long_range ?? 0);
  const inRange = enemies.filter((each) => isInRange(each)),
    target = taped || inRange.find((each) => keyOf(each) === plan.target);
  const moved = apart(form.at, to);
  const facing = plan.facing ?? (target ? towards(to, target.at) : moved ? towards(form.at, to) : own.facing);
  const nameOf = (/** @type {S["PowerShip"]} */ { seat, number }) =>
    `${possessive(table.name(seat))} Ship ${number}`;
  const aim = (/** @type {string} */ key) => Object.assign(plan, { target: key, facing: null, range: 0 });
  const head = (/** @type {S["Point"]} */ goal) => Object.assign(plan, { goal, range: 0 });
  /** The server's own approach keeps clear of other ships. */
  const close = (/** @type {S["PowerShip"]} */ enemy) => {
    const known = form.plans.findLast(
      ({ action, ends_at }) => action.to && same(action.facing, towards(ends_at, enemy.at)),
    );
    plan.goal = known?.ends_at ?? along(enemy.at, form.at, 2 * form.spacing);
    aim(keyOf(enemy));
  };
  /** @type {Option<string>[]} */
  const targets = inRange.map((each) => [keyOf(each), `${nameOf(each)}, at ${inches(apart(to, each.at))}″`]);
  const nearest = enemies.toSorted((a, b) => apart(form.at, a.at) - apart(form.at, b.at));
  const tape = (/** @type {S["PowerShip"]} */ enemy) =>
    amount("Inches to the target", inches(apart(to, enemy.at)), (range) => (plan.range = range), {
      step: 0.01,
    });
  return {
    prompt: `Ship ${form.ship}: send this plan, or tap where to move.`,
    body: [
      pickers(),
      inRange.length > 0 && choice("Target", [["", "Hold fire"], ...targets], target ? plan.target : "", aim),
      target &&
        shifting.isLastChance &&
        note("No ship can shift energy after this volley, so shift them all now."),
    ],
    more: [
      foldedOnAPhone(
        "Shift energy, turn, or type measured distances",
        shifting.controls,
        row(
          compass(schema.properties.facing, facing, (way) => (plan.facing = way)),
          placeInputs(to, head),
          target && tape(target),
        ),
      ),
    ],
    order: {
      draft,
      verb: target ? (moved ? "Move and fire" : "Fire") : moved ? "Move" : "Stay",
      action: {
        type: "power.activate",
        ship: form.ship,
        ...shifting.fields,
        to,
        facing,
        target: target ? { seat: target.seat, ship: target.number } : null,
      },
    },
    passes: true,
    covers: ofType("power.activate"),
    marks: [
      { at: spot(form.at), radius: speed / UNIT, tone: "reach", label: "Its reach" },
      ...marks,
      ...enemies.map((each) =>
        inRange.includes(each)
          ? /** @type {Mark} */ ({
              at: keyOf(each),
              tone: each === target ? "chosen" : "foe",
              label: `Fire at ${nameOf(each)}`,
              run: () => aim(keyOf(each)),
            })
          : /** @type {Mark} */ ({
              at: keyOf(each),
              tone: "faint",
              label: `Head for ${nameOf(each)}`,
              run: () => close(each),
            }),
      ),
      { at: spot(to), heading: angle(facing), sign: `${form.ship}`, tone: "chosen", label: "Where it ends" },
    ],
    arrows: [
      { from: keyOf(own), to: spot(to), tone: "go" },
      ...(target ? [/** @type {Arrow} */ ({ from: spot(to), to: keyOf(target), tone: "foe" })] : []),
    ],
    onSpot: (at) => head(inside(at, form.table)),
    follow: [
      keyOf(own),
      ...nearest.slice(0, 3).map(keyOf),
      ...nearest
        .slice(0, 1)
        .map((each) => spot(along(form.at, each.at, Math.min(speed, apart(form.at, each.at))))),
    ],
    enemies: enemies.map(keyOf),
  };
}
