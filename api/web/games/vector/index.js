// Vector combat.
import { optionList } from "../../table/options.js";
import { chip } from "../../table/seats.js";
import { gauge, heading, item, note } from "../../ui/layout.js";
import { grouped } from "../../ui/values.js";
import { captionOf, ofType } from "../shared.js";
import { design } from "./designer.js";
import { fire, shipName } from "./firing.js";
import { keyOf } from "./geometry.js";
import { move } from "./movement.js";

/** @type {Game<S["VectorView"]>} */
export const vector = {
  pointer:
    "Each round you move every ship, then seal fire orders. A ship keeps its speed, as its dashed arrow shows, " +
    "and most weapons fire only ahead.",
  isOpen: ({ phase }) => phase === "initiative" || phase === "movement",
  sealed: ({ sealed: [own] }) =>
    own?.fleet
      ? { type: "vector.build_fleet", ships: own.fleet }
      : own?.fire && { type: "vector.fire", orders: own.fire },
  screen(table, game) {
    const [building] = table.forms("vector.build_fleet"),
      moves = table.forms("vector.move");
    if (building) return design(table, game, building);
    if (table.forms("vector.fire").length) return fire(table, game);
    if (moves.length) return move(table, game, moves);
    const own = game.ships.filter((each) => each.seat === game.you).map(keyOf);
    if (game.phase !== "initiative" || !table.isAwaited) return {};
    return {
      prompt: "You have the initiative. Who moves first?",
      body: optionList(table, table.options.filter(ofType("vector.choose_order"))),
      covers: () => true,
      follow: own,
    };
  },
  fleet: (table, game) =>
    game.ships.length > 0 &&
    grouped(game.ships, (each) => each.seat).map(([seat, ships]) => [
      heading(chip(table, seat)),
      ships.map((ship) => [
        item(shipName(ship), gauge("Hull", ship.hull, ship.design.hull)),
        note(captionOf(table, keyOf(ship)).replace(/^.*?\. /, "")),
      ]),
    ]),
};
