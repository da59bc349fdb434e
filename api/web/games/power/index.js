// The power allocation skirmish.
import { optionList } from "../../table/options.js";
import { chip } from "../../table/seats.js";
import { grid, heading, note } from "../../ui/layout.js";
import { counted, titled } from "../../ui/text.js";
import { grouped } from "../../ui/values.js";
import { ofType } from "../shared.js";
import { activate } from "./activation.js";
import { deploy } from "./deployment.js";
import { inches } from "./geometry.js";

/** @type {Game<S["PowerView"]>} */
export const power = {
  pointer:
    "Each of your ships acts once a turn. Tap where it should go and whom it should fire at, read the odds, and send it. A sensible plan is drawn to start from.",
  isOpen: (game) => game.round > 0,
  sealed({ commanders, you }) {
    const ships = commanders.find((each) => each.seat === you)?.sealed;
    return ships && { type: "power.deploy", ships };
  },
  screen(table, game) {
    const [deploying] = table.forms("power.deploy"),
      activations = table.forms("power.activate");
    if (deploying) return deploy(table, game, deploying);
    if (activations.length) return activate(table, game, activations);
    if (!table.forms("power.lose_energy").length || !game.loss) return {};
    const covers = ofType("power.lose_energy"),
      hit = `ship:${game.you}:${game.loss.ship}`;
    return {
      prompt: `Ship ${game.loss.ship} is hit. Choose ${counted(game.loss.points, "point")} for it to lose.`,
      body: optionList(table, table.options.filter(covers)),
      covers: (each) => covers(each) || ofType("power.activate")(each),
      marks: [{ at: hit, tone: "foe", label: "The ship that is hit" }],
      follow: [hit],
    };
  },
  fleet: (table, game) =>
    game.trackers.length > 0 &&
    grouped(game.trackers, (each) => each.ship.seat).map(([seat, trackers]) => [
      heading(chip(table, seat)),
      grid(
        ["Ship", "Moves", "Shots", "Deflects"],
        trackers.map(({ ship, performance, figures }) => [
          [
            `Ship ${ship.number}${figures?.name ? `, ${figures.name}` : ""}`,
            note(
              Object.entries(ship.energy)
                .flatMap(([name, n]) => (n ? `${titled(name)} ${n}` : []))
                .join(", "),
            ),
          ],
          `${inches(performance.speed)}″`,
          performance.shots,
          performance.deflections,
        ]),
      ),
    ]),
};
