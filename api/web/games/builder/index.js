// The Space Fleet Builder.
import { optionList } from "../../table/options.js";
import { caution, group, note } from "../../ui/layout.js";
import { possessive } from "../../ui/text.js";
import { ofType } from "../shared.js";
import { battle } from "./battle.js";
import { found, nationSheet } from "./nation.js";
import { giveOrders } from "./orders.js";

const isAboutATrade = ofType(
  "builder.accept_trade",
  "builder.cancel_trade",
  "builder.block_trade",
  "builder.approve_trade",
  "builder.answer_deal",
);
/** @param {S["PlayOption"]} option */
const isARuling = (option) =>
  option.id === "no-ruling" || ofType("builder.rule_on", "builder.rank_claims")(option);

/** @type {Game<S["BuilderView"]>} */
export const builder = {
  hasBattles: true,
  pointer:
    "Each turn, put your action dice on tasks with the + buttons, and seal. Harvest to keep your hold filled " +
    "and to pay for ships, and scout to find a colony site.",
  sealed: ({ books, stage }) => (stage === "orders" ? books[0]?.orders : null),
  waitsFor: (game) =>
    game.awaits_ruling ||
    game.battles.some((each) => each.awaiting.some((party) => typeof party === "string"))
      ? "the referee"
      : undefined,
  screen(table, game) {
    const [founding] = table.forms("builder.found"),
      [form] = table.forms("builder.orders");
    if (founding) return found(table, founding);
    const screen = battle(table, game) ?? (form ? giveOrders(table, game, form) : {});
    const trades = table.options.filter(isAboutATrade);
    const faults = game.trades.flatMap((each) => each.faults);
    const leases = game.leases.map(({ service, lender, hirer, last_turn }) =>
      note(`${table.name(hirer)} has ${possessive(table.name(lender))} ${service} until turn ${last_turn}.`),
    );
    const rulings = table.options.filter(isARuling);
    return {
      ...screen,
      ...(rulings.length > 0 && { prompt: "The game waits for your ruling." }),
      body: [
        rulings.length > 0 && group("Waiting for you", optionList(table, rulings)),
        trades.length + leases.length > 0 &&
          group(
            "Trades",
            leases,
            faults.map((each) => caution(`As things stand, a trade will fail: ${each}`)),
            optionList(table, trades),
          ),
        screen.body,
      ],
      covers: (each) => isAboutATrade(each) || isARuling(each) || Boolean(screen.covers?.(each)),
    };
  },
  fleet: (table, game) =>
    game.nations
      .toSorted((a, b) => Number(b.seat === game.you) - Number(a.seat === game.you))
      .map((each) => nationSheet(table, game, each)),
};
