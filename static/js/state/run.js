/** The `run` part of the state: the model on show, and the questions that views ask of it. */

/**
 * @import {Doc, Points, Settings, State} from "./state.js"
 * @import {Machine, Snapshot} from "../training/answer.js"
 */

/**
 * @typedef {object} Trained what a model was trained on, which an edit may since have outdated
 * @property {Points} points
 * @property {string[]} columns
 * @property {Settings} settings
 * @property {import("./state.js").Label[]} classes sorted; none unless the task has classes
 * @property {number} pair the machine on show
 * @property {number[]} trainRows for each row of the request's X, its index in `points`
 * @property {number[]} testRows the same for X_test
 *
 * @typedef {object} Run
 * @property {"empty" | "stale" | "interrupted" | "working" | "retrying" | "done" | "failed"} phase
 *   "empty": too few points or classes; "stale": changed and not retrained; "interrupted": by Stop
 * @property {Trained | null} trained
 * @property {Snapshot | null} answer the final model
 * @property {Snapshot[]} frames the recorded iterates, then the final model; often empty
 * @property {number | null} cursor the frame on show, or null for the answer
 * @property {Snapshot | null} between a single update after that frame, on show in its place
 * @property {boolean} playing
 * @property {boolean} waiting an answer is on its way
 * @property {boolean} late the model on show has been outdated for long enough to notice
 * @property {import("../training/api.js").ApiError | null} error
 */

export const NO_MODEL = {
  trained: null,
  answer: null,
  frames: [],
  cursor: null,
  between: null,
  playing: false,
};

/** @type {Run} */
export const initialRun = { ...NO_MODEL, phase: "empty", waiting: false, late: false, error: null };

/**
 * The iterate on show. It belongs to `state.run.trained`, which lags `state.doc` during a drag.
 * @param {Pick<State, "run">} state
 * @returns {Snapshot | null}
 */
export const currentSnapshot = ({ run }) =>
  run.between ?? (run.cursor === null ? run.answer : run.frames[run.cursor]);

/**
 * The place on the timeline.
 * @param {State} state
 */
export const frameIndex = ({ run }) => run.cursor ?? run.frames.length - 1;

/**
 * The machine whose margins and multipliers are on show.
 * @param {State} state
 * @returns {Machine | null}
 */
export const currentMachine = (state) =>
  currentSnapshot(state)?.machines[state.run.trained?.pair ?? 0] ?? null;

/**
 * For each of a machine's rows, the index of its point.
 * @param {Trained} trained
 * @param {Machine} machine
 */
export const pointsOfMachine = (trained, machine) =>
  machine.rows.map((row) => trained.trainRows[row]);

/**
 * For each of the document's points, its index among those that the model was trained with. A point
 * that has been added or changed since has none.
 * @param {Points} points
 * @param {Trained} trained
 * @returns {(number | undefined)[]}
 */
export function indicesInTraining({ X, y, test }, { points: before }) {
  // A point keeps its array of inputs until it moves, even when others are removed before it.
  const indexOf = new Map(before.X.map((inputs, index) => [inputs, index]));
  return X.map((inputs, index) => {
    const was = indexOf.get(inputs) ?? -1;
    return before.y[was] === y[index] && before.test[was] === test[index] ? was : undefined;
  });
}

/**
 * Whether nothing more will change until the user acts.
 * @param {State} state
 */
export const isSettled = ({ run, ui }) => !ui.loading && !run.playing && !run.waiting;

/**
 * Whether a model was trained on these very points and settings.
 * @param {Pick<Doc, "points" | "settings"> | null} trained
 * @param {Pick<Doc, "points" | "settings">} doc
 */
export const isTrainedOn = (trained, doc) =>
  trained?.points === doc.points && trained.settings === doc.settings;

/**
 * The labels that a snapshot means by these indices.
 * @param {Snapshot} snapshot
 * @param {number[] | null} indices null in regression
 */
export const labelsAt = ({ classes }, indices) => indices?.map((at) => classes?.[at] ?? at) ?? [];
