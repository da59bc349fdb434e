// Choosing a game, and finding the way back to a campaign.
import { Client, random, request } from "./client.js";
import {
  Refusal,
  amount,
  ask,
  attempt,
  button,
  choice,
  h,
  named,
  note,
  primary,
  row,
  swap,
  tick,
  words,
} from "./dom.js";
import { GAMES } from "./games/index.js";
import { detach, fetchRoles, keySection } from "./key.js";
import { turnTime } from "./panels/housekeeping.js";
import { Editor } from "./schema.js";
import * as storage from "./storage.js";

const BOT_NAMES = [
  "Vega",
  "Rigel",
  "Altair",
  "Deneb",
  "Mira",
  "Spica",
  "Lyra",
  "Castor",
  "Pollux",
  "Electra",
  "Atlas",
  "Maia",
];

export const brand = () =>
  h("a", { class: "brand", href: "#/" }, h("img", { src: "web/icon.svg", alt: "" }), "Starledger");

export function home() {
  const games = h("div", { class: "cards" });
  const mine = h("section", {});
  attempt(async () => {
    /** @type {S["Rulesets"]} */
    const { rulesets } = await (await request("v1/rulesets")).json();
    swap(games, rulesets.map(card));
    await attempt(fetchRoles);
    await listCampaigns(mine, rulesets);
  });
  const intro = h(
    "p",
    {},
    "A referee for long space campaigns. Every roll can be checked, and any turn can be put to a vote.",
  );
  return h(
    "main",
    { class: "home" },
    h("header", {}, h("h1", {}, brand()), intro),
    mine,
    h("h2", {}, "Start a game"),
    games,
  );
}

/** @param {S["Ruleset"]} ruleset */
function card(ruleset) {
  const { min_seats: least, max_seats: most, id, name } = ruleset;
  const quick = () => found({ name, ruleset: id }, storage.playerName() || "Captain", 1, true);
  return h(
    "article",
    { "aria-label": name },
    h("div", { class: "emblem", "aria-hidden": "true" }, GAMES[id]?.emblem ?? "✦"),
    h("h3", {}, name),
    note(least === most ? `${least} players` : `${least} to ${most} players`),
    h("p", {}, GAMES[id]?.blurb),
    row(
      primary("Play a bot", quick),
      button("Set up a table", () => setUp(ruleset)),
    ),
  );
}

/** @param {HTMLElement} section @param {S["Ruleset"][]} rulesets */
async function listCampaigns(section, rulesets) {
  const found = await Promise.all(storage.campaigns().map(standing));
  found.sort((a, b) => Number(b.yours) - Number(a.yours));
  const item = (/** @type {(typeof found)[0]} */ { id, view, yours, trouble }) => {
    const name = view?.name ?? storage.entry(id).name ?? id;
    const game = rulesets.find((each) => each.id === view?.ruleset)?.name;
    const where = storage.playerKey() ? "this browser, and from your link for all games" : "this browser";
    const warning = `This removes it from ${where}. Without its own saved link, you cannot get your seat back.`;
    const forget = () =>
      ask(
        `Forget ${name}?`,
        h("p", {}, warning),
        "Forget it",
        async () => (await detach(id), storage.forget(id), listCampaigns(section, rulesets)),
      );
    return h(
      "li",
      { class: yours && "yours" },
      h(
        "a",
        { href: `#/c/${id}` },
        h("strong", {}, name),
        note(game, view?.turn?.round ? `, round ${view.turn.round}` : ""),
      ),
      h("span", { class: "badge" }, yours ? "Your move" : (view?.status ?? trouble)),
      button("Forget", forget, { class: "quiet" }),
    );
  };
  swap(
    section,
    found.length > 0 && [h("h2", {}, "Your campaigns"), h("ul", { class: "shelf" }, found.map(item))],
    keySection(() => listCampaigns(section, rulesets)),
  );
}

/** @param {string} id */
async function standing(id) {
  const token = storage.tokenFor(id);
  const awaits = (/** @type {S["View"]} */ { viewer: me, awaiting, proposals }) =>
    typeof me === "number" &&
    (awaiting.includes(me) ||
      proposals.some(
        (p) =>
          (p.voters.includes(me) || ("seat" in p.motion && p.motion.seat === me)) &&
          ![...p.ayes, ...p.noes].includes(me),
      ));
  try {
    const view = await new Client(id, token).get("view");
    const battles = await Promise.all(view.battles.map((each) => new Client(each.id, token).get("view")));
    return { id, view, yours: [view, ...battles].some(awaits) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      id,
      yours: false,
      trouble: error.problem.status === 401 ? "token no longer valid" : "unreachable",
    };
  }
}

/** @param {S["Ruleset"]} ruleset */
function setUp(ruleset) {
  const rules = new Editor(ruleset.settings_schema);
  const terms = {
    name: ruleset.name,
    ruleset: ruleset.id,
    refereed: false,
    dice: "committed",
    vote_policy: "unanimous",
    rewind_dice: "keep",
    turn_seconds: /** @type {number | null} */ (null),
  };
  let name = storage.playerName(),
    bots = 0;
  /** @type {Option<string>[]} */
  const dice = [
    ["committed", "The server rolls, provably"],
    ["declared", "We roll real dice"],
  ];
  /** @type {Option<string>[]} */
  const rerolls = [
    ["keep", "Come up the same"],
    ["fresh", "Are rolled afresh"],
  ];
  const body = [
    words("Campaign name", terms.name, (value) => (terms.name = value), { required: true }),
    words("Your name, if you are playing", name, (value) => (name = value)),
    amount("Bots", bots, (value) => (bots = value), 0, ruleset.max_seats),
    turnTime(null, (value) => (terms.turn_seconds = value)),
    tick("I am the referee: I see everything, and can rule", false, (value) => (terms.refereed = value)),
    h("details", {}, h("summary", {}, "House rules"), rules.element),
    h(
      "details",
      {},
      h("summary", {}, "Dice and disputes"),
      choice("Dice", dice, terms.dice, (value) => (terms.dice = value)),
      choice(
        "Votes are decided by",
        named(["unanimous", "majority", "referee"]),
        terms.vote_policy,
        (value) => (terms.vote_policy = value),
      ),
      choice("After a rewind, the dice", rerolls, terms.rewind_dice, (value) => (terms.rewind_dice = value)),
    ),
  ];
  return ask(ruleset.name, body, "Create", () =>
    found({ ...terms, settings: rules.value }, name.trim(), bots, false),
  );
}

/** @param {{ name: string } & Record<string, unknown>} terms @param {string} name @param {number} bots @param {boolean} start */
async function found(terms, name, bots, start) {
  const founded = await create(terms);
  if (!founded) return;
  const { id, invite, organiser_token: organiser, spectator_token: spectator } = founded;
  storage.keep(id, { name: terms.name, invite, as: "organiser", tokens: { organiser, spectator } });
  // The campaign exists now, so whatever is refused from here on is said at its table.
  await attempt(async () => {
    if (name) await sitDown(id, invite, name);
    const taken = [name];
    for (let n = 0; n < bots; n++) taken.push(await addBot(id, invite, taken));
    if (start) await new Client(id, organiser).post("start");
  });
  location.hash = `#/c/${id}`;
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
    if (!(error instanceof Refusal) || error.problem.code !== "operator_key_needed") throw error;
    const input = words("Operator key", "", (value) => (token = value.trim()), {
      type: "password",
      maxlength: 500,
    });
    await ask("This server needs its operator's key", input, "Create", send);
  }
  return founded;
}

/** @param {string} id @param {string} invite @param {string} name */
export async function sitDown(id, invite, name) {
  const { seat, token = "" } = await new Client(id).post("seats", { invite, name, entropy: random() });
  storage.rememberName(name);
  storage.keep(id, { as: `${seat}`, tokens: { [seat]: token ?? "" } });
}

/** @param {string} id @param {string} invite @param {string[]} taken */
export async function addBot(id, invite, taken) {
  const name = BOT_NAMES.find((each) => !taken.includes(each)) ?? `Bot ${random(2)}`;
  await new Client(id).post("seats", { invite, name, bot: true });
  return name;
}

/** @param {string} id @param {string} invite */
export function joining(id, invite) {
  let name = storage.playerName();
  const seated = Object.keys(storage.entry(id).tokens).some(Number);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(async () => (await sitDown(id, invite, name), location.replace(`#/c/${id}`)));
  };
  return h(
    "main",
    { class: "home" },
    h("header", {}, h("h1", {}, brand())),
    h(
      "form",
      { class: "invitation", onsubmit },
      h("h2", {}, "You are invited to a campaign"),
      seated &&
        h(
          "p",
          {},
          "This browser has a seat there already. ",
          h("a", { href: `#/c/${id}` }, "Go to the table."),
        ),
      words("Your name", name, (value) => (name = value), { required: true, autofocus: true }),
      row(h("button", { class: "primary" }, "Take a seat")),
    ),
  );
}
