/** Readers that take a value of unknown origin and return it typed, or say where it is wrong. */

/** A link or file that cannot be opened, with the reason in words for the user. */
export class DocumentError extends Error {}

/**
 * @template T
 * @typedef {(value: any, path: string) => T} Reader
 */

/**
 * @param {boolean} holds
 * @param {string} path
 * @param {string} rule such as "be a number"
 */
export function demand(holds, path, rule) {
  if (!holds) throw new DocumentError(`It is damaged: ${path} must ${rule}.`);
}

/**
 * @param {string} description
 * @param {(value: any) => boolean} accepts
 * @returns {Reader<any>}
 */
const kind = (description, accepts) => (value, path) => {
  demand(accepts(value), path, `be ${description}`);
  return value;
};

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {unknown} value */
const isLabel = (value) => Number.isFinite(value) || isText(value);

/** @type {Reader<number>} */
export const number = kind("a number", Number.isFinite);

/** @type {Reader<number>} */
export const count = kind("a whole number", (value) => Number.isSafeInteger(value) && value >= 0);

/** @type {Reader<string>} */
export const text = kind("text", isText);

/** @type {Reader<boolean>} */
export const flag = kind("true or false", (value) => typeof value === "boolean");

/** @type {Reader<number | string>} */
export const label = kind("a number or text", isLabel);

/** @type {Reader<number | string | null>} */
export const cell = kind("a number, text or null", (value) => value === null || isLabel(value));

/** @type {Reader<[number, number]>} */
export const interval = kind(
  "two numbers, the lower first",
  (ends) =>
    Array.isArray(ends) && ends.length === 2 && ends.every(Number.isFinite) && ends[0] < ends[1],
);

/** @type {Reader<[number | string, number | string]>} */
export const twoLabels = kind(
  "two classes",
  (pair) => Array.isArray(pair) && pair.length === 2 && pair.every(isLabel),
);

/**
 * @template {string | null} const T
 * @param {T[]} choices
 * @returns {Reader<T>}
 */
export const oneOf = (...choices) =>
  kind(`one of ${choices.map(String).join(", ")}`, (value) => choices.includes(value));

/**
 * @template {string | null} const Special
 * @template T
 * @param {Special} special a value that stands in for one of the usual kind
 * @param {Reader<T>} read
 * @returns {Reader<Special | T>}
 */
export const either = (special, read) => (value, path) =>
  value === special ? special : read(value, path);

/**
 * A field that older documents lack.
 * @template T
 * @param {Reader<T>} read
 * @param {NoInfer<T>} implied the value that gives their behaviour
 * @returns {Reader<T>}
 */
export const added = (read, implied) => (value, path) =>
  value === undefined ? implied : read(value, path);

/**
 * @template T
 * @param {Reader<T>} read
 * @returns {Reader<T[]>}
 */
export const list = (read) => (items, path) => {
  demand(Array.isArray(items), path, "be a list");
  return /** @type {unknown[]} */ (items).map((item, index) => read(item, `${path}[${index}]`));
};

/**
 * Reads the named fields, and no other.
 * @template {Record<string, Reader<unknown>>} Fields
 * @param {Fields} fields
 * @returns {Reader<{[Name in keyof Fields]: ReturnType<Fields[Name]>}>}
 */
export const record = (fields) => (value, path) => {
  demand(typeof value === "object" && value !== null, path, "be an object");
  const entries = Object.entries(fields).map(([name, read]) => [
    name,
    read(value[name], path ? `${path}.${name}` : name),
  ]);
  return Object.fromEntries(entries);
};
