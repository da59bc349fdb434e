// The screen of a game that has none built in: its options, as a list and on the map.
import { h } from "../libraries.js";
import { aboutGame } from "../state/client.js";
import { isOpen, take } from "../table/options.js";
import { cannotAct, send } from "../table/sending.js";
import { caution } from "../ui/layout.js";
import { attempt } from "../ui/notices.js";
import { update } from "../ui/render.js";

/** @type {Game} */
export const fromOptions = {
  pointer: "Choose among your options. Where something on the map is outlined, you can pick it there.",
  screen(table) {
    const marks = cannotAct(table) ? [] : table.options.flatMap((each) => markOf(table, each));
    const prompt = table.isAwaited ? "Your move. Choose an option." : undefined;
    return { prompt, passes: true, marks, unfolds: true, ...fromScript(table) };
  },
};

/** A tap on the map says nothing of its effect, so it is asked about first.
 * @param {Table} table @param {S["PlayOption"]} option @returns {Mark[]} */
function markOf(table, option) {
  const { thing, label, action } = option;
  const run = () => (action ? send(table, action, { confirm: [label, "Do it"] }) : take(table, option));
  return thing && isOpen(table, option) ? [{ at: thing, label, tone: "go", run }] : [];
}

/** What the game's own module adds. If that fails, the game can still be played without it.
 * @param {Table} table @returns {GameScreen} */
function fromScript(table) {
  const address = aboutGame(table.live.ruleset)?.script;
  if (!address) return {};
  const { value: module } = table.load("script", address, () =>
    import(new URL(address, document.baseURI).href).catch((error) => ({ screen: () => fail(error) })),
  );
  try {
    const { prompt, body, covers = [] } = module?.screen(givenToScript(table)) ?? {};
    const covered = new Set(covers);
    return {
      body,
      covers: covered.size ? ({ id }) => covered.has(id) : undefined,
      ...(prompt && { prompt }),
    };
  } catch (error) {
    return { body: caution(`This game's own screen has failed, with ${error}. Its options still work.`) };
  }
}

/** @param {unknown} error */
function fail(error) {
  throw error;
}

/** These names are a promise to the authors of games: docs/add-a-game.md lists them. @param {Table} table */
const givenToScript = (table) => ({
  h,
  view: structuredClone(table.view),
  options: structuredClone(table.options),
  isBusy: cannotAct(table),
  take: (/** @type {S["PlayOption"]} */ option) => attempt(() => take(table, option)),
  send: (/** @type {S["Action"]} */ action) => attempt(() => send(table, action)),
  memory: (table.ui.script ??= {}),
  redraw: update,
});
