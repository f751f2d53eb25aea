/**
 * Where each point is drawn. Points with just the plot's inputs are drawn at them. Those of a wide
 * table are drawn at two of their columns in a slice, and otherwise where the server projects them.
 */

import { setView } from "../state/actions.js";
import { extentOf, fitRange, onColumns } from "../state/points.js";
import { currentSnapshot } from "../state/run.js";
import { same, store } from "../state/store.js";
import { isProjected, sliceOf } from "../state/table.js";
import { isWide, taskOf } from "../state/tasks.js";
import { showsVote } from "../training/pairs.js";

/**
 * @import {Cell, Points, State} from "../state/state.js"
 * @import {Snapshot} from "../training/answer.js"
 */

const NOWHERE = [Number.NaN, Number.NaN];

/** @type {WeakMap<Points, {key: unknown[], placed: Points}>} */
const latest = new WeakMap();

/**
 * The points with their places on the plot as their inputs. It is the same object until they move.
 * @param {State} state
 * @param {Points} [points] the document's, or those that the model on show was trained on
 * @returns {Points}
 */
export function placed(state, points = state.doc.points) {
  if (!isWide(state.doc)) return points;
  const slice = sliceOf(state.doc);
  const snapshot = currentSnapshot(state);
  const key = slice ? [slice.inputs] : [snapshot?.projection, showsVote(state)];
  const known = latest.get(points);
  if (known && same(known.key, key)) return known.placed;
  const found = slice ? onColumns(points, slice.inputs) : projected(state, snapshot, points);
  latest.set(points, { key, placed: found });
  return found;
}

/**
 * A row that the model has not seen has no place until the next model comes.
 * @param {State} state
 * @param {Snapshot | null} snapshot
 * @param {Points} points
 * @returns {Points}
 */
function projected(state, snapshot, points) {
  const { trained } = state.run;
  /** @type {Map<Cell[], number[]>} */
  const places = new Map();
  if (trained && snapshot?.projection) {
    const { f, least, remaining } = snapshot.projection;
    const axes = f ? [(showsVote(state) && least) || f, ...remaining] : remaining;
    for (const [row, index] of [...trained.trainRows, ...trained.testRows].entries()) {
      const place = axes.map((axis) => axis[row] ?? Number.NaN);
      places.set(trained.points.X[index], place);
    }
  }
  return { ...points, X: points.X.map((row) => places.get(row) ?? NOWHERE) };
}

/**
 * A box around the points. In the exact view it also holds the margins, or the whole diagonal.
 * @param {State} state
 * @param {Snapshot | null} [snapshot]
 */
export function boxAround(state, snapshot = currentSnapshot(state)) {
  if (!isProjected(state.doc)) return fitRange(placed(state));
  const points = projected(state, snapshot, state.doc.points);
  const across = points.X.map(([value]) => value);
  if (taskOf(state.doc).hasNumericTarget) {
    const both = extentOf([...across, ...points.y]);
    return { x: both, y: both };
  }
  return { ...fitRange(points), x: extentOf([...across, showsVote(state) ? 0 : -1, 1]) };
}

/** Fits the view whenever the axes come to mean something else, as f does with every model. */
export function followPlaces() {
  let before = store.get();
  /** @param {State} state */
  const lastModel = ({ run }) =>
    run.answer ?? (run.phase === "interrupted" ? run.frames[run.frames.length - 1] : null);
  /** @param {State} state */
  const meaning = (state) =>
    isProjected(state.doc)
      ? [state.work.arrival, lastModel(state)?.projection, showsVote(state)]
      : [state.work.arrival, sliceOf(state.doc)?.inputs];
  store.watch(meaning, (_, state) => {
    const arrived = state.work.arrival !== before.work.arrival;
    before = state;
    const model = lastModel(state);
    const ready = isProjected(state.doc)
      ? model?.projection && state.run.trained?.columns === state.doc.columns
      : !arrived;
    if (ready && state.work.arrival > 0) setView({ range: boxAround(state, model), equal: false });
  });
}
