import { desk as builder } from "./builder.js";
import { desk as jump } from "./jump.js";
import { desk as lightyear } from "./lightyear.js";
import { desk as power } from "./power.js";
import { desk as vector } from "./vector.js";

/** @type {Record<string, { emblem: string, blurb: string, desk: (table: Seating, game: any) => Desk } | undefined>} */
export const GAMES = {
  lightyear: {
    emblem: "◉",
    desk: lightyear,
    blurb: "Scout a blank grid, mine what you find, and outbuild or outgun your neighbours.",
  },
  jump: {
    emblem: "⁂",
    desk: jump,
    blurb: "No map, only jump points. Seal your orders, and learn the galaxy one card at a time.",
  },
  vector: {
    emblem: "➤",
    desk: vector,
    blurb: "A duel of fleets that cannot stop quickly. Mind your drift, your arcs and your Heat.",
  },
  power: {
    emblem: "◒",
    desk: power,
    blurb: "Six points of energy to move, shoot and shield with. They are also all you can lose.",
  },
  builder: {
    emblem: "❖",
    desk: builder,
    blurb: "Lead a homeless nation: harvest, build, trade and raid your way to a new world.",
  },
};
