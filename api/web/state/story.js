// The parts of a campaign's story, and the list of its turns, that the page has read.

/** @param {S["Span"][]} spans @param {number} seq */
export const covers = (spans, seq) => spans.some(({ first, last }) => first <= seq && seq <= last);

/** Gives each sentence its record's number, so that its dice can lead to their proofs.
 * @param {S["Passage"]} passage */
export function numbered(passage) {
  for (const each of passage.sentences) Object.assign(each, { seq: passage.seq });
  return passage;
}

export class Story {
  /** @type {Map<number, S["Passage"]>} */
  #passages = new Map();

  /** @param {import("./client.js").Client} client @param {{ unsealed: true | null }} query */
  constructor(client, query) {
    this.client = client;
    this.query = query;
  }

  /** Fetches whatever it lacks of these records. @param {number} first @param {number} last */
  async read(first, last) {
    first = Math.max(1, first);
    while (first <= last && this.#passages.has(first)) first++;
    while (first <= last && this.#passages.has(last)) last--;
    for (const each of await this.client.story(first - 1, last, this.query))
      this.#passages.set(each.seq, numbered(each));
  }

  /** Those that the socket has brought, which are as the viewer knows them. @param {S["Passage"][]} passages */
  add(passages) {
    if (!this.query.unsealed) for (const each of passages) this.#passages.set(each.seq, numbered(each));
  }

  /** @param {number} seq */
  readAgain(seq) {
    this.#passages.delete(seq);
    return this.read(seq, seq);
  }

  get passages() {
    return [...this.#passages.values()];
  }

  /** @param {number} first @param {number} last */
  between(first, last) {
    const found = [];
    for (let seq = Math.max(1, first); seq <= last; seq++) found.push(this.#passages.get(seq) ?? []);
    return found.flat();
  }
}

/** It changes with every rewind. @param {S["View"]} view */
export const lastRewind = ({ line }) => line[line.length - 1].first;

/** Goes on from the turns that were read before, unless there has been a rewind since.
 * @param {import("./client.js").Client} client @param {S["View"]} view
 * @param {{ rewind: number, turns: S["TurnMark"][] } | undefined} before
 * @param {S["TurnMark"][]} heard From the socket, which may have missed some. */
export async function readTurns(client, view, before, heard) {
  const turns = before?.rewind === lastRewind(view) ? [...before.turns] : [];
  for (const each of heard) {
    const last = turns.at(-1);
    if (last && each.seq > last.seq && each.turn === last.turn + 1 && covers(view.line, each.seq))
      turns.push(each);
  }
  /** @type {number | null} */
  let after = turns.at(-1)?.seq ?? 0;
  if (after && after === view.turn?.began_at) after = null;
  while (after !== null) {
    /** @type {S["Turns"]} */
    const page = await client.get("turns", { after });
    turns.push(...page.turns);
    after = page.next;
  }
  return { rewind: lastRewind(view), turns };
}
