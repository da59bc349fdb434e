import {
  button,
  choice,
  counted,
  grid,
  group,
  h,
  listed,
  member,
  named,
  note,
  primary,
  remover,
  row,
  spoken,
  sum,
  titled,
} from "../dom.js";

const CELL = 40,
  ROW = 20 * Math.sqrt(3);
const HEADINGS = ["east →", "south-east ↘", "south-west ↙", "west ←", "north-west ↖", "north-east ↗"];
const PRIMARIES = /** @type {const} */ (["railgun", "plasma", "torpedo"]);

/** @param {S["Hex"]} cell @returns {Spot} */
const centre = ({ q, r }) => [CELL * (q + r / 2), ROW * r];
const place = (/** @type {S["Hex"]} */ { q, r }) => `(${q}, ${r})`;
const speed = (/** @type {S["Hex"]} */ { q, r }) => (Math.abs(q) + Math.abs(r) + Math.abs(q + r)) / 2;
const shipName = (/** @type {S["VectorShip"]} */ { design, number }) => `${titled(design.name)} ${number}`;
const mountName = (/** @type {S["VectorMount"]} */ { kind, traits = [] }) =>
  titled([...traits, kind].join(" "));

/** @param {Seating} table @param {S["VectorView"]} game @returns {Desk} */
export function desk(table, game) {
  const [building] = table.forms("vector.build_fleet"),
    [firing] = table.forms("vector.fire"),
    moves = table.forms("vector.move");
  const choices = table
    .actions("vector.choose_order")
    .map((action) => button(action.move_first ? "Move first" : "Move second", () => table.act(action)));
  const initiative = {
    prompt: choices.length ? "You have the initiative. Moving second lets you see where they go." : undefined,
    orders: row(choices),
  };
  const turn = building
    ? build(table, game, building)
    : firing
      ? fire(table, game, firing)
      : moves.length
        ? move(table, game, moves)
        : initiative;
  return { ...turn, fleet: fleet(table, game) };
}

/** @param {Seating} table @param {S["VectorView"]} game @param {S["VectorFleetForm"]} form @returns {Omit<Desk, "fleet">} */
function build(table, game, form) {
  const { changed } = table,
    sealed = game.sealed[0].fleet;
  const draft = table.draft("fleet", () => ({
    ships: structuredClone(sealed ?? table.actions("vector.build_fleet")[0].ships),
    chosen: 0,
  }));
  const { ships } = draft,
    hullOf = (/** @type {string} */ name) => form.hulls.find((each) => each.name === name) ?? form.hulls[0];
  const price = (/** @type {string} */ trait) =>
    form.traits.find((each) => each.trait === trait)?.points ?? 0;
  const cost = (/** @type {S["VectorBlueprint"]} */ { hull, weapons = [] }) =>
    hullOf(hull).points + sum(weapons.flatMap((each) => each.traits ?? []).map(price));
  /** @param {string} name @returns {S["VectorMount"][]} */
  const armed = (name) => [
    ...Array.from({ length: hullOf(name).primaries }, (_, n) => ({ kind: PRIMARIES[n % 2] })),
    ...Array.from({ length: hullOf(name).point_defence }, () => ({
      kind: /** @type {const} */ ("point_defence"),
    })),
  ];
  const cell = (/** @type {number} */ column, /** @type {number} */ r) => ({
    q: column - Math.floor(r / 2),
    r,
  });
  const within = (/** @type {number} */ n, /** @type {S["Bounds"]} */ { min, max }) =>
    Math.min(max, Math.max(min, Math.round(n)));
  const add = () => {
    const hull = form.hulls[0].name,
      column = game.you === 1 ? form.columns.max : form.columns.min;
    const r = (Math.floor(form.rows.max / 2) + 2 * ships.length) % (form.rows.max + 1);
    draft.chosen =
      ships.push({ hull, at: cell(column, r), heading: game.you === 1 ? 0 : 3, weapons: armed(hull) }) - 1;
    changed();
  };
  const choose = (/** @type {number} */ n) => () => ((draft.chosen = n), changed());
  const ship = ships[(draft.chosen = Math.max(0, Math.min(draft.chosen, ships.length - 1)))];

  const mounts = ship?.weapons?.map((mount, n) => {
    const offers = form.traits.filter((each) => each.fits.includes(mount.kind)),
      traits = (mount.traits ??= []);
    /** @type {Option<(typeof traits)[0] | null>[]} */
    const options = [
      [null, "No trait"],
      ...offers.map(
        ({ trait, points }) => /** @type {Option<typeof trait>} */ ([trait, `${titled(trait)} (${points})`]),
      ),
    ];
    const slots = Array.from(
      { length: Math.min(traits.length + 1, hullOf(ship.hull).traits_a_weapon ?? 1) },
      (_, slot) =>
        choice(
          "Trait",
          options,
          traits[slot] ?? null,
          (trait) => (traits.splice(slot, 1, ...(trait ? [trait] : [])), changed()),
        ),
    );
    const kinds = mount.kind === "point_defence" ? named([mount.kind]) : named(PRIMARIES);
    return row(
      choice(
        `Weapon ${n + 1}`,
        kinds,
        mount.kind,
        (kind) => (Object.assign(mount, { kind, traits: [] }), changed()),
      ),
      slots,
    );
  });
  const spent = sum(ships.map(cost));
  return {
    prompt: sealed
      ? "Your fleet is sealed. You can change it until the other side has sealed theirs."
      : "Build your fleet. Click in your zone to place the chosen ship.",
    marks: ships.map(({ at, heading }, n) => ({
      at: centre(at),
      heading: 60 * heading,
      tone: n === draft.chosen ? "chosen" : "own",
      label: `Place of ship ${n + 1}`,
      run: choose(n),
    })),
    onSpot: ([x, y]) => {
      const r = within(y / ROW, form.rows);
      if (ship) ship.at = cell(within(x / CELL - (r % 2) / 2, form.columns), r);
      changed();
    },
    orders: [
      row(
        ships.map(({ hull }, n) =>
          button(`${titled(hull)} ${n + 1}`, choose(n), { "aria-pressed": `${n === draft.chosen}` }),
        ),
        !form.given_hulls && ships.length < form.most_ships && button("Add a ship", add, { class: "quiet" }),
      ),
      ship &&
        group(
          `Ship ${draft.chosen + 1}, at ${place(ship.at)}`,
          row(
            !form.given_hulls &&
              choice(
                "Hull",
                form.hulls.map(({ name, points }) => [name, `${titled(name)} (${points})`]),
                ship.hull,
                (hull) => (Object.assign(ship, { hull, weapons: armed(hull) }), changed()),
              ),
            choice(
              "Heading",
              HEADINGS.map((name, n) => [n, name]),
              ship.heading,
              (heading) => ((ship.heading = heading), changed()),
            ),
            !form.given_hulls && remover(ships, draft.chosen, changed),
          ),
          mounts,
        ),
      row(
        primary(sealed ? "Replace my fleet" : "Seal the fleet", () =>
          table.act({ type: "vector.build_fleet", ships }),
        ),
        form.budget !== null &&
          h(
            "p",
            { class: spent > form.budget ? "total over" : "total" },
            `${spent} of ${form.budget} points`,
          ),
      ),
    ],
  };
}

/** @param {Seating} table @param {S["VectorView"]} game @param {S["VectorMoveForm"][]} forms @returns {Omit<Desk, "fleet">} */
function move(table, game, forms) {
  const choosing = table.draft("moving", () => ({ ship: 0 }));
  const form = forms.find((each) => each.ship === choosing.ship) ?? forms[0];
  const draft = table.draft(`course of ${form.ship}`, () => ({ course: form.courses[0] })),
    { course } = draft;
  const steer = (/** @type {S["VectorCourse"]} */ to) => ((draft.course = to), table.changed());
  const choose = (/** @type {number} */ ship) => () => ((choosing.ship = ship), table.changed());
  const ends = new Map(form.courses.toReversed().map((each) => [place(each.ends_at), each]));
  const nameOf = (/** @type {number} */ number) =>
    game.ships
      .filter((each) => each.seat === game.you && each.number === number)
      .map(shipName)
      .join();
  const turns = form.courses
    .filter((each) => place(each.ends_at) === place(course.ends_at))
    .sort((a, b) => a.heading - b.heading);
  const steps = course.manoeuvres.map((each) => (each.type === "pivot" ? `pivot to ${each.to}` : each.type));
  /** @type {Mark[]} */
  const marks = [
    ...forms.map(
      ({ ship }) =>
        /** @type {Mark} */ ({
          on: `ship:${game.you}:${ship}`,
          tone: ship === form.ship ? "chosen" : "own",
          label: nameOf(ship),
          run: choose(ship),
        }),
    ),
    ...[...ends].map(
      ([at, each]) =>
        /** @type {Mark} */ ({
          at: centre(each.ends_at),
          tone: each.leaves_the_map ? "foe" : "go",
          label: `End at ${at}`,
          run: () => steer(each),
        }),
    ),
    { at: centre(course.ends_at), heading: 60 * course.heading, tone: "chosen", label: "Where it ends" },
  ];
  return {
    prompt: "Move a ship: click where it should end, and choose its heading.",
    marks,
    orders: [
      row(
        forms.map(({ ship }) =>
          button(nameOf(ship), choose(ship), { "aria-pressed": `${ship === form.ship}` }),
        ),
      ),
      group(
        `Ending at ${place(course.ends_at)}, at speed ${speed(course.velocity)}`,
        row(
          turns.map((each) =>
            button(titled(HEADINGS[each.heading]), () => steer(each), {
              "aria-pressed": `${JSON.stringify(each) === JSON.stringify(course)}`,
            }),
          ),
        ),
        note(
          steps.length ? `${titled(listed(steps))}.` : "It drifts.",
          course.heat > 0 && " That takes every engine point, for 1 Heat.",
          course.pivots > 1 && " Railguns cannot fire after two pivots.",
        ),
        course.leaves_the_map &&
          h("p", { class: "refusal" }, "This takes the ship off the map, and it is lost."),
      ),
      row(
        primary("Move", () =>
          table.act({ type: "vector.move", ship: form.ship, manoeuvres: course.manoeuvres }),
        ),
      ),
    ],
  };
}

/** @param {Seating} table @param {S["VectorView"]} game @param {S["VectorFireForm"]} form @returns {Omit<Desk, "fleet">} */
function fire(table, game, { weapons }) {
  /** @typedef {NonNullable<S["VectorFire"]["orders"]>[0]} Order */
  const sealed = game.sealed[0].fire,
    enemies = game.ships.filter((each) => each.seat !== game.you);
  const orders = table.draft("fire", () =>
    weapons.map(({ ship, weapon, can_overwatch, shots }) => {
      const best = shots.toSorted((a, b) => (b.hit_chance ?? 0) - (a.hit_chance ?? 0))[0];
      if (sealed)
        return structuredClone(sealed.find((each) => each.ship === ship && each.weapon === weapon)) ?? null;
      return /** @type {Order | null} */ (
        best
          ? { type: "shoot", ship, weapon, target: best.target }
          : can_overwatch
            ? { type: "overwatch", ship, weapon }
            : null
      );
    }),
  );
  const aim = (/** @type {number} */ target) => () => {
    weapons.forEach(
      ({ ship, weapon, shots }, n) =>
        shots.some((each) => each.target === target) && (orders[n] = { type: "shoot", ship, weapon, target }),
    );
    table.changed();
  };
  const control = (
    /** @type {S["VectorShip"]} */ own,
    /** @type {S["VectorWeaponChoice"]} */ { ship, weapon, shots, can_overwatch, can_charge },
    /** @type {number} */ n,
  ) => {
    /** @type {Option<Order | null>[]} */
    const options = [[null, shots.length ? "Hold fire" : "Nothing in its arc and range"]];
    for (const { target, range, hit_chance: chance, damage, quadrant } of shots) {
      const odds = chance === null ? "launch" : `${Math.round(100 * chance)}%`;
      options.push([
        { type: "shoot", ship, weapon, target },
        `Ship ${target}: ${odds}, ${damage} damage, range ${range}, ${quadrant}`,
      ]);
    }
    if (can_overwatch) options.push([{ type: "overwatch", ship, weapon }, "Overwatch"]);
    if (can_charge) options.push([{ type: "charge", ship, weapon }, "Charge"]);
    const order = orders[n],
      shot = order?.type === "shoot" ? order : null;
    const current = shot ? { type: shot.type, ship, weapon, target: shot.target } : order;
    /** @type {Option<S["VectorShoot"]["subsystem"]>[]} */
    const systems = [
      [null, "The hull"],
      ...named(/** @type {const} */ (["engine", "weapons", "sensors", "reactor"])),
    ];
    const light = shots.filter(
      (each) =>
        each.target !== shot?.target &&
        enemies.some((enemy) => enemy.number === each.target && enemy.design.light),
    );
    return [
      choice(
        mountName(own.weapons[weapon - 1].mount),
        options,
        current,
        (value) => ((orders[n] = value), table.changed()),
      ),
      shot &&
        can_overwatch &&
        row(
          choice("Aim at", systems, shot.subsystem ?? null, (system) => (shot.subsystem = system)),
          light.map(({ target }) => member(`Strafe ship ${target} too`, (shot.also ??= []), target)),
        ),
    ];
  };
  const sheets = game.ships
    .filter((each) => each.seat === game.you)
    .map((own) => {
      const heat = sum(
        weapons.map((each, n) => (each.ship === own.number && orders[n]?.type === "shoot" ? each.heat : 0)),
      );
      return group(
        `${shipName(own)}: Heat ${own.heat}${heat ? ` + ${heat}` : ""} (4 spoils aim, 6 must vent)`,
        weapons.map((each, n) => each.ship === own.number && control(own, each, n)),
      );
    });
  const inReach = enemies.filter(({ number }) =>
    weapons.some(({ shots }) => shots.some((each) => each.target === number)),
  );
  const given = () => orders.flatMap((each) => each ?? []);
  return {
    prompt: sealed
      ? "Your fire orders are sealed. You can change them until the other side has sealed theirs."
      : inReach.length
        ? "Choose targets. Click an enemy to turn every gun that bears on it."
        : "No gun bears on the enemy this round.",
    marks: inReach.map(({ seat, number }) => ({
      on: `ship:${seat}:${number}`,
      tone: "foe",
      label: `Aim at ship ${number}`,
      run: aim(number),
    })),
    orders: [
      row(
        primary(sealed ? "Replace my orders" : "Seal fire orders", () =>
          table.act({ type: "vector.fire", orders: given() }),
        ),
        note(counted(given().length, "order")),
      ),
      sheets,
    ],
  };
}

/** @param {Seating} table @param {S["VectorView"]} game */
function fleet(table, game) {
  return table.live.seats.map(({ seat }) => [
    h("h3", {}, table.chip(seat)),
    grid(
      ["Ship", "Hull", "Shields F/A/P/S", "Heat", "Speed"],
      game.ships
        .filter((each) => each.seat === seat)
        .map((ship) => [
          [
            shipName(ship),
            note(ship.weapons.map((each) => mountName(each.mount)).join(", ")),
            ship.criticals.map((each) => h("span", { class: "badge" }, `${spoken(each.system)} hit`)),
          ],
          `${ship.hull}/${ship.design.hull}`,
          Object.values(ship.shields).join("/"),
          ship.heat,
          speed(ship.velocity),
        ]),
    ),
  ]);
}
