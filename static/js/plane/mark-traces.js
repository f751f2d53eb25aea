/** What the model says of single points: support, slack, KKT, and why none separates. */

import { positionOf } from "../state/points.js";
import { labelsAt, pointsOfMachine } from "../state/run.js";
import { taskOf } from "../state/tasks.js";
import { classColour, token, translucent } from "../ui/plotting.js";
import { lineTrace } from "./model-traces.js";
import { markerTrace } from "./point-traces.js";
import { isDrawn } from "./sample.js";

/**
 * @import {Machine, Overlap, Snapshot} from "../training/answer.js"
 * @import {Pair} from "../state/state.js"
 * @import {Trained} from "../state/run.js"
 */

const CLEAR = "rgba(0,0,0,0)";
/** How many marks of one kind can be bold before they bury the points. */
const BOLD_MARKS = 8;

/** @type {(size: number, line: object, symbol?: string) => object} */
export const outline = (size, line, symbol = "circle") => ({ symbol, size, color: CLEAR, line });

/** @param {Pair[]} positions */
export const pathThrough = (positions) => ({
  x: positions.map(([x]) => x),
  y: positions.map(([, y]) => y),
});

/**
 * @param {Trained} trained
 * @param {Snapshot} snapshot
 * @param {Machine} machine
 * @param {number} size the points' diameter
 * @returns {object[]}
 */
export function markTraces(trained, snapshot, machine, size) {
  const { points, settings } = trained;
  const indices = pointsOfMachine(trained, machine);
  const drawn = [...indices.keys()].filter((row) => isDrawn(points, indices[row]));
  /** @type {(role: string, rows: number[], marker: object, name: string) => object} */
  const marks = (role, rows, marker, name) =>
    markerTrace(
      role,
      points,
      rows.map((row) => indices[row]),
      marker,
      name,
    );

  const inCase = (/** @type {number} */ kind) => drawn.filter((row) => machine.case[row] === kind);
  // A free support vector's slack is within the tolerance of zero, and not worth a circle.
  const slackened = drawn.filter((row) => machine.slack[row] > settings.tolerance);
  const violators = drawn.filter((row) => !machine.satisfied[row]);
  const heaviest = machine.alpha.reduce((a, b) => Math.max(a, b), 0) || 1;
  /** @type {(role: string, kind: number, edge: number, name: string) => object} */
  const support = (role, kind, edge, name) => {
    const rows = inCase(kind);
    const sizes = rows.map((row) => goldDiameter(machine.alpha[row] / heaviest, size));
    const line = { color: token("ink"), width: edge };
    return marks(role, rows, { color: token("gold"), size: sizes, opacity: 1, line }, name);
  };

  /** @type {(side: 1 | -1, slack: number[] | null, colour: string, name: string) => object} */
  const stems = (side, slack, colour, name) => {
    const ends = slackened
      .filter((row) => slack?.[row])
      .map((row) => [positionOf(points, indices[row]), machine.decision[row]]);
    const path = /** @type {[Pair, number][]} */ (ends);
    const x = path.flatMap(([[at]]) => [at, at, null]);
    const y = path.flatMap(([[, t], f]) => [f + side * (snapshot.tube ?? 0), t, null]);
    const role = side > 0 ? "slack-above" : "slack-below";
    return lineTrace(role, { x, y }, { color: token(colour), width: 1.8, dash: "2px,2px" }, name);
  };
  const circles = () => {
    const dotted = { color: translucent(token("ink"), 0.38), width: 1, dash: "1.5px,2.5px" };
    const sizes = slackened.map((row) => slackDiameter(machine.slack[row], size));
    return marks("slack", slackened, { ...outline(0, dotted), size: sizes, opacity: 1 }, "Slack ξ");
  };
  // Early in a run every point has slack, and at full strength its marks would be a thicket.
  const opacity = snapshot.status === "running" ? Math.min(1, BOLD_MARKS / violators.length) : 1;
  const slack = taskOf(trained).hasNumericTarget
    ? [
        stems(1, machine.slack_above, "class-1", "Slack above"),
        stems(-1, machine.slack_below, "class-2", "Slack below"),
      ].map((trace) => ({ ...trace, opacity: Math.max(0.5, opacity) }))
    : [
        taskOf(trained).hasTargets
          ? { ...circles(), opacity }
          : outlierTrace(trained, snapshot, size),
      ];
  const misses = new Map(violators.map((row) => [indices[row], machine.violation[row]]));

  return [
    ...(settings.hard_margin ? [] : [...slack, support("at-bound", 2, 0, "Support vector at C")]),
    support("free", 1, size / 9, "Free support vector"),
    violatorTrace(points, misses, size),
  ];
}

/**
 * Rings the points outside a one-class machine's region, test points too.
 * @param {Trained} trained
 * @param {Snapshot} snapshot
 * @param {number} size
 */
function outlierTrace({ points, trainRows, testRows }, { train, test, status }, size) {
  const rows = [
    ...trainRows.filter((_, row) => train?.prediction[row] === -1),
    ...testRows.filter((_, row) => test?.prediction[row] === -1),
  ].filter((index) => isDrawn(points, index));
  const ring = outline(size * 2.4, { color: token("bad"), width: size / 7 });
  const opacity = status === "running" ? Math.min(1, (2 * BOLD_MARKS) / rows.length) : 1;
  return { ...markerTrace("outlier", points, rows, ring, "Outlier, f < 0"), opacity };
}

/**
 * The marks of all the pairs' machines at once.
 * @param {Trained} trained
 * @param {Snapshot} snapshot
 * @param {number} size
 * @returns {object[]}
 */
export function voteMarkTraces(trained, { machines }, size) {
  const { points } = trained;
  /** @type {Map<number, number>[]} a point's largest α and largest violation, by its index */
  const [alphas, misses] = [new Map(), new Map()];
  for (const machine of machines) {
    for (const [row, index] of pointsOfMachine(trained, machine).entries()) {
      if (!isDrawn(points, index)) continue;
      /** @type {(largest: Map<number, number>, values: number[]) => unknown} */
      const raise = (largest, values) =>
        largest.set(index, Math.max(largest.get(index) ?? 0, values[row]));
      if (machine.case[row]) raise(alphas, machine.alpha);
      if (!machine.satisfied[row]) raise(misses, machine.violation);
    }
  }
  const heaviest = Math.max(...alphas.values());
  const sizes = [...alphas.values()].map((alpha) => goldDiameter(alpha / heaviest, size));
  const gold = { color: token("gold"), size: sizes, opacity: 1, line: { width: 0 } };
  return [
    markerTrace("support", points, [...alphas.keys()], gold, "Support vector"),
    violatorTrace(points, misses, size),
  ];
}

/**
 * The area of gold that shows around a point grows in step with its α.
 * @param {number} share of the largest α
 * @param {number} size
 */
const goldDiameter = (share, size) => size * Math.sqrt(1.6 + 1.9 * share);

/**
 * Every point that fails KKT is marked, but only the worst few boldly.
 * @param {Trained["points"]} points
 * @param {Map<number, number>} misses the violations, by the points' indices
 * @param {number} size
 */
function violatorTrace(points, misses, size) {
  const violations = [...misses.values()];
  const ordinary = violations.toSorted((a, b) => b - a)[BOLD_MARKS] ?? -Infinity;
  const faint = Math.max(0.16, Math.min(0.5, (1.5 * BOLD_MARKS) / misses.size));
  const bold = violations.map((violation) => violation > ordinary);
  const marker = {
    ...outline(0, { color: token("bad"), width: 1.5 }, "diamond"),
    size: bold.map((is) => size * (is ? 2.2 : 1.5)),
    opacity: bold.map((is) => (is ? 1 : faint)),
  };
  return markerTrace("violator", points, [...misses.keys()], marker, "Violates KKT");
}

/**
 * Grows with the slack, and ever more slowly, so that one far outlier cannot cover the plane.
 * @param {number} slack
 * @param {number} size
 */
const slackDiameter = (slack, size) => size * (1.9 + 2.6 * Math.log1p(slack));

/**
 * @param {Trained} trained
 * @param {Snapshot} snapshot
 * @param {Overlap} overlap
 * @param {number} size
 * @returns {object[]}
 */
export function overlapTraces({ points, trainRows }, snapshot, overlap, size) {
  const hulls = (overlap.hulls ?? []).map((rows, side) => {
    const colour = classColour(labelsAt(snapshot, overlap.classes)[side]);
    const path = pathThrough([...rows, rows[0]].map((row) => positionOf(points, trainRows[row])));
    const name = side === 0 ? "Convex hulls" : undefined;
    const trace = lineTrace("hull", path, { color: colour, width: 1.5 }, name);
    return { ...trace, fill: "toself", fillcolor: translucent(colour, 0.18) };
  });
  const ring = outline(size * 2.4, { color: token("bad"), width: 2.5 });
  const [rows, name] = overlap.remove?.length
    ? [overlap.remove, "Points in the way"]
    : [overlap.rows, "Clashing points"];
  const ringed = rows.map((row) => trainRows[row]);
  return [...hulls, markerTrace("clash", points, ringed, ring, name)];
}
