// The order that a screen is putting together: what it would do, and how it differs from what is sealed.
import { h } from "../libraries.js";
import { button, primary, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { caution, note, row } from "../ui/layout.js";
import { Refusal, toast } from "../ui/notices.js";
import { counted, sentencesOf } from "../ui/text.js";
import { cannotAct, checkReport, checked, faultsOf, inFull, send, suggest, takeBack } from "./sending.js";

/** @param {ReturnType<typeof checked>} check */
const said = (check) => sentencesOf(check.value?.summary ?? "").slice(1);

/** @param {Table} table @param {Pick<Order, "draft" | "sealed">} order */
const sealedSentences = (table, { draft, sealed }) =>
  sealed ? said(checked(table, `sealed ${draft}`, sealed)) : [];

/** What the server holds. It goes above the form. @param {Table} table @param {Pick<Order, "draft" | "sealed">} order */
export function sealedOrders(table, order) {
  const { drafts } = table,
    { draft, sealed } = order;
  if (!sealed) return null;
  const isEdited = drafts.isEdited(draft);
  return h(
    "section",
    { class: "card sealed", "aria-label": "Sealed orders" },
    h(
      "details",
      { open: drafts.isOutdated(draft) || !isEdited },
      h("summary", null, "✓ What is sealed"),
      note(sealedSentences(table, order).join(" ")),
    ),
    drafts.isOutdated(draft) && [
      caution("These were sealed from another tab or device, after you began your draft here."),
      row(
        button("Use the sealed orders", () => drafts.discard(draft)),
        button("Keep my draft", () => drafts.rebase(draft)),
      ),
    ],
  );
}

/** @param {Table} table @param {Order} order */
export function review(table, order) {
  const { draft, action, sealed } = order;
  if (sealed && !table.drafts.isEdited(draft)) return null;
  const check = checked(table, draft, action),
    [before, after] = [sealedSentences(table, order), said(check)];
  const only = (/** @type {string[]} */ these, /** @type {string[]} */ those) =>
    these.filter((each) => !those.includes(each));
  const [dropped, added] = [only(before, after), only(after, before)];
  const changes = [
    dropped.map((each) => h("p", null, h("del", null, `Drops: ${each}`))),
    added.map((each) => h("p", null, h("ins", null, `Adds: ${each}`))),
    check.isCurrent &&
      dropped.length + added.length === 0 &&
      "It differs only in details, such as places on the map.",
  ];
  return h(
    "section",
    { class: "card review", "aria-label": "Your draft" },
    h("strong", null, sealed ? "How your draft differs" : "If you send this"),
    checkReport(check, sealed ? changes : undefined),
    table.drafts.isEdited(draft) &&
      quiet(sealed ? "Discard the draft" : "Start again", () => table.drafts.discard(draft)),
  );
}

/** One line that is always in sight. @param {Table} table @param {Order} order */
function state(table, { draft, action, sealed }) {
  if (sealed && !table.drafts.isEdited(draft))
    return h("p", { class: "sound" }, "✓ Sealed. You can still change it.");
  const check = checked(table, draft, action),
    { problems, warnings } = faultsOf(check);
  const [, price] = sentencesOf(check.value?.summary ?? "")[0].match(/: ([^:]+)\.$/) ?? [];
  const explain = () => ask("If you send this", () => checkReport(check, inFull(check.value?.summary ?? "")));
  const parts = [
    sealed ? "Draft: differs from what is sealed" : sealed === null ? "Draft: not sealed" : "Not sent yet",
    price,
    !problems.length && warnings.length && `⚠ ${counted(warnings.length, "warning")}`,
  ];
  return [
    button(`${parts.filter(Boolean).join(" · ")} ›`, explain, { class: "draft" }),
    problems.length > 0 && h("p", { class: "refusal brief" }, problems[0]),
  ];
}

/** @param {Table} table @param {Order} order */
export async function sendOrder(table, { draft, action, sealed }) {
  if (table.drafts.isOutdated(draft) && sealed) {
    document.querySelector(".sealed")?.scrollIntoView({ block: "nearest" });
    throw new Refusal(
      "Other orders have been sealed since you began this draft. Choose which to keep first.",
    );
  }
  if ((await send(table, action, { draft })) && sealed)
    toast("Your sealed orders have been replaced.", "sound");
}

/** @param {Table} table @param {GameScreen} screen */
export function sendBar(table, { order, passes }) {
  const isSettled = order && order.sealed && !table.drafts.isEdited(order.draft),
    off = cannotAct(table),
    mayTakeBack = table.live.can_take_back && !table.isForSeat;
  const pass =
    (passes || (isSettled && table.isAwaited)) &&
    table.options.find((each) => each.id === "pass" && each.available);
  const warnings = table.drafts.edited.length
    ? ["What you have planned here has not been sent, and will be dropped."]
    : [];
  return (
    (order || table.isAwaited || mayTakeBack) &&
    h(
      "div",
      { class: "send" },
      h("div", { role: "status" }, order && state(table, order)),
      row(
        order &&
          !isSettled &&
          primary(order.sealed ? "Replace what is sealed" : order.verb, () => sendOrder(table, order), {
            off,
            key: "send",
          }),
        pass && button(pass.label, () => send(table, { type: "pass" }, { warnings }), { off, key: "pass" }),
        mayTakeBack &&
          button("Take back", () => takeBack(table), { off, key: "back", title: "Undo your last action" }),
        table.isAwaited &&
          quiet("Suggest", () => suggest(table, order ? order.draft : undefined), {
            off,
            key: "hint",
            title: "See what the bot would do",
          }),
      ),
    )
  );
}
