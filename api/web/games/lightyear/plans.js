// Standing orders in Ledger and Lightyear.
import { addToPlan } from "../../table/plan.js";
import { amount, button, choice } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { group, note, row } from "../../ui/layout.js";
import { titled } from "../../ui/text.js";
import { cellName } from "../shared.js";

/** @param {Table} table @param {S["LightyearView"]} game @param {string} key The chosen ship or planet. */
export function standingOrders(table, game, key) {
  const ship = game.ships.find((each) => `ship:${each.seat}:${each.id}` === key),
    planet = game.planets.find((each) => `planet:${each.id}` === key);
  const buttons = [
    ship && button("Go to…", () => (table.ui.goingTo = key)),
    ship && ship.sheet?.ratings.hold ? button("Mine and haul…", () => haul(table, game, ship)) : null,
    ship?.kind === "scout" &&
      button("Keep exploring", () => employ(table, { type: "lightyear.explore", ship: ship.id })),
    planet?.facilities.includes("research_facility") &&
      button("Research up to…", () => research(table, game, planet)),
  ];
  return (
    table.plan.isPossible && buttons.some(Boolean) && group("Standing orders, for many turns", row(buttons))
  );
}

/** @param {Table} table @param {S["LightyearHaul"] | S["LightyearExplore"]} step */
const employ = (table, step) =>
  addToPlan(
    table,
    step,
    (other) =>
      (other.type === "lightyear.haul" || other.type === "lightyear.explore") && other.ship === step.ship,
  );

/** While the player picks where a ship is to go.
 * @param {Table} table @param {S["LightyearView"]} game @param {string} key @param {string} name
 * @returns {GameScreen | undefined} */
export function destinations(table, { ships, map, planets, you }, key, name) {
  const ship = ships.find((each) => `ship:${each.seat}:${each.id}` === key);
  if (!ship || table.ui.goingTo !== key) return undefined;
  /** @type {Option<S["Hex"]>[]} */
  const places = [
    ...planets
      .filter((each) => [null, you].includes(each.owner))
      .map((each) => place(each.cell, `Planet ${each.id}`)),
    ...map.ore_fields.map((each) => place(each, "Ore field")),
    ...map.crystal_fields.map((each) => place(each, "Crystal field")),
    ...map.empty.map((each) => place(each, "Empty space")),
  ];
  const go = (/** @type {S["Hex"] | null} */ to) => {
    table.ui.goingTo = null;
    if (to) addToPlan(table, { type: "lightyear.go_to", ship: ship.id, to });
  };
  return {
    prompt: `Tap the explored cell that ${name} is to go to, over as many turns as it takes.`,
    body: row(
      choice("Or choose it", /** @type {Option<S["Hex"] | null>[]} */ (places), null, go),
      button("Cancel", () => go(null)),
    ),
    covers: () => true,
    marks: places.map(([to, label]) => ({
      at: `cell:${to.q},${to.r}`,
      tone: "go",
      label: `Go to ${label}`,
      run: () => go(to),
    })),
    follow: [key],
  };
}

/** @param {S["Hex"]} cell @param {string} what @returns {Option<S["Hex"]>} */
const place = (cell, what) => [cell, `${what} at ${cellName(cell)}`];

/** @param {S["Hex"]} a @param {S["Hex"]} b */
const distance = (a, b) => Math.max(...[a.q - b.q, a.r - b.r, a.q + a.r - b.q - b.r].map(Math.abs));

/** @param {Table} table @param {S["LightyearView"]} game @param {S["LightyearToken"]} ship */
function haul(table, { map, planets, you }, ship) {
  const fields = [
    ...map.ore_fields.map((each) => place(each, "Ore field")),
    ...map.crystal_fields.map((each) => place(each, "Crystal field")),
  ].toSorted(([a], [b]) => distance(a, ship.cell) - distance(b, ship.cell));
  /** @type {Option<number>[]} */
  const own = planets.filter((each) => each.owner === you).map((each) => [each.id, `Planet ${each.id}`]);
  if (!fields.length) return ask("Mine and haul", () => note("No field has been found yet. Explore first."));
  if (!own.length) return ask("Mine and haul", () => note("You have no planet to unload at."));
  /** @type {S["LightyearHaul"]} */
  const step = { type: "lightyear.haul", ship: ship.id, field: fields[0][0], planet: own[0][0] };
  const body = () => [
    choice("Mine, nearest first", fields, step.field, (value) => (step.field = value)),
    choice("Unload at", own, step.planet, (value) => (step.planet = value)),
    note(
      "It fills its hold, unloads, and goes back. When the field is used up, it takes the nearest of the same kind.",
    ),
  ];
  return ask("Mine and haul", body, "Add to my plan").then((isWanted) => isWanted && employ(table, step));
}

/** @param {Table} table @param {S["LightyearView"]} game @param {S["LightyearPlanet"]} planet */
function research(table, { factions, you }, planet) {
  /** @type {Record<string, number>} */
  const levels = factions.find((each) => each.seat === you)?.technologies ?? {};
  /** @type {Option<any>[]} */
  const options = Object.entries(levels).map(([name, level]) => [name, `${titled(name)}, now ${level}`]);
  /** @type {S["LightyearResearchTo"]} */
  const step = {
    type: "lightyear.research_to",
    planet: planet.id,
    technology: "command",
    level: levels.command + 1,
  };
  const body = () => [
    choice("Technology", options, step.technology, (technology) =>
      Object.assign(step, { technology, level: levels[technology] + 1 }),
    ),
    amount("Up to level", step.level, (value) => (step.level = value), {
      min: levels[step.technology] + 1,
      max: 1000,
    }),
    note(`Each level is researched as soon as Planet ${planet.id} has the Crystal for it.`),
  ];
  return ask("Research up to a level", body, "Add to my plan").then(
    (isWanted) => isWanted && addToPlan(table, step),
  );
}
