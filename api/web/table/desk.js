// The orders column: whatever is asked of the player now.
import { gameOf } from "../games/index.js";
import { askToSave } from "../home/saved-link.js";
import { h } from "../libraries.js";
import { ownAbsence } from "../panels/absence.js";
import { refereeTools } from "../panels/referee.js";
import { standingsTable } from "../panels/guide.js";
import { lookingBack } from "../panels/history.js";
import { quiet } from "../ui/controls.js";
import { caution, note } from "../ui/layout.js";
import { datedWithZone } from "../ui/text.js";
import { ending } from "./ending.js";
import { handOver } from "./hand-over.js";
import { status } from "./header.js";
import { shipsInParent, whyPaused } from "./linked-battle.js";
import { lobby } from "./lobby.js";
import { longResult, welcomeBack } from "./news.js";
import { otherOptions } from "./options.js";
import { review, sealedOrders, sendBar } from "./order.js";
import { planCard } from "./plan.js";
import { isOut } from "./seats.js";
import { proposals } from "./votes.js";

/** @param {Table} table */
function deadline({ live, seat }) {
  const due = live.deadlines.find((each) => each.seat === seat) ?? live.deadlines[0];
  if (due?.seat === seat)
    return note(`Your deadline is ${datedWithZone(due.ends)}. Then the clock passes for you.`);
  if (live.referee_deadline)
    return note(
      `The referee has until ${datedWithZone(live.referee_deadline)}. Then play goes on without a ruling.`,
    );
  if (due) return note(`The deadline is ${datedWithZone(due.ends)}.`);
  return live.resting && note("Nobody has been here, so the clock has stopped until someone acts.");
}

/** @param {Table} table */
const battleLinks = ({ view }) =>
  view.battles.map(({ id, title, seat, awaiting }) =>
    h(
      "a",
      { class: "call", href: `#/c/${id}` },
      `${awaiting.includes(seat ?? 0) ? "Your move in" : seat ? "Go to" : "Watch"} the battle: ${title}`,
    ),
  );

/** @param {Table} table @param {GameScreen} screen */
function playing(table, screen) {
  const { prompt, body, order } = screen,
    { live, drafts, ui } = table,
    { warning } = table.shown.standings;
  const held = table.seat && live.status === "paused" && gameOf(live.ruleset).sealed?.(table.view.game);
  const isSettled = order && order.sealed && !drafts.isEdited(order.draft);
  const idle = isOut(table, table.seat)
    ? "You are out of the game. You can still watch."
    : `${status(table).words}.`;
  const sealed = table.isAwaited
    ? "These orders were sealed before the seat changed hands. Keep them, or change them."
    : `Your orders are sealed. ${idle}`;
  return [
    ownAbsence(table),
    welcomeBack(table),
    battleLinks(table),
    handOver(table),
    ui.lostDraftAt > table.since &&
      caution(
        "The turn moved on before you sent your draft, so it was not used. ",
        quiet("Dismiss", () => (ui.lostDraftAt = 0)),
      ),
    warning && caution(warning),
    h("p", { class: "prompt", tabIndex: -1 }, isSettled ? sealed : (prompt ?? idle)),
    live.parent && live.status === "paused" && whyPaused(table),
    deadline(table),
    planCard(table),
    order ? sealedOrders(table, order) : held && sealedOrders(table, { draft: "held", sealed: held }),
    h("div", null, body),
    order && review(table, order),
    h("div", null, screen.more),
    live.parent && shipsInParent(table),
    refereeTools(table),
    otherOptions(table, screen),
    table.seat && !table.isForSeat && askToSave(),
  ];
}

/** @param {Table} table @param {GameScreen} screen */
export function desk(table, screen) {
  const { status: phase } = table.view,
    isOver = phase === "finished" || phase === "closed";
  const report = longResult(table);
  const main = table.shown.at
    ? [lookingBack(table), standingsTable(table)]
    : phase === "lobby"
      ? [lobby(table), askToSave()]
      : isOver
        ? ending(table)
        : (report?.body ?? playing(table, screen));
  // Each new question starts at the top.
  const key = `${screen.order ? screen.order.draft : ""} ${table.since} ${phase} ${table.shown.at} ${Boolean(report)}`;
  const ref = (/** @type {HTMLElement | null} */ element) => {
    if (!element || table.ui.scrolledFor === key) return;
    if (table.ui.scrolledFor && (report || !screen.keepsPlace)) element.scrollTop = 0;
    table.ui.scrolledFor = key;
  };
  return h(
    "section",
    { class: "desk", "aria-label": "Orders" },
    h("div", { class: "scroller", ref, tabIndex: -1 }, proposals(table), h("div", null, main)),
    !table.shown.at && phase === "playing" && (report?.bar ?? sendBar(table, screen)),
  );
}
