// Changing the terms: in the lobby, by a vote, or as the referee.
import { GAMES } from "../games/index.js";
import { changesIn, paceFields, paceOf, votingFields, votingOf } from "../home/terms.js";
import { rulesets } from "../state/client.js";
import { ask } from "../ui/dialogs.js";
import { fields } from "../ui/form.js";
import { folded } from "../ui/layout.js";
import { Refusal } from "../ui/notices.js";
import { asForm } from "../ui/schema.js";

/** @param {Table} table @param {string} title @param {string} verb
 * @param {(changes: Record<string, any>) => unknown} submit @param {() => Child} [more] */
export async function askForChanges({ live }, title, verb, submit, more) {
  const game = (await rulesets()).rulesets.find((each) => each.id === live.ruleset),
    form = asForm(game?.settings_schema ?? {}),
    inLobby = live.status === "lobby";
  const [pace, voting] = [paceOf(live), votingOf(live)],
    settings = structuredClone(live.game.settings);
  const body = () => [
    more?.(),
    paceFields(pace, Boolean(GAMES[live.ruleset]?.hasBattles)),
    inLobby
      ? [
          folded("House rules", fields(form, settings)),
          folded("Disputes", votingFields(voting, live.refereed)),
        ]
      : fields(form, settings, live.amendable),
  ];
  return ask(title, body, verb, () => {
    const rules = changesIn(live.game.settings, settings),
      terms = changesIn(live, { ...pace, ...voting });
    if (!Object.keys({ ...rules, ...terms }).length) throw new Refusal("Change something first.");
    return submit({ settings: rules, ...terms });
  });
}
