import { builder } from "./builder/index.js";
import { fromOptions } from "./from-options.js";
import { jump } from "./jump/index.js";
import { lightyear } from "./lightyear/index.js";
import { power } from "./power/index.js";
import { vector } from "./vector/index.js";

/** @type {Map<string, Game>} */
const BUILT_IN = new Map(Object.entries({ lightyear, jump, vector, power, builder }));

/** @param {string} ruleset */
export const gameOf = (ruleset) => BUILT_IN.get(ruleset) ?? fromOptions;
