/** What only a straight boundary can show: w as an arrow, and a point's slack as a segment. */

import { positionOf } from "../state/points.js";
import { indicesInTraining, pointsOfMachine } from "../state/run.js";
import { taskOf } from "../state/tasks.js";
import { visibleRange } from "../state/ui.js";
import { formatNumber } from "../ui/format.js";
import { token } from "../ui/plotting.js";
import { pathThrough } from "./mark-traces.js";
import { lineTrace } from "./model-traces.js";
import { legendEntry } from "./point-traces.js";

/**
 * @import {Machine} from "../training/answer.js"
 * @import {Pair, State} from "../state/state.js"
 * @import {Trained} from "../state/run.js"
 */

/** The final w's length as a share of the plot's height. An iterate's is in proportion. */
const ARROW = { shortest: 0.06, final: 0.2, longest: 0.4 };

/**
 * @param {string} role
 * @param {Pair} from
 * @param {Pair} to
 * @param {{color: string, width: number}} line
 * @param {number} size of the points
 */
export function arrowTrace(role, from, to, line, size) {
  const head = { symbol: "arrow", angleref: "previous", size: [0, size * 1.4], opacity: 1 };
  const marker = { ...head, color: line.color, line: { width: 0 } };
  return { ...lineTrace(role, pathThrough([from, to]), line), mode: "lines+markers", marker };
}

/**
 * Writes at the end of a two-point trace. The label is an annotation, so no point can cover it.
 * @param {any} trace
 * @param {string} words
 * @param {number} size
 * @param {boolean} rightwards
 */
function labelled(trace, words, size, rightwards) {
  const label = {
    x: trace.x[1],
    y: trace.y[1],
    text: `<b>${words}</b>`,
    showarrow: false,
    xanchor: rightwards ? "left" : "right",
    yanchor: trace.y[1] > trace.y[0] ? "bottom" : "top",
    font: { color: trace.line.color, size: size * 1.5 },
    bgcolor: token("surface"),
    borderpad: 0,
    opacity: 0.9,
  };
  return { ...trace, label };
}

/**
 * @param {State} state
 * @param {Trained} trained
 * @param {Machine} machine
 * @param {number} size the points' diameter
 * @returns {object[]}
 */
export function linearTraces(state, trained, machine, size) {
  const { line } = machine;
  if (!line || taskOf(trained).plottedInputs === 1 || machine.norm === 0) return [];
  const { x, y } = visibleRange(state);
  const [width, height] = state.ui.size;
  const perPixel = [(x[1] - x[0]) / width, (y[1] - y[0]) / height];
  // The step in the axes' units that is one pixel long and looks square to the boundary. With
  // equal scales it lies along w.
  const slope = Math.hypot(...line.w.map((w, axis) => w * perPixel[axis]));
  const step = line.w.map((w, axis) => (w * perPixel[axis] ** 2) / slope);
  /** @type {(from: Pair, pixels: number) => Pair} */
  const walk = (from, pixels) => [from[0] + pixels * step[0], from[1] + pixels * step[1]];

  /** @type {Pair} */
  const centre = [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2];
  const foot = walk(centre, -(line.w[0] * centre[0] + line.w[1] * centre[1] + line.b) / slope);
  const final = state.run.answer?.machines[trained.pair]?.norm || machine.norm;
  const share = (ARROW.final * machine.norm) / final;
  const length = height * Math.max(ARROW.shortest, Math.min(ARROW.longest, share));
  const ink = { color: token("ink"), width: 2.4 };
  const arrow = arrowTrace("w", foot, walk(foot, length), ink, size);
  // The two labels go opposite ways, since the arrow and the segment may end side by side.
  const rightwards = step[0] > 0;
  const traces = [{ ...labelled(arrow, "w", size, rightwards), ...legendEntry("Direction w") }];
  if (state.ui.selected === null) return traces;

  const index = indicesInTraining(state.doc.points, trained)[state.ui.selected] ?? -1;
  const row = pointsOfMachine(trained, machine).indexOf(index);
  if (row < 0 || machine.slack[row] <= trained.settings.tolerance) return traces;
  const negative = machine.classes && trained.classes[machine.classes[0]];
  const side = trained.points.y[index] === negative ? -1 : 1;
  const point = positionOf(trained.points, index);
  const path = pathThrough([point, walk(point, (side * machine.slack[row]) / slope)]);
  const segment = lineTrace("chosen-slack", path, { color: token("ghost"), width: 3.5 });
  const words = `ξ = ${formatNumber(machine.slack[row])}`;
  return [...traces, labelled(segment, words, size * 0.85, !rightwards)];
}
