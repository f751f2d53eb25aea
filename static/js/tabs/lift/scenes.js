/** The two lifts as Plotly traces. */

import { distinct } from "../../state/points.js";
import { pointsOfMachine } from "../../state/run.js";
import { store } from "../../state/store.js";
import { taskOf } from "../../state/tasks.js";
import { fieldValues } from "../../training/field.js";
import { formatLabel } from "../../ui/format.js";
import { classColour, plainLabel, token } from "../../ui/plotting.js";
import { pairLabels } from "../parts.js";

/**
 * @import {Label, Points} from "../../state/state.js"
 * @import {Trained} from "../../state/run.js"
 * @typedef {{traces: object[], range: number[]}} Scene `range` is that of the heights
 * @typedef {import("../../training/schema.d.ts").LiftAnswer} Squares
 */

const SURFACE = {
  type: "surface",
  meta: "surface",
  showscale: false,
  hoverinfo: "skip",
  lighting: { ambient: 0.9, diffuse: 0.25, specular: 0 },
};
const NO_LINES = { highlight: false };

/**
 * @param {import("../parts.js").Shown} shown
 * @returns {Scene}
 */
export function decisionScene(shown) {
  const { snapshot, machine, trained } = shown;
  const { decision } = machine;
  const points = raised(trained.points, pointsOfMachine(trained, machine), decision);
  // Away from the points f can be huge, and would flatten them if the axis followed it.
  const unit = machine.classes ? 1 : Math.max(...decision.map(Math.abs)) / 4 || 1;
  const range = [Math.min(-1.2 * unit, ...decision), Math.max(1.2 * unit, ...decision)].map(
    (end) => end * 1.3,
  );
  const { field } = snapshot;
  if (!field || "curve" in field) return { traces: points, range };

  const { x, y } = field;
  const [negative = token("class-1"), positive = token("class-0")] =
    pairLabels(shown).map(classColour);
  const colorscale = [negative, token("sunken"), positive].map((colour, at) => [at / 2, colour]);
  const boundary = { ...NO_LINES, show: true, start: 0, end: 0.5, size: 1, color: token("ink") };
  const surface = {
    ...SURFACE,
    ...{ x, y, z: fieldValues(field), colorscale, cmin: -unit, cmax: unit, opacity: 0.55 },
    contours: { x: NO_LINES, y: NO_LINES, z: boundary },
  };
  const [left, right, near, far] = [x[0], x[x.length - 1], y[0], y[y.length - 1]];
  const level = [
    [left, near, 0],
    [right, near, 0],
    [right, far, 0],
    [left, far, 0],
  ];
  return { traces: [...points, surface, ...cuttingPlane(level)], range };
}

/**
 * @param {Squares} squares
 * @param {Trained} trained
 * @returns {Scene}
 */
export function squaresScene({ rows, heights, bowl, cut }, trained) {
  const indices = rows.map((row) => trained.trainRows[row]);
  const surface = {
    ...SURFACE,
    ...bowl,
    colorscale: [0, 1].map((at) => [at, token("muted")]),
    opacity: 0.14,
    contours: { x: NO_LINES, y: NO_LINES, z: NO_LINES },
  };
  const traces = [...raised(trained.points, indices, heights), surface, ...cuttingPlane(cut)];
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const room = (high - low) / 8 || 1;
  return { traces, range: [low - room, high + room] };
}

/**
 * One trace for each of the two classes.
 * @param {Points} points
 * @param {number[]} indices
 * @param {number[]} heights one for each of `indices`
 */
function raised({ X, y }, indices, heights) {
  const { doc } = store.get();
  const [labels, { hasClasses }] = [doc.classes, taskOf(doc)];
  return distinct(indices.map((index) => y[index])).map((label) => {
    const rows = [...indices.keys()].filter((row) => y[indices[row]] === label);
    const name = hasClasses ? plainLabel(formatLabel(label, labels)) : "Training point";
    const size = indices.length > 1000 ? 2 : 4;
    return {
      type: "scatter3d",
      mode: "markers",
      meta: "points",
      name,
      x: rows.map((row) => X[indices[row]][0]),
      y: rows.map((row) => X[indices[row]][1]),
      z: rows.map((row) => heights[row]),
      customdata: rows.map((row) => indices[row] + 1),
      hovertemplate: "Point %{customdata}<br>height %{z:.3g}<extra></extra>",
      marker: { size, color: hasClasses ? classColour(label) : token("class-0") },
    };
  });
}

/**
 * A translucent convex polygon, and its edge.
 * @param {number[][]} corners in order; none if the plane misses the points' box
 */
function cuttingPlane(corners) {
  if (corners.length < 3) return [];
  const closed = [...corners, corners[0]];
  const [x, y, z] = [0, 1, 2].map((axis) => closed.map((corner) => corner[axis]));
  const fan = [...corners.keys()].slice(2);
  const triangles = { i: fan.map(() => 0), j: fan.map((at) => at - 1), k: fan };
  const shared = { x, y, z, hoverinfo: "skip", showlegend: false };
  const color = token("muted");
  return [
    { ...shared, ...triangles, type: "mesh3d", meta: "plane", color, opacity: 0.25 },
    { ...shared, type: "scatter3d", meta: "edge", mode: "lines", line: { color, width: 2 } },
  ];
}
