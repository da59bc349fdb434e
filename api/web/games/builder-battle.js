import { button, choice, group, member, named, primary, row, spoken, tick } from "../dom.js";
import { shipName } from "./builder-ships.js";

/** @typedef {NonNullable<S["BuilderCommand"]["orders"]>[0]} Order */

/** @param {Seating} table @param {S["BuilderView"]} game @returns {Omit<Desk, "fleet"> | undefined} */
export function battle(table, game) {
  const [forces] = table.forms("builder.declare_forces"),
    [form] = table.forms("builder.command");
  const me = form?.fleet ?? game.you,
    seen = game.battles.find(
      (each) => each.stage !== "queued" && each.sides.some((side) => side.party === me),
    );
  if (!seen) return;
  const [ours, theirs] = seen.sides[0].party === me ? seen.sides : seen.sides.toReversed();
  const foe = typeof theirs.party === "number" ? table.name(theirs.party) : theirs.party;
  if (forces) return declare(table, game, forces, ours, foe);
  if (form) return command(table, seen, form, ours, theirs);
  return table.live.status === "playing"
    ? { prompt: `You are in battle with ${foe}, who is to act.`, orders: null }
    : undefined;
}

/** @param {Seating} table @param {S["BuilderView"]} game @param {S["BuilderForcesForm"]} form
 * @param {S["BuilderSideView"]} ours @param {string} foe @returns {Omit<Desk, "fleet">} */
function declare(table, game, form, ours, foe) {
  const ships = game.nations.find((each) => each.seat === game.you)?.fleet.map((each) => each.ship) ?? [];
  const draft = table.draft(`forces against ${foe}`, () => ({
    ships: ships.filter((each) => !each.hull.civilian).map((each) => each.id),
    in_formation: true,
  }));
  const toggle = (/** @type {number} */ id) => () => (
    (draft.ships = draft.ships.includes(id)
      ? draft.ships.filter((each) => each !== id)
      : [...draft.ships, id]),
    table.changed()
  );
  return {
    prompt: `${ours.role === "attacker" ? `You are attacking ${foe}` : `${foe} is attacking you`}. Choose which ships fight.`,
    marks: ships.map((ship) => ({
      on: `ship:${game.you}:${ship.id}`,
      tone: draft.ships.includes(ship.id) ? "chosen" : "own",
      label: shipName(ship),
      run: toggle(ship.id),
    })),
    orders: [
      row(ships.map((ship) => member(shipName(ship), draft.ships, ship.id, table.changed))),
      row(
        primary(ours.declared ? "Replace my forces" : "Declare forces", () =>
          table.act({ type: form.type, ...draft }),
        ),
        tick("Start in formation", draft.in_formation, (value) => (draft.in_formation = value)),
      ),
    ],
  };
}

/** @param {Seating} table @param {S["BuilderBattleView"]} seen @param {S["BuilderCommandForm"]} form
 * @param {S["BuilderSideView"]} ours @param {S["BuilderSideView"]} theirs @returns {Omit<Desk, "fleet">} */
function command(table, seen, form, ours, theirs) {
  const { changed } = table,
    unit = (/** @type {S["BuilderSideView"]} */ side, /** @type {number} */ id) =>
      side.forces?.units.find((each) => each.ship.id === id)?.ship;
  const nameOf = (
    /** @type {S["BuilderSideView"]} */ side,
    /** @type {S["BuilderTarget"]} */ { ship: id, wing },
  ) => {
    const ship = unit(side, id);
    return !ship ? "" : wing ? `${ship.wings[wing - 1].kind}s of ${shipName(ship)}` : shipName(ship);
  };
  const draft = table.draft(`${seen.id}, round ${seen.round}`, () => {
    const house = table.actions("builder.command").find((each) => each.fleet === form.fleet)?.orders ?? [];
    return {
      chosen: 0,
      orders: form.ships.map(
        ({ ship }) => /** @type {Order | null} */ (house.find((each) => each.ships?.includes(ship)) ?? null),
      ),
      sorties: form.wings.map(() => /** @type {S["BuilderTarget"] | null | "any"} */ ("any")),
      ecm: ours.forces?.ecm.slice(0, form.ecm_systems) ?? [],
    };
  });
  /** @param {number} id @returns {Option<Order | null>[]} */
  const options = (id) => {
    const ships = [id],
      armed = Boolean(unit(ours, id)?.weapons.length),
      targets = armed ? form.targets : [];
    return /** @type {Option<Order | null>[]} */ ([
      [null, "Wait"],
      ...targets.map((target) => [
        { type: "fire", ships, targets: [target] },
        `Fire at ${nameOf(theirs, target)}`,
      ]),
      ...targets
        .filter((each) => !each.wing)
        .map((target) => [{ type: "flank", target, ships }, `Flank ${nameOf(theirs, target)}`]),
      [{ type: "form_up", ships }, "Form up"],
      ...(form.can_retreat ? [[{ type: "retreat", ships }, "Retreat"]] : []),
    ]);
  };
  const aim = (/** @type {S["BuilderTarget"]} */ target) => () => {
    form.ships.forEach(({ ship }, n) => {
      if ((!draft.chosen || draft.chosen === ship) && unit(ours, ship)?.weapons.length)
        draft.orders[n] = { type: "fire", ships: [ship], targets: [target] };
    });
    changed();
  };
  const rows = form.ships.map(({ ship }, n) => {
    const order = draft.orders[n],
      targets = order?.type === "fire" ? (order.targets ?? []) : [];
    const retarget = (/** @type {number} */ slot) => (/** @type {S["BuilderTarget"]} */ target) => {
      while (targets.length < (unit(ours, ship)?.weapons.length ?? 0))
        targets.push(targets[targets.length - 1]);
      targets[slot] = target;
    };
    const others =
      targets.length && form.targets.length > 1
        ? unit(ours, ship)
            ?.weapons.slice(1)
            .map((weapon, n) =>
              choice(
                `Its ${spoken(weapon)} (${n + 2})`,
                form.targets.map((each) => [each, nameOf(theirs, each)]),
                targets[n + 1] ?? targets[0],
                retarget(n + 1),
              ),
            )
        : null;
    const current = order?.type === "fire" ? { ...order, targets: targets.slice(0, 1) } : order;
    return row(
      choice(
        nameOf(ours, { ship }),
        options(ship),
        current,
        (value) => ((draft.orders[n] = value), changed()),
      ),
      others,
    );
  });
  const wings = form.wings.map(({ wing, targets }, n) =>
    choice(
      `The ${nameOf(ours, wing)}`,
      /** @type {Option<(typeof draft.sorties)[0]>[]} */ ([
        ["any", "Pick their own target"],
        [null, "Hold fire"],
        ...targets.map((each) => [each, `Attack ${nameOf(theirs, each)}`]),
      ]),
      draft.sorties[n],
      (target) => (draft.sorties[n] = target),
    ),
  );
  const ecm = draft.ecm.map((mode, n) =>
    choice(
      `ECM ${n + 1}`,
      named(/** @type {const} */ (["screen", "jam", "break"])),
      mode,
      (value) => (draft.ecm[n] = value),
    ),
  );
  const send = () =>
    table.act({
      type: form.type,
      fleet: form.fleet,
      ecm: draft.ecm,
      orders: draft.orders.flatMap((each) => each ?? []),
      sorties: form.wings.flatMap(({ wing }, n) => {
        const target = draft.sorties[n];
        return target === "any" ? [] : [{ ship: wing.ship, wing: wing.wing ?? 1, target }];
      }),
    });
  return {
    prompt: `Battle, round ${seen.round}. Click an enemy to aim ${draft.chosen ? nameOf(ours, { ship: draft.chosen }) : "every ship"} at it.`,
    marks: [
      ...form.ships.map(
        ({ ship }) =>
          /** @type {Mark} */ ({
            on: `unit:${ours.party}:${ship}`,
            tone: ship === draft.chosen ? "chosen" : "own",
            label: nameOf(ours, { ship }),
            run: () => ((draft.chosen = draft.chosen === ship ? 0 : ship), changed()),
          }),
      ),
      ...form.targets
        .filter((each) => !each.wing)
        .map(
          (target) =>
            /** @type {Mark} */ ({
              on: `unit:${theirs.party}:${target.ship}`,
              tone: "foe",
              label: `Aim at ${nameOf(theirs, target)}`,
              run: aim(target),
            }),
        ),
    ],
    orders: [
      row(
        primary("Give the command", send),
        form.can_retreat &&
          button("All retreat", () =>
            table.act({ type: form.type, fleet: form.fleet, orders: [{ type: "retreat" }] }),
          ),
      ),
      group(form.fleet ?? "Your fleet", rows, row(wings), row(ecm)),
    ],
  };
}
