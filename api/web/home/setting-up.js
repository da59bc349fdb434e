// Making a campaign, and filling its seats.
import { gameOf } from "../games/index.js";
import { Client, random, request, rulesets } from "../state/client.js";
import * as storage from "../state/storage.js";
import { button, choice, remover, stepper, tick, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { described, folded, item, note, row } from "../ui/layout.js";
import { attempt, refusalIn } from "../ui/notices.js";
import { asForm, initial } from "../ui/schema.js";
import { addBot, levelChoice, levelOf, usualLevel } from "./bots.js";
import { HouseRules } from "./house-rules.js";
import { DICE, REWIND_DICE, optionsOf, paceFields, paceOf, votingFields, votingOf } from "./terms.js";

const ownName = () => storage.playerName.get() || "Captain";

/** `people` sit at this device. @typedef {{ people: string[], bots: import("./bots.js").Level[], start: boolean }} Seating */

/** @param {S["Ruleset"]} ruleset */
export const playABot = ({ name, id }) =>
  found(
    { name, ruleset: id, dice: "proved", take_back: true },
    { people: [ownName()], bots: [usualLevel()], start: true },
  );

/** @param {S["Ruleset"]} ruleset @param {Schema} form */
const blank = ({ id, name }, form) => ({
  terms: {
    name,
    ruleset: id,
    refereed: false,
    dice: "proved",
    .../** @type {import("./terms.js").Voting} */ ({
      vote_policy: "unanimous",
      voting_seconds: 259200,
      grace_seconds: 604800,
    }),
    rewind_dice: "keep",
    ...paceOf({ turn_seconds: null, schedule: null, battle_seconds: null, take_back: true }),
    settings: initial(form),
  },
  people: [ownName()],
  bots: 0,
});

/** What was filled in outlasts a dialog that is closed by mistake, and a reload. */
const UNFINISHED = "starledger.setting-up.";

/** @param {S["Ruleset"]} ruleset */
export async function setUp(ruleset) {
  const form = asForm(ruleset.settings_schema);
  const key = UNFINISHED + ruleset.id;
  /** @type {ReturnType<typeof blank>} */
  const seating = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? blank(ruleset, form),
    { terms, people } = seating;
  const { rulesets: games } = await rulesets(),
    houseRules = new HouseRules(games, ruleset.id, terms.settings, () => terms.refereed);
  const seated = () => people.map((each) => each.trim()).filter(Boolean);
  const referee = (/** @type {boolean} */ refereed) => {
    terms.refereed = refereed;
    if (refereed && people[0] === ownName()) people[0] = "";
    if (!refereed && terms.vote_policy === "referee") terms.vote_policy = "unanimous";
  };
  const nameOf = (/** @type {string} */ name, /** @type {number} */ n) =>
    n
      ? item(
          words(`Player ${n + 1}, on this device`, name, (value) => (people[n] = value), { required: true }),
          remover(`player ${n + 1}`, people, n),
        )
      : words("Your name. Leave it empty if you are not playing.", name, (value) => (people[0] = value));
  const body = () => [
    words("Campaign name", terms.name, (value) => (terms.name = value), { required: true }),
    people.map(nameOf),
    people.length + seating.bots < ruleset.max_seats &&
      row(button("Add a player who shares this device", () => people.push(""))),
    item(
      described("Bots", "Next you can invite players on other devices, or add bots of other levels."),
      stepper("Bots", seating.bots, (value) => (seating.bots = value), {
        max: ruleset.max_seats - seated().length,
      }),
    ),
    seating.bots > 0 && levelChoice(),
    paceFields(terms, Boolean(gameOf(ruleset.id).hasBattles)),
    choice("Dice", optionsOf(DICE).slice(0, 3), terms.dice, (value) => (terms.dice = value)),
    tick("I am the referee: I see everything, and can rule", terms.refereed, referee),
    terms.refereed && seated().length > 0 && note("A referee who also plays can see the others' secrets."),
    folded("House rules", houseRules.draw()),
    houseRules.verdict(),
    folded(
      "Disputes",
      votingFields(terms, terms.refereed),
      choice(
        "After a rewind",
        optionsOf(REWIND_DICE),
        terms.rewind_dice,
        (value) => (terms.rewind_dice = value),
      ),
    ),
  ];
  const keep = () => sessionStorage.setItem(key, JSON.stringify(seating));
  let isMade = false;
  const make = async () => {
    const bots = Array.from({ length: seating.bots }, usualLevel);
    isMade = Boolean(await found(terms, { people: seated(), bots, start: false }));
  };
  addEventListener("pagehide", keep);
  await ask(ruleset.name, body, "Create", make);
  removeEventListener("pagehide", keep);
  if (isMade) sessionStorage.removeItem(key);
  else keep();
}

/** The same game and terms again. Players on other devices are invited afresh. @param {Table} table */
export function rematch({ live, tokens, seat, id }) {
  const { name, ruleset, refereed, dice, rewind_dice, seats } = live;
  const isHere = (/** @type {S["SeatView"]} */ each) =>
    each.seat === seat || (storage.entry(id).shared && each.seat in tokens);
  const people = seats.filter(isHere).map((each) => each.name),
    bots = seats.flatMap(({ name, level }) => (level ? { name, level } : []));
  const terms = {
    name: `Rematch: ${name.replace(/^Rematch: /, "")}`.slice(0, 80),
    ruleset,
    refereed,
    rewind_dice,
  };
  const start = people.length + bots.length === seats.length;
  const make = () =>
    found(
      {
        ...terms,
        ...paceOf(live),
        ...votingOf(live),
        settings: live.game.settings,
        dice: dice === "seeded" ? "proved" : dice,
      },
      { people, bots: bots.map((each) => each.level), start },
    );
  return bots.length ? ask("Rematch", () => bots.map(levelOf), "Play again", make) : make();
}

/** @param {{ name: string } & Record<string, unknown>} terms @param {Seating} seating */
async function found(terms, { people, bots, start }) {
  const founded = await create(terms);
  if (!founded) return;
  const { id, invite, organiser_token: organiser, spectator_token: spectator } = founded;
  storage.keep(id, { name: terms.name, invite, shared: people.length > 1, tokens: { organiser, spectator } });
  // The campaign exists now, so whatever is refused from here on is said at its table.
  await attempt(async () => {
    for (const name of people) await sitDown(id, invite, name);
    if (people.length) storage.playerName.set(people[0]);
    const taken = [...people];
    for (const level of bots) taken.push(await addBot(id, invite, taken, level));
    if (start) await new Client(id, organiser).post("start");
  });
  storage.takeRole(id, people.length ? "1" : "organiser");
  location.hash = `#/c/${id}`;
  return id;
}

/** @param {unknown} body @returns {Promise<S["Founded"] | undefined>} */
async function create(body) {
  let token = sessionStorage.getItem("starledger.operator") ?? "";
  /** @type {S["Founded"] | undefined} */
  let founded;
  const send = async () => {
    founded = await (await request("v1/campaigns", { token, method: "POST", body })).json();
    sessionStorage.setItem("starledger.operator", token);
  };
  try {
    await send();
  } catch (error) {
    if (refusalIn(error).problem.code !== "operator_key_needed") throw error;
    const input = () =>
      words("Operator key", token, (value) => (token = value.trim()), { type: "password", maxLength: 500 });
    await ask("This server needs its operator's key", input, "Create", send);
  }
  return founded;
}

/** @param {string} id @param {string} invite @param {string} name */
export async function sitDown(id, invite, name) {
  const { seat, token } = await new Client(id).post("seats", { invite, name, entropy: random() });
  storage.keep(id, { tokens: { [seat]: token ?? "" } });
  storage.takeRole(id, `${seat}`);
}
