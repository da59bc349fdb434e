// The fleet designer. Every figure and price is the server's.
import { h } from "../../libraries.js";
import { choice, picker, quiet } from "../../ui/controls.js";
import { described, group, note, row } from "../../ui/layout.js";
import { kindFor, kindsOf } from "../../ui/schema.js";
import { titled } from "../../ui/text.js";
import { clamp, same, sum } from "../../ui/values.js";
import { cellName, ofType, selection } from "../shared.js";
import { CELL, HEADINGS, ROW, cellAt, centre } from "./geometry.js";

/** @param {Schema} weapons The form's field. @param {S["VectorMount"]} mount @param {number} n
 * @param {S["VectorHullClass"]} hull */
function mountControls(weapons, mount, n, hull) {
  const isDefence = (/** @type {string} */ kind) => kind === "point_defence";
  const kinds = kindsOf(weapons).filter(
    (each) => isDefence(each.properties.kind.const) === isDefence(mount.kind),
  );
  const shape = kinds.find((each) => each.properties.kind.const === mount.kind),
    offered = shape?.properties.traits;
  const traits = mount.traits ?? [];
  /** @type {Option<any>[]} */
  const options = kinds.map((each) => [each.properties.kind.const, each.title]);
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
      choice(`Weapon ${n + 1}`, options, mount.kind, (kind) => Object.assign(mount, { kind, traits: [] })),
      slots,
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
  const spent = sum(
    ships.map(
      ({ hull, weapons = [] }) =>
        hullOf(hull).points + sum(weapons.flatMap((each) => each.traits ?? []).map(price)),
    ),
  );
  /** @returns {S["VectorMount"][]} */
  const armed = (/** @type {string} */ name) => [
    ...Array.from({ length: hullOf(name).primaries }, (_, n) => ({
      kind: /** @type {"railgun" | "plasma"} */ (n % 2 ? "plasma" : "railgun"),
      traits: [],
    })),
    ...Array.from({ length: hullOf(name).point_defence }, () => ({
      kind: /** @type {const} */ ("point_defence"),
      traits: [],
    })),
  ];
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
        ship.weapons?.map((mount, n) => mountControls(parts.weapons, mount, n, hullOf(ship.hull))),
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
