// A seat's plan: what the server is following, and the changes that have not been sent.
import { refusalIn } from "../ui/notices.js";
import { pause, update } from "../ui/render.js";
import { same } from "../ui/values.js";
import * as storage from "./storage.js";

/** A plan stops without a record, so the stream says nothing of it. */
const LOOK_AGAIN = [700, 3000, 10000];
const USUAL_ROUNDS = 10;

/** Changes are kept as such, so that a step that the server has sent meanwhile cannot come back.
 * @typedef {{ added: S["PlanStep"][], removed: S["PlanStep"][], endsTurns?: boolean, rounds?: number | null, asks?: boolean }} PlanDraft */

export class Plan {
  /** @type {S["PlanStatus"] | undefined} */
  held;
  /** The record at which this page saw the plan come to its end. */
  doneAt = 0;
  #looks = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get isPossible() {
    const { seat, live, isForSeat } = this.table;
    return Boolean(seat && !isForSeat && !live.parent && ["playing", "paused"].includes(live.status));
  }

  get isHeld() {
    return this.held?.status === "running" || this.held?.status === "stopped";
  }

  /** @returns {PlanDraft} */
  get draft() {
    const { id, role } = this.table;
    return storage.entry(id).planDrafts?.[role] ?? { added: [], removed: [] };
  }

  /** @param {Partial<PlanDraft> | undefined} changes Without any, the draft is dropped. */
  edit(changes) {
    const { id, role } = this.table,
      planDrafts = { ...storage.entry(id).planDrafts, [role]: changes && { ...this.draft, ...changes } };
    storage.keep(id, { planDrafts });
  }

  get isEdited() {
    return Boolean(storage.entry(this.table.id).planDrafts?.[this.table.role]);
  }

  /** @param {S["PlanStep"]} step @param {(other: S["PlanStep"]) => boolean} replaces */
  add(step, replaces) {
    for (const other of this.steps.filter(replaces)) this.remove(other);
    this.edit({ added: [...this.draft.added, step] });
  }

  /** As they would be sent, but for the stop. */
  get steps() {
    const { added, removed } = this.draft,
      kept =
        this.held?.status === "done" ? [] : (this.held?.steps ?? []).filter((each) => each.type !== "stop");
    for (const step of removed) {
      const place = kept.findIndex((each) => same(each, step));
      if (place >= 0) kept.splice(place, 1);
    }
    // Sealed orders take the standing ones along only if they come first.
    const isOrders = (/** @type {S["PlanStep"]} */ step) => Number(step.type.endsWith(".orders"));
    return [...kept, ...added].toSorted((a, b) => isOrders(b) - isOrders(a));
  }

  /** @param {S["PlanStep"]} step */
  remove(step) {
    const { added, removed } = this.draft,
      place = added.findLastIndex((each) => same(each, step));
    this.edit(place < 0 ? { removed: [...removed, step] } : { added: added.toSpliced(place, 1) });
    if (!this.steps.length && !this.isHeld) this.edit(undefined);
  }

  get settings() {
    const held = this.isHeld ? this.held : undefined;
    const {
      endsTurns = held?.ends_turns ?? true,
      rounds = held && !held.until_round ? null : USUAL_ROUNDS,
      asks = true,
    } = this.draft;
    return { endsTurns, rounds, asks };
  }

  /** @param {boolean} [isNews] Whether there is reason to think that another device has set one. */
  async refresh(isNews = false) {
    if (!this.isPossible || (this.held && this.held.status !== "running" && !isNews)) return;
    const look = ++this.#looks;
    for (const wait of [0, ...LOOK_AGAIN]) {
      await pause(wait);
      if (look !== this.#looks) return;
      const found = await this.table.client.get("plan").catch(refusalIn);
      if (look !== this.#looks) return;
      if (!(found instanceof Error)) {
        if (found.status === "done" && this.held?.status === "running") this.doneAt = this.table.live.seq;
        this.held = found;
      }
      update();
      if (this.held && this.held.status !== "running") return;
    }
  }

  async start() {
    const { client, live } = this.table,
      { endsTurns, rounds, asks } = this.settings;
    this.held = await client.get("plan");
    const { steps } = this;
    if (!steps.length) return this.drop();
    const { lines } = await client.post("plan/check", { steps });
    const isMixed = lines.some((each) => each.endless) && lines.some((each) => !each.endless);
    this.#looks++;
    this.held = await client.send("PUT", "plan", {
      steps: asks && isMixed ? [...steps, { type: "stop" }] : steps,
      ends_turns: endsTurns,
      until_round: rounds && (live.turn?.round ?? 0) + rounds,
    });
    this.edit(undefined);
    this.refresh();
  }

  async drop() {
    this.#looks++;
    this.held = await this.table.client.send("DELETE", "plan");
    this.edit(undefined);
  }
}
