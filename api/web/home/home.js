// The home page: a person's campaigns, kept current, and the games to start.
import { Component, h } from "../libraries.js";
import { showRules } from "../panels/guide.js";
import { linksToPassOn } from "../panels/roster.js";
import { Client, isOfOneCampaign, rulesets } from "../state/client.js";
import { attachAll, detach, fetchRoles } from "../state/key.js";
import * as storage from "../state/storage.js";
import { button, primary, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { badge, brand, caution, heading, note, para, row } from "../ui/layout.js";
import { attempt, refusalIn } from "../ui/notices.js";
import { update } from "../ui/render.js";
import { counted, dated } from "../ui/text.js";
import { sum } from "../ui/values.js";
import { levelChoice, usualLevel } from "./bots.js";
import { playABot, setUp } from "./setting-up.js";
import { keySection } from "./saved-link.js";

const REFRESH = 5000;
/** @type {Record<string, string>} */
const STATUS = {
  lobby: "Not started",
  playing: "Waiting for others",
  paused: "Paused",
  finished: "Game over",
  closed: "Closed",
  unreadable: "Cannot be opened",
};

/** @typedef {Omit<S["MyCampaign"], "status"> & { status: string, isOnlyHere?: boolean }} Role */

export class Home extends Component {
  /** @type {S["Ruleset"][]} */
  games = [];
  /** One for each role that this browser has anywhere. @type {Role[]} */
  roles = [];
  trouble = "";
  timer = 0;
  isOpen = true;

  componentDidMount() {
    attempt(() => attachAll().finally(this.refresh));
    document.addEventListener("visibilitychange", this.refresh);
  }

  componentWillUnmount() {
    this.isOpen = false;
    clearTimeout(this.timer);
    document.removeEventListener("visibilitychange", this.refresh);
  }

  refresh = async () => {
    try {
      this.games = (await rulesets()).rulesets;
      update();
      this.roles = await allRoles(this.roles);
      this.trouble = "";
    } catch (error) {
      this.trouble = refusalIn(error).message;
    }
    clearTimeout(this.timer);
    if (!this.isOpen) return;
    this.timer = setTimeout(this.refresh, document.hidden ? 12 * REFRESH : REFRESH);
    document.title = `${this.roles.some((each) => each.your_move) ? "● " : ""}Starledger`;
    update();
  };

  render() {
    const campaigns = storage
      .campaigns()
      .map((id) => this.roles.filter((each) => each.id === id))
      .filter((roles) => roles.length)
      .map((roles) => roles.toSorted((a, b) => urgency(b) - urgency(a)))
      .sort(([a], [b]) => urgency(b) - urgency(a) || a.name.localeCompare(b.name));
    return h(
      "main",
      { class: "home" },
      h(
        "header",
        null,
        h("h1", null, brand()),
        para(
          "A referee for long space campaigns. Every roll can be checked, and any turn can be put to a vote.",
        ),
      ),
      this.trouble && caution(this.trouble),
      campaigns.length > 0 && [
        heading("Your campaigns"),
        h(
          "ul",
          { class: "shelf" },
          campaigns.map((roles) => this.line(roles)),
        ),
      ],
      keySection(this.refresh),
      linksToPassOn(),
      heading("Start a game"),
      h("div", { class: "level" }, levelChoice()),
      h("div", { class: "cards" }, this.games.map(card)),
    );
  }

  /** @param {Role[]} roles The most pressing first. */
  line(roles) {
    const [{ id, ruleset, role, status, your_move, deadline, tasks, isOnlyHere }] = roles,
      name = roles[0].name || storage.entry(id).name || id,
      unread = sum(roles.map((each) => each.unread));
    const game = this.games.find((each) => each.id === ruleset)?.name;
    const warning =
      "This removes it from this browser, and from your link for all games. " +
      "Without its own saved link, you cannot get your seat back.";
    const add = async () => {
      storage.keep(id, { attached: [] });
      await attachAll();
      await this.refresh();
    };
    const forget = () =>
      ask(
        `Forget ${name}?`,
        () => para(warning),
        "Forget it",
        async () => (await detach(id), storage.forget(id)),
      );
    return h(
      "li",
      { key: id, class: your_move ? "yours" : "" },
      h(
        "a",
        { href: `#/c/${id}`, onClick: () => (your_move || unread) && storage.takeRole(id, `${role}`) },
        h("strong", null, name),
        note([game !== name && game, deadline && `due ${dated(deadline)}`].filter(Boolean).join(", ")),
      ),
      h(
        "span",
        { class: "badges" },
        isOnlyHere && badge("Only in this browser", "yours"),
        unread > 0 && badge(counted(unread, "unread message"), "yours"),
        your_move
          ? badge(
              tasks.length && tasks.every((each) => each.kind !== "action") ? "Your vote" : "Your move",
              "yours",
            )
          : badge(STATUS[status] ?? status),
      ),
      isOnlyHere && button("Add to my link", add),
      quiet("Forget", forget, { "aria-label": `Forget ${name}` }),
    );
  }
}

/** The server counts messages since the seat's last move, and this browser knows which it has shown.
 * @param {Role} role @param {Role[]} before @returns {Promise<Role>} */
async function withoutRead(role, before) {
  const { id, seq, unread } = role,
    { read, tokens } = storage.entry(id);
  const after = read?.[role.role] ?? 0;
  if (!unread || !after) return role;
  if (after >= seq) return { ...role, unread: 0 };
  const known = before.find((each) => each.id === id && each.role === role.role && each.seq === seq);
  if (known) return { ...role, unread: known.unread };
  const missed = await new Client(id, tokens[role.role]).get("catch-up", { after }).catch(refusalIn);
  if (missed instanceof Error) return role;
  const later = missed.passages.filter((each) => each.sentences.some(({ kind }) => kind === "message"));
  return { ...role, unread: Math.min(unread, later.length) };
}

/** @param {Role} role */
const urgency = (role) =>
  4 * Number(role.your_move) + 2 * Number(role.unread > 0) + Number(role.status === "playing");

/** A campaign that is not on the player key is asked after by itself, until it turns out to be gone.
 * @param {Role[]} before @returns {Promise<Role[]>} */
async function allRoles(before) {
  const attached = await fetchRoles();
  const others = storage.campaigns().filter((id) => !attached.some((each) => each.id === id));
  const asked = others.map((id) => before.find((each) => each.id === id && !each.seq) ?? byOwnToken(id));
  return Promise.all([...attached.map((each) => withoutRead(each, before)), ...asked]);
}

/** @param {string} id @returns {Promise<Role>} */
async function byOwnToken(id) {
  const { tokens, name = id } = storage.entry(id),
    held = Object.keys(tokens).find(Number) ?? storage.roleIn(id) ?? "";
  const role = /** @type {Role["role"]} */ (Number(held) || held);
  const unknown = {
    id,
    name,
    role,
    ruleset: "",
    seq: 0,
    your_move: false,
    tasks: [],
    deadline: null,
    unread: 0,
  };
  try {
    const { seq, ruleset, status, awaiting, battles } = await new Client(id, tokens[held]).get("view");
    const inBattle = battles.some((each) => each.awaiting.includes(each.seat ?? 0));
    return {
      ...unknown,
      isOnlyHere: true,
      seq,
      ruleset,
      status,
      your_move: inBattle || awaiting.includes(Number(held)),
    };
  } catch (error) {
    const { status } = refusalIn(error).problem;
    if (isOfOneCampaign(error)) return { ...unknown, seq: -1, status: "unreadable" };
    if (status !== 401 && status !== 404) throw error;
    return { ...unknown, status: status === 401 ? "Link no longer works" : "Deleted" };
  }
}

/** @param {S["Ruleset"]} ruleset */
function card(ruleset) {
  const { min_seats: least, max_seats: most, name, emblem, blurb } = ruleset;
  return h(
    "article",
    { "aria-label": name },
    h("div", { class: "emblem", "aria-hidden": true }, emblem),
    h("h3", null, name),
    note(least === most ? `${least} players` : `${least} to ${most} players`),
    para(blurb),
    row(
      primary("Play a bot", () => playABot(ruleset)),
      button("Set up a table", () => setUp(ruleset)),
      quiet("Rules", () => showRules(ruleset)),
    ),
    note(`The bot will be ${usualLevel()}.`),
  );
}
