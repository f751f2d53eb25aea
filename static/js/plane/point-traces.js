/** The points as Plotly traces: one for each class and role, so that none is styled singly. */

import { positionOf } from "../state/points.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { isRegression } from "../state/state.js";
import { formatLabel } from "../ui/format.js";
import { classColour, plainLabel, token } from "../ui/plotting.js";
import { drawnRows, pointSize } from "./sample.js";

/** @import {Label, Points, State} from "../state/state.js" */

/** The cue besides colour. */
const ENGRAVINGS = ["", "-dot", "-cross", "-x"];

/**
 * @param {string} role
 * @param {Points} points
 * @param {number[]} rows
 * @param {object} marker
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
    marker,
    ...legendEntry(name),
  };
}

/** @param {string} [name] */
export const legendEntry = (name) =>
  name === undefined ? { showlegend: false } : { name: plainLabel(name), showlegend: true };

/**
 * @param {State} state
 * @param {Label} label
 * @param {boolean} test
 */
export function pointMarker(state, label, test) {
  const regression = isRegression(state.doc);
  const engraving = regression ? "" : ENGRAVINGS[Math.max(0, state.ui.labels.indexOf(label)) % 4];
  const size = pointSize(state);
  return {
    symbol: (test ? "square" : "circle") + engraving,
    size: test ? size - 1 : size,
    color: regression ? token("class-0") : classColour(label),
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
  return classes.length > 2 && !state.ui.modelHidden ? pair.map((index) => classes[index]) : [];
}

/**
 * Leaves out the point being dragged, which the pointer carries.
 * @param {State} state
 */
export function pointTraces(state) {
  const { points } = state.doc;
  const { labels, held } = state.ui;
  const rows = drawnRows(points).filter((index) => index !== held);
  const regression = isRegression(state.doc);
  const pair = pairOnShow(state);

  /** @type {(test: boolean) => object[]} */
  const tracesFor = (test) =>
    (regression ? [0] : labels).map((label) => {
      const own = rows.filter(
        (i) => points.test[i] === test && (regression || points.y[i] === label),
      );
      const name = regression ? "Training point" : formatLabel(label, labels);
      const marker = pointMarker(state, label, test);
      const trace = markerTrace(
        test ? "test" : "train",
        points,
        own,
        marker,
        test ? undefined : name,
      );
      return { ...trace, opacity: pair.length === 0 || pair.includes(label) ? 1 : 0.55 };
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
    ...(points.test.includes(true) ? [testKey] : []),
  ];
}
