// The planetary ledger, and the entries behind each balance.
import { chip } from "../table/seats.js";
import { button, quiet } from "../ui/controls.js";
import { ask, closeDialogs } from "../ui/dialogs.js";
import { grid, heading, note, row } from "../ui/layout.js";
import { download } from "../ui/sharing.js";
import { spoken, titled } from "../ui/text.js";
import { same } from "../ui/values.js";
import { charts } from "./charts.js";
import { dice } from "./dice.js";
import { momentName } from "./history.js";

/** @param {Table} table */
export function ledger(table) {
  const { client } = table,
    query = { ...table.query, at: table.view.seq };
  const { value } = table.load("ledger", query, () => client.get("ledger", query));
  const save = async () =>
    download("ledger.csv", await (await client.fetch("ledger.csv", { ...query, bom: true })).blob());
  const parts = value ? [value.holdings, value.planets].filter((lines) => lines.length) : [];
  return [
    value &&
      parts.length > 0 && [
        heading("Balances"),
        note("Choose a balance to see where it came from."),
        parts.map((lines) => balances(table, value, lines)),
        row(quiet("Download as CSV", save)),
      ],
    charts(table),
  ];
}

/** @param {Table} table @param {S["Ledger"]} ledger @param {S["LedgerLine"][]} lines */
function balances(table, { resources, measures }, lines) {
  const stocks = resources.filter((name) => lines.some((line) => name in line.stocks));
  const values = measures.filter((name) => lines.some((line) => name in line.values));
  const cells = (
    /** @type {S["LedgerLine"]} */ { name, owner, account, facilities, as_of_turn, ...line },
  ) => [
    [name, note(facilities.map(spoken).join(", "), as_of_turn !== null && ` as of turn ${as_of_turn}`)],
    owner && chip(table, owner),
    ...stocks.map((each) =>
      account && each in line.stocks
        ? balance(table, line.stocks[each], name, account, each)
        : line.stocks[each],
    ),
    ...values.map((each) => line.values[each] ?? "?"),
  ];
  return grid(["Where", "Owner", ...[...stocks, ...values].map(titled)], lines.map(cells));
}

/** @param {Table} table @param {number} amount @param {string} name @param {string} account @param {string} resource */
export const balance = (table, amount, name, account, resource) =>
  button(amount, () => entries(table, name, account, resource, table.view.seq), {
    class: "balance",
    "aria-label": `${amount} ${spoken(resource)}: ${name}`,
  });

/** @param {Table} table @param {string} name @param {string} account @param {string} resource @param {number} at */
async function entries(table, name, account, resource, at) {
  /** @type {(S["Entry"] & { change: number, total: number })[]} */
  const found = [];
  /** @type {number | null} */
  let after = 0;
  const more = async () => {
    const page = await table.client.get("ledger/entries", { ...table.query, at, account, after, limit: 200 });
    for (const entry of page.entries.filter((each) => each.resource === resource)) {
      const change = entry.to === account ? entry.amount : -entry.amount;
      found.push({ ...entry, change, total: (found.at(-1)?.total ?? 0) + change });
    }
    after = page.next;
  };
  const cells = (/** @type {(typeof found)[0]} */ entry) => {
    const { seq, text, rolls, change, total } = entry;
    const [other, otherName = ""] = change > 0 ? [entry.from, entry.from_name] : [entry.to, entry.to_name];
    const show = () => (closeDialogs(), (table.ui.tab = "Log"), table.lookAt(seq));
    const follow = () => entries(table, otherName, other, resource, change > 0 ? seq : at);
    return [
      [
        text,
        dice(
          table,
          seq,
          rolls.flatMap((roll) => roll.faces),
          (roll) => rolls.some((each) => same(each, roll)),
        ),
        row(
          quiet(`See ${momentName(table, seq - 1)}`, show),
          !/^(source:|sink:|hidden)/.test(other) && quiet(`Follow ${otherName}`, follow),
        ),
      ],
      change > 0 ? `+${change}` : change,
      total,
    ];
  };
  await more();
  await ask(`${name}: ${titled(resource)}`, () => [
    found.length ? grid(["Why", "Change", "Balance"], found.map(cells)) : note("You know of no entries."),
    after !== null && button("More", more),
  ]);
}
