// Choosing a race and buying a first fleet.
import { stepper } from "../../ui/controls.js";
import { control } from "../../ui/form.js";
import { described, item, note } from "../../ui/layout.js";
import { kindsOf } from "../../ui/schema.js";
import { sum } from "../../ui/values.js";
import { ofType } from "../shared.js";

/** @param {Table} table @returns {GameScreen} */
export function found(table) {
  const [{ example, schema, effect }] = table.formOptions("jump.found");
  const action = table.drafts.get("founding", example),
    ships = action.ships ?? [];
  const design = (/** @type {Schema} */ { const: kind, title, description }) => {
    const bought = sum(ships.filter((each) => each.kind === kind).map((each) => each.number ?? 1));
    const buy = (/** @type {number} */ number) =>
      (action.ships = [...ships.filter((each) => each.kind !== kind), ...(number ? [{ kind, number }] : [])]);
    return item(described(title, description), stepper(title, bought, buy));
  };
  return {
    prompt: "Buy your first fleet, or take this one.",
    body: [
      note(effect, " EU is money."),
      kindsOf(schema.properties.ships.items.properties.kind).map(design),
      control(schema.properties.race, action, "race"),
    ],
    order: { draft: "founding", action, verb: "Found the empire" },
    covers: ofType("jump.found", "jump.orders", "pass"),
    tall: true,
  };
}
