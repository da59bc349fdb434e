import {
  amount,
  button,
  choice,
  counted,
  grid,
  group,
  h,
  listed,
  named,
  primary,
  row,
  sum,
  titled,
} from "../dom.js";

const UNITS = 5; // Hundredths of an inch to one unit of the picture.
const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/** @param {S["Point"]} point @returns {Spot} */
const spot = ({ x, y }) => [x / UNITS, y / UNITS];
const apart = (/** @type {S["Point"]} */ a, /** @type {S["Point"]} */ b) =>
  Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const towards = (/** @type {S["Point"]} */ from, /** @type {S["Point"]} */ to) => ({
  x: to.x - from.x,
  y: to.y - from.y,
});
const angle = (/** @type {S["Point"]} */ { x, y }) => (Math.atan2(y, x) * 180) / Math.PI;
// Rounded up, so that it reads as over a range exactly when it is.
const inches = (/** @type {number} */ length) => `${Math.ceil(length) / 100}″`;
const points = (/** @type {S["PowerEnergy"]} */ energy) =>
  listed(Object.entries(energy).flatMap(([name, n]) => (n ? [`${n} ${name}`] : [])));

/** @param {Spot} at @param {S["Area"]} area */
function inside([x, y], { near, far }) {
  return {
    x: Math.min(far.x, Math.max(near.x, Math.round(x * UNITS))),
    y: Math.min(far.y, Math.max(near.y, Math.round(y * UNITS))),
  };
}

/** @param {S["Point"]} facing @param {(facing: S["Point"]) => void} set */
function compass(facing, set) {
  /** @type {Option<S["Point"]>[]} */
  const options = COMPASS.map((name, n) => [
    { x: Math.round(Math.cos((n * Math.PI) / 4)), y: Math.round(Math.sin((n * Math.PI) / 4)) },
    titled(name),
  ]);
  const exact = options.some(([each]) => each.x === facing.x && each.y === facing.y);
  return choice("Facing", exact ? options : [[facing, "As shown"], ...options], facing, set);
}

/** @param {Seating} table @param {S["PowerView"]} game @returns {Desk} */
export function desk(table, game) {
  const [deploying] = table.forms("power.deploy"),
    activations = table.forms("power.activate"),
    [loss] = table.forms("power.lose_energy");
  const turn = deploying
    ? deploy(table, game, deploying)
    : activations.length
      ? activate(table, game, activations)
      : loss
        ? lose(table, game, loss)
        : { orders: null };
  const start = game.commanders.find((each) => each.seat === game.you)?.standing_order ?? {};
  const standing = table.forms("power.standing_order").map((form) =>
    table.asking("Standing order for losses", form.type, {
      start,
      offers: { first: () => named(form.components) },
    }),
  );
  const rows = game.trackers.map(({ ship, performance }) => [
    [table.chip(ship.seat), ` ${ship.number}`],
    points(ship.energy),
    inches(performance.speed),
    performance.shots,
    performance.deflections,
  ]);
  return {
    ...turn,
    orders: [turn.orders, row(standing)],
    fleet: grid(["Ship", "Energy", "Speed", "Shots", "Deflects"], rows),
  };
}

/** @param {Seating} table @param {S["PowerView"]} game @param {S["PowerDeployForm"]} form @returns {Omit<Desk, "fleet">} */
function deploy(table, game, { zone, generators, components }) {
  const sealed = game.commanders.find((each) => each.seat === game.you)?.sealed;
  const draft = table.draft("deployment", () => ({
    ships: structuredClone(sealed ?? table.actions("power.deploy")[0].ships),
    chosen: 0,
  }));
  const ship = draft.ships[draft.chosen],
    size = generators[draft.chosen],
    assigned = sum(Object.values(ship.energy));
  const choose = (/** @type {number} */ n) => () => ((draft.chosen = n), table.changed());
  return {
    prompt: sealed
      ? "Your deployment is sealed. You can change it until the others have sealed theirs."
      : "Share out each ship's energy. Click in your zone to place the chosen ship.",
    marks: draft.ships.map(({ at, facing }, n) => ({
      at: spot(at),
      heading: angle(facing),
      tone: n === draft.chosen ? "chosen" : "own",
      label: `Place of ship ${n + 1}`,
      run: choose(n),
    })),
    onSpot: (at) => ((ship.at = inside(at, zone)), table.changed()),
    orders: [
      row(
        draft.ships.map((_, n) =>
          button(`Ship ${n + 1}`, choose(n), { "aria-pressed": `${n === draft.chosen}` }),
        ),
      ),
      group(
        `Ship ${draft.chosen + 1}`,
        row(
          components.map((name) =>
            amount(
              titled(name),
              ship.energy[name] ?? 0,
              (value) => ((ship.energy[name] = value), table.changed()),
              0,
              size - 1,
            ),
          ),
        ),
        row(
          compass(ship.facing, (facing) => ((ship.facing = facing), table.changed())),
          h("p", { class: assigned === size ? "total" : "total over" }, `${assigned} of ${size} points`),
        ),
      ),
      row(
        primary(sealed ? "Replace my deployment" : "Seal the deployment", () =>
          table.act({ type: "power.deploy", ships: draft.ships }),
        ),
      ),
    ],
  };
}

/** @param {Seating} table @param {S["PowerView"]} game @param {S["PowerActivateForm"][]} forms @returns {Omit<Desk, "fleet">} */
function activate(table, game, forms) {
  const { changed } = table,
    { settings } = game,
    ships = game.trackers.map((each) => each.ship);
  const choosing = table.draft("activating", () => ({ ship: 0 }));
  const form = forms.find((each) => each.ship === choosing.ship) ?? forms[0];
  const [own] = ships.filter((each) => each.seat === game.you && each.number === form.ship);
  const draft = table.draft(`plan of ${form.ship}`, () => ({
    shift: 0,
    goal: form.at,
    facing: own.facing,
    target: /** @type {S["PowerTarget"] | null} */ (null),
  }));
  const { shift, performance } = form.shifts[draft.shift];
  const share = Math.min(1, performance.speed / apart(form.at, draft.goal)),
    way = towards(form.at, draft.goal);
  const to = { x: form.at.x + Math.trunc(way.x * share || 0), y: form.at.y + Math.trunc(way.y * share || 0) };
  const enemies = ships.filter((each) => each.seat !== game.you),
    inRange = enemies.filter((each) => apart(to, each.at) <= 100 * (settings.long_range ?? 0));
  const target = inRange.find(
    (each) => each.seat === draft.target?.seat && each.number === draft.target.ship,
  );
  const radar = (own.energy.radar ?? 0) + Number(shift?.to === "radar") - Number(shift?.from === "radar");
  const odds = (/** @type {S["PowerShip"]} */ enemy) => {
    const base =
      apart(to, enemy.at) <= 100 * (settings.short_range ?? 0) ? settings.hit_at_short : settings.hit_at_long;
    return `${table.shortName(enemy.seat)}'s ship ${enemy.number}: ${inches(apart(to, enemy.at))}, hits on ${Math.min(6, Math.max(2, (base ?? 0) - radar + (enemy.energy.stealth ?? 0)))}+`;
  };
  const aim = (/** @type {S["PowerTarget"] | null} */ at) => {
    const enemy = enemies.find((each) => each.seat === at?.seat && each.number === at.ship);
    Object.assign(draft, { target: at, facing: enemy ? towards(to, enemy.at) : draft.facing });
    changed();
  };
  const head = (/** @type {S["Point"]} */ goal) => {
    Object.assign(draft, {
      goal,
      facing: apart(form.at, goal) ? towards(form.at, goal) : draft.facing,
      target: null,
    });
    changed();
  };
  const choose = (/** @type {number} */ ship) => () => ((choosing.ship = ship), changed());
  const close = (/** @type {S["PowerShip"]} */ enemy) => () => {
    const plan = form.plans.findLast(
      ({ action }) =>
        JSON.stringify(action.facing) === JSON.stringify(towards(action.to ?? form.at, enemy.at)),
    );
    if (plan)
      Object.assign(draft, {
        goal: plan.ends_at,
        facing: plan.action.facing,
        target: plan.action.target ?? null,
      });
    changed();
  };
  /** @type {Mark[]} */
  const marks = [
    { at: spot(form.at), radius: performance.speed / UNITS, tone: "ghost", label: "Its reach" },
    ...forms.map(
      ({ ship }) =>
        /** @type {Mark} */ ({
          on: `ship:${game.you}:${ship}`,
          tone: ship === form.ship ? "chosen" : "own",
          label: `Ship ${ship}`,
          run: choose(ship),
        }),
    ),
    ...enemies.map(
      (each) =>
        /** @type {Mark} */ (
          inRange.includes(each)
            ? {
                on: `ship:${each.seat}:${each.number}`,
                tone: each === target ? "chosen" : "foe",
                label: `Fire at ${odds(each)}`,
                run: () => aim({ seat: each.seat, ship: each.number }),
              }
            : {
                on: `ship:${each.seat}:${each.number}`,
                tone: "faint",
                label: `Close on ${table.name(each.seat)}'s ship ${each.number}`,
                run: close(each),
              }
        ),
    ),
    { at: spot(to), heading: angle(draft.facing), tone: "chosen", label: "Where it ends" },
  ];
  /** @type {Option<S["PowerTarget"] | null>[]} */
  const targets = [
    [null, inRange.length ? "Hold fire" : "Nothing in range"],
    ...inRange.map(
      (each) =>
        /** @type {Option<S["PowerTarget"]>} */ ([{ seat: each.seat, ship: each.number }, odds(each)]),
    ),
  ];
  const chosen = target ? draft.target : null;
  return {
    prompt: "Click the table to move, and an enemy to fire on it or close with it.",
    marks,
    onSpot: (at) => head(inside(at, form.table)),
    orders: [
      row(
        forms.map(({ ship }) =>
          button(`Ship ${ship}`, choose(ship), { "aria-pressed": `${ship === form.ship}` }),
        ),
      ),
      group(
        `Moves ${inches(apart(form.at, to))} of ${inches(performance.speed)}, with ${counted(performance.shots, "shot")}`,
        row(
          choice(
            "Shift a point",
            form.shifts.map((each, n) => [
              n,
              each.shift ? `${titled(each.shift.from)} to ${each.shift.to}` : "No shift",
            ]),
            draft.shift,
            (n) => ((draft.shift = n), changed()),
          ),
          compass(draft.facing, (facing) => ((draft.facing = facing), changed())),
        ),
        choice("Target", targets, chosen, aim),
      ),
      row(
        primary(target ? "Move and fire" : "Move", () =>
          table.act({
            type: "power.activate",
            ship: form.ship,
            shift,
            to,
            facing: draft.facing,
            target: chosen,
          }),
        ),
        table.passButton("End turn"),
      ),
    ],
  };
}

/** @param {Seating} table @param {S["PowerView"]} game @param {S["PowerLossForm"]} form @returns {Omit<Desk, "fleet">} */
function lose(table, game, { total, energy }) {
  const others = table.asking("Another way", "power.lose_energy", {
    start: table.actions("power.lose_energy")[0],
  });
  return {
    prompt: `Ship ${game.loss?.ship} is hit, and must lose ${counted(total, "point")} of its ${points(energy)}.`,
    marks: [{ on: `ship:${game.you}:${game.loss?.ship}`, tone: "foe", label: "The ship that is hit" }],
    orders: row(
      table
        .actions("power.lose_energy")
        .map((action) => button(`Lose ${points(action.points)}`, () => table.act(action))),
      total > 1 && others,
    ),
  };
}
