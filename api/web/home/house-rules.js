// House rules in a form that the server checks as it is filled in, and as a file.
import { h } from "../libraries.js";
import { request } from "../state/client.js";
import { button, filePicker } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { control } from "../ui/form.js";
import { caution, folded, note, row } from "../ui/layout.js";
import { Refusal, refusalIn, toast } from "../ui/notices.js";
import { update } from "../ui/render.js";
import { asForm, initial } from "../ui/schema.js";
import { download } from "../ui/sharing.js";
import { counted, listed, titled, withLabels } from "../ui/text.js";
import { same } from "../ui/values.js";
import { listEditor } from "./lists.js";
import { changesIn } from "./terms.js";

const PAUSE_IN_TYPING = 400;

export class HouseRules {
  /** @type {S["Fault"][]} */
  problems = [];
  #asked = "";
  #timer = 0;
  /** The house rules of another game, in full, by its id. @type {Record<string, any>} */
  #nested = {};

  /** It edits `settings` in place. With `names`, only those can change.
   * @param {S["Ruleset"][]} rulesets @param {string} id @param {Record<string, any>} settings
   * @param {() => boolean} isRefereed @param {readonly string[]} [names] */
  constructor(rulesets, id, settings, isRefereed, names) {
    this.forms = Object.fromEntries(rulesets.map((each) => [each.id, asForm(each.settings_schema)]));
    this.games = Object.fromEntries(rulesets.map((each) => [each.id, each.name]));
    this.id = id;
    this.settings = settings;
    this.isRefereed = isRefereed;
    this.names = Object.keys(this.forms[id].properties).filter((each) => names?.includes(each) ?? true);
  }

  draw() {
    const body = this.#sections(this.id, this.names, (name) => this.#setting(name));
    this.#checkSoon();
    return [
      row(
        button("Save to a file", () => this.#save()),
        filePicker("Load from a file", ".json", (text) => this.#load(text)),
        button("Back to the usual rules", () => this.#reset()),
      ),
      body,
    ];
  }

  /** It belongs where it is seen while the form is folded away. */
  verdict() {
    const places = new Set(this.problems.map(({ pointer }) => titled(pointer.split("/")[2] ?? "")));
    const where = listed([...places].filter(Boolean));
    const words = `The house rules have ${counted(this.problems.length, "fault")}${where && `, in ${where}`}.`;
    return h(
      "div",
      { role: "status" },
      places.size > 0 && caution(words, " ", this.#sentence(this.problems[0])),
    );
  }

  /** @param {S["Fault"]} fault */
  #sentence({ pointer, detail }) {
    const place = Number(pointer.split("/")[3]);
    const said = withLabels(detail.replace(/^`\w+\[\d+\]\.(\w+)`/, "`$1`"));
    return Number.isInteger(place) ? `Row ${place + 1}: ${said}` : said;
  }

  /** @param {string} id @param {string[]} names @param {(name: string) => Child} drawn */
  #sections(id, names, drawn) {
    /** @type {[string, string[]][]} */
    const parts = [["", []]];
    for (const [name, field] of Object.entries(
      /** @type {Record<string, Schema>} */ (this.forms[id].properties),
    )) {
      if (field["x-section"]) parts.push([field["x-section"], []]);
      if (names.includes(name)) parts[parts.length - 1][1].push(name);
    }
    return parts.map(([title, some]) =>
      title ? some.length > 0 && folded(title, some.map(drawn)) : some.map(drawn),
    );
  }

  /** @param {string} name */
  #setting(name) {
    const field = this.forms[this.id].properties[name];
    const faults = this.problems.filter(({ pointer }) => pointer.split("/")[2] === name);
    return h(
      "div",
      { key: name },
      field["x-settings-of"] ? this.#otherGame(name, field) : this.#control(this.id, this.settings, name),
      faults.map((each) => h("p", { class: "refusal" }, this.#sentence(each))),
    );
  }

  /** @param {string} id @param {Record<string, any>} values @param {string} name */
  #control(id, values, name) {
    const field = this.forms[id].properties[name];
    return field.items?.properties ? listEditor(id, field, values, name) : control(field, values, name);
  }

  /** Only what differs from that game's usual rules is kept. @param {string} name @param {Schema} field */
  #otherGame(name, field) {
    const id = this.settings[field["x-settings-of"]],
      form = this.forms[id];
    if (!form) return null;
    if (this.settings[name] === null)
      return [
        note(`Battles follow the rules of ${this.games[id]} as they were when this campaign began.`),
        row(button("Use today's rules for battles", () => (this.settings[name] = {}))),
      ];
    const usual = initial(form),
      names = Object.keys(form.properties).filter((each) => !form.properties[each]["x-from-fleets"]);
    const isFirst = !Object.keys(this.#nested).length;
    const values = (this.#nested[id] ??= { ...structuredClone(usual), ...(isFirst && this.settings[name]) });
    this.settings[name] = structuredClone(changesIn(usual, values));
    const body = this.#sections(id, names, (each) => this.#control(id, values, each));
    return folded(`House rules for battles in ${this.games[id]}`, body);
  }

  /** @param {unknown} settings @returns {Promise<S["HouseRulesCheck"]>} */
  async #check(settings) {
    const body = { settings, refereed: this.isRefereed() };
    return (await request(`v1/rulesets/${this.id}/check`, { method: "POST", body })).json();
  }

  #checkSoon() {
    const asked = JSON.stringify([this.settings, this.isRefereed()]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    clearTimeout(this.#timer);
    const check = async () => {
      // If the server cannot be asked now, it still has its say when the form is sent.
      const problems = await this.#check(this.settings).then(
        (answer) => answer.problems,
        (error) => (refusalIn(error), []),
      );
      if (asked === this.#asked) this.problems = problems;
      update();
    };
    this.#timer = window.setTimeout(check, PAUSE_IN_TYPING);
  }

  async #reset() {
    const body = () => caution("Every house rule here, and any list of your own, will be lost.");
    if (await ask("Go back to the usual rules?", body, "Go back")) this.#take(initial(this.forms[this.id]));
  }

  async #save() {
    if (!(await this.#check(this.settings)).settings)
      throw new Refusal("Mend the faults first, or the file could not be loaded again.");
    download(
      `${this.id}-house-rules.json`,
      `${JSON.stringify({ ...this.settings, ruleset: this.id }, null, 2)}\n`,
    );
  }

  /** @param {string} text */
  async #load(text) {
    const given = await new Response(text).json().catch(() => null);
    if (!Object.hasOwn(this.games, given?.ruleset))
      throw new Refusal("That file is not saved house rules. A spreadsheet goes in its own list, below.");
    if (given.ruleset !== this.id)
      throw new Refusal(`Those are house rules for ${this.games[given.ruleset]}. Nothing has changed.`);
    const { settings, problems } = await this.#check(given);
    if (!settings)
      throw new Refusal(`Nothing has changed. ${problems.map((each) => withLabels(each.detail)).join(" ")}`);
    const fixed = Object.keys(settings).filter(
      (name) =>
        name !== "ruleset" && !this.names.includes(name) && !same(settings[name], this.settings[name]),
    );
    if (fixed.length)
      throw new Refusal(
        `Nothing has changed. That file changes ${listed(fixed.map(titled))}, which play has fixed.`,
      );
    this.#take(settings);
    toast("The house rules are loaded.", "sound");
  }

  /** @param {Record<string, any>} settings */
  #take(settings) {
    for (const name of this.names) this.settings[name] = settings[name];
    this.#nested = {};
  }
}
