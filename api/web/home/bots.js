// Seating bots, and choosing how well they play.
import { Client, random } from "../state/client.js";
import * as storage from "../state/storage.js";
import { choice } from "../ui/controls.js";

const NAMES = "Vega Rigel Altair Deneb Mira Spica Lyra Castor Pollux Electra Atlas Maia".split(" ");

/** @typedef {NonNullable<S["SeatView"]["level"]>} Level */

/** @type {[Level, string][]} */
const LEVELS = [
  ["easy", "Easy: for learning the game"],
  ["normal", "Normal: plays soundly"],
  ["hard", "Hard: looks ahead"],
];

/** The last that was chosen in this browser. A newcomer gets an easy bot. */
export const usualLevel = () => LEVELS.find(([level]) => level === storage.botLevel.get())?.[0] ?? "easy";

export const levelChoice = (label = "Bots' level") =>
  choice(label, LEVELS, usualLevel(), (value) => storage.botLevel.set(value));

/** @param {{ name: string, level: Level }} bot */
export const levelOf = (bot) =>
  choice(`${bot.name} plays`, LEVELS, bot.level, (value) => (bot.level = value));

/** @param {string} id @param {string} invite @param {string[]} taken @param {Level} level */
export async function addBot(id, invite, taken, level = usualLevel()) {
  const name = NAMES.find((each) => !taken.includes(each)) ?? `Bot ${random(2)}`;
  await new Client(id).post("seats", { invite, name, bot: true, level });
  return name;
}
