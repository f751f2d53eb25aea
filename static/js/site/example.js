/** The opening example, which the build solved so that it need not wait for Python. */

/**
 * @typedef {{x: number[], y?: number[]}} Grid
 * @typedef {{path: string, defaults: object, body: {grid?: Grid}, answer: unknown}} Exchange
 */

/** How many times wider than the view the build's grid may be. It has to do for any screen. */
const COARSEST = 5;

/** @type {(have?: number[], wanted?: number[]) => boolean} */
const covers = ([from, to] = [0, 1], [low, high] = [0, 1]) =>
  from <= low && to >= high && to - from < COARSEST * (high - low);

/** @type {(exchange: Exchange, body: {grid?: Grid}) => boolean} */
function answers({ defaults, body: solved }, body) {
  /** @type {Record<string, any>[]} */
  const [have, wanted] = [solved, body].map((fields) => ({ ...defaults, ...fields }));
  return Object.keys({ ...have, ...wanted }).every((name) =>
    name === "grid"
      ? covers(have.grid?.x, wanted.grid?.x) && covers(have.grid?.y, wanted.grid?.y)
      : JSON.stringify(have[name]) === JSON.stringify(wanted[name]),
  );
}

/**
 * The build's answer to this very request, if it has one.
 * @param {Exchange[]} exchanges
 * @param {string} path
 * @param {import("../training/api.js").Posting} request
 */
export function prepared(exchanges, path, { headers, body }) {
  if (typeof body !== "string" || new Headers({ ...headers }).get("Accept") !== "application/json")
    return null;
  const found = exchanges.find((one) => one.path === path && answers(one, JSON.parse(body)));
  return found ? Response.json(found.answer) : null;
}
