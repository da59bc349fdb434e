import {
  amount,
  button,
  counted,
  grid,
  group,
  h,
  member,
  note,
  primary,
  remover,
  row,
  spoken,
  sum,
  tick,
  titled,
  words,
} from "../dom.js";
import { battle } from "./builder-battle.js";
import { RESOURCES, designs, goods, shipName } from "./builder-ships.js";
import { trades } from "./builder-trades.js";

/** @typedef {S["BuilderOrdersForm"]["tasks"][0]} Task */

/** @param {Seating} table @param {S["BuilderView"]} game @returns {Desk} */
export function desk(table, game) {
  const [founding] = table.forms("builder.found"),
    [form] = table.forms("builder.orders");
  const turn = founding
    ? found(table, founding)
    : (battle(table, game) ?? (form && giveOrders(table, game, form)));
  const start = { sheet: game.nations.find((each) => each.seat === game.you)?.sheet };
  const revise = table
    .forms("builder.revise")
    .map(({ type }) => table.asking("Edit the sheet", type, { start }));
  return {
    ...turn,
    leastScale: 0.65,
    orders: [turn?.orders, trades(table, game), game.is_referee ? powers(table, game) : row(revise)],
    fleet: game.nations
      .toSorted((a, b) => Number(b.seat === game.you) - Number(a.seat === game.you))
      .map((nation) => sheet(table, game, nation)),
  };
}

/** @param {Seating} table @param {S["BuilderFoundForm"]} form @returns {Omit<Desk, "fleet">} */
function found(table, form) {
  const draft = table.draft("found", () => ({
    name: "",
    races: "",
    history: "",
    ships: structuredClone(table.actions("builder.found")[0]?.ships ?? []),
  }));
  const spent = sum(
    draft.ships.map((design) => form.hulls.find((each) => each.hull.kind === design.hull)?.hull.bp ?? 0),
  );
  const fallback = `${table.name(table.seat ?? 1).slice(0, 60)}'s fleet`;
  const send = () => {
    const races = draft.races
      .split(",")
      .map((each) => each.trim())
      .filter(Boolean);
    return table.act({
      type: "builder.found",
      sheet: { name: draft.name.trim() || fallback, races, history: draft.history },
      ships: draft.ships,
    });
  };
  return {
    prompt: "Name your nation, and buy its fleet. The Colony ship is free.",
    orders: [
      row(
        primary("Found the nation", send),
        h("p", { class: spent > form.budget ? "total over" : "total" }, `${spent} of ${form.budget} BP`),
      ),
      !draft.ships.some((each) => each.hull === "shipyard") &&
        note("Without a Shipyard, you can build only in a hired one."),
      row(
        words("Nation", draft.name, (value) => (draft.name = value), { placeholder: fallback }),
        words("Races", draft.races, (value) => (draft.races = value)),
      ),
      words("History", draft.history, (value) => (draft.history = value), { rows: 2 }),
      designs(table, draft.ships, form, (hull) => `${hull.bp} BP`, 99),
    ],
  };
}

/** @param {Seating} table @param {S["BuilderBooks"]} books @param {Task} task */
function taskName(table, books, task) {
  const roll = task.type === "harvest" ? `harvest_${task.resource}` : task.type;
  const bonus = sum(
    books.roll_bonuses.find((each) => each.roll === roll)?.modifiers.map((each) => each.amount) ?? [],
  );
  const plus = bonus ? ` (${bonus > 0 ? "+" : ""}${bonus})` : "";
  switch (task.type) {
    case "research": {
      const project = books.projects.find((each) => each.name === task.project);
      return `Research ${task.project} ${project?.progress}/${project?.needed}${plus}`;
    }
    case "raid":
      return `Raid ${typeof task.target === "number" ? table.name(task.target) : task.target}${plus}`;
    case "repair":
      return task.ship ? `Repair ship ${task.ship}` : "Repair the fleet";
    case "train":
      return `Train wing ${task.wing} of ship ${task.ship}`;
    default:
      return titled(roll) + plus;
  }
}

/** @param {Seating} table @param {S["BuilderView"]} game @param {S["BuilderOrdersForm"]} form @returns {Omit<Desk, "fleet">} */
function giveOrders(table, game, form) {
  const [books] = game.books,
    { changed } = table;
  const orders = table.draft("orders", () => {
    const {
      tasks = [],
      builds = [],
      scrap = [],
      restock = [],
      jettison = {},
      then_inactive = false,
    } = structuredClone(books.orders) ?? {};
    return { tasks, builds, scrap, restock, jettison, then_inactive };
  });
  const left = form.dice - sum(orders.tasks.map((task) => ("dice" in task ? (task.dice ?? 1) : 1)));
  const add = (/** @type {Task} */ task) => () => (orders.tasks.push({ ...task }), changed());
  const tasks = orders.tasks.map((task, n) =>
    h(
      "div",
      { class: "item" },
      row(
        h("p", {}, taskName(table, books, task)),
        "dice" in task &&
          (left > 0 || task.dice !== 1) &&
          amount(
            "Dice",
            task.dice ?? 1,
            (dice) => ((task.dice = dice), changed()),
            1,
            (task.dice ?? 1) + left,
          ),
      ),
      remover(orders.tasks, n, changed),
    ),
  );
  /** @type {Mark[]} */
  const marks = (left > 0 ? form.tasks : []).flatMap((task) => {
    const label = taskName(table, books, task),
      run = add(task);
    if (task.type === "raid")
      return /** @type {Mark[]} */ ([{ on: `fleet:${task.target}`, tone: "foe", label, run }]);
    if (task.type === "repair" || task.type === "train")
      return task.ship ? [{ on: `ship:${game.you}:${task.ship}`, tone: "go", label, run }] : [];
    const maker = { metal: "mining", fuel: "refinery", water: "colony" }[
      task.type === "harvest" ? task.resource : "water"
    ];
    const ship =
      task.type === "harvest" &&
      game.nations.find((each) => each.seat === game.you)?.fleet.find((each) => each.ship.hull.kind === maker)
        ?.ship;
    return ship
      ? [{ on: `ship:${game.you}:${ship.id}`, tone: "own", label: `${shipName(ship)}: ${label}`, run }]
      : [];
  });
  const sealed = books.orders !== null;
  return {
    prompt: sealed
      ? "Your orders are sealed. You can change them until the others have sealed theirs."
      : `Spend ${form.dice} action ${form.dice === 1 ? "die" : "dice"}, then seal your orders.`,
    marks,
    orders: [
      note(
        `${RESOURCES.map((name) => `${books.hold[name]} ${name}`).join(" · ")} · room for ${books.storage}`,
        !books.escorted && ". With no escort, work risks pirates.",
      ),
      group(
        `Tasks: ${left} of ${form.dice} dice left`,
        tasks,
        left > 0 && row(form.tasks.map((task) => button(taskName(table, books, task), add(task)))),
      ),
      row(
        primary(sealed ? "Replace my orders" : "Seal orders", () =>
          table.act({ type: "builder.orders", ...orders }),
        ),
      ),
      (form.hulls.length > 0 || form.queued > 0) &&
        group(
          "Shipyard",
          books.builds.map((build, n) =>
            row(h("p", {}, progress(build)), member("Scrap", orders.scrap, n + 1)),
          ),
          form.hulls.length > 0 &&
            designs(
              table,
              orders.builds,
              form,
              (hull) => `${hull.metal} metal, ${hull.exotics} exotics, ${counted(hull.turns, "turn")}`,
              form.free_places,
            ),
        ),
      form.restock.length > 0 &&
        row(form.restock.map((ship) => member(`Restock the wings of ship ${ship}`, orders.restock, ship))),
      h(
        "details",
        {},
        h("summary", {}, "Jettison, or go away"),
        goods(orders.jettison, form.hold),
        tick("Be inactive after this turn", orders.then_inactive, (value) => (orders.then_inactive = value)),
      ),
    ],
  };
}

/** @param {S["BuilderBuild"]} build */
function progress({ design, paid, cost, turns, turns_needed }) {
  return `${titled(design.hull)}: ${paid.metal}/${cost.metal} metal, ${paid.exotics}/${cost.exotics} exotics, ${turns}/${turns_needed} turns`;
}

/** @param {Seating} table @param {S["BuilderView"]} game */
function powers(table, game) {
  const seats = table.seatOptions(
    game.nations.filter((each) => each.sheet && !each.out).map((each) => each.seat),
  );
  /** @type {Option<number | string>[]} */
  const parties = [...seats, ...game.npcs.map(({ name }) => /** @type {Option<string>} */ ([name, name]))];
  /** @type {import("../schema.js").Offers} */
  const offers = {
    seat: (holder) =>
      holder.type === "builder.add_site"
        ? [[null, "Everyone"], ...seats]
        : holder.type === "builder.set_active"
          ? table.seatOptions(game.nations.map((each) => each.seat))
          : seats,
    met_by: () => seats,
    attacker: () => parties,
    defender: () => parties.toReversed(),
    ship: (holder) =>
      game.nations
        .find((each) => each.seat === holder.seat)
        ?.fleet.map(({ ship }) => [ship.id, shipName(ship)]) ?? [],
  };
  const types = new Set(
    table.legal.forms
      .map((form) => form.type)
      .filter((type) => type !== "builder.command" && type !== "builder.block_trade"),
  );
  return (
    types.size > 0 &&
    group(
      "The referee's powers",
      row([...types].map((type) => table.asking(titled(type).replace("npc", "NPC"), type, { offers }))),
    )
  );
}

/** @param {Seating} table @param {S["BuilderView"]} game @param {S["BuilderNationView"]} nation */
function sheet(table, game, { seat, sheet, fleet, bonuses, active, out }) {
  const books = game.books.find((each) => each.seat === seat);
  const facts = [
    ...bonuses.map(
      ({ name, amount, effect }) => `${name}: ${amount > 0 ? "+" : ""}${amount} ${spoken(effect)}`,
    ),
    ...(books?.builds.map(progress) ?? []),
    ...(books?.projects
      .filter((each) => each.progress || each.reward)
      .map(({ name, progress, needed }) => `Research, ${name}: ${progress}/${needed}`) ?? []),
    ...(books?.deposits.map(
      ({ resource, harvests_left }) => `A site of ${resource}, for ${counted(harvests_left, "harvest")}`,
    ) ?? []),
    ...(books?.sites.map(({ name, value }) => `${name}, a colony site worth ${value}`) ?? []),
  ];
  const rows = fleet.map(({ ship, stats }) => [
    [
      shipName(ship),
      note(
        [
          ...ship.weapons,
          ...ship.defences,
          ...ship.wings.map((wing) => `${wing.craft} ${wing.skill} ${wing.kind}s`),
        ]
          .map(spoken)
          .join(", "),
      ),
    ],
    `${ship.hp}/${ship.hull.hp}`,
    stats.offense,
    stats.defense,
    stats.mobility,
  ]);
  return [
    h(
      "h3",
      {},
      table.chip(seat),
      sheet && ` · ${sheet.name}`,
      (out || !active) && h("span", { class: "badge" }, out ? "out" : "inactive"),
    ),
    note(sheet?.races?.join(", ")),
    sheet?.history && h("blockquote", {}, sheet.history),
    facts.map((fact) => note(fact)),
    grid(["Ship", "HP", "Off", "Def", "Mob"], rows),
  ];
}
