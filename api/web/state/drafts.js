// What a player has decided and not sent. It is kept apart from what the server holds.
import { canonical } from "../ui/values.js";
import { DRAFTS } from "./storage.js";
import { lastRewind } from "./story.js";

/** `base` is what the draft started from, and `latest` what it would start from now.
 * @typedef {{ value: any, base: string, latest?: string, isForNextTurn?: boolean }} Draft */

export class Drafts {
  /** @type {Record<string, Draft>} */
  #all;
  #turn;
  #saved;

  /** @param {string} id @param {string} role */
  constructor(id, role) {
    this.key = `${DRAFTS}${id}.${role}`;
    this.#saved = localStorage.getItem(this.key) ?? "";
    ({ turn: this.#turn, drafts: this.#all = {} } = JSON.parse(this.#saved || "{}"));
  }

  /** Drafts last until the turn ends or is rewound.
   * @param {S["View"]} view @returns {boolean} Whether one has been lost. */
  keepFor(view) {
    const now = canonical([view.turn, lastRewind(view)]);
    if (now === this.#turn) return false;
    const isNext = JSON.parse(this.#turn ?? "[]")[0]?.number + 1 === view.turn?.number;
    const kept = this.edited.filter((name) => isNext && this.#all[name].isForNextTurn),
      isLost = this.edited.length > kept.length;
    this.#all = Object.fromEntries(kept.map((name) => [name, { ...this.#all[name], isForNextTurn: false }]));
    this.#turn = now;
    return isLost;
  }

  /** @param {string} name */
  keepForNextTurn(name) {
    this.#all[name].isForNextTurn = true;
  }

  /** A copy of `start` to edit in place. Until it is edited, it follows `start`.
   * @template T @param {string} name @param {T} start @returns {T} */
  get(name, start) {
    const latest = canonical(start),
      old = this.#all[name];
    const isSpent = old && old.base !== latest && (!this.isEdited(name) || canonical(old.value) === latest);
    if (!old || isSpent) this.#all[name] = { value: structuredClone(start), base: latest };
    this.#all[name].latest = latest;
    return this.#all[name].value;
  }

  /** @param {string} name */
  isEdited(name) {
    const draft = this.#all[name];
    return Boolean(draft) && canonical(draft.value) !== draft.base;
  }

  /** Whether what it started from has since been replaced, as by another device. @param {string} name */
  isOutdated(name) {
    return this.isEdited(name) && this.#all[name].base !== this.#all[name].latest;
  }

  /** The player has seen the replacement, and keeps the draft. @param {string} name */
  rebase(name) {
    this.#all[name].base = this.#all[name].latest ?? "";
  }

  /** @param {string} name */
  discard(name) {
    delete this.#all[name];
  }

  get edited() {
    return Object.keys(this.#all).filter((name) => this.isEdited(name));
  }

  save() {
    const drafts = Object.fromEntries(this.edited.map((name) => [name, this.#all[name]]));
    const text = this.edited.length ? JSON.stringify({ turn: this.#turn, drafts }) : "";
    if (text === this.#saved) return;
    if (text) localStorage.setItem(this.key, text);
    else localStorage.removeItem(this.key);
    this.#saved = text;
  }
}
