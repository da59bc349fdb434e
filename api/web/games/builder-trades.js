import { amount, ask, button, counted, group, h, listed, member, note, primary, row } from "../dom.js";
import { RESOURCES, goods, shipName } from "./builder-ships.js";

/** @param {Seating} table @param {S["BuilderView"]} game */
export function trades(table, game) {
  const nameOf = (/** @type {number} */ seat, /** @type {number} */ id) =>
    game.nations
      .find((each) => each.seat === seat)
      ?.fleet.filter(({ ship }) => ship.id === id)
      .map(({ ship }) => shipName(ship))
      .join() || `ship ${id}`;
  const described = (/** @type {number} */ seat, /** @type {S["BuilderBundle"]} */ bundle) =>
    listed([
      ...RESOURCES.flatMap((name) => (bundle.goods?.[name] ? [`${bundle.goods[name]} ${name}`] : [])),
      ...(bundle.ships ?? []).map((id) => nameOf(seat, id)),
      ...(bundle.technology ?? []).map((stat) => `${stat} research`),
      ...(bundle.yard_turns ? [`a Shipyard for ${counted(bundle.yard_turns, "turn")}`] : []),
      ...(bundle.escort_turns ? [`an escort for ${counted(bundle.escort_turns, "turn")}`] : []),
    ]);

  /** @param {string} title @param {number} seat @param {S["BuilderWares"]} wares @param {Required<S["BuilderBundle"]>} bundle */
  const side = (title, seat, wares, bundle) =>
    group(
      title,
      goods(bundle.goods, wares.goods),
      row(
        wares.ships.map((id) => member(nameOf(seat, id), bundle.ships, id)),
        wares.technology.map((stat) => member(`${stat} research`, bundle.technology, stat)),
      ),
      row(
        wares.yard && amount("Turns of a Shipyard", 0, (turns) => (bundle.yard_turns = turns), 0, 100),
        wares.escort && amount("Turns of escort", 0, (turns) => (bundle.escort_turns = turns), 0, 100),
      ),
    );
  const offer = (/** @type {S["BuilderTradeForm"]} */ form) => {
    const [give, take] = [0, 1].map(() => ({
      goods: {},
      ships: [],
      technology: [],
      yard_turns: 0,
      escort_turns: 0,
    }));
    const body = [
      side("You give", game.you ?? 0, form.give, give),
      side("You get", form.to, form.take, take),
    ];
    return ask(`A trade with ${table.name(form.to)}`, body, "Offer it", () =>
      table.act({ type: form.type, to: form.to, give, take }),
    );
  };

  const open = game.trades
    .filter(({ trade }) => trade.status !== "closed")
    .map(({ trade, faults }) => {
      const { offered_by, to } = trade,
        same = (/** @type {{ offered_by: number, to?: number }} */ each) =>
          each.offered_by === offered_by && (each.to ?? game.you) === to;
      return h(
        "div",
        { class: "offer" },
        h(
          "p",
          {},
          table.chip(offered_by),
          ` offers ${described(offered_by, trade.give)} to `,
          table.chip(to),
          `, for ${described(to, trade.take)}.`,
        ),
        note(trade.status === "agreed" && "Agreed, for when the turn resolves. ", faults.join("; ")),
        row(
          table
            .actions("builder.accept_trade")
            .filter(same)
            .map((action) => primary("Accept", () => table.act(action))),
          table
            .actions("builder.cancel_trade")
            .filter(same)
            .map((action) => button("Call it off", () => table.act(action))),
          table
            .forms("builder.block_trade")
            .filter(same)
            .map((form) => table.asking("Block it", form.type, { fixed: { offered_by, to } })),
        ),
      );
    });
  const leases = game.leases.map(({ service, lender, hirer, last_turn }) =>
    note(`${table.name(hirer)} has ${table.name(lender)}'s ${service} until turn ${last_turn}.`),
  );
  const partners = table
    .forms("builder.offer_trade")
    .map((form) => button(`Trade with ${table.name(form.to)}…`, () => offer(form)));
  return open.length + leases.length + partners.length > 0 && group("Trades", open, leases, row(partners));
}
