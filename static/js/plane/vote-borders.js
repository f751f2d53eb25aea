/** The borders between the regions of a vote, which is known only at the places of a grid. */

/**
 * @import {Plane} from "../training/answer.js"
 *
 * @typedef {object} Knot a point of a border
 * @property {number[]} at
 * @property {number[][]} room the range in which it must stay along each axis
 * @property {Knot[]} next its neighbours
 */

const SMOOTHING_ROUNDS = 12;

/** @type {(...room: number[][]) => Knot} */
const knotIn = (...room) => ({ at: room.map(([low, high]) => (low + high) / 2), room, next: [] });

/**
 * Pulls the borders taut. No knot leaves its room, so every place stays on its own side.
 * @param {Knot[]} knots
 */
function smooth(knots) {
  for (let round = 0; round < SMOOTHING_ROUNDS; round += 1) {
    for (const { at, room, next } of knots) {
      for (const [axis, [low, high]] of room.entries()) {
        const mean = next.reduce((sum, other) => sum + other.at[axis], 0) / next.length;
        at[axis] = Math.min(high, Math.max(low, mean));
      }
    }
  }
}

/**
 * One path, with null between its pieces.
 * @param {Pick<Plane, "x" | "y">} field
 * @param {ArrayLike<number>[]} votes
 */
export function voteBorders({ x, y }, votes) {
  /** @type {Map<string, Knot>} */
  const knots = new Map();
  /** @type {(left: number, right: number, low: number, high: number) => Knot} */
  const knot = (left, right, low, high) => {
    const key = `${left} ${right} ${low} ${high}`;
    const found = knots.get(key) ?? knotIn([x[left], x[right]], [y[low], y[high]]);
    knots.set(key, found);
    return found;
  };
  /** @type {Knot[][]} */
  const pieces = [];
  for (let low = 0, high = 1; high < y.length; low += 1, high += 1) {
    const [below, above] = [votes[low], votes[high]];
    for (let left = 0, right = 1; right < x.length; left += 1, right += 1) {
      const [a, b, c, d] = [below[left], below[right], above[right], above[left]];
      if (a === b && b === c && c === d) continue;
      // A border crosses each side of the cell whose ends disagree. Three or four meet inside it.
      const crossings = [
        a !== b && knot(left, right, low, low),
        b !== c && knot(right, right, low, high),
        c !== d && knot(left, right, high, high),
        d !== a && knot(left, left, low, high),
      ].filter((crossing) => crossing !== false);
      if (crossings.length === 2) pieces.push(crossings);
      else pieces.push(...crossings.map((crossing) => [crossing, knot(left, right, low, high)]));
    }
  }
  for (const [from, to] of pieces) {
    from.next.push(to);
    to.next.push(from);
  }
  smooth([...knots.values()]);
  const along = (/** @type {number} */ axis) =>
    pieces.flatMap(([from, to]) => [from.at[axis], to.at[axis], null]);
  return { x: along(0), y: along(1) };
}
