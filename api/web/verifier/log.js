// Following one log, a record at a time.
import { rewind } from "./branches.js";
import { blame, bytes, equal, hashOf, isObject, isText, need, parse, within } from "./checks.js";
import { addRoll, beginDice, checkBattleEntropy, learn } from "./dice.js";
import { hexToBytes } from "./libraries.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {import("./dice.js").Secret} Secret */
/** @typedef {ReturnType<typeof openLog>} Log */

/** What is known of a log so far. It is plain data, so that a browser can store it and go on later.
 * A `complete` log has every record whole. One that `seesAll` has every roll.
 * @param {{ id: string, complete: boolean, seesAll: boolean, secret: Secret | null, ruleset?: string, link?: Json }} given */
export const openLog = ({ id, complete, seesAll, secret, ruleset, link }) => ({
  ...{ id, complete, seesAll, ruleset, link, secret },
  of: link ? ` of battle ${link.number}` : "",
  seq: 0,
  hash: "00".repeat(32),
  /** The hash of record 1. */
  founding: "",
  created: /** @type {Json} */ ({}),
  /** @type {[seq: number, key: string][]} */
  keys: [],
  closed: false,
  /** @type {import("./branches.js").Line[]} */
  lines: [{ kept: [], since: 1 }],
  /** @type {string[]} */
  entropies: [],
  entropy: "",
  inForce: /** @type {number} */ (link?.secret_index ?? 0),
  /** For each kind of roll, its counts and their records. @type {Map<string, [number, number][]>} */
  counts: new Map(),
  /** @type {[seq: number, turn: number][]} */
  turns: [],
  /** @type {{ seq: number, roll: import("./dice.js").Roll, text: string, index: number }[]} */
  sealed: [],
  tally: { whole: 0, proved: 0, declared: 0, afterUnseen: 0 },
  /** By each linked battle's number. @type {Map<number, { ruleset: string, link: Json }>} */
  opened: new Map(),
  /** @type {Map<number, Json>} */
  returned: new Map(),
});

/** @param {Log} parent @param {number} number @param {boolean} seesAll */
export function openBattle({ id, complete, secret, opened }, number, seesAll) {
  need(opened.has(number), `record ${number} opens no battle`);
  return openLog({ id: `${id}-${number}`, complete, seesAll, secret, ...opened.get(number) });
}

/** For a battle that has been followed as far as it goes. @param {Log} parent @param {Log} battle */
export function checkBattle(parent, battle) {
  const shared = ["dice", "dice_commitment", "dice_key", "rewind_dice"];
  need(
    shared.every((name) => battle.created[name] === parent.created[name]) && !battle.closed,
    "the battle's dice are not its parent's",
  );
  const { head = battle.seq, hash = battle.hash } = parent.returned.get(battle.link?.number) ?? {};
  need(
    head === battle.seq && hash === battle.hash,
    "the battle does not end with the hash that its parent cites",
  );
}

/** @param {string} previous @param {Json} line */
export const nextHash = (previous, { digest }) =>
  hashOf(hexToBytes(previous), bytes(digest, 32, "its digest"));

/** @param {Log} log @param {Json} line */
function checkContents(log, line) {
  const namesAKey =
    log.seq === 1 || line.events.some((/** @type {Json} */ each) => each.type === "key_changed");
  if (!namesAKey && !log.complete && !("salt" in line) && !("stored" in line)) return;
  need(isText(line.stored), "its salt or stored text is missing");
  need(
    hashOf(bytes(line.salt, 16, "its salt"), line.stored) === line.digest,
    "its stored text does not match its digest",
  );
  const stored = parse(line.stored, "its stored text");
  for (const name of ["seq", "at", "actor", "action", "via", "events"])
    need(equal(line[name], stored[name]), `its ${name} is not what its stored text says`);
  log.tally.whole++;
}

/** @param {Log} log @param {Json} event */
function addKey(log, { signing_key }) {
  bytes(signing_key, 32, "its signing key");
  log.keys.push([log.seq, signing_key]);
}

/** @type {Record<string, (log: Log, event: any) => unknown>} */
const EVENTS = {
  campaign_created(log, event) {
    const { id, ruleset, link } = (log.created = event),
      { secret } = log;
    need(id === log.id && ruleset === (log.ruleset ?? ruleset), "it is not the campaign that was asked for");
    need(equal(link ?? undefined, log.link), "it is not linked as the parent's record says");
    addKey(log, event);
    log.founding = log.hash;
    log.secret = null;
    beginDice(log, secret);
  },
  key_changed: addKey,
  campaign_closed: (log) => (log.closed = true),
  seat_joined(log, { entropy }) {
    need(isText(entropy), "a seat has no entropy");
    if (!log.entropy && log.created.dice !== "seeded") log.entropies.push(entropy);
  },
  campaign_started(log, { entropy }) {
    const due = log.link?.entropy ?? hashOf(...log.entropies.map((each) => hexToBytes(hashOf(each))));
    need(!log.entropy && entropy === due, "its entropy is not what the seats gave");
    log.entropy = entropy;
  },
  turn_started(log, { turn }) {
    need(within(turn, 0), "it begins an impossible turn");
    log.turns.push([log.seq, turn]);
  },
  dice_opened(log, { secret }) {
    need(secret.index === log.inForce++, "it opens the wrong dice secret");
    learn(log, secret);
  },
  battle_opened(log, event) {
    const { number, ruleset, sides, entropy } = event;
    need(number === log.seq && !log.link, "it misnumbers a linked battle");
    checkBattleEntropy(log, event);
    const commanders = sides.map((/** @type {Json} */ side) => side.commander);
    const link = { parent: log.id, number, commanders, entropy, secret_index: log.inForce };
    log.opened.set(number, { ruleset, link });
  },
  battle_returned(log, event) {
    const { number } = event;
    need(
      log.opened.has(number) && !log.returned.has(number),
      `it returns battle ${number}, which is not open`,
    );
    log.returned.set(number, event);
  },
};

/** `line` is as in an export. After a fault, the log is of no more use.
 * @param {Log} log @param {Json} line @param {() => unknown} [afterRoll] Awaited, so that a page stays responsive. */
export async function addRecord(log, line, afterRoll) {
  try {
    need(line.seq === ++log.seq, `record ${line.seq} stands in its place`);
    need(!log.closed, "it follows the record that closed the campaign");
    /** @type {Json[]} */
    const events = line.events;
    need(isText(line.at) && Array.isArray(events) && events.every(isObject), "it is malformed");
    log.hash = nextHash(log.hash, line);
    need(log.hash === line.hash, "its hash does not follow from the record before it");
    checkContents(log, line);
    const ofType = (/** @type {string} */ type) => events.filter((each) => each.type === type);
    need(
      log.seq === 1
        ? equal(
            events.map((each) => each.type),
            ["campaign_created"],
          )
        : !ofType("campaign_created").length,
      "a campaign is created by its first record, and by no other",
    );
    // The branch is settled first, because every roll in the record is counted along it.
    const [rewound, again] = ofType("rewound");
    need(!again, "it rewinds twice");
    if (rewound) rewind(log.lines, /** @type {any} */ (rewound), log.seq);
    const proofs = [...(line.proofs ?? [])];
    need(proofs.length <= ofType("dice_rolled").length, "it has more proofs than rolls");
    for (const event of events) {
      if (Object.hasOwn(EVENTS, event.type)) EVENTS[event.type](log, event);
      if (event.type !== "dice_rolled") continue;
      addRoll(log, /** @type {any} */ (event), proofs.shift());
      await afterRoll?.();
    }
  } catch (error) {
    throw blame(error, `record ${log.seq}${log.of}`);
  }
}
