/** The shape of the page's state, its first value, and the questions that views ask of it. */

import { boot, defaultsOf } from "./boot.js";

/**
 * @typedef {import("./answer.js").Snapshot} Snapshot
 * @typedef {import("./answer.js").Machine} Machine
 * @typedef {number | string} Label a class, or a target in regression
 * @typedef {[number, number]} Pair
 * @typedef {{x: Pair, y: Pair}} Range
 * @typedef {{X: number[][], y: Label[], test: boolean[]}} Points
 *   Two inputs a row in classification, one in regression.
 * @typedef {{name: string, size?: number, noise?: number, seed?: number, test_share?: number}} Source
 *   The request to /api/generate that the points began as.
 *
 * @typedef {object} Settings the fields of /api/train
 * @property {"classification" | "regression"} task
 * @property {"sgd" | "exact"} solver
 * @property {"rbf" | "linear" | "poly"} kernel
 * @property {number} C
 * @property {number | "scale"} gamma
 * @property {number} degree
 * @property {number} coef0
 * @property {number} epsilon
 * @property {boolean} hard_margin
 * @property {"balanced" | null} class_weight
 * @property {boolean} standardize
 * @property {number} learning_rate
 * @property {number} epochs
 * @property {number | "auto"} n_components
 * @property {number} seed
 * @property {"variance_reduced" | "plain"} update
 * @property {number} tolerance
 *
 * @typedef {"report" | "inspector" | "compare" | "lift" | "tune"} Tab
 *
 * @typedef {object} View
 * @property {Range} range the box kept in sight; equal scales may show more along one axis
 * @property {boolean} equal whether the axes share units, and so a scale
 * @property {Tab} tab
 * @property {number} pair the index of the machine on show
 * @property {boolean} live whether every change retrains
 * @property {"decision" | "squares"} lift the height of points in the lift tab
 * @property {boolean} exact whether the compare tab lays the exact boundary over the plane
 * @property {"map" | "C" | "gamma" | "epsilon"} search what the tune tab shows
 *
 * @typedef {object} Doc everything that links, undo and lessons hold
 * @property {Points} points
 * @property {string[]} columns the inputs' names
 * @property {string} target
 * @property {Source | null} source
 * @property {Settings} settings
 * @property {View} view
 * @property {{id: string, step: string} | null} lesson
 *
 * @typedef {object} Trained what a model was trained on, which an edit may since have outdated
 * @property {Points} points
 * @property {Settings} settings
 * @property {number} pair the machine whose field was sent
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
 * @property {boolean} playing
 * @property {import("./api.js").ApiError | null} error
 *
 * @typedef {"add" | "spray" | "erase" | "flip" | "pan"} Tool
 *
 * @typedef {object} Gesture takes over presses on the plane; positions are in the axes' units
 * @property {(at: Pair) => void} [down]
 * @property {(at: Pair) => void} [move] only while pressed
 * @property {(at: Pair) => void} [up]
 *
 * @typedef {object} Ui
 * @property {Tool} tool
 * @property {Label[]} labels the classes on offer, in colour order; one outlives its last point
 * @property {Label} brush the class of new points
 * @property {boolean} brushTest whether new points are held out for testing
 * @property {number | null} selected an index in doc.points
 * @property {number | null} hovered
 * @property {number | null} held the point being dragged
 * @property {boolean} gesturing a drag is under way, on the plane or a slider
 * @property {boolean} loading a data set is on its way
 * @property {Record<string, object[]>} overlays Plotly traces drawn over the field, by owner
 * @property {Gesture | null} gesture
 * @property {boolean} modelHidden only the points are drawn, for a reader to guess the rest
 * @property {HTMLElement | null} cover a figure shown in place of the plane
 * @property {Pair} size the plotting area in pixels
 * @property {boolean} dark
 *
 * @typedef {{doc: Doc, labels: Label[]}} Memory
 * @typedef {{doc: Doc, run: Run, ui: Ui, history: {past: Memory[], future: Memory[]}}} State
 */

export const defaultSettings = /** @type {Settings} */ (defaultsOf(boot.settings));

/** @type {Range} */
export const UNIT_RANGE = { x: [-1.3, 1.3], y: [-1.3, 1.3] };

/** @type {Doc} */
export const blankDoc = {
  points: { X: [], y: [], test: [] },
  columns: ["x₁", "x₂"],
  target: "class",
  source: null,
  settings: defaultSettings,
  view: {
    range: UNIT_RANGE,
    equal: true,
    tab: "report",
    pair: 0,
    live: true,
    lift: "decision",
    exact: true,
    search: "map",
  },
  lesson: null,
};

export const NO_MODEL = { trained: null, answer: null, frames: [], cursor: null, playing: false };

/** @returns {State} */
export function initialState() {
  return {
    doc: blankDoc,
    run: { ...NO_MODEL, phase: "empty", error: null },
    ui: {
      tool: "add",
      labels: [-1, 1],
      brush: 1,
      brushTest: false,
      selected: null,
      hovered: null,
      held: null,
      gesturing: false,
      loading: true,
      overlays: {},
      gesture: null,
      modelHidden: false,
      cover: null,
      size: [600, 500],
      dark: false,
    },
    history: { past: [], future: [] },
  };
}

/** @param {{settings: Settings}} doc */
export const isRegression = (doc) => doc.settings.task === "regression";

/**
 * The iterate on show. It belongs to `state.run.trained`, which lags `state.doc` during a drag.
 * @param {State} state
 * @returns {Snapshot | null}
 */
export const currentSnapshot = ({ run }) =>
  run.cursor === null ? run.answer : run.frames[run.cursor];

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
 * Whether nothing more will change until the user acts.
 * @param {State} state
 */
export const isSettled = ({ run, ui }) =>
  !ui.loading && !run.playing && run.phase !== "working" && run.phase !== "retrying";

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
