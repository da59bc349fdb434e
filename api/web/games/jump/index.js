// The jump-point campaign.
import { h } from "../../libraries.js";
import { optionList } from "../../table/options.js";
import { chip } from "../../table/seats.js";
import { badge, grid, group, heading, note, para } from "../../ui/layout.js";
import { listed } from "../../ui/text.js";
import { distinct } from "../../ui/values.js";
import { ofType } from "../shared.js";
import { found, layDown } from "./buying.js";
import { hullName, systemName } from "./names.js";
import { draftOrders, giveOrders } from "./orders.js";

const isForBattle = ofType("jump.report_battle", "jump.confirm_battle", "jump.leave_to_dice");

const isAnswer = ofType("jump.answer_gift");

/** @type {Game<S["JumpView"]>} */
export const jump = {
  hasBattles: true,
  pointer:
    "Each card is a star system, and its gold ? buttons are unexplored jump points. Send ships through them, " +
    "colonize what you find, and build ships when the economic turn comes.",
  sealed: ({ books, stage }) => (stage === "orders" ? books[0]?.orders : null),
  waitsFor: (game) => (game.battles.some((each) => each.awaits_referee) ? "the referee" : undefined),
  screen(table, game) {
    const main = mainScreen(table, game),
      answers = table.options.filter(isAnswer);
    if (!answers.length) return main;
    return {
      ...main,
      body: [group("Gifts on offer", optionList(table, answers)), main.body],
      covers: (each) => isAnswer(each) || Boolean(main.covers?.(each)),
    };
  },
  fleet: (table, game) => game.books.length > 0 && game.books.map((books) => empire(table, game, books)),
};

/** @param {Table} table @param {S["JumpView"]} game @returns {GameScreen} */
function mainScreen(table, game) {
  const [form] = table.forms("jump.orders");
  if (table.forms("jump.found").length) return found(table);
  if (table.forms("jump.lay_down").length) return layDown(table);
  if (form) return giveOrders(table, game, form);
  if (table.view.status !== "playing") return {};
  if (!game.battles.length)
    return game.stage !== "setup" && table.formOptions("jump.orders").length ? draftOrders(table, game) : {};
  const isJuror = game.battles.some(({ appeal }) => appeal?.jury?.includes(game.you ?? 0));
  return {
    prompt: isJuror
      ? "The sides of a battle do not agree on its result. You are asked to vote."
      : table.view.battles.length
        ? "The turn waits for a battle. Fight it out, or agree to leave it to the dice."
        : "The turn waits for the result of a battle.",
    body: game.battles.map((each) => battle(table, game, each)),
    covers: (each) => isForBattle(each) || ofType("jump.orders")(each),
    follow: game.battles.map((each) => `system:${each.system}`),
  };
}

/** @param {Table} table @param {S["JumpView"]} game @param {S["JumpBattleView"]} seen */
function battle(table, game, { id, system, sides, report, appeal, stand_in }) {
  const names = (/** @type {S["JumpHull"][]} */ hulls, /** @type {number[]} */ ids) =>
    listed(hulls.filter((each) => ids.includes(each.id)).map(hullName));
  const side = (/** @type {S["JumpSideView"]} */ { seat, ships, cornered }) => {
    const result = report?.results.find((each) => each.seat === seat);
    return [
      para(seat ? chip(table, seat) : "Neutrals", `: ${listed(ships.map(hullName))}`),
      seat && cornered.length > 0 && note(`${names(ships, cornered)} cannot retreat.`),
      report &&
        h(
          "p",
          { class: "caution" },
          `Reported: it lost ${names(ships, result?.lost ?? []) || "nothing"}${result?.retreated ? ", and retreated" : ""}.`,
        ),
    ];
  };
  const options = table.options.filter(
    ({ action, example }) => /** @type {{ battle?: string }} */ (action ?? example).battle === id,
  );
  return group(
    system
      ? `Battle in ${systemName(game, system)}`
      : stand_in === game.you
        ? "You command the neutrals in a battle"
        : "A battle elsewhere",
    appeal &&
      note(
        `The report is not agreed. It goes to ${appeal.to === "referee" ? "the referee" : `a vote of ${listed((appeal.jury ?? []).map((each) => table.name(each)))}`}.`,
      ),
    sides.map(side),
    optionList(table, options),
  );
}

/** A line for each system where the empire has a colony or ships.
 * @param {Table} table @param {S["JumpView"]} game @param {S["JumpBooks"]} books */
function empire(table, game, { seat, treasury_eu, ships, keels, notebook }) {
  const colonies = notebook.filter((each) => each.owner === seat);
  const systems = distinct([...colonies, ...ships, ...keels].map((each) => each.system));
  const line = (/** @type {number} */ system) => {
    const colony = colonies.find((each) => each.system === system);
    return [
      [
        systemName(game, system),
        colony?.yard && badge("builds ships"),
        colony?.occupied && badge("occupied", "refusal"),
      ],
      colony ? `${colony.eu} EU` : "–",
      [
        ships
          .filter((each) => each.system === system)
          .map((each) => hullName(each.hull))
          .join(", "),
        keels
          .filter((each) => each.system === system)
          .map((each) => note(`${hullName(each.hull)}, due on turn ${each.due_turn}`)),
      ],
    ];
  };
  return [
    heading(chip(table, seat)),
    note(`The treasury holds ${treasury_eu} EU.`),
    grid(["System", "Colony", "Ships"], systems.map(line)),
    notebook.flatMap(({ system, notes }) =>
      notes.map((text) => note(`${systemName(game, system)}: ${text}`)),
    ),
  ];
}
