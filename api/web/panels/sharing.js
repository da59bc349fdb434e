// Links, maps and reports to give to others. Each is the public one unless the secrets are asked for.
import { h } from "../libraries.js";
import { parts } from "../state/client.js";
import * as storage from "../state/storage.js";
import { parsePicture } from "../table/board/picture.js";
import { roleLabel } from "../table/header.js";
import { button, choice, tick } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, folded, note, para, row } from "../ui/layout.js";
import { reopen } from "../ui/render.js";
import { copyable, download, shareable } from "../ui/sharing.js";

/** @param {Table} table */
export function links(table) {
  const { id, tokens } = table,
    { invite } = storage.entry(id);
  const linkFor = (/** @type {string} */ role) =>
    storage.link("enter", id, role, tokens[role], ...(role === "organiser" && invite ? [invite] : []));
  // A player key would give away every other campaign with it.
  const own = Object.keys(tokens).filter((role) => !parts(tokens[role]).role),
    secret = own.filter((role) => role !== "spectator");
  return ask("Links to this campaign", () => [
    own.includes("spectator")
      ? shareable("The spectators' link, which shows only what is public", linkFor("spectator"))
      : note(
          "The spectators' link is on the device that set up this table. The organiser can also make a new one.",
        ),
    secret.length > 0 &&
      folded(
        "Secret links",
        caution("Whoever has one of these plays that role, and sees its secrets."),
        secret.map((role) => copyable(`Secret: ${roleLabel(table, role)}`, linkFor(role))),
      ),
  ]);
}

/** @param {Table} table @param {import("../state/client.js").Client} organiser */
export async function replaceSpectatorLink({ id }, organiser) {
  let token = "";
  const replace = async () => {
    ({ token } = await organiser.post("spectator-token"));
    storage.keep(id, { tokens: { spectator: token } });
  };
  const warning = () => para("Everyone who is watching by the present link is cut off at once.");
  if (!(await ask("Replace the spectators' link?", warning, "Replace it", replace))) return;
  await ask("The spectators' new link", () =>
    shareable("Anyone who has it can watch", storage.link("enter", id, "spectator", token)),
  );
  reopen();
}

/** @param {Table} table */
function secrecy({ live, query, view }) {
  const hasSecrets = live.viewer !== "spectator" && !query.unsealed;
  const chosen = {
    isSecret: false,
    query: () => ({ ...query, at: view.seq, as: chosen.isSecret || !hasSecrets ? null : "spectator" }),
    control: () =>
      hasSecrets && [
        tick("Show my secrets too", chosen.isSecret, (value) => (chosen.isSecret = value)),
        chosen.isSecret
          ? caution("Private: this holds what only you know. Do not share it.")
          : note("Public: it shows only what everyone knows."),
      ],
  };
  return chosen;
}

/** @param {Table} table */
export function saveMap(table) {
  const chosen = secrecy(table);
  const save = async (/** @type {"map.svg" | "map.png"} */ name) => {
    const answer = await table.client.fetch(name, {
      ...chosen.query(),
      coordinates: name === "map.png" || null,
    });
    download(chosen.isSecret ? `secret-${name}` : name, await answer.blob());
  };
  const preview = () => {
    const query = chosen.query();
    const read = async () => parsePicture(await (await table.client.fetch("map.svg", query)).text());
    const { value, isCurrent } = table.load("map to save", query, read);
    return h(
      "svg",
      { class: "preview", viewBox: value?.whole.join(" "), role: "img", "aria-label": "What will be saved" },
      isCurrent && value?.element,
    );
  };
  return ask("Save the map", () => [
    chosen.control(),
    preview(),
    row(
      button("As a PNG", () => save("map.png")),
      button("As an SVG", () => save("map.svg")),
    ),
  ]);
}

/** @param {Table} table */
export function report(table) {
  const chosen = secrecy(table);
  let format = "markdown";
  /** @type {Option<string>[]} */
  const formats = [
    ["markdown", "Markdown"],
    ["bbcode", "BBCode"],
  ];
  return ask("Turn report", () => {
    const query = { ...chosen.query(), format };
    const {
      value = "",
      error,
      isCurrent,
    } = table.load("report", query, async () => (await table.client.fetch("report", query)).text());
    const text = `${chosen.isSecret ? "PRIVATE: this report holds secrets.\n\n" : ""}${value}`;
    return [
      chosen.control(),
      choice("Format", formats, format, (to) => (format = to)),
      error && caution(error),
      copyable("Report", isCurrent ? text : "", 12),
    ];
  });
}
