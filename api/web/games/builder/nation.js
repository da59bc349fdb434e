// Founding a nation, and its sheet.
import { h } from "../../libraries.js";
import { balance } from "../../panels/ledger.js";
import { chip } from "../../table/seats.js";
import { choice, remover, words } from "../../ui/controls.js";
import { fields } from "../../ui/form.js";
import { badge, folded, gauge, grid, group, heading, item, note, row } from "../../ui/layout.js";
import { initial, kindFor, kindsOf } from "../../ui/schema.js";
import { counted, spoken, titled } from "../../ui/text.js";
import { sum } from "../../ui/values.js";
import { ofType } from "../shared.js";

const RESOURCES = /** @type {const} */ (["water", "fuel", "metal", "exotics"]);

/** @param {S["BuilderShip"]} ship */
export const shipName = ({ hull, id, name }) => `${hull.name} ${id}${name ? ` “${name}”` : ""}`;

/** A ship lists each custom weapon last among its `weapons` too, as the printed one that it is like.
 * @param {S["BuilderShip"]} ship */
export const weaponNames = ({ weapons, custom_weapons: own = [] }) => [
  ...weapons.slice(0, weapons.length - own.length).map(spoken),
  ...own.map((each) => each.name),
];

/** @param {S["BuilderShip"]} ship */
export const fittings = (ship) =>
  [
    ...weaponNames(ship),
    ...ship.defences.map(spoken),
    ...ship.wings.map((wing) => `${wing.craft} ${wing.skill} ${wing.kind}s`),
  ].join(", ");

/** @param {S["BuilderDesign"]} design */
const modules = ({ weapons = [], custom_weapons = [], defences = [], wings = [] }) =>
  [...weapons.map(spoken), ...custom_weapons, ...[...defences, ...wings].map(spoken)].join(", ");

/** @param {Schema} field @param {S["BuilderDesign"]} design */
const shapeOf = (field, design) =>
  kindsOf(field).find(
    ({ properties: { hull, model } }) => hull.const === design.hull && model?.const === design.model,
  );

/** A list of ships to buy or build, each with its figures. @param {Schema} field @param {S["BuilderDesign"][]} designs */
export function designList(field, designs) {
  const line = (/** @type {S["BuilderDesign"]} */ design, /** @type {number} */ n) => {
    const shape = shapeOf(field, design),
      fitted = modules(design);
    const hasSlots = shape && ["weapons", "defences", "wings"].some((name) => shape.properties[name].items);
    return item(
      [
        h(
          "strong",
          null,
          shape?.title ?? design.model ?? titled(design.hull),
          design.name && ` “${design.name}”`,
        ),
        note(shape?.description),
        shape &&
          h(
            "details",
            null,
            h("summary", null, hasSlots ? `Fitted with ${fitted || "nothing"}` : "Its name"),
            fields(shape, design),
          ),
      ],
      remover(shape?.title ?? "the ship", designs, n),
    );
  };
  /** @type {Option<Schema | null>[]} */
  const hulls = kindsOf(field).map((each) => [
    initial(each),
    `${each.title}: ${each.description.split(". ")[0]}`,
  ]);
  const add = (/** @type {any} */ design) => kindFor(field, design) && designs.push(design);
  return group(
    field.title,
    note(field.description),
    designs.map(line),
    designs.length < field.maxItems && choice("Add a ship", hulls, null, add),
  );
}

/** @param {Table} table @param {S["BuilderFoundForm"]} form @returns {GameScreen} */
export function found(table, form) {
  const [{ example, schema, effect }] = table.formOptions("builder.found");
  const action = table.drafts.get("founding", example),
    ships = action.ships ?? [];
  const spent = sum(
    ships.map((design) => {
      const name = shapeOf(schema.properties.ships, design)?.title;
      return form.hulls.find((each) => each.hull.name === name)?.hull.bp ?? 0;
    }),
  );
  return {
    prompt: "Name your nation and buy its fleet, or take this one.",
    body: [
      note(effect, " BP are build points."),
      words("Nation's name", action.sheet.name, (value) => (action.sheet.name = value)),
      h("p", { class: spent > form.budget ? "total refusal" : "total" }, `${spent} of ${form.budget} BP`),
      designList(schema.properties.ships, ships),
      folded("Its races and history", fields(schema.properties.sheet, action.sheet, ["races", "history"])),
    ],
    order: { draft: "founding", action, verb: "Found the nation" },
    covers: ofType("builder.found", "builder.orders", "pass"),
    tall: true,
  };
}

/** @param {S["BuilderBonus"]} bonus */
const gives = ({ amount, effect }) => `${amount > 0 ? "+" : ""}${amount} ${spoken(effect)}`;

/** @param {S["BuilderBuild"]} build */
export const progress = ({ design, paid, cost, turns, turns_needed }) =>
  `Building a ${design.model ?? titled(design.hull)}: ${paid.metal} of ${cost.metal} metal, ${paid.exotics} of ${cost.exotics} exotics, ${turns} of ${turns_needed} turns.`;

/** @param {Table} table @param {S["BuilderBooks"]} books */
export const hold = (table, { hold: goods, account }) =>
  row(
    RESOURCES.map((name) =>
      h("span", null, balance(table, goods[name] ?? 0, "The hold", account, name), ` ${name}`),
    ),
  );

/** @param {Table} table @param {S["BuilderView"]} game @param {S["BuilderNationView"]} nation */
export function nationSheet(table, game, { seat, sheet, fleet, bonuses, learned, active, out }) {
  const books = game.books.find((each) => each.seat === seat);
  const facts = [
    ...bonuses.map((each) => `${each.name}: ${gives(each)}.`),
    ...learned.map((name) => `It has the technology ${name}.`),
    ...(books?.builds.map(progress) ?? []),
    ...(books?.projects.map(
      ({ name, progress: done, needed, reward }) =>
        `Research, ${spoken(name)}: ${done} of ${needed}${reward?.amount ? `, for ${gives(reward)}` : ""}.`,
    ) ?? []),
    ...(books?.deposits.map(
      ({ resource, harvests_left }) => `A site of ${resource}, for ${counted(harvests_left, "harvest")}.`,
    ) ?? []),
    ...(books?.sites.map(({ name, value }) => `${name} is a colony site worth ${value}.`) ?? []),
  ];
  const rows = fleet.map(({ ship, stats }) => [
    [shipName(ship), note(fittings(ship)), gauge("HP", ship.hp, ship.hull.hp)],
    stats.offense,
    stats.defense,
    stats.mobility,
  ]);
  return [
    heading(
      chip(table, seat),
      sheet && ` · ${sheet.name}`,
      (out || !active) && badge(out ? "out" : "inactive"),
    ),
    note(sheet?.races?.join(", ")),
    sheet?.history && h("blockquote", null, sheet.history),
    books && hold(table, books),
    facts.map((fact) => note(fact)),
    rows.length > 0 && grid(["Ship", "Offense", "Defense", "Mobility"], rows),
  ];
}
