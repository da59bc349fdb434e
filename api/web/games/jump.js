import {
  amount,
  ask,
  button,
  choice,
  grid,
  group,
  h,
  listed,
  member,
  named,
  note,
  plain,
  primary,
  remover,
  row,
  spoken,
  sum,
  tick,
  titled,
} from "../dom.js";

const eu = (/** @type {number} */ points) => `${points / 50} EU`;
const hullName = (/** @type {S["JumpHull"]} */ { kind, id }) => `${titled(kind)} ${id}`;

/** @param {Seating} table @param {S["JumpView"]} game @returns {Desk} */
export function desk(table, game) {
  const [founding] = table.forms("jump.found"),
    [form] = table.forms("jump.orders");
  const turn = founding ? found(table, founding) : form ? giveOrders(table, game, form) : { orders: null };
  const waiting =
    game.battles.length && table.live.status === "playing"
      ? "The turn waits for this battle: fight it out, or agree to leave it to the dice."
      : undefined;
  return {
    ...turn,
    leastScale: 0.7,
    prompt: turn.prompt ?? waiting,
    orders: [game.battles.map((each) => battle(table, each)), turn.orders, cards(table, game)],
    fleet: game.books.map((books) => fleet(table, books)),
  };
}

/** @param {Seating} table @param {S["JumpFoundForm"]} form @returns {Omit<Desk, "fleet">} */
function found(table, { races, designs, budget }) {
  const draft = table.draft("found", () => {
    const [standard] = table.actions("jump.found");
    return {
      race: races[0],
      numbers: designs.map(({ kind }) => standard.ships?.find((each) => each.kind === kind)?.number ?? 0),
    };
  });
  const spent = sum(designs.map(({ points }, n) => points * draft.numbers[n]));
  const ships = designs
    .map(({ kind }, n) => ({ kind, number: draft.numbers[n] }))
    .filter((each) => each.number);
  const counters = designs.map(({ kind, points }, n) =>
    amount(
      `${titled(kind)} (${points})`,
      draft.numbers[n],
      (value) => ((draft.numbers[n] = value), table.changed()),
      0,
      200,
    ),
  );
  return {
    prompt: "Declare your race, and buy your first fleet.",
    orders: [
      choice("Race", plain(races), draft.race, (race) => (draft.race = race)),
      h("div", { class: "counters" }, counters),
      h("p", { class: spent > budget ? "total over" : "total" }, `${spent} of ${budget} points`),
      note("50 points are 1 EU. What you keep pays for colonies, at 1 to 4 EU each."),
      row(primary("Found the empire", () => table.act({ type: "jump.found", race: draft.race, ships }))),
    ],
  };
}

/** @param {Seating} table @param {S["JumpView"]} game @param {S["JumpOrdersForm"]} form @returns {Omit<Desk, "fleet">} */
function giveOrders(table, game, form) {
  const [books] = game.books,
    { changed } = table;
  const orders = table.draft("orders", () => {
    const {
      fleets = [],
      starports = [],
      builds = [],
      decommission = [],
      peace_with,
      retreat,
    } = structuredClone(books.orders) ?? {};
    return {
      fleets,
      starports,
      builds,
      decommission,
      peace_with: peace_with ?? [...books.peace_with],
      retreat: retreat ?? books.retreat,
    };
  });
  const busy = orders.fleets.flatMap((each) => each.ships),
    idle = (/** @type {number} */ id) => !busy.includes(id);
  const ports = form.anchorages.filter((each) => [...each.ships, ...each.fixed].some(idle));
  const draft = table.draft("selection", () => ({ system: 0, left: /** @type {number[]} */ ([]) }));
  const port = ports.find((each) => each.system === draft.system) ?? ports[0];
  const nameOf = (/** @type {number} */ id) =>
    books.ships
      .filter((each) => each.hull.id === id)
      .map((each) => hullName(each.hull))
      .join();
  const select = (/** @type {number} */ system) => () => ((draft.system = system), changed());

  /** @type {Mark[]} */
  const marks = ports.map(({ system }) => ({
    on: `system:${system}`,
    tone: system === port.system ? "chosen" : "own",
    label: `Ships in system ${system}`,
    run: select(system),
  }));
  /** @type {Child} */
  let dispatch = null;
  if (port) {
    const here = [...port.ships, ...port.fixed].filter(idle),
      picked = here.filter((id) => !draft.left.includes(id));
    const send = (/** @type {S["JumpFleetOrder"]} */ order) => () => (
      orders.fleets.push(order),
      (draft.left = []),
      changed()
    );
    const movers = picked.filter((id) => port.ships.includes(id));
    const ways = movers.length
      ? port.exits.map(({ exit, to }) => ({
          exit,
          label: to ? `Jump to ${to}` : `Explore point ${exit}`,
          run: send({ ships: movers, jumps: [{ type: "exit", exit }], colonize: false }),
        }))
      : [];
    marks.push(
      ...ways.map(
        ({ exit, label, run }) =>
          /** @type {Mark} */ ({ on: `exit:${port.system}:${exit}`, tone: "go", label, run }),
      ),
    );
    const leave = (/** @type {number} */ id, /** @type {boolean} */ going) => (
      (draft.left = going ? draft.left.filter((each) => each !== id) : [...draft.left, id]),
      changed()
    );
    dispatch = group(
      `Ships in system ${port.system}`,
      ports.length > 1 &&
        row(
          ports.map(({ system }) =>
            button(system, select(system), { "aria-pressed": `${system === port.system}` }),
          ),
        ),
      row(here.map((id) => tick(nameOf(id), picked.includes(id), (going) => leave(id, going)))),
      row(
        ways.map(({ label, run }) => button(label, run)),
        port.colony_cost !== null &&
          picked.length > 0 &&
          button(
            `Colonize (${eu(port.colony_cost)} or more)`,
            send({ ships: picked, jumps: [], colonize: true }),
          ),
      ),
    );
  }

  const fleets = orders.fleets.map((order, n) => {
    const from = form.anchorages.find((each) => [...each.ships, ...each.fixed].includes(order.ships[0]));
    const [first, second = null] = order.jumps ?? [];
    const way = from?.exits.find((each) =>
      first?.type === "exit" ? each.exit === first.exit : first?.type === "to" && each.to === first.system,
    );
    const beyond = (/** @type {number} */ exit) =>
      books.routes.find((route) => route.system === way?.to && route.exit === exit)?.to;
    /** @type {Option<NonNullable<typeof order.jumps>[0] | null>[]} */
    const onward = [[null, "Stop there"]];
    if (way?.to)
      for (const exit of way.onward)
        onward.push([
          { type: "exit", exit },
          beyond(exit) ? `Jump to ${beyond(exit)}` : `Explore point ${exit}`,
        ]);
    else
      for (const nth of [1, 2, 3, 4])
        onward.push([{ type: "unexplored", nth }, `Explore its new point ${nth}`]);
    const where = !first ? "stay" : way?.to ? `to ${way.to}` : "into the unknown";
    return h(
      "div",
      { class: "item" },
      h(
        "div",
        {},
        h("p", {}, `${listed(order.ships.map(nameOf))}: from ${from?.system}, ${where}`),
        row(
          first && choice("Then", onward, second, (jump) => (order.jumps = jump ? [first, jump] : [first])),
          tick("Colonize", order.colonize ?? false, (value) => (order.colonize = value)),
        ),
      ),
      remover(orders.fleets, n, changed),
    );
  });

  const sealed = books.orders !== null;
  return {
    prompt: sealed
      ? "Your orders are sealed. You can change them until the others have sealed theirs."
      : "Tick ships, and click a jump point to send them. Then seal your orders.",
    marks,
    orders: [
      dispatch,
      fleets.length > 0 && group("Fleet orders", fleets),
      form.yards.length > 0 && shipyards(table, form, orders, books),
      form.starport_sites.length > 0 &&
        group(
          `Starports, at ${eu(form.starport_cost)}`,
          row(
            form.starport_sites.map((system) =>
              member(`System ${system}`, orders.starports, system, changed),
            ),
          ),
        ),
      row(
        primary(sealed ? "Replace my orders" : "Seal orders", () =>
          table.act({ type: "jump.orders", ...orders }),
        ),
        note(`Treasury: ${eu(form.treasury)}`),
      ),
      group(
        "Standing orders",
        row(
          choice(
            "Retreat",
            named(/** @type {const} */ (["never", "outgunned", "always"])),
            orders.retreat,
            (value) => (orders.retreat = value),
          ),
          form.rivals.map((seat) =>
            member(
              ["Peace with ", table.chip(seat), books.peace_from.includes(seat) && " (offered)"],
              orders.peace_with,
              seat,
            ),
          ),
        ),
      ),
    ],
  };
}

/** @param {Seating} table @param {S["JumpOrdersForm"]} form
 * @param {{ builds: S["JumpBuild"][], starports: number[], decommission: number[] }} orders
 * @param {S["JumpBooks"]} books */
function shipyards({ changed }, form, { builds, starports, decommission }, books) {
  const funds = form.treasury + form.income - form.upkeep - starports.length * form.starport_cost;
  const spent = sum(
    builds.map(
      ({ kind, number = 1 }) => number * (form.designs.find((each) => each.kind === kind)?.points ?? 0),
    ),
  );
  return group(
    "Economic turn: lay down ships",
    builds.map((build, n) =>
      h(
        "div",
        { class: "item" },
        row(
          choice(
            "Ship",
            form.designs.map(({ kind, points }) => [kind, `${titled(kind)} (${points})`]),
            build.kind,
            (kind) => ((build.kind = kind), changed()),
          ),
          choice("Yard", plain(form.yards, "System "), build.system, (system) => (build.system = system)),
          amount("Number", build.number ?? 1, (number) => ((build.number = number), changed()), 1, 200),
        ),
        remover(builds, n, changed),
      ),
    ),
    row(
      button(
        "Add a ship",
        () => (builds.push({ kind: form.designs[0].kind, system: form.yards[0], number: 1 }), changed()),
      ),
      h("p", { class: spent > Math.max(0, funds) ? "total over" : "total" }, `${spent} of ${funds} points`),
    ),
    funds < 0 && [
      note("Upkeep cannot be paid. Give these up first:"),
      row(books.ships.map(({ hull }) => member(hullName(hull), decommission, hull.id))),
    ],
  );
}

/** @param {Seating} table @param {S["JumpBattleView"]} seen */
function battle(table, { id, system, sides, report }) {
  const sideName = (/** @type {number | null} */ seat) => (seat ? table.name(seat) : "Neutrals");
  const tell = () => {
    const results = sides.map(({ seat }) => ({ seat, lost: /** @type {number[]} */ ([]), retreated: false }));
    const body = sides.map((side, n) =>
      group(
        `${sideName(side.seat)} lost`,
        row(side.ships.map((hull) => member(hullName(hull), results[n].lost, hull.id))),
        side.seat && tick("The rest retreated", false, (value) => (results[n].retreated = value)),
      ),
    );
    return ask("How did the battle go?", body, "Report", () =>
      table.act({ type: "jump.report_battle", battle: id, results }),
    );
  };
  const here = (/** @type {{ battle: string }} */ each) => each.battle === id;
  return group(
    system ? `Battle in system ${system}` : "You command the neutrals in a battle",
    sides.map(({ seat, ships }) =>
      h("p", {}, seat ? table.chip(seat) : "Neutrals", `: ${listed(ships.map(hullName))}`),
    ),
    report?.results.map(({ seat, lost = [], retreated }) =>
      note(
        `Reported: ${sideName(seat)} lost ${
          lost.length
            ? listed(
                sides
                  .find((side) => side.seat === seat)
                  ?.ships.filter((hull) => lost.includes(hull.id))
                  .map(hullName) ?? [],
              )
            : "nothing"
        }${retreated ? ", and retreated" : ""}.`,
      ),
    ),
    row(
      table
        .actions("jump.confirm_battle")
        .filter(here)
        .map((action) => primary("Confirm the report", () => table.act(action))),
      table
        .forms("jump.report_battle")
        .filter(here)
        .map(() => button("Report the result…", tell)),
      table
        .actions("jump.leave_to_dice")
        .filter(here)
        .map((action) => button("Leave it to the dice", () => table.act(action))),
    ),
  );
}

/** Naming and showing cards, and the referee's pen. @param {Seating} table @param {S["JumpView"]} game */
function cards(table, game) {
  const among = (/** @type {number[]} */ systems) => () => plain(systems, "System ");
  const corrections = table.forms("jump.correct").map(({ type, systems, seats, races, designs }) => {
    /** @type {Option<null>} */
    const none = [null, "None"];
    return table.asking("Make a correction", type, {
      offers: {
        system: (holder) => [...among(systems)(), ...(holder.type === "move_ship" ? [none] : [])],
        seat: () => table.seatOptions(seats),
        owner: () => [...table.seatOptions(seats), none],
        race: () => plain(races),
        kind: () => named(designs.map((each) => each.kind)),
        ship: (holder) =>
          game.books
            .find((each) => each.seat === holder.seat)
            ?.ships.map(({ hull }) => [hull.id, hullName(hull)]) ?? [],
      },
    });
  });
  return row(
    table
      .forms("jump.name_system")
      .map((form) => table.asking("Name a system", form.type, { offers: { system: among(form.systems) } })),
    table.forms("jump.disclose").map((form) =>
      table.asking("Show a card", form.type, {
        offers: { system: among(form.systems), to: () => table.seatOptions(form.seats) },
      }),
    ),
    table
      .forms("jump.add_note")
      .map((form) => table.asking("Add a note", form.type, { offers: { system: among(form.systems) } })),
    corrections,
  );
}

/** @param {Seating} table @param {S["JumpBooks"]} books */
function fleet(table, { seat, treasury, income, upkeep, ships, keels, notebook }) {
  const rows = [
    ...ships.map(({ hull, system }) => [hullName(hull), spoken(hull.category), hull.points, system]),
    ...keels.map(({ hull, system, due_turn }) => [
      [hullName(hull), note(`due on turn ${due_turn}`)],
      spoken(hull.category),
      hull.points,
      system,
    ]),
  ];
  return [
    h("h3", {}, table.chip(seat)),
    note(`Treasury ${eu(treasury)}. Every fourth turn: income ${eu(income)}, upkeep ${eu(upkeep)}.`),
    grid(["Ship", "Category", "Points", "System"], rows),
    notebook.flatMap(({ system, notes }) => notes.map((text) => note(`System ${system}: ${text}`))),
  ];
}
