// The fleet designer. Every figure and price is the server's.
import { h } from "../../libraries.js";
import { choice, picker, quiet, remover } from "../../ui/controls.js";
import { described, group, note, row } from "../../ui/layout.js";
import { kindFor, kindsOf } from "../../ui/schema.js";
import { titled } from "../../ui/text.js";
import { clamp, same, sum } from "../../ui/values.js";
import { cellName, ofType, selection } from "../shared.js";
import { CELL, HEADINGS, ROW, cellAt, centre } from "./geometry.js";

/** @param {Schema} weapons The form's field. @param {S["VectorMount"][]} fitted @param {number} n
 * @param {S["VectorHullClass"]} hull @param {boolean} mayRemove */
function mountControls(weapons, fitted, n, hull, mayRemove) {
  const mount = fitted[n];
  const isDefence = (/** @type {string} */ kind) => kind === "point_defence";
  const kinds = kindsOf(weapons).filter(
    (each) => isDefence(each.properties.kind.const) === isDefence(mount.kind),
  );
  const nameOf = (/** @type {Schema} */ { properties }) => [
    properties.kind.const,
    properties.name?.const ?? null,
  ];
  const shape = kinds.find((each) => same(nameOf(each), [mount.kind, mount.name ?? null])),
    offered = shape?.properties.traits;
  const traits = mount.traits ?? [];
  /** @type {Option<any>[]} */
  const options = kinds.map((each) => [nameOf(each), each.title]);
  /** @type {Option<any>[]} */
  const traitOptions = [
    [null, "No trait"],
    ...kindsOf(offered).map((each) => /** @type {Option<any>} */ ([each.const, each.title])),
  ];
  const slots = Array.from({ length: Math.min(traits.length + 1, hull.traits_a_weapon ?? 1) }, (_, slot) =>
    choice(
      "Trait",
      traitOptions,
      traits[slot] ?? null,
      (trait) => (mount.traits = traits.toSpliced(slot, 1, ...(trait ? [trait] : []))),
    ),
  );
  return h(
    "div",
    { class: "mount" },
    row(
      choice(`Weapon ${n + 1}`, options, shape && nameOf(shape), ([kind, name]) =>
        fitted.splice(n, 1, { kind, traits: [], ...(name && { name }) }),
      ),
      slots,
      mayRemove && remover(`weapon ${n + 1}`, fitted, n),
    ),
    note(shape?.description),
    traits.map((trait) => note(kindFor(offered, trait)?.title, ": ", kindFor(offered, trait)?.description)),
  );
}

/** @param {Table} table @param {S["VectorView"]} game @param {S["VectorFleetForm"]} form @returns {GameScreen} */
export function design(table, game, form) {
  const [{ example, schema }] = table.formOptions("vector.build_fleet"),
    parts = schema.properties.ships.items.properties;
  const action = table.drafts.get("fleet", example),
    { ships } = action;
  const hullOf = (/** @type {string} */ name) =>
    form.hulls.find((each) => each.name === name) ?? form.hulls[0];
  const price = (/** @type {string} */ trait) =>
    form.traits.find((each) => each.trait === trait)?.points ?? 0;
  const weaponPrice = (/** @type {S["VectorMount"]} */ { kind, name }) =>
    form.weapons.find((each) => each.kind === kind && (name ?? each.name) === each.name)?.points ?? 0;
  const arePriced = form.budget !== null && form.weapons.some((each) => each.points);
  const spent = sum(
    ships.map(
      ({ hull, weapons = [] }) =>
        hullOf(hull).points +
        sum(weapons.map(weaponPrice)) +
        sum(weapons.flatMap((each) => each.traits ?? []).map(price)),
    ),
  );
  const kinds = [...new Set(form.weapons.map((each) => each.kind))],
    primaries = kinds.filter((each) => each !== "point_defence").slice(0, 2);
  /** @returns {S["VectorMount"][]} */
  const armed = (/** @type {string} */ name) =>
    [
      ...Array.from({ length: hullOf(name).primaries }, (_, n) => primaries[n % primaries.length]),
      ...Array(hullOf(name).point_defence).fill("point_defence"),
    ].flatMap((kind) => (kinds.includes(kind) ? [{ kind, traits: [] }] : []));
  const add = () => {
    const hull = form.hulls[0].name,
      column = game.you === 1 ? form.columns.max : form.columns.min;
    const cells = Array.from({ length: form.rows.max + 1 }, (_, n) =>
      cellAt(column, (Math.floor(form.rows.max / 2) + n) % (form.rows.max + 1)),
    );
    const at = cells.find((cell) => !ships.some((each) => same(each.at, cell))) ?? cells[0];
    table.ui.ship = ships.push({ hull, at, heading: example.ships[0].heading, weapons: armed(hull) }) - 1;
  };
  const {
    chosen: ship,
    index,
    marks,
    row: pickers,
  } = selection(table, "ship", ships, ({ hull, at, heading }, n) => ({
    id: n,
    label: `${titled(hull)} ${n + 1}`,
    at: centre(at),
    heading: 60 * heading,
    sign: `${n + 1}`,
  }));
  const hulls = kindsOf(parts.hull).filter((each) => !form.given_hulls || each.const === ship.hull);
  const hullCard = (/** @type {Schema} */ each) =>
    picker(
      described(each.title, each.description),
      each.const === ship.hull,
      () => each.const !== ship.hull && Object.assign(ship, { hull: each.const, weapons: armed(each.const) }),
    );
  /** @type {Option<number>[]} */
  const headings = HEADINGS.map((name, n) => [n, name]);
  const { budget } = form;
  return {
    prompt: `${form.given_hulls ? "Arm" : "Design"} your fleet, or seal this one. Tap in your zone to move the chosen ship.`,
    body: [
      pickers(!form.given_hulls && ships.length < form.most_ships && quiet("+ Add a ship", add)),
      budget !== null &&
        h("p", { class: spent > budget ? "total refusal" : "total" }, `${spent} of ${budget} points`),
      group("Hull", h("div", { class: "stack" }, hulls.map(hullCard))),
      group(
        "Weapons",
        ship.weapons?.map((_, n, all) => mountControls(parts.weapons, all, n, hullOf(ship.hull), arePriced)),
        (ship.weapons?.length ?? 0) < armed(ship.hull).length &&
          row(quiet("Arm every hardpoint afresh", () => (ship.weapons = armed(ship.hull)))),
      ),
      row(
        choice(
          `Heading, at ${cellName(ship.at)}`,
          headings,
          ship.heading,
          (heading) => (ship.heading = heading),
        ),
        !form.given_hulls && ships.length > 1 && quiet("Remove this ship", () => ships.splice(index, 1)),
      ),
      note(parts.heading.description),
    ],
    order: { draft: "fleet", action, verb: "Seal the fleet", sealed: game.sealed[0].fleet ? example : null },
    covers: ofType("vector.build_fleet", "pass"),
    marks,
    onSpot: ([x, y]) => {
      const r = clamp(Math.round(y / ROW), form.rows.min, form.rows.max);
      ship.at = cellAt(clamp(Math.round(x / CELL - (r % 2) / 2), form.columns.min, form.columns.max), r);
    },
    follow: [centre(example.ships[0].at), ...ships.map((each) => centre(each.at))],
    tall: true,
  };
}
