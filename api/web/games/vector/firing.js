// An order for each weapon.
import { choice } from "../../ui/controls.js";
import { fields } from "../../ui/form.js";
import { group, note } from "../../ui/layout.js";
import { kindsOf } from "../../ui/schema.js";
import { titled } from "../../ui/text.js";
import { same } from "../../ui/values.js";
import { ofType } from "../shared.js";
import { keyOf } from "./geometry.js";

/** @typedef {NonNullable<S["VectorFire"]["orders"]>[0]} FireOrder */

/** @param {S["VectorShip"]} ship */
export const shipName = ({ design, number }) => `${titled(design.name)} ${number}`;

/** What each weapon can be told, from the form. @param {Schema} orders
 * @returns {{ order: FireOrder, title: string, about: string, shape: Schema }[]} */
const choicesIn = (orders) =>
  kindsOf(orders).flatMap((shape) => {
    if (shape.const)
      return [
        {
          order: shape.const,
          title: shape.const.type === "charge" ? "Charge" : "Overwatch",
          about: shape.description,
          shape,
        },
      ];
    const { ship, weapon, target } = shape.properties;
    return kindsOf(target).map((each) => ({
      order: {
        type: "shoot",
        ship: ship.const,
        weapon: weapon.const,
        target: each.const,
        also: [],
        subsystem: null,
      },
      title: `Fire at ${each.title}`,
      about: `${each.description} ${shape.description}`,
      shape,
    }));
  });

/** @param {Table} table @param {S["VectorView"]} game @returns {GameScreen} */
export function fire(table, game) {
  const [{ example, schema }] = table.formOptions("vector.fire"),
    choices = choicesIn(schema.properties.orders);
  const action = table.drafts.get("fire", example),
    orders = action.orders ?? [];
  const [own, enemies] = [true, false].map((isOwn) =>
    game.ships.filter((each) => (each.seat === game.you) === isOwn),
  );
  const isFor = (/** @type {FireOrder} */ order, /** @type {number} */ ship, /** @type {number} */ weapon) =>
    order.ship === ship && order.weapon === weapon;
  /** @param {number} ship @param {number} weapon @param {FireOrder | null} order */
  const give = (ship, weapon, order) => {
    const all = action.orders ?? [],
      at = all.findIndex((each) => isFor(each, ship, weapon));
    action.orders = all.toSpliced(at < 0 ? all.length : at, 1, ...(order ? [structuredClone(order)] : []));
  };
  const targetOf = (/** @type {FireOrder | undefined} */ order) =>
    order?.type === "shoot" ? order.target : null;
  const weaponControl = (
    /** @type {S["VectorShip"]} */ { number: ship },
    /** @type {S["VectorWeapon"]} */ { mount, design },
    /** @type {number} */ n,
  ) => {
    const mine = choices.filter(({ order }) => isFor(order, ship, n + 1)),
      given = orders.find((each) => isFor(each, ship, n + 1));
    const current = mine.find(({ order }) =>
      same([order.type, targetOf(order)], [given?.type, targetOf(given)]),
    );
    const name = titled([...(mount.traits ?? []), design?.name ?? mount.kind].join(" "));
    const barred = table.options.find(
      ({ action, available }) =>
        !available &&
        action?.type === "vector.fire" &&
        action.orders?.length === 1 &&
        isFor(action.orders[0], ship, n + 1),
    );
    /** @type {Option<FireOrder | null>[]} */
    const options = mine.map(({ order, title }) => [order, title]);
    if (!mine.length) return note(`${name}: no shot. `, barred?.why_not);
    return [
      choice(name, [[null, "Hold fire"], ...options], current?.order ?? null, (order) =>
        give(ship, n + 1, order),
      ),
      note(current?.about, !current && barred && `No shot. ${barred.why_not}`),
      current?.shape.properties && fields(current.shape, given, ["subsystem", "also"]),
    ];
  };
  const shotsAt = (/** @type {S["VectorShip"]} */ enemy) =>
    choices.filter(({ order }) => targetOf(order) === enemy.number);
  const inReach = enemies.filter((each) => shotsAt(each).length);
  return {
    prompt: inReach.length
      ? "Check each weapon's order, then seal them. Tap an enemy to aim all that can at it."
      : "No weapon has a shot this round. Seal your orders to go on.",
    body: own.map((ship) =>
      group(
        `${shipName(ship)}, at Heat ${ship.heat}`,
        ship.weapons.map((weapon, n) => weaponControl(ship, weapon, n)),
      ),
    ),
    order: { draft: "fire", action, verb: "Seal fire orders", sealed: game.sealed[0].fire ? example : null },
    covers: ofType("vector.fire", "pass"),
    marks: inReach.map((enemy) => ({
      at: keyOf(enemy),
      tone: "foe",
      label: `Aim at ${shipName(enemy)}`,
      run: () => shotsAt(enemy).forEach(({ order }) => give(order.ship, order.weapon, order)),
    })),
    arrows: orders.flatMap((order) =>
      order.type === "shoot"
        ? [
            {
              from: `ship:${game.you}:${order.ship}`,
              to: `ship:${enemies[0].seat}:${order.target}`,
              tone: /** @type {const} */ ("foe"),
            },
          ]
        : [],
    ),
    follow: [...inReach.slice(0, 1), ...own, ...enemies].map(keyOf),
    enemies: enemies.map(keyOf),
  };
}
