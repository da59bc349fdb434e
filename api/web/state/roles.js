// Whose each token is. Only the server's word counts: a link, or an earlier release, may be wrong.
import { refusalIn } from "../ui/notices.js";
import { Client, isDead } from "./client.js";
import * as storage from "./storage.js";

/** @param {S["TokenRole"]} found */
export const roleName = ({ role, seat }) => `${seat ?? role}`;

/** Files each of a campaign's tokens under its true role. One that the server refuses is kept,
 * since restoring a backup can bring it back.
 * @param {string} id @returns {Promise<Record<string, string>>} Those that the server has confirmed. */
export async function confirmRoles(id) {
  const kept = Object.entries(storage.entry(id).tokens),
    inUse = storage.roleIn(id);
  const answers = await Promise.all(
    kept.map(([, token]) => new Client(id, token).get("role").catch(refusalIn)),
  );
  /** @type {Record<string, string>} */
  const confirmed = {};
  answers.forEach((answer, n) => {
    const [filed, token] = kept[n];
    if (answer instanceof Error) {
      if (!isDead(answer) && answer.problem.status !== 404) throw answer;
      return;
    }
    confirmed[roleName(answer)] = token;
    if (roleName(answer) === filed) return;
    storage.drop(id, filed);
    if (filed === inUse) storage.takeRole(id, roleName(answer));
  });
  storage.keep(id, { tokens: confirmed });
  return confirmed;
}
