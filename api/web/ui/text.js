// Words and numbers.

const INITIALS = /\b(bp|eu|npc|ecm|hp)\b/g;

/** @param {string} name */
export const spoken = (name) => name.replaceAll("_", " ").replace(INITIALS, (each) => each.toUpperCase());

/** @param {string} name */
export const titled = (name) => spoken(name).replace(/^./, (first) => first.toUpperCase());

/** @param {string[]} things */
export const listed = (things) => new Intl.ListFormat("en-GB").format(things);

/** @param {number} number @param {string} noun */
export const counted = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;

/** @param {string} name */
export const possessive = (name) => (name.endsWith("s") ? `${name}'` : `${name}'s`);

/** @param {string} at */
export const dated = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** For a time that players in other zones must meet too. @param {string} at */
export const datedWithZone = (at) =>
  new Date(at).toLocaleString([], {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ week: 604800, day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return counted(seconds / size, unit);
}

/** @param {string} text */
export const sentencesOf = (text) => text.split(/(?<=\.) (?=\p{Lu})/u);

/** A setting's value. @param {unknown} value @returns {string} */
export function inWords(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) return value.map(inWords).join(", ") || "none";
  if (value === null || typeof value !== "object") return spoken(`${value ?? "none"}`);
  return `(${Object.entries(value)
    .map(([name, each]) => `${spoken(name)} ${inWords(each)}`)
    .join(", ")})`;
}

/** The server names a field or a value in backticks, and the page by its label. @param {string} text */
export const withLabels = (text) =>
  text.replace(/`(?:[\w[\]]+\.)*(\w+)[\d[\]]*`/g, (_, name) => `“${titled(name)}”`);
