// One campaign on screen: it follows the stream, and hands each panel what it needs.
import { Board } from "./board.js";
import { Client } from "./client.js";
import { Refusal, amount, ask, attempt, button, choice, h, listed, note, row, swap, titled } from "./dom.js";
import { GAMES } from "./games/index.js";
import { brand } from "./home.js";
import { audit, keepWatch } from "./panels/audit.js";
import { charts } from "./panels/charts.js";
import { guide } from "./panels/guide.js";
import { Timeline, lookingBack } from "./panels/history.js";
import { deadline } from "./panels/housekeeping.js";
import { ledger } from "./panels/ledger.js";
import { Log } from "./panels/log.js";
import { proposals } from "./panels/proposals.js";
import { lobby, seats } from "./panels/seats.js";
import { Editor, schemaOf } from "./schema.js";
import * as storage from "./storage.js";

const TABS = /** @type {const} */ (["Log", "Guide", "Fleet", "Ledger", "Charts", "Audit", "Table"]);

export class Table {
  /** The newest view, and the one on screen, which is older while the slider is back. */
  live = /** @type {S["View"]} */ (/** @type {unknown} */ (null));
  view = this.live;
  /** @type {S["LegalActions"]} */
  legal = { actions: [], forms: [] };
  /** @type {number | null} */
  at = null;
  /** @type {(typeof TABS)[number]} */
  tab = "Log";
  /** What the player has half decided. It lasts until the turn ends. @type {Record<string, any>} */
  drafts = {};
  #draftsOf = "";
  #drawn = "";
  #stale = false;
  #sending = false;
  #playing = false;
  #loading = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.client = new Client(id, storage.tokenFor(id));
    this.board = new Board();
    this.log = new Log(this);
    this.timeline = new Timeline(this);
    this.heading = h("div", { class: "heading" });
    this.status = h("p", { class: "status", role: "status" }, "Connecting…");
    this.trouble = h("p", { class: "alarm", role: "alert" });
    this.alarm = h("p", { class: "alarm", role: "alert" });
    this.votes = h("div", {});
    this.orders = h("div", {});
    this.tabs = h("nav", { class: "tabs", "aria-label": "Panels" });
    this.panel = h("section", { class: "panel" });
    this.fleet = h("div", {});
    this.desk = h("section", { class: "desk", "aria-label": "Orders" }, this.votes, this.orders);
    this.element = h(
      "div",
      { class: "table" },
      h("header", {}, brand(), this.heading, this.status),
      h("div", {}, this.trouble, this.alarm),
      h(
        "main",
        {},
        h("div", { class: "map" }, this.board.element, this.timeline.element),
        h("aside", {}, this.desk, this.tabs, this.panel),
      ),
    );
  }

  open() {
    const watch = keepWatch(this);
    return this.client.follow(
      (view) => ((this.live = view), this.refresh(), watch()),
      (trouble) => (
        (this.trouble.textContent = trouble),
        this.desk.toggleAttribute("inert", Boolean(trouble))
      ),
    );
  }

  /** @param {number | null} seq */
  lookAt(seq) {
    this.at = seq === this.live.seq ? null : seq;
    this.refresh();
  }

  /** However fast records come, one load runs at a time. */
  async refresh() {
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    this.element.setAttribute("aria-busy", "true");
    try {
      while (this.#stale && this.element.isConnected) {
        this.#stale = false;
        await attempt(() => this.#load());
        if (this.#stale) await new Promise((resolve) => setTimeout(resolve, 120));
      }
    } finally {
      this.#loading = false;
      this.element.setAttribute("aria-busy", "false");
    }
  }

  /** A closed campaign hides nothing. */
  get query() {
    return { unsealed: this.live.status === "closed" || null };
  }

  async #load() {
    const { client, live, query } = this,
      at = this.at ?? live.seq;
    const none = { actions: [], forms: [] };
    const [legal, picture] = await Promise.all([
      this.at ? none : client.get("legal-actions"),
      client.fetch("map.svg", { ...query, at }).then((response) => response.text()),
      this.log.catchUp(),
    ]);
    const view = await client.get("view", { ...query, at: this.at });
    if (!this.at && view.seq > this.live.seq) ((this.live = view), (this.#stale = true));
    // If the game moved while these were fetched, they may not belong together.
    this.legal = view.seq === at ? legal : none;
    this.view = view;
    this.board.show(picture);
    if (!view.parent) storage.keep(this.id, { name: view.name });
    this.#drawHeading();
    this.timeline.draw();
    swap(this.votes, !this.at && [proposals(this), deadline(this)]);
    this.redraw(JSON.stringify([this.at, view.status, view.seats, view.battles, view.game, this.legal]));
    await this.drawPanel();
  }

  #drawHeading() {
    const { live } = this,
      { tokens, as } = storage.entry(storage.parentOf(this.id));
    const roleName = (/** @type {string} */ role) =>
      Number(role)
        ? this.name(Number(role))
        : role === "organiser" && live.refereed
          ? "Referee"
          : titled(role);
    const become = (/** @type {string} */ role) => (
      storage.keep(this.id, { as: role }),
      dispatchEvent(new Event("hashchange"))
    );
    const roles = Object.keys(tokens);
    swap(
      this.heading,
      h("h1", {}, live.name),
      live.parent && h("a", { href: `#/c/${live.parent}` }, "Back to the campaign"),
      !live.parent &&
        roles.length > 1 &&
        choice(
          "Seen as",
          roles.map((role) => [role, roleName(role)]),
          as ?? "",
          become,
        ),
    );
    const inBattle = live.battles.some((each) => each.awaiting.includes(each.seat ?? 0));
    const yours = inBattle || live.awaiting.includes(this.seat ?? 0);
    const others = listed(
      live.awaiting.filter((seat) => seat !== this.seat).map((seat) => this.shortName(seat)),
    );
    const winners = listed(live.outcome?.winners.map((seat) => this.shortName(seat)) ?? []);
    const said = {
      lobby: "Waiting for the organiser to start",
      playing: yours
        ? `Your move${inBattle ? ", in a battle" : ""}`
        : others
          ? `Waiting for ${others}`
          : "Waiting for a battle to be settled",
      paused: live.proposals.some((each) => each.motion.type === "rewind") ? "Held for a dispute" : "Paused",
      finished: winners ? `Game over. Won by ${winners}` : "Game over, with no winner",
      closed: "Closed. Everything is open to view",
    };
    this.status.textContent =
      (live.turn?.round && !live.outcome ? `Round ${live.turn.round} · ` : "") + said[live.status];
    this.status.classList.toggle("yours", yours);
    document.title = `${yours ? "● " : ""}${live.name} · Starledger`;
  }

  /** `state` says what is on screen, so that others' records do not disturb a half-filled form. */
  redraw(state = "") {
    const { view } = this,
      turn = JSON.stringify([view.turn, view.line.length]);
    if (state && !this.at && turn !== this.#draftsOf) {
      this.drafts = {};
      this.#draftsOf = turn;
      this.#drawn = "";
    }
    const game = view.status === "lobby" ? null : GAMES[view.ruleset]?.desk(this, view.game);
    this.board.mark(game?.marks ?? [], game?.onSpot, game?.leastScale);
    if (state && state === this.#drawn) return;
    this.#drawn = state || this.#drawn;
    swap(this.fleet, game?.fleet ?? note("There are no ships yet."));
    const battles = view.battles.map((each) =>
      h(
        "a",
        { class: "call", href: `#/c/${each.id}` },
        `${each.seat ? "Go to your battle" : "Watch the battle"}: ${each.title}`,
      ),
    );
    const prompt = game?.prompt && h("p", { class: "prompt", tabindex: -1 }, game.prompt);
    const helpers = this.awaited && row(button("Let the bot choose", () => this.#hint(), { class: "quiet" }));
    const idle = !prompt && note(this.status.textContent, ".");
    swap(
      this.orders,
      this.at
        ? lookingBack(this)
        : view.status === "lobby"
          ? lobby(this)
          : [battles, idle, prompt, game?.orders, helpers],
    );
    if (prompt && this.#playing && document.activeElement === document.body)
      prompt.focus({ preventScroll: true });
  }

  changed = () => this.redraw();

  async drawPanel() {
    const { tab } = this;
    const open = (/** @type {typeof tab} */ name) => ((this.tab = name), this.drawPanel());
    swap(
      this.tabs,
      TABS.map((name) => button(name, () => open(name), { "aria-pressed": `${name === tab}` })),
    );
    const panels = {
      Log: () => this.log.draw(),
      Guide: guide,
      Fleet: () => this.fleet,
      Ledger: ledger,
      Charts: charts,
      Audit: audit,
      Table: seats,
    };
    const content = await panels[tab](this);
    if (tab !== this.tab) return;
    if (this.panel.ariaLabel !== tab) this.panel.scrollTop = 0;
    this.panel.ariaLabel = tab;
    if (content !== this.panel.firstChild) swap(this.panel, content);
    if (tab === "Log") this.log.scroll();
  }

  get seat() {
    return typeof this.live.viewer === "number" ? this.live.viewer : null;
  }

  get writes() {
    const { live, client } = this,
      isOrganiser = client.token === storage.entry(this.id).tokens.organiser;
    return (
      live.status !== "closed" &&
      !(live.parent && live.outcome) &&
      (live.viewer !== "spectator" || isOrganiser)
    );
  }

  get awaited() {
    return (
      this.legal.actions.some((each) => each.type === "pass") && this.view.awaiting.includes(this.seat ?? 0)
    );
  }

  /** @param {number} seat */
  name(seat) {
    return this.live.seats[seat - 1]?.name ?? `Seat ${seat}`;
  }

  /** @param {number} seat */
  shortName(seat) {
    const letters = [...this.name(seat)];
    return letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : letters.join("");
  }

  /** @param {number} seat */
  symbol(seat) {
    return this.live.seats[seat - 1].symbol;
  }

  /** @param {number} seat */
  chip(seat) {
    const { colour } = this.live.seats[seat - 1],
      symbol = this.symbol(seat);
    const chip = h("span", { class: "chip" }, `${symbol} ${this.shortName(seat)}`);
    chip.style.color = colour;
    return chip;
  }

  /** @param {number[]} seats @returns {Option<number>[]} */
  seatOptions(seats) {
    return seats.map((seat) => [seat, this.name(seat)]);
  }

  /** @template T @param {string} name @param {() => T} make @returns {T} */
  draft(name, make) {
    return (this.drafts[name] ??= make());
  }

  /** @template {S["Form"]["type"]} T @param {T} type */
  forms(type) {
    return /** @type {FormOf<T>[]} */ (this.legal.forms.filter((each) => each.type === type));
  }

  /** @template {S["Action"]["type"]} T @param {T} type */
  actions(type) {
    return /** @type {ActionOf<T>[]} */ (this.legal.actions.filter((each) => each.type === type));
  }

  /** @param {S["Action"]} action @param {number[]} [faces] @returns {Promise<void>} */
  async act(action, faces) {
    const invalid = this.desk.querySelector("input:invalid");
    if (invalid instanceof HTMLInputElement) return void invalid.reportValidity();
    if (this.#sending) return;
    try {
      this.#sending = true;
      await this.client
        .post("actions", { action, faces, expected_seq: this.view.seq })
        .finally(() => (this.#sending = false));
      this.#playing = true;
      document.getElementById("toasts")?.replaceChildren();
      await this.refresh();
    } catch (error) {
      const next = error instanceof Refusal && error.problem.next_dice;
      if (!next) throw error;
      const rolled = Array(next.number).fill(NaN);
      const inputs = rolled.map((_, n) =>
        amount(`Die ${n + 1}`, NaN, (face) => (rolled[n] = face), 1, next.die),
      );
      await ask(`Roll ${next.number}d${next.die} for ${next.purpose}`, row(inputs), "Declare", () =>
        this.act(action, [...(faces ?? []), ...rolled]),
      );
    }
  }

  async #hint() {
    const { action } = await this.client.get("hint");
    this.redraw();
    await this.act(action);
    // What was half decided is no longer what is sealed, once the next load shows that.
    this.#draftsOf = "";
    await this.refresh();
  }

  /** @param {string} label */
  passButton(label) {
    return this.actions("pass").length > 0 && button(label, () => this.act({ type: "pass" }));
  }

  /** A button that asks for an action's fields, as the contract gives them.
   * @param {string} label @param {S["Action"]["type"]} type @param {ConstructorParameters<typeof Editor>[1]} options */
  asking(label, type, options = {}) {
    return button(`${label}…`, async () => {
      const schema = await schemaOf("Action", type),
        editor = new Editor(schema, options);
      await ask(label, [note(schema.description.replaceAll("`", "")), editor.element], label, () =>
        this.act(editor.value),
      );
    });
  }
}
