// Who is at the table, and what its players and organiser can do beside the game.
import { Client, parts } from "../client.js";
import { ask, button, copyable, download, h, note, primary, row, tick, words } from "../dom.js";
import { addBot, sitDown } from "../home.js";
import * as storage from "../storage.js";
import { grants, webhooks } from "./access.js";
import * as housekeeping from "./housekeeping.js";

/** @param {Seating} table */
function roster(table) {
  const { seats, awaiting } = table.live;
  const tags = (/** @type {S["SeatView"]} */ { seat, bot }) =>
    [seat === table.seat && "you", bot && "bot", awaiting.includes(seat) && "to move"].map(
      (tag) => tag && h("span", { class: "badge" }, tag),
    );
  const organiser = organiserOf(table),
    { refereed, vacated, status, parent } = table.live;
  const change = (/** @type {number} */ seat) => {
    if (parent || seat === table.seat || status === "closed" || status === "lobby") return null;
    if (organiser && (refereed || vacated.includes(seat)))
      return button("Hand on…", () => housekeeping.handOn(table, organiser, seat), { class: "quiet" });
    return (
      table.seat && button("Replace…", () => housekeeping.proposeReplacing(table, seat), { class: "quiet" })
    );
  };
  return h(
    "ul",
    { class: "roster" },
    seats.map((each) => h("li", {}, table.chip(each.seat), tags(each), change(each.seat))),
  );
}

/** @param {Seating} table */
function organiserOf({ id, live }) {
  const token = storage.entry(id).tokens.organiser;
  return token && !live.parent ? new Client(id, token) : null;
}

/** @param {Seating} table */
export function lobby(table) {
  const { id, live } = table,
    { invite } = storage.entry(id),
    organiser = organiserOf(table);
  if (!organiser) return [roster(table), note("The game begins when the organiser starts it.")];
  const sit = () => {
    let name = "";
    return ask(
      "Take a seat",
      words("Name", name, (value) => (name = value), { required: true }),
      "Sit down",
      async () => {
        await sitDown(id, invite ?? "", name);
        dispatchEvent(new Event("hashchange"));
      },
    );
  };
  return [
    h("p", { class: "prompt" }, "Send the link to your players, and start when they are all here."),
    invite
      ? copyable("Invite link", storage.link("join", id, invite))
      : note("The invite link is on the device that set up this table."),
    roster(table),
    row(
      primary("Start the game", () => organiser.post("start")),
      invite && [
        button("Add a bot", () =>
          addBot(
            id,
            invite,
            live.seats.map((each) => each.name),
          ),
        ),
        button("Take a seat", sit),
      ],
    ),
  ];
}

/** @param {Seating} table */
export function seats(table) {
  const { id, live, client, seat } = table,
    { tokens, invite } = storage.entry(id),
    organiser = organiserOf(table);
  const inPlay = live.status === "playing",
    open = live.status !== "closed" && live.status !== "lobby" && !live.parent;
  const propose = (
    /** @type {"open_dice" | "close"} */ type,
    /** @type {string} */ title,
    /** @type {string} */ warning,
  ) =>
    button(`${title}…`, () =>
      ask(title, h("p", {}, warning), "Put it to the vote", () => client.post("proposals", { type })),
    );
  const closing = (/** @type {Client} */ closer) =>
    button("Close without a vote…", () =>
      ask(
        "Close the campaign?",
        h(
          "p",
          {},
          "Once the ending's grace period is over, this opens every secret and ends rewinds for good.",
        ),
        "Close it",
        () => closer.post("close"),
      ),
    );
  const resign = () =>
    ask("Resign?", h("p", {}, "You leave the game, and only a rewind can bring you back."), "Resign", () =>
      table.act({ type: "resign" }),
    );
  const links = () =>
    ask("Links to this campaign", [
      note(
        "Whoever has one of these has that role. Keep your own somewhere safe: it is your way back in from another browser.",
      ),
      Object.entries(tokens).map(([role, token]) => {
        const whose = Number(role) ? `${table.name(Number(role))}'s seat` : `The ${role}`;
        // A player key would give away every other campaign with it.
        if (parts(token).role)
          return note(`${whose} is opened by your link for all games, on the home page.`);
        return copyable(
          whose,
          storage.link("enter", id, role, token, ...(role === "organiser" && invite ? [invite] : [])),
        );
      }),
    ]);
  const inviteLate = async () => {
    const { invite = "" } = (await organiser?.post("invites")) ?? {};
    await ask("An invite for one more seat", [
      copyable("Invite link", storage.link("join", id, invite)),
      row(
        button("Give it to a bot", () =>
          addBot(
            id,
            invite,
            live.seats.map((each) => each.name),
          ),
        ),
      ),
    ]);
  };
  const query = { ...table.query, at: table.view.seq };
  const saveMap = () => {
    let isSecret = false;
    /** @param {"map.svg" | "map.png"} name */
    const save = async (name) => {
      const asked = {
        ...query,
        as: isSecret || query.unsealed ? null : "spectator",
        coordinates: name === "map.png" || null,
      };
      download(isSecret ? `secret-${name}` : name, await (await client.fetch(name, asked)).blob());
    };
    const hasSecrets = live.viewer !== "spectator" && !query.unsealed;
    return ask("Save the map", [
      hasSecrets && [
        note("It shows what the public knows."),
        tick("Show my secrets too. Do not share that one.", isSecret, (value) => (isSecret = value)),
      ],
      row(
        button("As a PNG", () => save("map.png")),
        button("As an SVG", () => save("map.svg")),
      ),
    ]);
  };
  const report = async (/** @type {string} */ format) => {
    const text = await (await client.fetch("report", { ...query, format })).text();
    await ask("Turn report", [
      note(seat ? "It holds your secrets. For a public thread, take the spectator's." : ""),
      copyable("Report", text, 14),
    ]);
  };
  return [
    roster(table),
    note(`Dice: ${live.dice}. Votes: ${live.vote_policy}.`, live.refereed && " The referee sees everything."),
    h("h3", {}, "Share"),
    row(
      !live.parent && button("Links…", links),
      organiser &&
        button("Replace the spectators' link…", () => housekeeping.replaceSpectatorLink(table, organiser)),
      button("Report in Markdown", () => report("markdown")),
      button("Report in BBCode", () => report("bbcode")),
      button("Save the map…", saveMap),
    ),
    !live.parent && [
      h("h3", {}, "Follow the game"),
      row(
        button("Notifications…", () => webhooks(table)),
        seat && button("Tokens for bots…", () => grants(table)),
      ),
    ],
    seat &&
      live.status !== "closed" &&
      live.status !== "lobby" && [
        h("h3", {}, "Your seat"),
        row(
          open &&
            propose(
              "open_dice",
              "Open the dice",
              "Anyone can then check the rolls made so far, and work out the hidden ones. Later rolls stay secret.",
            ),
          open &&
            propose(
              "close",
              "Close the campaign",
              "Play ends for good, and every secret is opened to the whole table.",
            ),
          open && live.status === "finished" && closing(client),
          open && !live.outcome && button("Amend the house rules…", () => housekeeping.amend(table)),
          open && [
            button("Hand on my seat…", () => housekeeping.handOn(table, client, seat)),
            button("New token…", () => housekeeping.rotate(table, client, `${seat}`)),
          ],
          inPlay && button("Resign…", resign),
        ),
      ],
    organiser &&
      open && [
        h("h3", {}, "Organiser"),
        row(
          inPlay && [
            button("Pause", () => organiser.post("pause")),
            button("Invite a late joiner", inviteLate),
          ],
          live.status === "paused" && button("Resume", () => organiser.post("resume")),
          live.status === "finished" && !seat && closing(organiser),
          live.turn_seconds && !live.outcome && housekeeping.extending(organiser),
          button("New organiser's token…", () => housekeeping.rotate(table, organiser, "organiser")),
        ),
      ],
  ];
}
