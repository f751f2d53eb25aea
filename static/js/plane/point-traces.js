/** The points as Plotly traces: one for each class and role, so that none is styled singly. */

import { positionOf, weightOf } from "../state/points.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { fillsItsSlice, sliceOf } from "../state/table.js";
import { taskOf } from "../state/tasks.js";
import { showsVote } from "../training/pairs.js";
import { formatLabel } from "../ui/format.js";
import { CLASS_COLOURS, classColour, plainLabel, token } from "../ui/plotting.js";
import { placed } from "./places.js";
import { drawnRows, pointSize } from "./sample.js";

/** @import {Label, Points, State} from "../state/state.js" */

const OUTSIDE_SLICE = 0.3;
const [SMALLEST_SCALE, LARGEST_SCALE] = [0.5, 3.2];

/** The cue besides colour. */
const ENGRAVINGS = ["", "-dot", "-cross", "-x"];

/** @param {number} index of a class. Each round of the colours starts one engraving further on. */
const engravingOf = (index) =>
  ENGRAVINGS[((index % CLASS_COLOURS) + Math.floor(index / CLASS_COLOURS)) % ENGRAVINGS.length];

/**
 * @param {string} role
 * @param {Points} points
 * @param {number[]} rows
 * @param {any} marker
 * @param {string} [name] its entry in the legend, as plain text
 */
export function markerTrace(role, points, rows, marker, name) {
  const positions = rows.map((index) => positionOf(points, index));
  return {
    type: "scatter",
    mode: "markers",
    meta: role,
    x: positions.map(([x]) => x),
    y: positions.map(([, y]) => y),
    customdata: rows,
    marker: points.weight ? weighted(marker, points, rows) : marker,
    ...legendEntry(name),
  };
}

/**
 * A point's area is in proportion to its weight, within limits. Its marks grow with it.
 * @param {{size: number | number[]}} marker
 * @param {Points} points
 * @param {number[]} rows
 */
function weighted(marker, points, rows) {
  const size = rows.map((index, at) => {
    const plain = typeof marker.size === "number" ? marker.size : marker.size[at];
    return plain * scaleOf(points, index);
  });
  // Given a list of sizes, Plotly would make the markers translucent.
  return { opacity: 1, ...marker, size };
}

/** @type {(points: Points, index: number) => number} the factor on a point's diameter */
export const scaleOf = (points, index) =>
  Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, Math.sqrt(weightOf(points, index))));

/** @param {string} [name] */
export const legendEntry = (name) =>
  name === undefined ? { showlegend: false } : { name: plainLabel(name), showlegend: true };

/**
 * @param {State} state
 * @param {Label} label
 * @param {boolean} test
 */
export function pointMarker(state, label, test) {
  const { hasClasses } = taskOf(state.doc);
  const engraving = hasClasses ? engravingOf(Math.max(0, state.doc.classes.indexOf(label))) : "";
  const size = pointSize(state);
  return {
    symbol: (test ? "square" : "circle") + engraving,
    size: test ? size - 1 : size,
    color: hasClasses ? classColour(label) : token("class-0"),
    opacity: test ? 0.5 : 1,
    line: { color: token("surface"), width: size > 6 ? 1 : 0.4 },
  };
}

/**
 * Of more than two classes, the two whose machine is on show.
 * @param {State} state
 * @returns {Label[]}
 */
export function pairOnShow(state) {
  const classes = currentSnapshot(state)?.classes ?? [];
  const pair = currentMachine(state)?.classes ?? [];
  const singledOut = classes.length > 2 && !state.ui.modelHidden && !showsVote(state);
  return singledOut ? pair.map((index) => classes[index]) : [];
}

/**
 * Leaves out the point being dragged, which the pointer carries.
 * @param {State} state
 */
export function pointTraces(state) {
  const points = placed(state);
  const labels = state.doc.classes;
  const { held } = state.ui;
  const rows = drawnRows(points).filter((index) => index !== held);
  const { hasClasses } = taskOf(state.doc);
  const pair = pairOnShow(state);
  const through = fillsItsSlice(state.doc) ? undefined : sliceOf(state.doc)?.row;
  const strength = through === undefined ? 1 : OUTSIDE_SLICE;

  /** @type {(test: boolean) => object[]} */
  const tracesFor = (test) =>
    (hasClasses ? labels : [0]).map((label) => {
      const own = rows.filter(
        (i) => points.test[i] === test && (!hasClasses || points.y[i] === label),
      );
      const name = hasClasses ? formatLabel(label, labels) : "Training point";
      const marker = pointMarker(state, label, test);
      const trace = markerTrace(
        test ? "test" : "train",
        points,
        own,
        marker,
        test ? undefined : name,
      );
      const inPair = pair.length === 0 || pair.includes(label);
      return { ...trace, opacity: strength * (inPair ? 1 : 0.55) };
    });

  /** @param {number} row */
  const inSlice = (row) =>
    markerTrace("through", points, [row], {
      ...pointMarker(state, points.y[row], points.test[row]),
      opacity: 1,
    });

  const testKey = {
    ...markerTrace("key", points, [], { ...pointMarker(state, labels[0], true) }, "Test point"),
    x: [null],
    y: [null],
  };
  testKey.marker = { ...testKey.marker, color: token("muted") };
  return [
    ...tracesFor(true),
    ...tracesFor(false),
    ...(through === undefined ? [] : [inSlice(through)]),
    ...(points.test.includes(true) ? [testKey] : []),
  ];
}
