/** From the page's state to what the training machine wishes for, and from there to the server. */

import { distinct, rowsWhere } from "../state/points.js";
import { isWide, taskOf } from "../state/tasks.js";
import { trainRequest } from "./api.js";
import { gridInView, gridRequest } from "./field.js";
import { UPDATES_FETCHED } from "./follow.js";
import { machineOf } from "./pairs.js";

/**
 * @import {State} from "../state/state.js"
 * @import {Trained} from "../state/run.js"
 * @import {Request, Wish} from "./machine.js"
 */

/**
 * What a model of this document is trained on.
 * @param {State["doc"]} doc
 * @returns {Trained | null} null while there is too little to train on
 */
export function trainingOf(doc) {
  const { points, columns, settings } = doc;
  const trainRows = rowsWhere(points, false);
  const classes = taskOf(doc).hasClasses ? distinct(trainRows.map((i) => points.y[i])) : [];
  if (trainRows.length === 0 || classes.length === 1) return null;
  const pair = machineOf(classes, doc.view.pair) ?? 0;
  return { points, columns, settings, classes, pair, trainRows, testRows: rowsWhere(points, true) };
}

/**
 * @param {State} state
 * @returns {Wish}
 */
export const wishOf = (state) => ({
  trained: trainingOf(state.doc),
  pair: state.doc.view.pair,
  grid: gridInView(state),
  live: state.doc.view.live,
  gesturing: state.ui.gesturing,
  arrival: state.work.arrival,
  inLesson: state.doc.lesson !== null,
});

/** @param {Request} request */
export const bodyOf = ({ kind, first, job: { trained, grid } }) => ({
  ...trainRequest(trained),
  pair: trained.pair,
  ...gridRequest(grid),
  ...(isWide(trained) && { projection: true }),
  ...(kind === "updates" && { first, count: UPDATES_FETCHED }),
});
