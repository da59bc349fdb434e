// Verifies a Starledger export, as specified under "The format" in docs/audit.md.
// Usage: node verify.mjs EXPORT [RECEIPT]. Needs Node.js 18 or later, and nothing else.
import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { isDeepStrictEqual as equal } from "node:util";

const SECRETS = 1000;
let place = "line 0"; // What a failure is blamed on. Line 0 is before anything has been read.

function need(condition, cause) {
  if (!condition) throw new Error(cause);
}
const H = (...parts) => parts.reduce((h, part) => h.update(part), createHash("sha256")).digest();
const hex = (buffer) => buffer.toString("hex");
const isText = (value) => typeof value === "string";
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const within = (n, low, high = Infinity) => Number.isSafeInteger(n) && n >= low && n <= high;

// Buffer.from alone would accept upper case, and stop silently at a bad digit.
function bytes(text, size, name) {
  const sound = isText(text) && text.length === 2 * size && /^[0-9a-f]*$/.test(text);
  need(sound, `${name} is not ${size} bytes of lower-case hex`);
  return Buffer.from(text, "hex");
}

function parse(text, name) {
  let value = null;
  try { value = JSON.parse(text); } catch { /* Reported below, without quoting the input. */ }
  need(isObject(value), `${name} is not a JSON object`);
  return value;
}

// Yields trimmed lines. Not readline, which also breaks at a lone CR and hides bad UTF-8.
async function* readLines(path) {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  let number = 0, rest = "";
  const finish = (raw) => {
    place = `line ${++number}`;
    const text = decoder.decode(Buffer.from(raw, "latin1"));
    const body = number === 1 ? text.replace(/^\uFEFF/, "") : text;
    return body.match(/[^ \t\r](?:.*[^ \t\r])?/s)?.[0] ?? "";
  };
  for await (const chunk of createReadStream(path, "latin1")) { // One character for each byte.
    const parts = chunk.split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop();
    for (const part of parts) yield finish(part);
  }
  if (rest) yield finish(rest);
  place = `line ${number + 1}`; // Where a missing signature should have been.
}

function checkSigned(key, text, signature, name) {
  const jwk = { kty: "OKP", crv: "Ed25519", x: key.toString("base64url") };
  const publicKey = createPublicKey({ key: jwk, format: "jwk" });
  need(verify(null, Buffer.from(text), publicKey, bytes(signature, 64, name)), `${name} is wrong`);
}

function checkReceipt(parent, receipt, name) {
  need(isObject(receipt) && within(receipt.seq, 1), `${name} has no record number`);
  const { campaign, seq, hash, signing_key, signature } = receipt;
  const log = [parent, ...parent.battles.values()].find((l) => l.header.campaign === campaign);
  need(log, `${name} is of another campaign`);
  place = `record ${seq}`;
  const record = log.records[seq];
  need(record, `the export ends before ${name}`);
  need(hash === hex(record.hash), `${name} has another hash`);
  const signers = log === parent ? [record] : parent.records.slice(1);
  const { key } = signers.find((each) => hex(each.key) === signing_key) ?? {};
  need(key, `${name} is not by the key in force`);
  const text = `starledger receipt\n${campaign}\n${seq}\n${hash}`;
  checkSigned(key, text, signature, `the signature of ${name}`);
}

// One secret gives every earlier one, and then the commitment.
function unroll(index, secret) {
  const chain = [secret];
  for (let n = index; n >= 0; n--) chain.push(H(chain.at(-1)));
  return { commitment: hex(chain.pop()), secrets: chain.reverse() };
}

function openLog(header) {
  const { type, format, version, head, scope, viewer, dice_secret: secret, balances } = header;
  need(type === "header" && format === "starledger-export", "not a Starledger export");
  need(version === 1, "unknown version");
  need(isText(header.campaign) && isText(header.ruleset), "no campaign or ruleset");
  need(within(head, 1), "head is not a record number");
  need(["viewer", "closed", "operator"].includes(scope), "unknown scope");
  const complete = scope !== "viewer";
  const named = within(viewer, 0) || viewer === "spectator" || viewer === "referee";
  need(complete ? viewer === null : named, "viewer does not fit the scope");
  need(isObject(balances) && Object.values(balances).every(isObject), "malformed balances");
  need(!complete || equal(balances, {}), "a complete export has balances");
  need(secret === null || within(secret?.index, 0, SECRETS - 1), "malformed dice_secret");
  const known = secret ? unroll(secret.index, bytes(secret.value, 32, "dice_secret")) : {};
  return {
    header, headerPlace: place, complete, secrets: [], ...known,
    records: [{ hash: Buffer.alloc(32) }], // Indexed by seq, with a stand-in before record 1.
    counts: new Map(), // For each kind of roll, its counts along the current branch.
    entropies: [], entropy: null, stir: 0, inForce: 0, closed: false,
    tally: { records: 0, proved: 0, sealed: 0, declared: 0 },
    opened: new Map(), returned: new Map(), battles: new Map(), // By the battle's number.
  };
}

function openBattle(parent, { number, head, viewer }) {
  const due = [...parent.opened.keys()][parent.battles.size];
  need(within(number, 1) && number === due, "this battle does not belong here");
  const { ruleset, link } = parent.opened.get(number);
  const campaign = `${parent.header.campaign}-${number}`;
  const scope = parent.complete ? "operator" : "viewer";
  const log = openLog({ ...parent.header, campaign, ruleset, head, scope, viewer, balances: {} });
  parent.battles.set(number, log);
  return Object.assign(log, { link, inForce: link.secret_index, of: ` of battle ${number}` });
}

function checkBattles(parent) {
  for (const number of parent.opened.keys()) {
    place = `battle ${number}`;
    const log = parent.battles.get(number), returned = parent.returned.get(number);
    need(log?.tally.records === log?.header.head && log && !log.closed, "is missing or cut short");
    const sameDice = log.created.dice_commitment === parent.created.dice_commitment;
    need(sameDice && log.inForce <= parent.inForce, "its dice are not its parent's");
    const end = [log.header.head, hex(log.records.at(-1).hash)];
    need(!returned || equal(end, [returned.head, returned.hash]), "ends with another hash");
  }
}

function checkChain(log, line, seq) {
  need(!log.closed, "follows campaign_closed");
  need(line.seq === seq, "missing or out of order");
  need(seq <= log.header.head, "is past the header's head");
  need(isText(line.at), "has no time");
  need(Array.isArray(line.events) && line.events.every(isObject), "malformed events");
  const digest = bytes(line.digest, 32, "digest"), hash = bytes(line.hash, 32, "hash");
  need(H(log.records[seq - 1].hash, digest).equals(hash), "hash does not follow the chain");
  const changesKey = line.events.some((event) => event.type === "key_changed");
  if (seq === 1 || changesKey || log.complete || "salt" in line || "stored" in line) {
    need(isText(line.stored), "is not whole");
    need(H(bytes(line.salt, 16, "salt"), line.stored).equals(digest), "digest is not of stored");
    const stored = parse(line.stored, "stored");
    for (const field of ["seq", "at", "actor", "action", "events"]) {
      need(equal(line[field], stored[field]), `${field} differs from stored`);
    }
  }
  return hash;
}

function checkCreation(log, { events }) {
  need(events.length === 1 && events[0].type === "campaign_created", "is not campaign_created");
  const { id, ruleset, dice, seed, dice_commitment: commitment } = (log.created = events[0]);
  need(id === log.header.campaign && ruleset === log.header.ruleset, "differs from the header");
  need(equal(log.created.link ?? undefined, log.link), "is not linked as its parent says");
  bytes(commitment, 32, "dice_commitment");
  need(!log.commitment || log.commitment === commitment, "the header's secret is not committed to");
  if (dice !== "seeded") return;
  const fromSeed = unroll(SECRETS - 1, H(`starledger seed ${seed}`));
  need(fromSeed.commitment === commitment, "dice_commitment does not come from the seed");
}

// Compares ranges with a rising list of records, without expanding a range that may be huge.
function covers(ranges, seqs) {
  let next = 0;
  return Array.isArray(ranges) && ranges.every((range) => {
    if (!within(range?.first, 1) || !within(range.last, range.first)) return false;
    for (let seq = range.first; seq <= range.last; seq++) if (seqs[next++] !== seq) return false;
    return true;
  }) && next === seqs.length;
}

// Moves to the branch of `to`. Parents precede children, so stepping the later end finds the fork.
function rewind(log, event, seq) {
  need(within(event.to, 1, seq - 1), "rewinds to a record that is not earlier");
  const undone = [], restored = [];
  for (let from = seq - 1, to = event.to; from !== to; ) {
    (from > to ? undone : restored).push(Math.max(from, to));
    if (from > to) from = log.records[from].parent;
    else to = log.records[to].parent;
  }
  need(covers(event.undone, undone.reverse()), "undone is wrong");
  need(covers(event.restored, restored.reverse()), "restored is wrong");
  const rolls = (seqs) => seqs.flatMap((n) => log.records[n].rolls);
  for (const { counts } of rolls(undone)) counts.pop();
  for (const { counts, count } of rolls(restored)) counts.push(count);
}

function deriveFaces(secret, text, die, wanted) {
  const faces = [], limit = 2 ** 32 - (2 ** 32 % die);
  for (let block = 0; faces.length < wanted; block++) {
    const mac = createHmac("sha256", secret).update(`${text}\n${block}`).digest();
    for (let at = 0; at < 32 && faces.length < wanted; at += 4) {
      const word = mac.readUInt32BE(at);
      if (word < limit) faces.push((word % die) + 1);
    }
  }
  return faces;
}

function checkCount(log, record, kind, count) {
  if (!log.counts.has(kind)) log.counts.set(kind, []);
  const counts = log.counts.get(kind), least = (counts.at(-1) ?? -1) + 1;
  need(within(count, least, log.complete ? least : Infinity), "a roll has the wrong count");
  counts.push(count);
  record.rolls.push({ counts, count });
}

function checkRoll(log, { die, faces, subject, purpose, count, turn = 0, declared }, record) {
  need(isText(subject) && isText(purpose) && within(turn, 0), "malformed roll");
  need(within(die, 1, 2 ** 32), "impossible die"); // A larger one would skip every word.
  need(Array.isArray(faces) && faces.every((face) => within(face, 1, die)), "impossible face");
  checkCount(log, record, JSON.stringify([subject, purpose, turn]), count);
  if (declared === true) {
    need(log.created.dice === "declared", "this campaign does not allow declared dice");
    return log.tally.declared++;
  }
  need(log.entropy, "a roll comes before campaign_started");
  const secret = log.secrets[log.inForce];
  if (!secret) return log.tally.sealed++;
  const text = [log.entropy, log.stir, subject, purpose, turn, count].join("\n");
  need(equal(faces, deriveFaces(secret, text, die, faces.length)), "a roll is not the secret's");
  log.tally.proved++;
}

// A Map, so that an unknown type such as "constructor" finds nothing.
const EVENTS = new Map(Object.entries({
  campaign_created(log, event, record) {
    need(record.seq === 1, "the campaign is created again");
    record.key = bytes(event.signing_key, 32, "signing_key");
  },
  key_changed(log, event, record) { record.key = bytes(event.signing_key, 32, "signing_key"); },
  campaign_closed(log) { log.closed = true; },
  seat_joined(log, event) {
    if (log.entropy || log.created.dice === "seeded") return;
    need(isText(event.entropy), "a seat has no entropy");
    log.entropies.push(H(event.entropy));
  },
  campaign_started(log, event) {
    need(!log.entropy, "the campaign is started again");
    log.entropy = log.link?.entropy ?? hex(H(...log.entropies));
    need(event.entropy === log.entropy, "entropy is not that of the seats");
  },
  dice_opened(log, { secret }) {
    need(secret?.index === log.inForce, "the opened secret is not the one in force");
    const known = log.secrets[log.inForce++];
    need(known, "the header's secret is older than the opened one");
    need(secret.value === hex(known), "the opened secret is not committed to");
  },
  rewound(log, event, record) { if (log.created.rewind_dice === "fresh") log.stir = record.seq; },
  battle_opened(log, { number, ruleset, sides, entropy }, record) {
    need(number === record.seq && !log.link && Array.isArray(sides), "malformed battle_opened");
    const commanders = sides.map((side) => side?.commander);
    const link = { parent: log.header.campaign, number, commanders, entropy };
    log.opened.set(number, { ruleset, link: { ...link, secret_index: log.inForce } });
  },
  battle_returned(log, event) {
    need(log.opened.has(event.number) && !log.returned.has(event.number), "no such open battle");
    log.returned.set(event.number, event);
  },
  dice_rolled: checkRoll,
  posted(log, { from, to, resource, amount }, record) {
    need([from, to, resource].every(isText) && within(amount, 1), "malformed posting");
    record.postings.push([from, resource, -BigInt(amount)], [to, resource, BigInt(amount)]);
  },
}));

function addRecord(log, line) {
  const seq = ++log.tally.records;
  place = `record ${seq}${log.of ?? ""}`;
  const hash = checkChain(log, line, seq);
  if (seq === 1) checkCreation(log, line);
  // The branch is settled first, because every roll in the record is counted along it.
  const [rewound, again] = line.events.filter((event) => event.type === "rewound");
  need(!again, "rewinds twice");
  if (rewound) rewind(log, rewound, seq);
  const parent = rewound ? rewound.to : seq - 1;
  const record = { seq, hash, parent, key: log.records[seq - 1].key, rolls: [], postings: [] };
  log.records.push(record);
  for (const event of line.events) EVENTS.get(event.type)?.(log, event, record);
}

function checkBalances({ header, records }) {
  const totals = new Map();
  for (let seq = header.head; seq > 0; seq = records[seq].parent) {
    for (const [account, resource, amount] of records[seq].postings) {
      const name = JSON.stringify([account, resource]);
      totals.set(name, (totals.get(name) ?? 0n) + amount);
    }
  }
  for (const [account, stocks] of Object.entries(header.balances)) {
    for (const [resource, amount] of Object.entries(stocks)) {
      const name = JSON.stringify([account, resource]), total = totals.get(name) ?? 0n;
      need(within(amount, -Infinity) && BigInt(amount) === total, `balance ${name} is wrong`);
    }
  }
}

function closeLog(log, { digest, signature, receipt }, actualDigest) {
  const { head, scope } = log.header, signaturePlace = place;
  need(log.tally.records === head, `the records end at ${log.tally.records}, not at ${head}`);
  place = log.headerPlace;
  need(log.closed === (scope === "closed"), "scope does not fit the last record");
  checkBalances(log);
  checkBattles(log);
  place = signaturePlace;
  need(digest === actualDigest, "digest is not of the lines before it");
  checkSigned(log.records[head].key, `starledger export\n${digest}`, signature, "the signature");
  const isLast = receipt?.seq === head && receipt.campaign === log.header.campaign;
  need(isLast, "the export's receipt is not for the last record");
  checkReceipt(log, receipt, "the export's receipt");
}

async function main([exportPath, receiptPath, ...extra]) {
  need(exportPath && extra.length === 0, "usage: node verify.mjs EXPORT [RECEIPT]");
  const saved = receiptPath === undefined ? null
    : parse(new TextDecoder().decode(readFileSync(receiptPath)), "the receipt");
  const digest = createHash("sha256");
  let log = null, battle = null, signed = false;
  for await (const text of readLines(exportPath)) {
    if (!text) continue;
    need(!signed, "follows the signature");
    const line = parse(text, "the line");
    signed = log !== null && line.type === "signature";
    if (!log) log = openLog(line);
    else if (signed) closeLog(log, line, digest.digest("hex"));
    else if (line.type === "battle") battle = openBattle(log, line);
    else addRecord(battle ?? log, line);
    if (!signed) digest.update(`${text}\n`);
  }
  need(signed, "the export ends without a signature");
  place = log.headerPlace;
  if (saved) checkReceipt(log, saved, "the receipt");
  for (const { tally } of log.battles.values()) {
    for (const name in tally) log.tally[name] += tally[name];
  }
  return log.tally;
}

try {
  console.log(JSON.stringify(await main(process.argv.slice(2))));
} catch (error) {
  console.error(`${place}: ${error.message.replace(/\s+/g, " ")}`);
  process.exitCode = 1;
}
