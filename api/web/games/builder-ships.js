// Editors that the Space Fleet Builder's forms share.
import { amount, button, choice, h, named, note, remover, row, sum, titled } from "../dom.js";

export const RESOURCES = /** @type {const} */ (["water", "fuel", "metal", "exotics"]);
const DEFENCES = /** @type {const} */ ([
  "shield",
  "anti_missile",
  "ecm",
  "energy_armor",
  "kinetic_armor",
  "explosive_armor",
]);
const CRAFT = /** @type {const} */ (["fighter", "bomber"]);

export const shipName = (/** @type {S["BuilderShip"]} */ { hull, id }) => `${hull.name} ${id}`;

/** @param {S["BuilderGoods"]} value @param {S["BuilderGoods"] | null} most */
export function goods(value, most) {
  const label = (/** @type {(typeof RESOURCES)[number]} */ name) =>
    titled(name) + (most ? ` (of ${most[name]})` : "");
  return h(
    "div",
    { class: "counters" },
    RESOURCES.map((name) =>
      amount(label(name), value[name] ?? 0, (number) => (value[name] = number), 0, most?.[name]),
    ),
  );
}

/** @param {Seating} table @param {S["BuilderDesign"][]} list
 * @param {{ hulls: S["BuilderHullOffer"][], weapons: S["BuilderWeaponOffer"][] }} form
 * @param {(hull: S["BuilderHull"]) => string} price @param {number} most */
export function designs({ changed }, list, { hulls, weapons }, price, most) {
  const offerOf = (/** @type {string} */ kind) => hulls.find((each) => each.hull.kind === kind) ?? hulls[0];
  const slotsOf = (/** @type {string} */ weapon) =>
    weapons.find((each) => each.weapon === weapon)?.slots ?? 1;
  /** @param {S["BuilderHull"]} hull @returns {S["BuilderDesign"]} */
  const fitted = (hull) => ({
    hull: hull.kind,
    weapons: Array(hull.weapon_slots).fill("laser"),
    defences: DEFENCES.slice(0, hull.defence_slots),
    wings: Array.from({ length: hull.wing_slots }, (_, n) => CRAFT[n % 2]),
  });
  /** One chooser for each module, and one more while a slot is free.
   * @template {string} T @param {string} label @param {T[]} modules @param {readonly T[]} kinds @param {number} slots */
  const choosers = (label, modules, kinds, slots) => {
    const free = slots - sum(modules.map(slotsOf));
    return Array.from({ length: modules.length + Number(free > 0) }, (_, n) => {
      const fitting = kinds.filter((kind) => slotsOf(kind) <= free + (modules[n] ? slotsOf(modules[n]) : 0));
      /** @type {Option<T | null>[]} */
      const options = [[null, "Empty"], ...named(fitting)];
      return choice(
        label,
        options,
        modules[n] ?? null,
        (kind) => (modules.splice(n, 1, ...(kind ? [kind] : [])), changed()),
      );
    });
  };
  const items = list.map((design, n) => {
    const { hull, stats } = offerOf(design.hull);
    return h(
      "div",
      { class: "item" },
      h(
        "div",
        {},
        choice(
          "Hull",
          hulls.map((each) => [each.hull.kind, `${each.hull.name} (${price(each.hull)})`]),
          design.hull,
          (kind) => ((list[n] = fitted(offerOf(kind).hull)), changed()),
        ),
        note(
          `${hull.hp} HP, Defense ${stats.defense}, Mobility ${stats.mobility}`,
          hull.civilian ? hull.storage > 0 && `, stores ${hull.storage}` : `, Offense ${stats.offense}`,
        ),
        row(
          choosers(
            "Weapon",
            (design.weapons ??= []),
            weapons.map((each) => each.weapon),
            hull.weapon_slots,
          ),
          choosers("Defence", (design.defences ??= []), DEFENCES, hull.defence_slots),
          choosers("Wing", (design.wings ??= []), CRAFT, hull.wing_slots),
        ),
      ),
      remover(list, n, changed),
    );
  });
  return [
    items,
    list.length < most &&
      row(button("Add a ship", () => (list.push(fitted(offerOf("corvette").hull)), changed()))),
  ];
}
