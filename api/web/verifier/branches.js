// Which records lead to a record, once rewinds have branched the log.
import { equal, need, within } from "./checks.js";

/** @typedef {{ first: number, last: number }} Span */
/** The spans that a rewind kept, and then every record from `since` on.
 * @typedef {{ kept: Span[], since: number }} Line */

/** @param {Line[]} lines @param {number} seq @returns {Span[]} */
export function branchOf(lines, seq) {
  const { kept, since } = lines.findLast((each) => each.since <= seq) ?? lines[0];
  return [...kept, { first: since, last: seq }];
}

/** @param {Span[]} spans @param {number} seq */
export const covers = (spans, seq) => spans.some(({ first, last }) => first <= seq && seq <= last);

/** The latest of these values, each with its record, that is on the branch.
 * @param {[seq: number, value: number][]} entries @param {Span[]} branch */
export const latestOn = (entries, branch) => entries.findLast(([seq]) => covers(branch, seq))?.[1];

/** @param {Span[]} spans @param {Span[]} others */
function without(spans, others) {
  const left = [];
  for (let { first, last } of spans) {
    for (const other of others.filter((each) => each.last >= first && each.first <= last)) {
      if (other.first > first) left.push({ first, last: other.first - 1 });
      first = other.last + 1;
    }
    if (first <= last) left.push({ first, last });
  }
  return left;
}

/** With neighbouring spans joined. @param {Span[]} spans */
function joined(spans) {
  /** @type {Span[]} */
  const found = [];
  for (const { first, last } of spans) {
    need(within(first, 1) && within(last, first), "it has a malformed range of records");
    const before = found.at(-1);
    if (before?.last === first - 1) before.last = last;
    else found.push({ first, last });
  }
  return found;
}

/** @param {Line[]} lines @param {{ to: number, undone: Span[], restored: Span[] }} event @param {number} seq */
export function rewind(lines, { to, undone, restored }, seq) {
  need(within(to, 1, seq - 1), "it rewinds to a record that is not earlier");
  const old = branchOf(lines, seq - 1),
    kept = branchOf(lines, to);
  need(
    equal([undone, restored].map(joined), [without(old, kept), without(kept, old)].map(joined)),
    "it misstates what the rewind undoes and restores",
  );
  lines.push({ kept, since: seq });
}
