/** What the model says of single points: support, slack, KKT, SMO's pair, and why none separates. */

import { positionOf } from "../state/points.js";
import { labelsAt, pointsOfMachine } from "../state/run.js";
import { isRegression } from "../state/state.js";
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

/** @type {(size: number, line: object, symbol?: string) => object} */
const outline = (size, line, symbol = "circle") => ({ symbol, size, color: CLEAR, line });

/** @param {Pair[]} positions */
const pathThrough = (positions) => ({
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
  const gold = { symbol: "circle", color: token("gold") };
  const free = { ...gold, size: size * 1.8, line: { color: token("ink"), width: size / 7 } };
  const atBound = { ...gold, size: size * 1.5, line: { width: 0 } };
  // Large enough to clear a free support vector's ring, since most violators have one.
  const warning = outline(size * 2.2, { color: token("bad"), width: 1.5 }, "diamond");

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
    const dotted = { color: translucent(token("ink"), 0.55), width: 1, dash: "1.5px,2.5px" };
    const sizes = slackened.map((row) => slackDiameter(machine.slack[row], size));
    return marks("slack", slackened, { ...outline(0, dotted), size: sizes, opacity: 1 }, "Slack ξ");
  };
  const slack = isRegression(trained)
    ? [
        stems(1, machine.slack_above, "class-1", "Slack above"),
        stems(-1, machine.slack_below, "class-2", "Slack below"),
      ]
    : [circles()];

  return [
    ...(settings.hard_margin ? [] : slack),
    ...(settings.hard_margin ? [] : [marks("at-bound", inCase(2), atBound, "Support vector at C")]),
    marks("free", inCase(1), free, "Free support vector"),
    marks("violator", violators, warning, "Violates KKT"),
    ...(snapshot.status === "running" && machine.moved
      ? [movedPair(trained, machine.moved, size)]
      : []),
  ];
}

/**
 * Grows with the slack, and ever more slowly, so that one far outlier cannot cover the plane.
 * @param {number} slack
 * @param {number} size
 */
const slackDiameter = (slack, size) => size * (1.9 + 2.6 * Math.log1p(slack));

/**
 * @param {Trained} trained
 * @param {number[]} moved
 * @param {number} size
 */
function movedPair({ points, trainRows }, moved, size) {
  const line = { color: token("ghost"), width: 2.5 };
  const rows = moved.map((row) => trainRows[row]);
  const trace = markerTrace("moved", points, rows, outline(size * 3, line), "SMO’s pair");
  return { ...trace, mode: "lines+markers", line };
}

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
  const clashing = overlap.rows.map((row) => trainRows[row]);
  return [...hulls, markerTrace("clash", points, clashing, ring, "Clashing points")];
}
