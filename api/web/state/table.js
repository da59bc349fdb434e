// The store: what the server has said of one campaign, to one role.
import { parsePicture } from "../table/board/picture.js";
import { refusalIn } from "../ui/notices.js";
import { pause, reopen, update } from "../ui/render.js";
import { Audit } from "./audit.js";
import { Client, isOfOneCampaign } from "./client.js";
import { Drafts } from "./drafts.js";
import { Plan } from "./plan.js";
import * as storage from "./storage.js";
import { Story, numbered } from "./story.js";
import { Stream } from "./stream.js";

/** How many records of the story are read round the one on screen. */
export const RECENT = 60;
const NO_MOVES = { legal: { actions: [], forms: [] }, options: [] };

/** What is on screen. Its parts are fetched together, so that they are of one moment.
 * @typedef {object} Snapshot
 * @property {S["View"]} view
 * @property {ReturnType<typeof parsePicture>} picture
 * @property {S["Standings"]} standings
 * @property {S["LegalActions"]} legal
 * @property {S["PlayOption"][]} options
 * @property {number | null} at The past record that it shows. */

export class Table {
  /** The newest view. It and `shown` are there once `isReady`. */
  live = /** @type {S["View"]} */ (/** @type {unknown} */ (null));
  shown = /** @type {Snapshot} */ (/** @type {unknown} */ (null));
  /** The past record that the player has asked to see. @type {number | null} */
  at = null;
  /** The seat's last action. */
  since = 0;
  /** What the seat had missed when the page opened. @type {S["CatchUp"] | undefined} */
  missed;
  /** The records since then that hold a message from someone else. @type {Set<number>} */
  heard = new Set();
  isOnline = true;
  /** Why the server cannot show this campaign, until it next does. @type {string | undefined} */
  fault;
  /** The referee is at a seat's screen, to enter its orders. */
  isForSeat = false;
  /** Why the server will not show this campaign to this token. @type {401 | 404 | undefined} */
  gone;
  /** An action is on its way, or its result is only just on screen. */
  isActing = false;
  /** Settings of the screen, such as the open tab or the chosen ship. @type {Record<string, any>} */
  ui = {};
  /** @type {Map<string, { version: string, value?: any, error?: string }>} */
  #loaded = new Map();
  /** What came with `live`, if the socket brought that. @type {S["Screen"] | undefined} */
  #streamed;
  /** Where the turns that the socket told of begin. @type {S["TurnMark"][]} */
  newTurns = [];
  #isStale = false;
  #isLoading = false;
  #isOpen = true;
  #fetching = new Set();
  /** Snapshots in a row that the game has outrun. */
  #skipped = 0;

  /** `tokens` are this browser's that the server has confirmed.
   * @param {string} id @param {string} role @param {string} token @param {Record<string, string>} tokens */
  constructor(id, role, token, tokens) {
    this.id = id;
    this.role = role;
    this.tokens = tokens;
    this.client = new Client(id, token);
    this.drafts = new Drafts(id, role);
    this.story = new Story(this.client, { unsealed: null });
    this.plan = new Plan(this);
    this.audit = new Audit(this, () => this.#isOpen);
    /** The newest record that this browser had shown before. */
    this.seenBefore = storage.entry(id).seen?.[role] ?? 0;
    this.stream = new Stream(this.client, {
      view: (view, screen) => ((this.#streamed = screen), this.#see(view)),
      news: (frame) => (this.story.add(frame.passages ?? []), this.audit.hearScreen(frame)),
      record: (record) => this.#hear(record),
      gap: (after) => this.#readGap(after).catch(refusalIn),
      reset: () => (this.close(), reopen()),
      online: (isOnline, why) => {
        if (why) this.#note(why);
        else if (this.fault && !this.isOnline) this.refresh();
        if (isOnline !== this.isOnline) ((this.isOnline = isOnline), update());
      },
      gone: (status) => ((this.gone = status), this.close(), update()),
    });
  }

  close() {
    this.#isOpen = false;
    this.stream.stop();
  }

  get isReady() {
    return Boolean(this.shown);
  }

  /** Whether the screen is behind what is known, or what the player has asked for. */
  get isBehind() {
    return this.#isLoading;
  }

  get view() {
    return this.shown.view;
  }

  get options() {
    return this.shown.options;
  }

  /** A closed campaign hides nothing. */
  get query() {
    return { unsealed: this.live.status === "closed" || null };
  }

  get seat() {
    return typeof this.live.viewer === "number" ? this.live.viewer : null;
  }

  get isAwaited() {
    return this.view.awaiting.includes(this.seat ?? 0);
  }

  /** The organiser's client, if this browser has that token too. */
  get organiser() {
    return this.tokens.organiser && !this.live.parent ? new Client(this.id, this.tokens.organiser) : null;
  }

  /** @param {number} seat */
  name(seat) {
    return this.live.seats[seat - 1]?.name ?? "A player";
  }

  /** @template {S["Form"]["type"]} T @param {T} type */
  forms(type) {
    return /** @type {FormOf<T>[]} */ (this.shown.legal.forms.filter((each) => each.type === type));
  }

  /** The options for actions of this type that have a form to fill in.
   * @template {S["Action"]["type"]} T @param {T} type */
  formOptions(type) {
    const found = this.options.filter((each) => each.example?.type === type);
    return /** @type {(Omit<S["PlayOption"], "schema"> & { example: ActionOf<T>, schema: Schema })[]} */ (
      found
    );
  }

  /** Something from the server for a view to show. It is fetched again when `version` changes, and
   * until then the last answer is given.
   * @template T @param {string} name @param {unknown} version @param {(before: T | undefined) => Promise<T>} fetch
   * @returns {{ value?: T, error?: string, isCurrent: boolean }} */
  load(name, version, fetch) {
    const wanted = JSON.stringify([version, this.query]),
      { value, error, version: held } = this.#loaded.get(name) ?? {};
    if (held !== wanted && !this.#fetching.has(name) && this.#isOpen) {
      this.#fetching.add(name);
      fetch(value)
        .then(
          (value) => this.#loaded.set(name, { version: wanted, value }),
          (error) => this.#failed(name, wanted, refusalIn(error)),
        )
        .finally(() => (this.#fetching.delete(name), update()));
    }
    return { value, error: held === wanted ? error : undefined, isCurrent: held === wanted };
  }

  /** What failed for want of a server is tried again.
   * @param {string} name @param {string} version @param {import("../ui/notices.js").Refusal} refusal */
  #failed(name, version, { message: error, problem: { status = 503 } }) {
    const failure = { version, error };
    this.#loaded.set(name, failure);
    if (status >= 429) pause(3000).then(() => ((failure.version = ""), update()));
  }

  /** @param {unknown} error */
  #note(error) {
    const { message } = refusalIn(error);
    if (isOfOneCampaign(error)) ((this.fault = message), update());
  }

  /** @param {number | null} seq */
  lookAt(seq) {
    this.at = seq === this.live.seq ? null : seq;
    return this.refresh();
  }

  /** Waits until the screen shows this record, or the server cannot be reached. @param {number} seq */
  async reach(seq) {
    for (let waited = 1; this.view.seq < seq && !this.at && this.isOnline && this.#isOpen; waited++) {
      if (waited % 20 === 0) this.stream.poll();
      await pause(30);
    }
  }

  /** @param {S["View"]} view */
  #see(view) {
    // The lobby's seats have moved up while this page had no socket.
    if (!view.parent && typeof view.viewer === "number" && `${view.viewer}` !== this.role && this.isReady)
      return (this.close(), reopen());
    this.live = view;
    this.refresh();
    this.audit.check();
    this.plan.refresh();
  }

  /** Other seats of this browser may have new numbers. @param {number} seat The one that has left. */
  #renumber(seat) {
    const hasLater = Object.keys(this.tokens).some((each) => Number(each) > seat);
    if (hasLater && (Number(this.role) || 0) < seat) (this.close(), reopen());
  }

  /** @param {S["SeenRecord"]} record */
  #hear(record) {
    this.audit.hear(record);
    const isMessage = record.events.some((each) => each.type === "message_sent");
    if (isMessage && `${record.actor}` !== `${this.seat ?? this.role}`) this.heard.add(record.seq);
    const isMove = record.action && !record.action.type.startsWith("campaign.");
    if (isMove && record.actor === this.seat) {
      if (record.via === "plan") this.plan.refresh(true);
      else if (record.via !== "stand_in") this.since = Math.max(this.since, record.seq);
    }
    for (const event of record.events) {
      if (event.type === "turn_started")
        this.newTurns.push({ ...event, seat: event.seat ?? null, seq: record.seq, at: record.at });
      if (event.type === "message_withdrawn") this.#withdraw(event.message);
      if (event.type === "seat_left") this.#renumber(event.seat);
    }
  }

  /** @param {number} seq */
  #withdraw(seq) {
    this.heard.delete(seq);
    if (this.missed) this.missed.passages = this.missed.passages.filter((each) => each.seq !== seq);
    this.story.readAgain(seq).then(update, refusalIn);
  }

  async #readSince() {
    if (this.seat) this.missed = await this.client.get("catch-up");
    this.missed?.passages.forEach(numbered);
    this.since = Math.max(this.since, this.missed?.since ?? 0);
  }

  /** Reads the records that no socket brought. @param {number} after */
  async #readGap(after) {
    const { records, head } = await this.client.get("log", { after, limit: 1000 });
    records.forEach((each) => this.#hear(each));
    if (records.length && head > records[records.length - 1].seq) await this.#readSince();
    update();
  }

  /** However fast records come, one snapshot is fetched at a time. */
  async refresh() {
    this.#isStale = true;
    if (this.#isLoading) return update();
    for (this.#isLoading = true; this.#isStale && this.#isOpen;) {
      this.#isStale = false;
      update();
      await this.#fetchSnapshot().catch(async (error) => {
        this.#note(error);
        this.#isStale = true;
        await Promise.all([this.stream.poll(), pause(1500)]);
      });
      update();
      if (this.#isStale) await pause(100);
    }
    this.#isLoading = false;
    update();
  }

  async #fetchSnapshot() {
    const { client, live, at, query } = this,
      seq = at ?? live.seq;
    if (query.unsealed !== this.story.query.unsealed) this.story = new Story(client, query);
    const moves = !at && live.viewer !== "spectator" && ["playing", "paused"].includes(live.status);
    const screen = at || query.unsealed ? undefined : this.#streamed;
    /** @type {string | undefined} */
    let fault;
    // A sentence that a game cannot make need not stop its play.
    const untold = (/** @type {unknown} */ error) => {
      if (!isOfOneCampaign(error)) throw error;
      fault = `The log cannot be shown. ${refusalIn(error).message}`;
    };
    const [view, source, standings, offered] = await Promise.all([
      at || query.unsealed ? client.get("view", { ...query, at }) : live,
      screen?.picture.join("") ??
        client.fetch("map.svg", { ...query, at: seq }).then((response) => response.text()),
      screen?.standings ?? client.get("standings", { ...query, at: seq }),
      !moves
        ? null
        : screen
          ? { seq, legal: screen.legal_actions, options: screen.options }
          : this.#readMoves(),
      this.story.read(seq - RECENT, Math.min(seq + RECENT, live.seq)).catch(untold),
      this.isReady || this.#readSince().catch(untold),
    ]);
    // The game moved while these were fetched, so they may not belong together. The stream will say.
    const isMixed = offered && offered.seq !== seq;
    if (isMixed && this.isReady && this.#skipped++ < 3) return;
    this.#skipped = 0;
    this.fault = fault;
    const picture = source === this.shown?.picture.source ? this.shown.picture : parsePicture(source);
    const moving = offered && !isMixed ? { legal: offered.legal, options: offered.options } : NO_MOVES;
    this.shown = { view, picture, standings, at, ...moving };
    this.audit.compare();
    if (at) return;
    if (this.drafts.keepFor(view) && !this.isActing) this.ui.lostDraftAt = seq;
    const { seen, read } = storage.entry(this.id);
    // A restored log can be shorter than what was read.
    if ((read?.[this.role] ?? 0) > this.live.seq)
      storage.keep(this.id, { read: { ...read, [this.role]: seq } });
    storage.keep(this.id, { name: view.name, seen: { ...seen, [this.role]: seq } });
  }

  /** The options come second, so that their `seq` vouches for both. */
  async #readMoves() {
    const legal = await this.client.get("legal-actions");
    return { legal, ...(await this.client.get("options")) };
  }
}
