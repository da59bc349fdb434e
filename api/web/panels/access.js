// What a role hands out or hooks up: grants for bots, and webhooks.
import { h } from "../libraries.js";
import { parts } from "../state/client.js";
import { button, choice, member, quiet, words } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { group, note, para, row } from "../ui/layout.js";
import { Refusal } from "../ui/notices.js";
import { copyable } from "../ui/sharing.js";

/** A dialog with a list that can be added to and removed from.
 * @template {{ id: string }} T
 * @param {{ title: string, about: string, load: () => Promise<T[]>, show: (each: T) => Child,
 *   remove: [string, (each: T) => Promise<unknown>], add: [string, () => Promise<unknown>] }} parts */
async function managing({ title, about, load, show, remove, add }) {
  let found = await load();
  const reload = async () => (found = await load());
  const item = (/** @type {T} */ each) =>
    h(
      "li",
      { key: each.id },
      h("div", null, show(each)),
      quiet(remove[0], () => remove[1](each).finally(reload)),
    );
  await ask(title, () => [
    para(about),
    h("ul", { class: "shelf" }, found.length ? found.map(item) : h("li", null, "You have none.")),
    row(button(add[0], () => add[1]().finally(reload))),
  ]);
}

/** @type {Record<S["Grant"]["scope"], string>} */
const SCOPES = { read: "See all that I see", act: "See all that I see, and make my moves" };

/** @param {Table} table */
export function grants({ id, client }) {
  const scopes = /** @type {Option<S["Grant"]["scope"]>[]} */ (Object.entries(SCOPES));
  const add = async () => {
    /** @type {S["GrantRequest"]} */
    const asked = { label: "", scope: "read" };
    let token = "";
    const body = () => [
      words("What is it for?", asked.label, (value) => (asked.label = value), { required: true }),
      choice("It may", scopes, asked.scope, (value) => (asked.scope = value)),
      note("Making your moves includes resigning."),
    ];
    if (
      await ask(
        "A token for a bot",
        body,
        "Make it",
        async () => ({ token } = await client.post("grants", asked)),
      )
    )
      await ask("Give these to the bot", () => [
        copyable("Campaign id", id),
        copyable("Token, shown only now", token),
      ]);
  };
  return managing({
    title: "Tokens for bots",
    about: "These let a program follow or play your seat. None can vote, write messages or lock you out.",
    load: async () => (await client.get("grants")).grants,
    show: (each) => [
      h("strong", null, each.label),
      note(`${SCOPES[each.scope]}. Made on ${new Date(each.created_at).toLocaleDateString()}.`),
    ],
    remove: ["Revoke", (each) => client.send("DELETE", `grants/${each.id}`)],
    add: ["Make a token…", add],
  });
}

/** Each notice's words, and who can have it. @type {Record<S["Webhook"]["type"], [string, string]>} */
const NOTICES = {
  your_turn: ["My move", "seat referee"],
  deadline_near: ["My time is short", "seat referee"],
  turn: ["Whose turn it is", "referee spectator"],
  ruling_awaited: ["A ruling is awaited", "referee"],
  message: ["A private message", "seat referee"],
  plan_stopped: ["My plan stops", "seat"],
  lobby_full: ["The table is full", "seat referee spectator"],
  proposal: ["A vote", "seat referee spectator"],
  dispute: ["A dispute", "seat referee spectator"],
  rewind: ["A rewind", "seat referee spectator"],
  game_ended: ["The end", "seat referee spectator"],
};

/** @param {Table} table */
async function addWebhook({ client, live, seat }) {
  const kinds = /** @type {S["Webhook"]["type"][]} */ (Object.keys(NOTICES));
  const offered = kinds.filter((kind) => NOTICES[kind][1].includes(seat ? "seat" : `${live.viewer}`));
  const types = [...offered];
  /** @type {S["WebhookRequest"]} */
  const hook = { url: "", format: "discord", types };
  let mention = "",
    secret = "";
  const mentioning = () =>
    words("Your Discord user ID, to be pinged (optional)", mention, (value) => (mention = value.trim()), {
      pattern: "[0-9]{1,20}",
      title: "Digits only. In Discord, turn on Developer Mode, then choose Copy User ID on your profile.",
    });
  /** @type {Option<S["WebhookRequest"]["format"]>[]} */
  const formats = [
    ["discord", "Discord"],
    ["standard", "A program of my own (Standard Webhooks)"],
  ];
  const body = () => [
    words("Webhook URL", hook.url, (value) => (hook.url = value.trim()), {
      type: "url",
      required: true,
      maxLength: 2000,
    }),
    choice("It goes to", formats, hook.format, (value) => (hook.format = value)),
    hook.format === "discord" && mentioning(),
    group(
      "Tell me of",
      offered.map((kind) => member(NOTICES[kind][0], types, kind)),
    ),
    live.viewer !== "spectator" && note("Notices can give away your hidden battles. Use a private channel."),
  ];
  const send = async () => {
    if (!types.length) throw new Refusal("Tick at least one thing to be told of.");
    ({ secret } = await client.post("webhooks", {
      ...hook,
      mention: (hook.format === "discord" && mention) || null,
    }));
  };
  if ((await ask("Add a webhook", body, "Add it", send)) && hook.format === "standard")
    await ask("Your signing secret", () => copyable("It is shown only now", secret));
}

/** Enough to tell two apart, and too little to post to one. @param {string} url */
function shortened(url) {
  const [, , host, ...rest] = url.split("/");
  const path = rest.join("/");
  return path ? `${host}/${path.length > 24 ? `…${path.slice(-6)}` : path}` : host;
}

/** @param {Table} table */
export function webhooks(table) {
  const { role, client } = table,
    isShared = role === "spectator" && !parts(client.token ?? "").role;
  return managing({
    title: "Notifications",
    about:
      "The server posts news to each of these webhooks. In Discord, make one under a channel's Integrations." +
      (isShared ? " Spectators who use the same link share this list." : ""),
    load: async () => (await client.get("webhooks")).webhooks,
    show: (each) => [
      h("strong", null, shortened(each.url)),
      note(each.types.map((kind) => NOTICES[kind]?.[0] ?? kind).join(" · ")),
      each.trouble &&
        h(
          "p",
          { class: "refusal" },
          `The last delivery failed. ${each.trouble}`,
          each.disabled && " It is switched off. Remove it, and add it again.",
        ),
    ],
    remove: ["Remove", (each) => client.send("DELETE", `webhooks/${each.id}`)],
    add: ["Add a webhook…", () => addWebhook(table)],
  });
}
