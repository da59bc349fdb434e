import {
  amount,
  ask,
  button,
  choice,
  counted,
  grid,
  group,
  h,
  note,
  primary,
  row,
  titled,
  words,
} from "../dom.js";

const key = (/** @type {S["Hex"]} */ { q, r }) => `cell:${q},${r}`;
const place = (/** @type {S["Hex"]} */ { q, r }) => `(${q}, ${r})`;

/** @param {Seating} table @param {S["LightyearView"]} game @returns {Desk} */
export function desk(table, game) {
  const [home] = table.forms("lightyear.choose_home");
  const turn = home ? chooseHome(table, home) : table.awaited ? takeTurn(table, game) : { orders: null };
  const key = h(
    "details",
    {},
    h("summary", {}, "Key to the map"),
    note(
      "☀ a star. ○ a planet and ◎ a home, with an anchor for a Shipyard and a flask for a Research Facility. " +
        "□ Ore. △ Crystal. ✕ empty space. Dark cells are unexplored. Point at a cell for its coordinates.",
    ),
  );
  return { ...turn, orders: [turn.orders, key], fleet: fleet(table, game) };
}

/** @param {Seating} table @param {S["LightyearHomeForm"]} form @returns {Omit<Desk, "fleet">} */
function chooseHome(table, form) {
  const draft = table.draft("home", () => ({
    site: 0,
    ore: form.total / 2,
    symbol: table.live.seats[(table.seat ?? 1) - 1].symbol,
  }));
  const pick = (/** @type {number} */ site) => ((draft.site = site), table.changed());
  const { star, planet } = form.sites[draft.site];
  const settle = () =>
    table.act({
      type: "lightyear.choose_home",
      symbol: draft.symbol,
      star,
      planet,
      ore: draft.ore,
      crystal: form.total - draft.ore,
    });
  /** @type {Mark[]} */
  const sites = form.sites.map((site, n) => ({
    on: key(site.planet),
    tone: key(site.planet) === key(planet) ? "chosen" : "go",
    label: `Home planet at ${place(site.planet)}`,
    run: () => pick(n),
  }));
  return {
    prompt: "Pick a cell beside your star for your home planet.",
    marks: [
      ...sites,
      { at: [64 * star.q + 32 * star.r, 64 * star.r], radius: 12, tone: "chosen", label: "Your star" },
    ],
    orders: [
      choice(
        "Home",
        form.sites.map((site, n) => [n, `Planet at ${place(site.planet)}, star at ${place(site.star)}`]),
        draft.site,
        pick,
      ),
      row(
        words("Your symbol", draft.symbol, (value) => (draft.symbol = value), { maxlength: 4, size: 4 }),
        amount("Ore", draft.ore, (value) => ((draft.ore = value), table.changed()), 0, form.total),
        note(`and ${form.total - draft.ore} Crystal`),
      ),
      row(primary("Settle here", settle)),
    ],
  };
}

/** @param {Seating} table @param {S["Action"]} action */
function label(table, action) {
  const partner = "partner" in action && action.partner ? action.partner : "the planet";
  switch (action.type) {
    case "lightyear.transfer": {
      const moved = action.ore || action.crystal || 0,
        goods = `${Math.abs(moved)} ${action.ore ? "Ore" : "Crystal"}`;
      return moved > 0 ? `Load ${goods} from ${partner}` : `Unload ${goods} to ${partner}`;
    }
    case "lightyear.build_ship":
      return `Build: ${titled(action.kind)}`;
    case "lightyear.build_facility":
      return `Build: ${titled(action.facility)}`;
    case "lightyear.build_monument":
      return "Build the Victory Monument";
    case "lightyear.research":
      return `Research: ${titled(action.technology)}`;
    case "lightyear.repair":
      return `Repair to ${action.hull} hull`;
    case "lightyear.upgrade":
      return `Fit ${titled(action.technology)} ${action.level}`;
    case "lightyear.populate":
      return "Take on colonists";
    case "lightyear.attack":
      return `Attack ${table.name(action.target_seat)}'s ${action.target}`;
    case "lightyear.bombard":
      return `Bombard planet ${action.planet}${action.facility ? `: ${titled(action.facility)}` : ""}`;
    default:
      return titled(action.type);
  }
}

/** @param {Seating} table @param {S["LightyearView"]} game @returns {Omit<Desk, "fleet">} */
function takeTurn(table, game) {
  const ships = game.ships.filter((each) => each.seat === game.you),
    planets = game.planets.filter((each) => each.owner === game.you);
  const draft = table.draft("turn", () => ({
    chosen: /** @type {string | number} */ (ships[0]?.id ?? planets[0]?.id),
  }));
  const choose = (/** @type {string | number} */ id) => () => ((draft.chosen = id), table.changed());
  const actorOf = (/** @type {object} */ each) =>
    "ship" in each ? each.ship : "planet" in each ? each.planet : null;
  const theirs = table.legal.actions.filter((each) => actorOf(each) === draft.chosen);
  const tone = (/** @type {string | number} */ id) => (id === draft.chosen ? "chosen" : "own");
  /** @type {Mark[]} */
  const marks = planets.map(({ id, cell }) => ({
    on: key(cell),
    tone: tone(id),
    label: `Planet ${id}`,
    run: choose(id),
  }));
  for (const action of theirs) {
    const run = () => table.act(action);
    if (action.type === "lightyear.move")
      marks.push({ on: key(action.to), tone: "go", label: `Move to ${place(action.to)}`, run });
    if (action.type === "lightyear.attack")
      marks.push({
        on: `ship:${action.target_seat}:${action.target}`,
        tone: "foe",
        label: label(table, action),
        run,
      });
    const target =
      action.type === "lightyear.bombard" && game.planets.find((each) => each.id === action.planet);
    if (target) marks.push({ on: key(target.cell), tone: "foe", label: label(table, action), run });
  }
  for (const { id, seat, kind } of ships)
    marks.push({ on: `ship:${seat}:${id}`, tone: tone(id), label: `${titled(kind)} ${id}`, run: choose(id) });

  const others = theirs.filter((each) => each.type !== "lightyear.move"),
    moves = theirs.length > others.length;
  const picker = (/** @type {string | number} */ id, /** @type {string} */ text) =>
    button(text, choose(id), { "aria-pressed": `${id === draft.chosen}` });
  const planet = planets.find((each) => each.id === draft.chosen);
  return {
    prompt: `${counted(game.actions_left ?? 0, "action")} left. Pick a ship or a planet.`,
    marks,
    orders: [
      row(
        ships.map(({ id }) => picker(id, id)),
        planets.map(({ id }) => picker(id, `Planet ${id}`)),
      ),
      group(
        planet
          ? `Planet ${planet.id}: ${planet.goods.ore} Ore, ${planet.goods.crystal} Crystal`
          : draft.chosen,
        moves && note("Click a green cell to move there. A Scout explores a dark one."),
        !theirs.length && note("It can do nothing now."),
        row(
          others.map((action) => button(label(table, action), () => table.act(action))),
          table.legal.forms
            .filter((form) => actorOf(form) === draft.chosen)
            .map((form) => exactly(table, form)),
        ),
      ),
      row(table.passButton("End turn")),
    ],
  };
}

/** For amounts other than the largest. @param {Seating} table @param {S["Form"]} form */
function exactly(table, form) {
  /** @param {string} title @param {S["Action"]} action @param {Record<string, S["Bounds"]>} bounds */
  const asking = (title, action, bounds, help = "") =>
    button(
      `${title}…`,
      () => {
        const inputs = Object.entries(bounds).map(([name, { min, max }]) =>
          amount(
            `${titled(name)} (${min} to ${max})`,
            Math.max(min, 0),
            (value) => Object.assign(action, { [name]: value }),
            min,
            max,
          ),
        );
        return ask(title, [note(help), row(inputs)], "Do it", () => table.act(action));
      },
      { class: "quiet" },
    );
  switch (form.type) {
    case "lightyear.transfer": {
      const { type, ship, partner, ore, crystal, limit } = form;
      return asking(
        `Swap with ${partner ?? "the planet"}`,
        { type, ship, partner },
        { ore, crystal },
        `Plus loads ${ship} and minus unloads it, up to ${limit} in all.`,
      );
    }
    case "lightyear.repair":
      return (
        form.hull.min < form.hull.max &&
        asking("Repair less", { type: form.type, ship: form.ship, hull: form.hull.min }, { hull: form.hull })
      );
    case "lightyear.upgrade": {
      const { type, ship, technology, level } = form;
      return (
        level.min < level.max &&
        asking(`Fit less ${titled(technology)}`, { type, ship, technology, level: level.min }, { level })
      );
    }
  }
}

/** @param {Seating} table @param {S["LightyearView"]} game */
function fleet(table, game) {
  return game.factions.map(({ seat, technologies, military_points: points, out }) => {
    const rows = game.ships.flatMap(({ seat: owner, id, kind, sheet }) =>
      owner !== seat || !sheet
        ? []
        : [
            [
              [id, note(titled(kind), sheet.colonists && ", with colonists")],
              [
                `${sheet.hull}`,
                sheet.ratings.max_shields > 0 &&
                  note(`shields ${sheet.shields}/${sheet.ratings.max_shields}`),
              ],
              [
                `${sheet.goods.ore} Ore, ${sheet.goods.crystal} Crystal`,
                note(`holds ${sheet.ratings.hold}, loads ${sheet.ratings.loading}`),
              ],
              sheet.ratings.range,
              sheet.ratings.damage,
            ],
          ],
    );
    return [
      h("h3", {}, table.chip(seat)),
      note(
        out ? "Out of the game. " : "",
        points !== null && `${counted(points, "military point")}. `,
        Object.entries(technologies ?? {})
          .map(([name, level]) => `${titled(name)} ${level}`)
          .join(" · "),
      ),
      rows.length > 0 && grid(["Ship", "Hull", "Cargo", "Range", "Damage"], rows),
    ];
  });
}
