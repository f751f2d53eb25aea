/** The model's field as Plotly traces: shading, boundary and margins, or a curve in its tube. */

import { fieldValues, fieldVotes, isRefined } from "../training/field.js";
import { sentField } from "../training/follow.js";
import { classColour, token, translucent } from "../ui/plotting.js";
import { legendEntry } from "./point-traces.js";
import { voteBorders } from "./vote-borders.js";

/** @import {Curve, Plane, Snapshot} from "../training/answer.js" */

const SHADE = 0.24;

/**
 * @param {string} role
 * @param {{x: unknown[], y: unknown[]}} path
 * @param {object} line
 * @param {string} [name]
 */
export function lineTrace(role, path, line, name) {
  return { type: "scatter", mode: "lines", meta: role, ...path, line, ...legendEntry(name) };
}

/**
 * The lines where f is ±level.
 * @param {Plane} field
 * @param {Float32Array[]} z
 * @param {number} level
 * @param {object} line
 */
function contour({ x, y }, z, level, line) {
  const contours = { coloring: "none", start: -level, end: level, size: 2 };
  return { type: "contour", x, y, z, autocontour: false, contours, line, showscale: false };
}

/**
 * A model's boundary, or its curve, alone: for laying one model over another.
 * @param {Plane | Curve} field
 * @param {object} line Plotly's line style
 * @param {string} [name] its entry in the legend, as plain text
 */
export function boundaryTrace(field, line, name) {
  if ("curve" in field) return lineTrace("overlay", { x: field.x, y: field.curve }, line, name);
  return { ...contour(field, fieldValues(field), 0, line), meta: "overlay", ...legendEntry(name) };
}

/** @param {Pick<Plane, "x" | "y">} field */
function heatmap(field) {
  // Plotly's quick smoothing works on an even grid only.
  const zsmooth = isRefined(field) ? false : "fast";
  return { type: "heatmap", x: field.x, y: field.y, zsmooth, showscale: false };
}

/**
 * @param {Pick<Plane, "x" | "y">} field
 * @param {ArrayLike<number>[]} z
 * @param {Snapshot} snapshot
 */
export function shading(field, z, { classes }) {
  if (!classes) return regionShading(field, z);
  const colours = classes.map(classColour);
  const colorscale = [
    [0, translucent(colours[0], SHADE)],
    [0.5, translucent(colours[0], 0.02)],
    [0.5, translucent(colours[1], 0.02)],
    [1, translucent(colours[1], SHADE)],
  ];
  return { ...heatmap(field), meta: "shading", z, zmin: -1, zmax: 1, colorscale };
}

/**
 * A one-class f has no margin to measure by, so the shade deepens up to its highest value in sight.
 * @param {Pick<Plane, "x" | "y">} field
 * @param {ArrayLike<number>[]} z
 */
function regionShading(field, z) {
  const top = Math.max(...z.map((row) => Math.max(...Array.from(row))));
  const colorscale = [
    [0, translucent(token("class-0"), 0)],
    [0.01, translucent(token("class-0"), SHADE / 2)],
    [1, translucent(token("class-0"), SHADE)],
  ];
  return { ...heatmap(field), meta: "shading", z, zmin: 0, zmax: top > 0 ? top : 1, colorscale };
}

/**
 * Among many classes, where each wins the vote.
 * @param {Snapshot} snapshot
 * @param {boolean} bordered
 * @returns {object[]}
 */
export function voteTraces(snapshot, bordered) {
  const field = sentField(snapshot);
  if (!field || "curve" in field) return [];
  const votes = fieldVotes(field);
  // The untrained machines all tie, and a tie is nobody's region.
  if (!votes || (snapshot.updates === 0 && snapshot.status === "running")) return [];
  const colours = (snapshot.classes ?? []).map(classColour);
  const last = colours.length - 1;
  const colorscale = colours.map((colour, at) => [at / last, translucent(colour, SHADE)]);
  const regions = { ...heatmap(field), meta: "vote", z: votes, zmin: 0, zmax: last, colorscale };
  if (!bordered) return [regions];
  const line = { color: token("ink"), width: 1.5 };
  return [regions, lineTrace("boundary", voteBorders(field, votes), line, "Boundary")];
}

export const lineStyles = () => ({
  solid: { color: token("ink"), width: 2.4 },
  dashed: { color: translucent(token("ink"), 0.65), width: 1.2, dash: "6px,4px" },
});

/**
 * One machine's boundary and margins over its shading, or its curve in its tube.
 * @param {Snapshot} snapshot
 * @returns {object[]}
 */
export function fieldTraces(snapshot) {
  const { field } = snapshot;
  if (!field) return [];
  const { solid, dashed } = lineStyles();

  if ("curve" in field) {
    /** @type {(side: number) => {x: number[], y: number[]}} */
    const edge = (side) => ({
      x: field.x,
      y: field.curve.map((f) => f + side * (snapshot.tube ?? 0)),
    });
    const fill = { fill: "tonexty", fillcolor: translucent(token("class-0"), 0.14) };
    return [
      lineTrace("tube", edge(-1), dashed),
      { ...lineTrace("tube", edge(1), dashed, "Tube, f ± ε"), ...fill },
      lineTrace("curve", edge(0), solid, "Prediction f"),
    ];
  }
  const z = fieldValues(field);
  const margins = {
    ...contour(field, z, 1, dashed),
    meta: "margins",
    ...legendEntry("Margins, f = ±1"),
  };
  return [
    ...(field.vote ? [] : [shading(field, z, snapshot)]),
    { ...contour(field, z, 0, solid), meta: "boundary", ...legendEntry("Boundary, f = 0") },
    ...(snapshot.classes ? [margins] : []),
  ];
}
