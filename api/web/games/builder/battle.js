// Choosing forces, and commanding them round by round.
import { h } from "../../libraries.js";
import { button, choice } from "../../ui/controls.js";
import { control, fields } from "../../ui/form.js";
import { badge, folded, gauge, group, item, note, row } from "../../ui/layout.js";
import { kindFor, kindsOf } from "../../ui/schema.js";
import { canonical, same, toggle } from "../../ui/values.js";
import { ofType } from "../shared.js";
import { fittings, shipName, weaponNames } from "./nation.js";

/** @typedef {NonNullable<S["BuilderCommand"]["orders"]>[0]} ShipOrder */

const covers = ofType("builder.declare_forces", "builder.command", "builder.orders");

/** @param {Table} table @param {S["BuilderView"]} game @returns {GameScreen | undefined} */
export function battle(table, game) {
  const [form] = table.forms("builder.command"),
    me = form?.fleet ?? game.you;
  const seen = game.battles.find(
    (each) => each.stage !== "queued" && each.sides.some((side) => side.party === me),
  );
  if (!seen) return;
  const [ours, theirs] = seen.sides[0].party === me ? seen.sides : seen.sides.toReversed();
  const foe = typeof theirs.party === "number" ? table.name(theirs.party) : theirs.party;
  // Two battles of one turn can have the same id, so a draft goes by all that is known of its own.
  const draft = `battle ${canonical([seen.id, seen.round, theirs.party, ours.forces, theirs.forces])}`;
  if (table.forms("builder.declare_forces").length) return declare(table, game, ours, foe, draft);
  if (form) return command(table, seen, form, [ours, theirs], foe, draft);
  return table.view.status === "playing"
    ? {
        prompt: `You are in battle with ${foe}, which waits for ${seen.awaiting.some((each) => typeof each === "string") ? "the referee" : "them"}.`,
        covers,
      }
    : undefined;
}

/** @param {Table} table @param {S["BuilderView"]} game @param {S["BuilderSideView"]} ours @param {string} foe
 * @param {string} draft @returns {GameScreen} */
function declare(table, game, ours, foe, draft) {
  const [{ example, schema, effect }] = table.formOptions("builder.declare_forces");
  const action = table.drafts.get(draft, ours.declared ?? example),
    ships = kindsOf(schema.properties.ships);
  return {
    prompt: `${ours.role === "attacker" ? `You are attacking ${foe}` : `${foe} is attacking you`}. Choose which ships fight.`,
    body: [note(effect), fields(schema, action)],
    order: { draft, action, verb: "Seal your forces", sealed: ours.declared },
    covers,
    marks: ships.map((each) => ({
      at: each["x-thing"],
      tone: action.ships.includes(each.const) ? "chosen" : "own",
      label: `${action.ships.includes(each.const) ? "Hold back" : "Send"} ${each.title}`,
      run: () => toggle(action.ships, each.const),
    })),
    follow: [`fleet:${game.you}`, ...ships.map((each) => each["x-thing"])],
    tall: true,
  };
}

/** @param {S["BuilderUnit"]} unit */
const condition = ({ ship, shield, in_formation, flanking }) => [
  gauge("HP", ship.hp, ship.hull.hp),
  shield > 0 && badge(`shield ${shield}`),
  in_formation && badge("in formation"),
  flanking.length > 0 && badge("flanking"),
];

/** The form's example, as one order for each ship. @param {ActionOf<"builder.command">} example
 * @param {number[]} ships @returns {ShipOrder[]} */
const eachAlone = ({ orders = [] }, ships) =>
  ships.flatMap((ship) => {
    const order = orders.find((each) => each.ships?.includes(ship)) ?? orders.find((each) => !each.ships);
    return order ? [{ ...order, ships: [ship] }] : [];
  });

/** @param {Table} table @param {S["BuilderBattleView"]} seen @param {S["BuilderCommandForm"]} form
 * @param {S["BuilderSideView"][]} sides Ours first. @param {string} foe @param {string} draft @returns {GameScreen} */
function command(table, seen, form, sides, foe, draft) {
  const [{ example, schema }] = table
    .formOptions("builder.command")
    .filter((each) => each.example.fleet === form.fleet);
  const [ours, theirs] = sides.map(
    (side) => side.forces?.units.filter((each) => each.status === "engaged") ?? [],
  );
  const action = table.drafts.get(draft, {
    ...example,
    orders: eachAlone(
      example,
      ours.map((each) => each.ship.id),
    ),
  });
  const shapes = Object.fromEntries(
    kindsOf(schema.properties.orders).map((each) => [each.properties.type.const, each]),
  );
  const targets = kindsOf(shapes.fire.properties.targets),
    keyOf = (/** @type {number} */ side, /** @type {number} */ ship) => `unit:${sides[side].party}:${ship}`;
  const give = (/** @type {number} */ ship, /** @type {ShipOrder | null} */ order) =>
    (action.orders = [
      ...action.orders.filter((each) => !each.ships?.includes(ship)),
      ...(order ? [order] : []),
    ]);
  const aimAll = (/** @type {S["BuilderTarget"]} */ target) =>
    ours.forEach(
      ({ ship }) =>
        ship.weapons.length && give(ship.id, { type: "fire", ships: [ship.id], targets: [target] }),
    );
  const ownLine = (/** @type {S["BuilderUnit"]} */ unit) => {
    const { ship } = unit,
      ships = [ship.id],
      order = action.orders.find((each) => each.ships?.includes(ship.id));
    const aimed = order?.type === "fire" ? (order.targets ?? []) : [];
    const options = /** @type {Option<ShipOrder | null>[]} */ ([
      [null, "Wait"],
      ...(ship.weapons.length ? [[{ type: "fire", ships, targets: [] }, "Fire at will"]] : []),
      ...(ship.weapons.length ? targets : []).map((each) => [
        { type: "fire", ships, targets: [each.const] },
        `Fire at ${each.title}`,
      ]),
      ...kindsOf(shapes.flank?.properties.target).map((each) => [
        { type: "flank", target: each.const, ships },
        `Flank ${each.title}`,
      ]),
      ...["form_up", "retreat"].flatMap((type) =>
        shapes[type] ? [[{ type, ships }, shapes[type].title]] : [],
      ),
    ]);
    /** @type {Option<S["BuilderTarget"]>[]} */
    const aims = targets.map((each) => [each.const, each.title]);
    const retarget = (/** @type {number} */ slot) => (/** @type {S["BuilderTarget"]} */ target) =>
      give(ship.id, {
        type: "fire",
        ships,
        targets: ship.weapons.map((_, n) => (n === slot ? target : (aimed[n] ?? aimed[aimed.length - 1]))),
      });
    const others = weaponNames(ship)
      .slice(1)
      .map((weapon, n) => choice(`Its ${weapon}`, aims, aimed[n + 1] ?? aimed.at(-1), retarget(n + 1)));
    return item([
      choice(
        [h("strong", null, shipName(ship)), " ", condition(unit)],
        options,
        order?.type === "fire" ? { ...order, targets: aimed.slice(0, 1) } : (order ?? null),
        (to) => give(ship.id, to),
      ),
      note(order && order.type !== "fire" ? shapes[order.type]?.description : fittings(ship)),
      aimed.length > 0 && aims.length > 1 && others.length > 0 && folded("Split its fire", row(others)),
    ]);
  };
  const enemyLine = (/** @type {S["BuilderUnit"]} */ unit) => {
    const target = targets.find((each) => each.const.ship === unit.ship.id && !each.const.wing),
      name = shipName(unit.ship);
    return item(
      [
        h("strong", null, name),
        " ",
        condition(unit),
        note(fittings(unit.ship), ". ", target?.description.replace(/^.*?(?=Defense)/, "")),
      ],
      target && button("Aim all", () => aimAll(target.const), { "aria-label": `Aim all at ${name}` }),
    );
  };
  const retreat = () => (action.orders = ours.map(({ ship }) => ({ type: "retreat", ships: [ship.id] })));
  const targetOf = (/** @type {ShipOrder} */ order) =>
    order.type === "fire" ? (order.targets ?? []) : order.type === "flank" ? [order.target] : [];
  return {
    prompt: `Battle with ${foe}, round ${seen.round}. Change any of these suggested orders, then give the command.`,
    body: [
      group(
        form.fleet ?? "Your ships",
        ours.map(ownLine),
        form.can_retreat && row(button("Order all to retreat", retreat)),
      ),
      group(foe, theirs.map(enemyLine)),
      control(schema.properties.sorties, action, "sorties"),
      control(schema.properties.ecm, action, "ecm"),
    ],
    order: { draft, action, verb: "Give the command" },
    covers,
    marks: targets
      .filter((each) => !each.const.wing)
      .map((each) => ({
        at: each["x-thing"],
        tone: "foe",
        label: `Aim all at ${each.title}`,
        run: () => aimAll(each.const),
      })),
    arrows: action.orders.flatMap((order) =>
      targetOf(order)
        .filter(
          (each, n, all) =>
            kindFor(shapes.fire.properties.targets, each) &&
            all.findIndex((other) => same(other, each)) === n,
        )
        .map(
          (each) =>
            /** @type {Arrow} */ ({
              from: keyOf(0, order.ships?.[0] ?? 0),
              to: keyOf(1, each.ship),
              tone: "foe",
            }),
        ),
    ),
    follow: [
      ...theirs.slice(0, 1).map((each) => keyOf(1, each.ship.id)),
      ...ours.map((each) => keyOf(0, each.ship.id)),
      ...theirs.map((each) => keyOf(1, each.ship.id)),
    ],
  };
}
