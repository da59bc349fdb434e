// What an operation's form starts with, so that pressing Send is enough.

import { PLAYER_KEY, campaign, credentials, keyFor, memberOf, seats } from "./memory.js";

/** @param {any} op @returns {any} */
const bodyOf = (op) => op.requestBody?.content["application/json"];

/** @param {any} op @param {Record<string, any>} schemas */
const fieldsOf = (op, schemas) => schemas[bodyOf(op)?.schema.$ref?.split("/").pop()]?.properties ?? {};

/** A hint, for the operations that take one. @param {any} op @param {Record<string, any>} schemas */
export function draftFor(op, schemas) {
  const { draft } = campaign();
  return draft && Object.keys(draft.body).every((name) => name in fieldsOf(op, schemas)) ? draft : undefined;
}

/** Whose token to send, or "" if none suits. @param {any} op @param {any[]} operations */
export function defaultHolder(op, operations) {
  const { values, senders, awaited } = campaign();
  const key = keyFor(op);
  /** @type {string[]} */
  const roles = op["x-roles"] ?? [];
  const named = op.path.match(/.*{(\w+)}/)?.[1];
  const listed = op.method === "GET" ? memberOf(op.path, operations) : undefined;
  const [maker] = senders[listed ?? named] ?? [];
  const preferred = [
    op.operationId === "vote" ? seats().filter((each) => !senders.proposal?.includes(each)) : [],
    named === "seat" ? `seat ${values.seat}` : maker,
    awaited,
    seats(),
    "organiser",
    "spectator",
  ].flat();
  /** @param {string} holder */
  const suits = (holder) =>
    roles.includes(holder.split(" ")[0]) || (holder === "organiser" && roles.includes("referee"));
  const choices = key ? [key] : [...preferred.filter((each) => each && suits(each)), "pasted", PLAYER_KEY];
  return choices.find((each) => each && each in credentials()) ?? "";
}

/** Only what is required is filled in. @param {any} parameter */
export const defaultParameter = ({ name, required, example }) =>
  required ? String(campaign().values[name] ?? example ?? "") : "";

/** The contract's example, with this tab's own secrets. @param {any} op @param {Record<string, any>} schemas */
export function defaultBody(op, schemas) {
  const fields = fieldsOf(op, schemas);
  const { invite, seat = 0 } = campaign().values;
  const key = credentials()[PLAYER_KEY];
  return {
    ...bodyOf(op).example,
    ...("invite" in fields && invite && { invite }),
    ...("invite" in fields && "name" in fields && invite && { name: `Player ${Number(seat) + 1}` }),
    ...("key" in fields && key && { key }),
  };
}
