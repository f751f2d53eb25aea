/** A job is one thing to ask of the server: a model, and the grid to draw it on. */

import { distinct, rowsWhere } from "../state/points.js";
import { isTrainedOn } from "../state/run.js";
import { taskOf } from "../state/tasks.js";
import { trainRequest } from "./api.js";
import { gridInView } from "./field.js";
import { machineOf } from "./pairs.js";

/**
 * @import {State} from "../state/state.js"
 * @import {Trained} from "../state/run.js"
 * @typedef {{trained: Trained, grid: ReturnType<typeof gridInView>}} Job
 */

/**
 * What a model of this document is trained on.
 * @param {State["doc"]} doc
 * @returns {Trained | null} null while there is too little to train on
 */
export function trainingOf(doc) {
  const { points, settings } = doc;
  const trainRows = rowsWhere(points, false);
  const classes = taskOf(doc).hasClasses ? distinct(trainRows.map((i) => points.y[i])) : [];
  if (trainRows.length === 0 || classes.length === 1) return null;
  const pair = machineOf(classes, doc.view.pair) ?? 0;
  return { points, settings, classes, pair, trainRows, testRows: rowsWhere(points, true) };
}

/**
 * @param {State} state
 * @returns {Job | null}
 */
export function jobFor(state) {
  const trained = trainingOf(state.doc);
  return trained && { trained, grid: gridInView(state) };
}

/** @param {Job} job */
export const bodyOf = ({ trained, grid }) => ({
  ...trainRequest(trained),
  pair: trained.pair,
  grid,
});

/**
 * @param {Job | null} a
 * @param {Job} b
 */
export const sameModel = (a, b) =>
  a !== null && isTrainedOn(a.trained, b.trained) && a.trained.pair === b.trained.pair;

/**
 * Whether one job's answer will do for another: the same model, on a grid that covers the view
 * and is not much coarser.
 * @param {Job | null} have
 * @param {Job} want
 */
export function serves(have, want) {
  /** @type {(got?: number[], needed?: number[]) => boolean} */
  const covers = (got = [0, 1], [low, high] = [0, 1]) => {
    const give = (high - low) / 1000;
    return got[0] <= low + give && got[1] >= high - give && got[1] - got[0] < 1.6 * (high - low);
  };
  return (
    sameModel(have, want) && covers(have?.grid.x, want.grid.x) && covers(have?.grid.y, want.grid.y)
  );
}
