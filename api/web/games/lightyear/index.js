// Ledger and Lightyear.
import { balance } from "../../panels/ledger.js";
import { rulesOf } from "../../panels/guide.js";
import { optionList, take } from "../../table/options.js";
import { sendOrder } from "../../table/order.js";
import { planPlaces } from "../../table/plan.js";
import { chip } from "../../table/seats.js";
import { amount, choice, words } from "../../ui/controls.js";
import { badge, folded, foldedOnAPhone, grid, heading, note, row } from "../../ui/layout.js";
import { kindsOf } from "../../ui/schema.js";
import { counted, titled } from "../../ui/text.js";
import { grouped, same } from "../../ui/values.js";
import { cellName, ofType, selection } from "../shared.js";
import { destinations, standingOrders } from "./plans.js";

/** @type {Game<S["LightyearView"]>} */
export const lightyear = {
  pointer:
    "Pick a ship, tap a green cell, and confirm. Scouts explore dark cells. Mine the fields that you find, " +
    "and unload at your planet, which builds and researches.",
  screen: (table, game) => {
    if (table.forms("lightyear.choose_home").length) return chooseHome(table);
    return table.seat && table.options.some((each) => each.thing?.match(/^(ship|planet):/))
      ? takeTurn(table, game)
      : {};
  },
  fleet,
};

/** @param {Table} table @returns {GameScreen} */
function chooseHome(table) {
  const options = table.formOptions("lightyear.choose_home"),
    [{ example, effect, schema }] = options;
  const home = table.drafts.get("home", example),
    total = example.ore + example.crystal;
  const sites = options.flatMap((each) =>
    kindsOf(each.schema.properties.planet).map((site) => ({
      at: site["x-thing"],
      star: each.example.star,
      planet: site.const,
    })),
  );
  const chosen = sites.find(({ star, planet }) => same([star, planet], [home.star, home.planet])) ?? sites[0];
  const settle = (/** @type {(typeof sites)[0]} */ { star, planet }) => Object.assign(home, { star, planet });
  const name = (/** @type {(typeof sites)[0]} */ { star, planet }) =>
    `${cellName(planet)}${options.length > 1 ? `, by the star at ${cellName(star)}` : ""}`;
  const share = (/** @type {number} */ ore) =>
    Object.assign(home, { ore, crystal: Math.max(0, total - ore) });
  /** @type {Option<(typeof sites)[0]>[]} */
  const places = sites.map((each) => [each, name(each)]);
  return {
    prompt: "Pick a cell beside your star for your home planet.",
    body: [
      note(effect, " Ore builds ships, and Crystal buys technology."),
      row(
        choice("Home planet", places, chosen, settle),
        amount("Ore", home.ore, share, { max: total }),
        amount(
          "Crystal",
          home.crystal,
          (crystal) => Object.assign(home, { crystal, ore: Math.max(0, total - crystal) }),
          { max: total },
        ),
        words("Your symbol", home.symbol, (value) => (home.symbol = value), {
          maxLength: schema.properties.symbol.maxLength,
          size: 3,
        }),
      ),
    ],
    order: { draft: "home", action: home, verb: "Settle here" },
    covers: ofType("lightyear.choose_home"),
    marks: [
      { at: `cell:${home.star.q},${home.star.r}`, tone: "faint", sign: "☀ Star", label: "Your star" },
      ...sites.map(
        (each) =>
          /** @type {Mark} */ ({
            at: each.at,
            tone: each === chosen ? "chosen" : "go",
            label: `Home planet at ${name(each)}`,
            run: () => settle(each),
          }),
      ),
    ],
    follow: sites.map((each) => each.at),
  };
}

/** The actions that are chosen on the map, and where. @param {S["PlayOption"][]} options
 * @returns {{ at: string, tone: "go" | "foe", label: string, verb: string, action: S["Action"] }[]} */
const aimed = (options) =>
  options
    .filter((each) => each.available)
    .flatMap(({ action, example, schema, label }) => {
      if (example?.type === "lightyear.move")
        return kindsOf(/** @type {Schema} */ (schema).properties.to).map((to) => ({
          at: to["x-thing"],
          tone: /** @type {"go" | "foe"} */ ("go"),
          label: `${label} to ${to.title}`,
          verb: "Move",
          action: /** @type {S["Action"]} */ ({ ...example, to: to.const }),
        }));
      if (action?.type === "lightyear.attack")
        return {
          at: `ship:${action.target_seat}:${action.target}`,
          tone: "foe",
          label,
          verb: "Attack",
          action,
        };
      return action?.type === "lightyear.bombard"
        ? { at: `planet:${action.planet}`, tone: "foe", label, verb: "Bombard", action }
        : [];
    });

/** A tap on the map only plans an action. A second tap there, or the button, takes it.
 * @param {Table} table @param {S["LightyearView"]} game @returns {GameScreen} */
function takeTurn(table, game) {
  const subjects = grouped(
    table.options.filter((each) => each.thing),
    (each) => each.thing ?? "",
  );
  const {
    chosen: [key, options],
    marks,
    row: pickers,
  } = selection(table, "subject", subjects, ([id, [first]]) => ({ id, at: id, label: first.subject }));
  const aiming = destinations(table, game, key, options[0].subject);
  if (aiming) return aiming;
  const plan = table.drafts.get("plan", { action: /** @type {S["Action"] | null} */ (null) }),
    targets = aimed(options);
  const purchases = options.flatMap(({ available, action, price, label }) =>
    available && action && price
      ? [{ action, label, verb: "Pay", at: key, tone: /** @type {const} */ ("go") }]
      : [],
  );
  const planned = [...targets, ...purchases].find((each) => same(each.action, plan.action));
  /** What costs something, or is aimed, is planned first. @type {typeof take} */
  const choose = (_, option) =>
    [...targets, ...purchases].some((each) => each.action === option.action)
      ? (plan.action = option.action ?? null)
      : take(table, option);
  if (!planned) plan.action = null;
  const order = planned && { draft: "plan", action: planned.action, verb: planned.verb };
  const moves = targets.filter((each) => each.tone === "go"),
    listed = options.filter((each) => !(moves.length && each.example?.type === "lightyear.move"));
  const chapters = grouped(listed, (each) => each.chapter),
    titleOf = (/** @type {string} */ id) =>
      rulesOf(table)?.chapters.find((each) => each.id === id)?.title ?? titled(id);
  const [ready, barred] = [true, false].map((wanted) => listed.filter((each) => each.available === wanted));
  /** @type {Option<S["Action"] | null>[]} */
  const cells = moves.map((each) => [each.action, each.label.replace(/^.* to \(/, "(")]);
  const isIdle = table.isAwaited && !options.some((each) => each.available);
  const asked = isIdle
    ? `${options[0].subject} can do nothing now. Pick another, or end your turn.`
    : moves.length
      ? "Tap a green cell, or choose below."
      : "Choose below.";
  return {
    prompt: table.isAwaited
      ? `${counted(game.actions_left ?? 0, "action")} left. ${planned ? `${planned.label}?` : asked}`
      : undefined,
    body: [pickers()],
    more: [
      note(facts(game, key)),
      (!table.isAwaited || key.startsWith("planet:")) && standingOrders(table, game, key),
      key.startsWith("planet:")
        ? chapters.map(([id, some]) =>
            folded(
              `${titleOf(id)}: ${some.filter((each) => each.available).length} of ${some.length} available`,
              optionList(table, some, choose),
            ),
          )
        : [
            optionList(table, ready, choose),
            moves.length > 0 && choice("Move to", cells, plan.action, (action) => (plan.action = action)),
            moves.length > 0 && note(options.find((each) => each.example?.type === "lightyear.move")?.effect),
            table.isAwaited && standingOrders(table, game, key),
            isIdle || !table.isAwaited
              ? optionList(table, barred)
              : barred.length > 0 && foldedOnAPhone("Not available now", optionList(table, barred)),
          ],
    ],
    order,
    passes: table.isAwaited,
    keepsPlace: true,
    covers: (each) => Boolean(each.thing) || each.id === "pass",
    marks: [
      ...targets.map(({ at, tone, label, action }) =>
        order && action === order.action
          ? /** @type {Mark} */ ({
              at,
              tone: "chosen",
              label: `Confirm: ${label}`,
              run: () => sendOrder(table, order),
            })
          : { at, tone, label, run: () => (plan.action = action) },
      ),
      ...marks,
    ],
    arrows: planned ? [{ from: key, to: planned.at, tone: planned.tone }] : [],
    whyNot: async (keys) => {
      const [q, r] =
        keys
          .find((each) => each.startsWith("cell:"))
          ?.slice(5)
          .split(",")
          .map(Number) ?? [];
      const move = options.find((each) => each.example?.type === "lightyear.move")?.example;
      if (move?.type !== "lightyear.move" || q === undefined || !table.isAwaited) return;
      return (await table.client.post("actions/check", { action: { ...move, to: { q, r } } })).problems[0]
        ?.detail;
    },
    follow: [key, ...targets.map((each) => each.at), ...planPlaces(table)],
  };
}

/** @param {S["LightyearView"]} game @param {string} key */
function facts({ planets, ships }, key) {
  const planet = planets.find((each) => `planet:${each.id}` === key);
  if (planet)
    return `At ${cellName(planet.cell)}. It holds ${planet.goods.ore} Ore and ${planet.goods.crystal} Crystal.`;
  const { cell, sheet } = ships.find((each) => `ship:${each.seat}:${each.id}` === key) ?? {};
  return (
    cell &&
    sheet &&
    `At ${cellName(cell)}. Hull ${sheet.hull}. It carries ${sheet.goods.ore} Ore and ${sheet.goods.crystal} Crystal, in a hold of ${sheet.ratings.hold}.`
  );
}

/** @param {Table} table @param {S["LightyearView"]} game */
function fleet(table, game) {
  return game.factions.map(({ seat, technologies, military_points: points, out }) => {
    const ships = game.ships.filter((each) => each.seat === seat);
    const rows = ships.map(({ id, kind, cell, sheet }) => {
      const name = `${titled(kind)} ${id.replace(/^\D+/, "")}`;
      if (!sheet) return [[name, note(cellName(cell))], "?", "?", "?"];
      const { hull, shields, goods, account, colonists, ratings } = sheet;
      const figures = `${cellName(cell)}, range ${ratings.range}, damage ${ratings.damage}, hold ${ratings.hold}, loads ${ratings.loading}`;
      return [
        [name, note(figures, colonists && ", with colonists")],
        [
          `${hull} of ${ratings.max_hull}`,
          ratings.max_shields > 0 && note(`shields ${shields} of ${ratings.max_shields}`),
        ],
        balance(table, goods.ore, name, account, "ore"),
        balance(table, goods.crystal, name, account, "crystal"),
      ];
    });
    const levels = Object.entries(technologies ?? {}).map(([name, level]) => `${titled(name)} ${level}`);
    return [
      heading(chip(table, seat), out && badge("out")),
      note(points !== null && `${counted(points, "military point")}. `, levels.join(" · ")),
      rows.length > 0 && grid(["Ship", "Hull", "Ore", "Crystal"], rows),
    ];
  });
}
