// The end: who won and why, and where to go next.
import { rematch } from "../home/setting-up.js";
import { h } from "../libraries.js";
import { standingsTable } from "../panels/guide.js";
import { proposeClosing } from "./votes.js";
import { button, primary } from "../ui/controls.js";
import { note, para, row } from "../ui/layout.js";

/** @param {Table} table */
export function ending(table) {
  const { live, seat } = table,
    winners = live.outcome?.winners ?? [];
  const verdict = !seat || !winners.length ? "Game over" : winners.includes(seat) ? "You won" : "You lost";
  return h(
    "section",
    { class: "ending", "aria-label": "The ending" },
    h("p", { class: "prompt" }, live.outcome ? verdict : "This campaign was closed before its end"),
    para(table.shown.standings.ending),
    live.parent
      ? h("a", { class: "call", href: `#/c/${live.parent}` }, "Back to the campaign")
      : row(
          (seat || table.organiser) && primary("Rematch", () => rematch(table)),
          button("Audit", () => (table.ui.tab = "Audit")),
          h("a", { class: "button", href: "#/" }, "Home"),
        ),
    standingsTable(table),
    !live.parent &&
      live.status === "finished" &&
      seat &&
      !live.proposals.length && [
        note("Secrets stay hidden until the campaign is closed."),
        row(proposeClosing(table, "Reveal every secret")),
      ],
  );
}
