// A turn's orders: action dice for tasks, and ships to build.
import { addToPlan, queueOrders } from "../../table/plan.js";
import { button, remover, stepper, words } from "../../ui/controls.js";
import { fields } from "../../ui/form.js";
import { caution, described, group, item, note, row } from "../../ui/layout.js";
import { Refusal } from "../../ui/notices.js";
import { initial, kindsOf } from "../../ui/schema.js";
import { same, sum } from "../../ui/values.js";
import { ofType, sections } from "../shared.js";
import { designList, hold, progress } from "./nation.js";

/** @typedef {S["BuilderOrdersForm"]["tasks"][0]} Task */

/** @type {Required<S["BuilderOrders"]>} */
const NO_ORDERS = {
  type: "builder.orders",
  tasks: [],
  builds: [],
  scrap: [],
  restock: [],
  jettison: { water: 0, fuel: 0, metal: 0, exotics: 0 },
  then_inactive: false,
};

/** @param {Task} task */
const diceOf = (task) => ("dice" in task ? (task.dice ?? 1) : 1);

/** An empty box is no task yet. @param {Task} task */
const isWritten = (task) => task.type !== "attempt" || task.words.trim() !== "";

/** @param {Task} a @param {Task} b */
const isSameTask = (a, b) => same({ ...a, dice: 1 }, { ...b, dice: 1 });

/** Every task of the form, with its choice made. @param {Schema} field
 * @returns {{ task: Task, title: string, about: string, thing?: string }[]} */
const tasksIn = (field) =>
  kindsOf(field).flatMap((shape) => {
    if (shape.properties.words) return [];
    const [name, part] =
      Object.entries(/** @type {Record<string, Schema>} */ (shape.properties)).find(
        ([, each]) => each.oneOf,
      ) ?? [];
    if (!name) return [{ task: initial(shape), title: shape.title, about: shape.description }];
    return kindsOf(part).map((each) => ({
      task: { ...initial(shape), [name]: each.const },
      title: `${shape.title}: ${each.title}`,
      about: [each.description, shape.description].filter(Boolean).join(" "),
      thing: each["x-thing"],
    }));
  });

/** Tasks that the referee rules on. @param {Schema} field @param {Task[]} tasks @param {number} left */
function ownWords(field, tasks, left) {
  const shape = kindsOf(field).find((each) => each.properties.words);
  if (!shape) return null;
  const { title, maxLength } = shape.properties.words;
  const line = (/** @type {Task} */ task, /** @type {number} */ n) =>
    task.type === "attempt" &&
    item(
      [
        words(title, task.words, (value) => (task.words = value), { rows: 2, required: true, maxLength }),
        !isWritten(task) && caution("Until you write something here, this task is left out of your orders."),
      ],
      stepper(shape.title, diceOf(task), (dice) => (task.dice = dice), { min: 1, max: diceOf(task) + left }),
      remover("this task", tasks, n),
    );
  const add = () => {
    if (left < 1) throw new Refusal("Every action die is spent. Take one off another task first.");
    tasks.push({ type: "attempt", words: "", dice: 1 });
  };
  return group(
    "Anything else",
    note(shape.description),
    tasks.map(line),
    row(button(`Add: ${shape.title}`, add)),
  );
}

/** The rest of a draft for this turn goes along, once.
 * @param {Table} table @param {Required<S["BuilderOrders"]>} orders */
function repeat(table, orders) {
  const rest = { ...orders, tasks: [] };
  addToPlan(table, { type: "builder.repeat", tasks: orders.tasks }, (each) => each.type === "builder.repeat");
  if (!table.isAwaited) return;
  if (!same(rest, NO_ORDERS)) addToPlan(table, rest);
  table.drafts.discard("orders");
}

/** @param {Table} table @param {S["BuilderView"]} game @param {S["BuilderOrdersForm"]} form @returns {GameScreen} */
export function giveOrders(table, game, form) {
  const [books] = game.books,
    [{ schema, effect }] = table.formOptions("builder.orders");
  const orders = table.drafts.get("orders", { ...NO_ORDERS, ...books.orders }),
    left = form.dice - sum(orders.tasks.map(diceOf)) - form.dice_a_build * orders.builds.length;
  const tasks = tasksIn(schema.properties.tasks).map((each) => ({
    ...each,
    dice: sum(orders.tasks.filter((given) => isSameTask(given, each.task)).map(diceOf)),
  }));
  const spend = (/** @type {Task} */ task, /** @type {number} */ dice) => {
    const at = orders.tasks.findIndex((each) => isSameTask(each, task));
    const given = !dice ? [] : "dice" in task ? [{ ...task, dice }] : Array(dice).fill(task);
    orders.tasks = orders.tasks.filter((each) => !isSameTask(each, task));
    orders.tasks.splice(at < 0 ? Infinity : at, 0, ...given);
  };
  const line = (/** @type {(typeof tasks)[0]} */ { task, title, about, dice }) =>
    item(
      described(title, about),
      stepper(title, dice, (number) => spend(task, number), { max: dice + left }),
    );
  const { builds } = schema.properties,
    written = { ...orders, tasks: orders.tasks.filter(isWritten) };
  const own = `fleet:${game.you}`,
    raids = tasks.filter((each) => each.task.type === "raid" && each.thing);
  return {
    prompt: `Put your action dice on tasks${form.dice_a_build ? " and builds" : ""} (${left < 0 ? `${-left} too many` : `${left} of ${form.dice} left`})${form.dice_a_build ? "" : ", and choose any ships to build"}.`,
    body: [
      hold(table, books),
      sections(table, {
        Tasks: () => [
          !books.escorted && caution("With no escort, work risks pirates."),
          tasks.map(line),
          ownWords(schema.properties.tasks, orders.tasks, left),
          note(effect),
          books.sites.map(({ name, value }) => note(`You know of ${name}, a colony site worth ${value}.`)),
        ],
        Build: () => [
          books.builds.map((each) => note(progress(each))),
          builds.items ? designList(builds, orders.builds) : note(builds.description),
        ],
        "Other orders": () => fields(schema, orders, ["scrap", "restock", "jettison", "then_inactive"]),
      }),
    ],
    more: [
      table.plan.isPossible &&
        written.tasks.length > 0 &&
        row(button("Repeat these tasks every turn", () => repeat(table, written))),
      queueOrders(table, written),
    ],
    order: { draft: "orders", action: written, verb: "Seal orders", sealed: books.orders },
    covers: ofType("builder.orders", "pass"),
    arrows: raids.flatMap(({ thing = "", dice }) =>
      dice ? [/** @type {Arrow} */ ({ from: own, to: thing, tone: "foe" })] : [],
    ),
    follow: [own, `ship:${game.you}:1`],
    tall: true,
  };
}
