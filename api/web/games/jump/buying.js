// Buying ships: the first fleet, and those laid down on an economic turn.
import { choice, stepper } from "../../ui/controls.js";
import { control } from "../../ui/form.js";
import { described, group, item, note } from "../../ui/layout.js";
import { kindFor, kindsOf } from "../../ui/schema.js";
import { sum } from "../../ui/values.js";
import { ofType } from "../shared.js";

/** A counter for each kind of ship. `where` is what each purchase here has besides its kind and number.
 * @param {Schema} field @param {(S["JumpPurchase"] & { system?: number })[]} purchases @param {{ system?: number }} where */
const counters = (field, purchases, where = {}) =>
  kindsOf(field.items.properties.kind).map(({ const: kind, title, description }) => {
    const these = purchases.filter((each) => each.kind === kind && each.system === where.system);
    const buy = (/** @type {number} */ number) => {
      const others = purchases.filter((each) => !these.includes(each));
      purchases.splice(0, Infinity, ...others, ...(number ? [{ kind, number, ...where }] : []));
    };
    return item(
      described(title, description),
      stepper(title, sum(these.map((each) => each.number ?? 1)), buy),
    );
  });

/** @param {Table} table @returns {GameScreen} */
export function found(table) {
  const [{ example, schema, effect }] = table.formOptions("jump.found");
  const action = table.drafts.get("founding", example);
  return {
    prompt: "Buy your first fleet, or take this one.",
    body: [
      note(effect, " EU is money."),
      control(schema.properties.race, action, "race"),
      counters(schema.properties.ships, action.ships ?? []),
    ],
    order: { draft: "founding", action, verb: "Found the empire" },
    covers: ofType("jump.found", "jump.orders", "pass"),
    tall: true,
  };
}

/** @param {Table} table @returns {GameScreen} */
export function layDown(table) {
  const [{ example, schema, effect }] = table.formOptions("jump.lay_down");
  const action = table.drafts.get("builds", { ...example, builds: example.builds ?? [] });
  return {
    prompt: "The turn's battles and income are in. Choose what to build.",
    body: [note(effect), shipyards(table, schema.properties.builds, action)],
    order: { draft: "builds", action, verb: action.builds.length ? "Lay them down" : "Build nothing" },
    covers: ofType("jump.lay_down", "jump.orders", "pass"),
  };
}

/** @param {Table} table @param {Schema} field @param {{ builds: S["JumpBuild"][] }} orders */
export function shipyards({ ui }, field, { builds }) {
  if (!field.items) return note(`${field.title}: ${field.description}`);
  const yards = field.items.properties.system,
    yard = kindFor(yards, ui.yard) ?? kindsOf(yards)[0];
  /** @type {Option<number>[]} */
  const options = kindsOf(yards).map(({ const: system, title }) => {
    const ordered = sum(builds.filter((each) => each.system === system).map((each) => each.number ?? 1));
    return [system, ordered ? `${title}: ${ordered} ordered` : title];
  });
  return group(
    field.title,
    note(field.description),
    choice("Where", options, yard.const, (system) => (ui.yard = system)),
    note(yard.description),
    counters(field, builds, { system: yard.const }),
  );
}
