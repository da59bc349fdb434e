// The table's layout: the map, the orders and the panels.
import { gameOf } from "../games/index.js";
import { h } from "../libraries.js";
import { audit, saveReceipt } from "../panels/audit.js";
import { verdict } from "../panels/verdict.js";
import { guide } from "../panels/guide.js";
import { log } from "../panels/log.js";
import { ledger } from "../panels/ledger.js";
import { messages, unreadCount } from "../panels/messages.js";
import { actingFor } from "../panels/referee.js";
import { tablePanel } from "../panels/table.js";
import { recover } from "../state/key.js";
import { confirmRoles, roleName } from "../state/roles.js";
import * as storage from "../state/storage.js";
import { button, picker, primary } from "../ui/controls.js";
import { brand, heading, note, para, row } from "../ui/layout.js";
import { refusalIn } from "../ui/notices.js";
import { isPhone, reopen, update } from "../ui/render.js";
import { titled } from "../ui/text.js";
import { Board } from "./board/board.js";
import { desk } from "./desk.js";
import { become, curtain } from "./hand-over.js";
import { header, status } from "./header.js";
import { longResult, newsMarks, newsPlaces, result } from "./news.js";
import { planArrows } from "./plan.js";
import { pointer } from "./pointers.js";

/** @type {Record<string, (table: Table) => Child>} */
const PANELS = {
  Log: log,
  Guide: guide,
  Fleet: (table) =>
    (table.view.turn && gameOf(table.view.ruleset).fleet?.(table, table.view.game)) ||
    note("There are no ships yet."),
  Ledger: ledger,
  Chat: messages,
  Audit: audit,
  Table: tablePanel,
};

/** Below this width the orders are one of the tabs. */
const hasThreeColumns = () => matchMedia("(min-width: 1100px)").matches;

/** @param {Table} table @returns {GameScreen} */
function screenOf(table) {
  const { view, shown } = table;
  if (longResult(table)) return { follow: newsPlaces(table) };
  const screen =
    (view.turn && !view.outcome && !shown.at && gameOf(view.ruleset).screen(table, view.game)) || {};
  return {
    ...screen,
    marks: [...newsMarks(table), ...(screen.marks ?? [])],
    arrows: [...planArrows(table), ...(screen.arrows ?? [])],
    follow: screen.follow ?? newsPlaces(table),
  };
}

/** @param {Table} table @param {string} open */
function tabs(table, open) {
  /** @type {Record<string, unknown>} */
  const alerts = {
    Play: open !== "Play" && status(table).isYours && "●",
    Chat: unreadCount(table),
    Audit: { failed: "!", unchecked: "?", sound: "✓", partial: "", busy: "" }[verdict(table).tone],
  };
  const panels = Object.keys(PANELS).filter((name) => name !== "Fleet" || gameOf(table.view.ruleset).fleet);
  const names = [...(hasThreeColumns() ? [] : ["Play"]), ...panels];
  const tab = (/** @type {string} */ name) =>
    picker(
      [
        name,
        Boolean(alerts[name]) &&
          h("sup", { class: alerts[name] === "✓" ? "tick-mark" : "" }, `${alerts[name]}`),
      ],
      name === open,
      () => (table.ui.tab = name),
      { key: name },
    );
  return h("nav", { class: "tabs", "aria-label": "Panels" }, names.map(tab));
}

/** @param {Table} table */
const alarms = (table, { isOnline, audit, ui } = table) =>
  h(
    "div",
    { class: "alarms", role: "alert" },
    actingFor(table),
    table.fault ? para(table.fault) : !isOnline && para("Offline. This may be out of date. Reconnecting…"),
    audit.finding &&
      ui.tab !== "Audit" &&
      para(
        "The server has failed a check. ",
        button("See why", () => (ui.tab = "Audit")),
      ),
  );

/** Whether this browser still has a way in, after the server has turned the table away.
 * @param {Table} table */
async function findPlace({ id, role, client, live }) {
  const parent = storage.parentOf(id),
    inLobby = live?.status === "lobby";
  // In the lobby, a seat keeps its token and gets a new number when an earlier one leaves.
  const found = inLobby && (await client.get("role").catch(refusalIn));
  if (found && !(found instanceof Error)) {
    await confirmRoles(parent);
    storage.takeRole(parent, roleName(found));
    return true;
  }
  // The token may have been replaced on another device, whose player key this browser shares.
  const held = storage.entry(parent).tokens;
  return (await recover(parent, role)) || (inLobby && storage.followSeat(parent, role, held));
}

/** Nothing of the game is left on screen, or it would look live. @param {Table} table */
function shutOut(table) {
  const { id, role, tokens, gone } = table,
    parent = storage.parentOf(id),
    { name, receipt } = storage.entry(parent);
  const others = gone === 401 ? Object.keys(tokens).filter((each) => each !== role) : [];
  const inLobby = table.live?.status === "lobby";
  if (gone === 401)
    table.ui.recovery ??= findPlace(table)
      .then((found) => (found ? reopen() : (table.ui.hasNoPlace = true)))
      .catch((error) => ((table.ui.hasNoPlace = true), refusalIn(error)))
      .finally(update);
  if (gone === 401 && inLobby && !table.ui.hasNoPlace)
    return h("main", { class: "home" }, h("h1", null, brand()), note("Finding your seat…"));
  const label = (/** @type {string} */ each) =>
    Number(each) ? (table.live?.seats[Number(each) - 1]?.name ?? "your other seat") : `the ${each}`;
  return h(
    "main",
    { class: "home curtain" },
    h("h1", null, brand()),
    heading(
      gone === 401
        ? "This link no longer works"
        : id === parent
          ? "This campaign is not on the server"
          : "That battle is not open to you",
    ),
    gone === 401
      ? para(
          `Your link to ${name ?? "this campaign"} has been replaced, or its seat has been ${inLobby ? "removed" : "handed on"}. `,
          "If you replaced it, open the new link. If not, whoever runs this server can make you another.",
        )
      : id === parent && para("It may have been deleted."),
    row(
      id !== parent && h("a", { class: "button", href: `#/c/${parent}` }, "Back to the campaign"),
      others.map((each) => primary(titled(`go on as ${label(each)}`), () => become(table, each))),
      receipt && button("Save my receipt", () => saveReceipt(parent, receipt)),
      h("a", { class: "button", href: "#/" }, "Home"),
    ),
  );
}

/** @param {Table} table */
export function tablePage(table) {
  if (table.gone) return shutOut(table);
  if (table.ui.curtain) return curtain(table);
  const { ui, view, shown, story } = table,
    screen = screenOf(table);
  const wanted = ui.tab ?? "Play",
    open = wanted === "Play" && hasThreeColumns() ? (view.turn ? "Log" : "Guide") : wanted;
  const happened = (/** @type {number} */ after) =>
    story.between(Math.max(after + 1, view.seq - 8), view.seq).flatMap((each) => each.sentences);
  // A phone has room for the map only beside the orders or the log.
  const size = !view.turn
    ? "none"
    : open === "Play"
      ? screen.tall
        ? "small"
        : "large"
      : open === "Log"
        ? "small"
        : "none";
  const page = h(
    "div",
    {
      class: `table map-${size} ${view.turn ? "" : "lobby"}`,
      "aria-busy": table.isBehind || table.isActing,
      "data-seq": view.seq,
    },
    header(table),
    alarms(table),
    h(
      "main",
      null,
      h(
        "div",
        { class: "map" },
        h(Board, { key: table.id, picture: shown.picture, screen, happened, seq: view.seq }),
        (open === "Play" || !isPhone()) && !longResult(table) && [pointer(table), result(table)],
      ),
      (open === "Play" || hasThreeColumns()) && desk(table, screen),
      tabs(table, open),
      open !== "Play" &&
        h(
          "section",
          { key: open, class: `panel ${open.toLowerCase()}-panel`, "aria-label": open, tabIndex: 0 },
          PANELS[open](table),
        ),
    ),
  );
  table.drafts.save();
  return page;
}
