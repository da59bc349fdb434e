// A turn's orders, for an empire of any size: one system's ships at a time.
import { h } from "../../libraries.js";
import { addToPlan, planPlaces, queueOrders } from "../../table/plan.js";
import { button, choice, remover, tick } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { fields, ticks } from "../../ui/form.js";
import { described, group, item, note, row } from "../../ui/layout.js";
import { kindFor, kindsOf } from "../../ui/schema.js";
import { counted, listed } from "../../ui/text.js";
import { ofType, sections, selection } from "../shared.js";
import { shipyards } from "./buying.js";
import { hullName, systemName } from "./names.js";

const FEW_SYSTEMS = 4;
/** @typedef {Required<Omit<S["JumpOrders"], "hold_builds">> & { hold_builds?: boolean }} Orders */

/** @type {Orders} */
const NO_ORDERS = {
  type: "jump.orders",
  fleets: [],
  starports: [],
  builds: [],
  decommission: [],
  peace_with: null,
  retreat: null,
};

/** A system where the empire has ships, with its part of the form.
 * @typedef {S["JumpAnchorage"] & { shape: Schema, idle: number[] }} Port */

/** Where the ships are, for a draft that is made before the server has a form for the turn.
 * @param {S["JumpBooks"]} books @returns {S["JumpAnchorage"][]} */
const anchorages = ({ seat, ships, notebook, routes }) =>
  notebook.flatMap(({ system, jump_points, owner }) => {
    const hulls = ships.filter((each) => each.system === system).map((each) => each.hull);
    const exits = Array.from({ length: jump_points }, (_, n) => ({
      exit: n + 1,
      to: routes.find((each) => each.system === system && each.exit === n + 1)?.to ?? null,
      onward: [],
    }));
    const [fixed, mobile] = [false, true].map((jumps) =>
      hulls.filter((h) => h.jumps === jumps).map((h) => h.id),
    );
    return hulls.length
      ? [{ system, ships: mobile, fixed, exits, colony_cost: owner === seat ? null : 0 }]
      : [];
  });

/** While the turn waits for others. @param {Table} table @param {S["JumpView"]} game @returns {GameScreen} */
export function draftOrders(table, game) {
  const { order, ...screen } = giveOrders(table, game, { anchorages: anchorages(game.books[0]) });
  table.drafts.keepForNextTurn("orders");
  return {
    ...screen,
    prompt: `The turn waits for others. Meanwhile you can draft your orders for turn ${game.turn + 1}.`,
    body: [note("The draft stays on this device. You seal it once that turn begins."), screen.body],
  };
}

/** @param {Table} table @param {S["JumpView"]} game @param {Pick<S["JumpOrdersForm"], "anchorages">} form @returns {GameScreen} */
export function giveOrders(table, game, form) {
  const [books] = game.books,
    [{ schema, effect }] = table.formOptions("jump.orders");
  const orders = table.drafts.get("orders", { ...NO_ORDERS, ...(game.stage === "orders" && books.orders) }),
    busy = orders.fleets.flatMap((each) => each.ships);
  /** @type {Port[]} */
  const ports = form.anchorages.map((each) => ({
    ...each,
    shape: kindsOf(schema.properties.fleets).filter(
      (shape) => shape["x-thing"] === `system:${each.system}`,
    )[0],
    idle: [...each.ships, ...each.fixed].filter((id) => !busy.includes(id)),
  }));
  const waiting = ports.filter((each) => each.idle.length);
  const {
    chosen: port,
    marks,
    row: pickers,
  } = selection(table, "system", waiting, ({ system, idle }) => ({
    id: system,
    label: `${systemName(game, system)}: ${counted(idle.length, "ship")}`,
    at: `system:${system}`,
  }));
  /** @type {Option<number>[]} */
  const systems = waiting.map(({ system, idle }) => [
    system,
    `${systemName(game, system)}: ${counted(idle.length, "ship")}`,
  ]);
  const next = () => (table.ui.system = waiting[(waiting.indexOf(port) + 1) % waiting.length].system);
  const chooser =
    waiting.length > FEW_SYSTEMS
      ? row(
          choice(
            `Ships with no orders, in ${waiting.length} systems`,
            systems,
            port.system,
            (system) => (table.ui.system = system),
          ),
          button("Next", next, { repeats: true }),
        )
      : waiting.length > 1 && pickers();
  const sending = port && dispatch(table, game, port, orders);
  const portOf = (/** @type {S["JumpFleetOrder"]} */ order) =>
    ports.find((each) => [...each.ships, ...each.fixed].includes(order.ships[0]));
  const has = (/** @type {string} */ name) => !("const" in schema.properties[name]);
  const fleets = () => [
    chooser,
    sending?.body,
    orders.fleets.length > 0 &&
      group(
        "Fleet orders",
        orders.fleets.map((order, n) => fleetOrder(game, portOf(order), orders.fleets, n)),
      ),
    note(effect),
  ];
  return {
    prompt: [
      port
        ? "Tap a green jump point to send the ticked ships."
        : ports.length
          ? "Every ship has an order."
          : "You have no ships.",
      has("builds") && "You can build this turn.",
      port || has("builds") ? "Then seal your orders." : "Seal your orders to go on.",
    ]
      .filter(Boolean)
      .join(" "),
    body: sections(table, {
      ...(ports.length > 0 && { Fleets: fleets }),
      Build: () => [
        note(effect),
        schema.properties.hold_builds && [
          tick(schema.properties.hold_builds.title, orders.hold_builds ?? false, (holds) =>
            holds ? (orders.hold_builds = true) : delete orders.hold_builds,
          ),
          note(schema.properties.hold_builds.description),
        ],
        shipyards(table, schema.properties.builds, orders),
        fields(schema, orders, ["starports"]),
      ],
      "Peace and retreat": () => fields(schema, orders, ["peace_with", "retreat", "decommission"]),
    }),
    more: queueOrders(table, orders),
    order: { draft: "orders", action: orders, verb: "Seal orders", sealed: books.orders },
    covers: ofType("jump.orders", "pass"),
    marks: [
      ...marks,
      ...(sending?.marks ?? []),
      ...orders.fleets.flatMap((order) => usedExit(portOf(order), order)),
    ],
    arrows: orders.fleets.flatMap((order) => route(books, portOf(order), order)),
    follow: port
      ? [
          `system:${port.system}`,
          ...port.exits.flatMap(({ to }) => (to ? `system:${to}` : [])),
          ...planPlaces(table),
        ]
      : [],
  };
}

/** @param {Table} table @param {S["JumpView"]} game @param {Port} port @param {Orders} orders */
function dispatch(table, game, port, orders) {
  const { ui } = table,
    { system, idle, shape, exits } = port;
  // All are ticked until the player says otherwise.
  if (ui.ticked?.of !== `${game.turn} ${system} ${idle}`)
    ui.ticked = { of: `${game.turn} ${system} ${idle}`, ships: [...idle] };
  /** @type {number[]} */
  const ticked = ui.ticked.ships,
    movers = ticked.filter((id) => port.ships.includes(id));
  const ways = exits.flatMap(({ exit }) => {
    /** @type {S["JumpByExit"][]} */
    const jumps = [{ type: "exit", exit }];
    const way = kindFor(shape.properties.jumps, jumps);
    return way && movers.length
      ? [{ way, run: () => orders.fleets.push({ ships: movers, jumps, colonize: false }) }]
      : [];
  });
  const settle = () => orders.fleets.push({ ships: [...ticked], jumps: [], colonize: true });
  return {
    body: group(
      `Ships in ${systemName(game, system)}`,
      ticks(
        kindsOf(shape.properties.ships).filter((each) => idle.includes(each.const)),
        ticked,
      ),
      h(
        "div",
        { class: "stack" },
        port.colony_cost !== null &&
          ticked.length > 0 &&
          button(
            described(
              "Stay, and colonize",
              `${kindFor(shape.properties.jumps, [])?.description} ${shape.properties.colonize.description}`,
            ),
            settle,
          ),
        ways.map(({ way, run }) => button(described(way.title, way.description), run)),
        table.plan.isPossible &&
          movers.length > 0 &&
          game.books[0].notebook.length > 1 &&
          button(described("A route of many turns…", "To any system in your notebook."), () =>
            longRoute(table, game, system, movers),
          ),
      ),
    ),
    marks: ways.map(
      ({ way, run }) =>
        /** @type {Mark} */ ({
          at: way["x-thing"],
          tone: "go",
          label: `Send them ${way.title.replace(/^T/, "t")}`,
          run,
        }),
    ),
  };
}

/** @param {Table} table @param {S["JumpView"]} game @param {number} from @param {number[]} ships */
async function longRoute(table, game, from, ships) {
  /** @type {Option<number>[]} */
  const systems = game.books[0].notebook.flatMap(({ system }) =>
    system === from ? [] : [[system, systemName(game, system)]],
  );
  /** @type {Required<S["JumpGoTo"]>} */
  const step = { type: "jump.go_to", ships, to: systems[0][0], colonize: false };
  const body = () => [
    choice("To", systems, step.to, (value) => (step.to = value)),
    tick("Colonize it on arrival", step.colonize, (value) => (step.colonize = value)),
    note(
      "The plan seals your orders each turn, with these jumps alone. To give others too, add them to the plan.",
    ),
  ];
  if (await ask("A route of many turns", body, "Add to my plan")) addToPlan(table, step);
}

/** @param {S["JumpView"]} game @param {Port | undefined} port @param {S["JumpFleetOrder"][]} fleets @param {number} n */
function fleetOrder(game, port, fleets, n) {
  const order = fleets[n],
    hulls = game.books[0].ships.filter((each) => order.ships.includes(each.hull.id));
  const names = listed(hulls.map((each) => hullName(each.hull))) || "Ships that are gone",
    ways = port?.shape.properties.jumps;
  /** @type {Option<any>[]} */
  const options = kindsOf(ways).map((each) => [each.const, each.title]);
  return item(
    port && [
      choice(
        `${names}, from ${systemName(game, port.system)}`,
        options,
        order.jumps,
        (jumps) => (order.jumps = jumps),
      ),
      tick(
        port.shape.properties.colonize.title,
        order.colonize ?? false,
        (value) => (order.colonize = value),
      ),
    ],
    remover(`the order for ${names}`, fleets, n),
  );
}

/** @param {Port | undefined} port @param {S["JumpFleetOrder"]} order @returns {Mark[]} */
function usedExit(port, { jumps }) {
  const at = port && kindFor(port.shape.properties.jumps, jumps)?.["x-thing"];
  return at ? [{ at, tone: "chosen", label: "An order uses this jump point" }] : [];
}

/** As far as the empire knows the way. @param {S["JumpBooks"]} books @param {Port | undefined} port
 * @param {S["JumpFleetOrder"]} order @returns {Arrow[]} */
function route({ routes }, port, { jumps = [] }) {
  /** @type {Arrow[]} */
  const arrows = [];
  let system = port?.system;
  for (const jump of jumps) {
    const link = routes.find(
      (each) =>
        each.system === system &&
        (jump.type === "exit" ? each.exit === jump.exit : jump.type === "to" && each.to === jump.system),
    );
    if (link) arrows.push({ from: `exit:${system}:${link.exit}`, to: `system:${link.to}`, tone: "go" });
    else if (system && jump.type === "exit") arrows.push({ from: `exit:${system}:${jump.exit}`, tone: "go" });
    system = link?.to;
  }
  return arrows;
}
