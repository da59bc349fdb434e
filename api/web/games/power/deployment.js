// Sharing out each ship's energy, and placing it.
import { h } from "../../libraries.js";
import { amount, stepper } from "../../ui/controls.js";
import { described, item, row } from "../../ui/layout.js";
import { sum } from "../../ui/values.js";
import { ofType, selection } from "../shared.js";
import { INCH, angle, compass, inside, spot } from "./geometry.js";

/** Where a ship is, as a tape would give it. @param {S["Point"]} at @param {(at: S["Point"]) => void} set */
export const placeInputs = (at, set) => [
  amount("Inches across", at.x / INCH, (x) => set({ ...at, x: Math.round(x * INCH) }), { step: 0.01 }),
  amount("Inches down", at.y / INCH, (y) => set({ ...at, y: Math.round(y * INCH) }), { step: 0.01 }),
];

/** @param {Table} table @param {S["PowerView"]} game @param {S["PowerDeployForm"]} form @returns {GameScreen} */
export function deploy(table, game, { zone, generators, caps, fitted }) {
  const [{ example, schema }] = table.formOptions("power.deploy"),
    parts = schema.properties.ships.items.properties;
  const action = table.drafts.get("deployment", example);
  const {
    chosen: ship,
    index,
    marks,
    row: pickers,
  } = selection(table, "ship", action.ships, ({ at, facing }, n) => ({
    id: n,
    label: `Ship ${n + 1}`,
    at: spot(at),
    heading: angle(facing),
    sign: `${n + 1}`,
  }));
  const size = generators[index],
    assigned = sum(Object.values(ship.energy));
  const component = (/** @type {keyof S["PowerEnergy"]} */ name) => {
    const { title, description } = parts.energy.properties[name],
      max = caps[index];
    return item(
      described(title, description),
      stepper(title, ship.energy[name] ?? 0, (value) => (ship.energy[name] = value), { max }),
    );
  };
  return {
    prompt: "Share out each ship's energy. Tap in your zone to move the chosen ship.",
    body: [
      pickers(
        h("p", { class: assigned === size ? "total" : "total refusal" }, `${assigned} of ${size} points`),
      ),
      /** @type {(keyof S["PowerEnergy"])[]} */ (fitted[index]).map(component),
      row(
        compass(parts.facing, ship.facing, (facing) => (ship.facing = facing)),
        placeInputs(ship.at, (at) => (ship.at = at)),
      ),
    ],
    order: {
      draft: "deployment",
      action,
      verb: "Seal the deployment",
      sealed: game.commanders.find((each) => each.seat === game.you)?.sealed ? example : null,
    },
    covers: ofType("power.deploy", "power.activate", "pass"),
    marks,
    onSpot: (at) => (ship.at = inside(at, zone)),
    follow: [`zone:${game.you}`],
    tall: true,
  };
}
