// The seat's plan, in the orders column and on the map.
import { h } from "../libraries.js";
import { roundWord } from "../state/client.js";
import { button, choice, primary, quiet, tick } from "../ui/controls.js";
import { caution, item, note, row } from "../ui/layout.js";
import { counted } from "../ui/text.js";
import { roundName } from "./header.js";

const ROUNDS = [1, 3, 5, 10, 20, 50];

const bringIntoSight = () =>
  requestAnimationFrame(() => document.querySelector(".card.plan")?.scrollIntoView({ block: "start" }));

/** An order without an end `replaces` any other for the same subject, behind which it would wait for ever.
 * @param {Table} table @param {S["PlanStep"]} step @param {(other: S["PlanStep"]) => boolean} [replaces] */
export function addToPlan(table, step, replaces = () => false) {
  table.plan.add(structuredClone(step), replaces);
  bringIntoSight();
}

/** For a game of sealed orders: the draft goes at the next turn that the plan takes.
 * @param {Table} table @param {S["Action"]} orders */
export function queueOrders(table, orders) {
  const queue = () => (addToPlan(table, orders), table.drafts.discard("orders"));
  const label = table.isAwaited ? "Add these orders to my plan" : "Give these orders next turn instead";
  return table.plan.isPossible && table.drafts.isEdited("orders") && row(button(label, queue));
}

/** Each step with its words, once the server has given them. @param {Table} table */
function described(table) {
  const { plan, client, view } = table,
    { steps, held } = plan;
  if (!steps.length) return { found: [] };
  if (held?.status === "running" && !plan.isEdited)
    return {
      found: held.steps.flatMap((step, n) => (step.type === "stop" ? [] : { step, ...held.lines[n] })),
    };
  const { value, error } = table.load("plan's words", [steps, view.seq], async () => {
    const { lines } = await client.post("plan/check", { steps });
    return steps.map((step, n) => ({ step, ...lines[n] }));
  });
  return { found: value ?? [], error };
}

/** @param {Table} table @returns {Arrow[]} */
export const planArrows = (table) =>
  table.plan.isPossible && !table.shown.at
    ? described(table).found.flatMap(({ path }) =>
        path.slice(1).map((to, n) => ({ from: path[n], to, tone: "plan" })),
      )
    : [];

/** Where the map is to look while a plan is put together. @param {Table} table */
export const planPlaces = (table) =>
  table.plan.isPossible && table.plan.isEdited ? described(table).found.flatMap(({ path }) => path) : [];

/** @param {Table} table @param {boolean} isMixed */
function settings({ plan, live }, isMixed) {
  const { endsTurns, rounds, asks } = plan.settings,
    round = roundWord(live.ruleset).toLowerCase();
  /** @type {Option<number | null>[]} */
  const spans = ROUNDS.map((each) => [each, `After ${counted(each, round)}`]);
  return [
    choice("Stop and ask me", [...spans, [null, "Only if something happens"]], rounds, (value) =>
      plan.edit({ rounds: value }),
    ),
    isMixed &&
      tick("Also stop once the steps that have an end are done", asks, (value) => plan.edit({ asks: value })),
    tick("End my turns for me", endsTurns, (value) => plan.edit({ endsTurns: value })),
    note(
      "It always stops at a refusal, a new contact, a loss, a dispute or a rewind. ",
      "Against bots it runs at once, as far as it may.",
    ),
  ];
}

/** @param {Child[]} children */
const card = (...children) => h("section", { class: "card plan", "aria-label": "Your plan" }, ...children);

/** @param {Table} table */
export function planCard(table) {
  const { plan } = table,
    { held, isHeld, isEdited, steps } = plan;
  if (!plan.isPossible) return null;
  const ending = held?.status === "done" ? plan.doneAt : held?.reason;
  if (ending && ending !== table.ui.planEnding) bringIntoSight();
  table.ui.planEnding = ending;
  if (!isHeld && !isEdited)
    return (
      held?.status === "done" &&
      plan.doneAt > table.since &&
      card(
        item(
          h("strong", { role: "status" }, "Your plan is done"),
          quiet("Dismiss", () => (plan.doneAt = 0)),
        ),
      )
    );
  const { found, error } = described(table),
    isMixed = found.some((each) => each.endless) && found.some((each) => !each.endless),
    isRunning = held?.status === "running";
  const title = isEdited
    ? `Your plan: ${isHeld ? "changes not sent" : "not started"}`
    : `Your plan ${isRunning ? "is running" : "has stopped"}`;
  const lines = found.map(({ step, text }) =>
    item(
      text,
      quiet("✕", () => plan.remove(step), { "aria-label": `Remove from the plan: ${text}` }),
    ),
  );
  return card(
    h("strong", { role: "status" }, title),
    held?.status === "stopped" && caution(held.reason),
    lines,
    error && h("p", { class: "refusal" }, error),
    (isEdited || !isRunning) &&
      table.isAwaited &&
      table.drafts.isEdited("orders") &&
      caution("Your draft below is not part of the plan. Seal it first, or add it, or it may be lost."),
    row(
      (isEdited || !isRunning) &&
        steps.length > 0 &&
        primary(isHeld && !isEdited ? "Go on with the plan" : "Start the plan", () => plan.start()),
      isRunning && !isEdited && button("Change it", () => plan.edit({})),
      isEdited && quiet(isHeld ? "Discard the changes" : "Discard it", () => plan.edit(undefined)),
      isHeld && button("Drop the plan", () => plan.drop()),
    ),
    isRunning && !isEdited
      ? [
          held.until_round && note(`It stops to ask you in ${roundName(table, held.until_round)}.`),
          !held.ends_turns && note("You end each turn yourself."),
        ]
      : steps.length > 0 && settings(table, isMixed),
  );
}
