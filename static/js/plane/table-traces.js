/** The model of a wide table as Plotly traces: the exact view, or a slice through one row. */

import { currentMachine } from "../state/run.js";
import { fillsItsSlice, sliceOf } from "../state/table.js";
import { taskOf } from "../state/tasks.js";
import { visibleRange } from "../state/ui.js";
import { isOfView } from "../training/field.js";
import { showsVote } from "../training/pairs.js";
import { token } from "../ui/plotting.js";
import { markTraces, outline, overlapTraces, voteMarkTraces } from "./mark-traces.js";
import { fieldTraces, lineStyles, lineTrace, shading, voteTraces } from "./model-traces.js";
import { placed } from "./places.js";
import { markerTrace } from "./point-traces.js";
import { pointSize } from "./sample.js";
import { updateTraces } from "./update-traces.js";

/**
 * @import {Trained} from "../state/run.js"
 * @import {State} from "../state/state.js"
 * @import {Snapshot} from "../training/answer.js"
 */

const SHADING_STEPS = 200;

/**
 * @param {State} state
 * @param {Snapshot} snapshot
 * @param {Trained} model
 * @returns {object[]}
 */
export function tableTraces(state, snapshot, model) {
  if (model.columns !== state.doc.columns) return [];
  const trained = { ...model, points: placed(state, model.points) };
  const size = pointSize(state);
  if (snapshot.overlap) {
    return overlapTraces(trained, snapshot, { ...snapshot.overlap, hulls: null }, size);
  }
  const machine = showsVote(state) ? null : currentMachine(state);
  const marks = () =>
    machine
      ? [
          ...markTraces(trained, snapshot, machine, size),
          ...updateTraces(state, trained, machine, size).filter(isRing),
        ]
      : voteMarkTraces(trained, snapshot, size);

  const slice = sliceOf(state.doc);
  if (!slice) {
    // Until the places for a newly chosen pair come, the points stand at another pair's f.
    const current = !machine || snapshot.projection?.pair === model.pair;
    return current ? [...rulers(state, snapshot), ...marks()] : [];
  }
  const field = isOfView(snapshot, state.doc)
    ? [...voteTraces(snapshot, !machine), ...(machine ? fieldTraces(snapshot) : [])]
    : [];
  if (fillsItsSlice(state.doc)) return [...field, ...marks()];
  // The other rows do not lie in the slice, so their slack and support cannot be read against it.
  const ring = outline(size * 2.2, { color: token("ink"), width: 2 });
  const row = markerTrace("through", placed(state), [slice.row], ring, `Row ${slice.row + 1}`);
  return [...field.map(namedForSlice), row];
}

/** An update's push is drawn along the plot's inputs, which a projection has not. */
const isRing = (/** @type {{meta?: string}} */ { meta }) => meta !== "push";

/** @param {any} trace */
const namedForSlice = (trace) =>
  ["boundary", "curve"].includes(trace.meta)
    ? { ...trace, name: trace.name.replace(/(,.*)?$/, " in this slice") }
    : trace;

/**
 * With f along the axis, the boundary and margins are upright lines, and the tube is a diagonal band.
 * @param {State} state
 * @param {Snapshot} snapshot
 * @returns {object[]}
 */
function rulers(state, snapshot) {
  const { x, y } = visibleRange(state);
  if (taskOf(state.doc).hasNumericTarget) {
    return fieldTraces({ ...snapshot, field: { x, curve: x, vote: null } });
  }
  const { solid, dashed } = lineStyles();
  /** @param {number[]} levels */
  const upright = (levels) => ({
    x: levels.flatMap((level) => [level, level, null]),
    y: levels.flatMap(() => [...y, null]),
  });
  if (showsVote(state)) {
    return [
      lineTrace("boundary", upright([0]), solid, "Boundary, y·f = 0"),
      lineTrace("margins", upright([1]), dashed, "Margin, y·f = 1"),
    ];
  }
  const step = (x[1] - x[0]) / SHADING_STEPS;
  const f = Array.from({ length: SHADING_STEPS + 1 }, (_, at) => x[0] + at * step);
  const sides = currentMachine(state)?.classes?.map((at) => snapshot.classes?.[at] ?? at);
  return [
    shading({ x: f, y }, [f, f], { ...snapshot, classes: sides ?? snapshot.classes }),
    lineTrace("boundary", upright([0]), solid, "Boundary, f = 0"),
    ...(sides ? [lineTrace("margins", upright([-1, 1]), dashed, "Margins, f = ±1")] : []),
  ];
}
