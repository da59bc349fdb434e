import { builder } from "./builder/index.js";
import { jump } from "./jump/index.js";
import { lightyear } from "./lightyear/index.js";
import { power } from "./power/index.js";
import { vector } from "./vector/index.js";

/** A game that is not here is played from its options alone. @type {Record<string, Game | undefined>} */
export const GAMES = { lightyear, jump, vector, power, builder };
