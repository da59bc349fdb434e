// Changing the terms: in the lobby, by a vote, or as the referee.
import { gameOf } from "../games/index.js";
import { HouseRules } from "../home/house-rules.js";
import { changesIn, paceFields, paceOf, votingFields, votingOf } from "../home/terms.js";
import { rulesets } from "../state/client.js";
import { ask } from "../ui/dialogs.js";
import { folded } from "../ui/layout.js";
import { Refusal } from "../ui/notices.js";

/** @param {Table} table @param {string} title @param {string} verb
 * @param {(changes: Record<string, any>) => unknown} submit @param {() => Child} [more] */
export async function askForChanges({ live }, title, verb, submit, more) {
  const { rulesets: games } = await rulesets(),
    inLobby = live.status === "lobby";
  const [pace, voting] = [paceOf(live), votingOf(live)],
    settings = structuredClone(live.game.settings);
  const names = inLobby ? undefined : live.amendable,
    houseRules = new HouseRules(games, live.ruleset, settings, () => live.refereed, names);
  const body = () => [
    more?.(),
    paceFields(pace, Boolean(gameOf(live.ruleset).hasBattles)),
    inLobby ? folded("House rules", houseRules.draw()) : houseRules.draw(),
    houseRules.verdict(),
    inLobby && folded("Disputes", votingFields(voting, live.refereed)),
  ];
  return ask(title, body, verb, () => {
    const rules = changesIn(live.game.settings, settings),
      terms = changesIn(live, { ...pace, ...voting });
    if (!Object.keys({ ...rules, ...terms }).length) throw new Refusal("Change something first.");
    return submit({ settings: rules, ...terms });
  });
}
