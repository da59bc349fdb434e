// The planetary ledger, and the postings behind each balance.
import { ask, button, download, grid, h, note, row, spoken, swap, titled } from "../dom.js";

/** @param {Seating} table */
export async function ledger(table) {
  const query = { ...table.query, at: table.view.seq };
  const { resources, measures, planets, holdings } = await table.client.get("ledger", query);
  if (!planets.length && !holdings.length) return note("There is nothing in the ledger.");
  const part = (/** @type {S["LedgerLine"][]} */ lines) => {
    const stocks = resources.filter((name) => lines.some((line) => name in line.stocks));
    const values = measures.filter((name) => lines.some((line) => name in line.values));
    const cells = (/** @type {S["LedgerLine"]} */ line) => [
      [
        line.name,
        note(
          line.facilities.map(spoken).join(", "),
          line.as_of_turn !== null && ` as of turn ${line.as_of_turn}`,
        ),
      ],
      line.owner && table.chip(line.owner),
      ...stocks.map((name) =>
        button(line.stocks[name], () => postings(table, line, name), {
          class: "balance",
          title: `The postings of ${name}`,
        }),
      ),
      ...values.map((name) => line.values[name] ?? "?"),
    ];
    return (
      lines.length > 0 &&
      grid(
        ["", "Owner", ...[...stocks, ...values].map((name) => (name === "eu" ? "EU" : titled(name)))],
        lines.map(cells),
      )
    );
  };
  const save = async () =>
    download("ledger.csv", await (await table.client.fetch("ledger.csv", { ...query, bom: true })).blob());
  return [part(holdings), part(planets), row(button("Download as CSV", save, { class: "quiet" }))];
}

/** @param {Seating} table @param {S["LedgerLine"]} line @param {string} resource */
async function postings(table, { name, account }, resource) {
  const body = h("div", {});
  /** @type {Child[][]} */
  const rows = [];
  let balance = 0;
  const load = async (/** @type {number} */ after) => {
    const { entries, next } = await table.client.get("ledger/entries", {
      ...table.query,
      at: table.view.seq,
      account,
      after,
      limit: 200,
    });
    for (const entry of entries.filter((each) => each.resource === resource)) {
      const change = entry.to === account ? entry.amount : -entry.amount;
      const rolls = entry.rolls
        .flatMap((roll) => roll.faces)
        .map((face) => [" ", h("span", { class: "die" }, face)]);
      rows.push([entry.seq, [entry.text, rolls], change > 0 ? `+${change}` : change, (balance += change)]);
    }
    swap(
      body,
      grid(["Record", "Why", "Change", "Balance"], rows),
      next !== null && button("More", () => load(next)),
    );
  };
  await load(0);
  await ask(`${name}: ${resource}`, body);
}
