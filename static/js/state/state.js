/** The shape of the page's state, its first value, and the questions that views ask of it. */

import { boot, defaultsOf } from "./boot.js";
import { UNIT_RANGE } from "./points.js";
import { initialRun } from "./run.js";
import { initialUi } from "./ui.js";

/**
 * @import {Run} from "./run.js"
 * @import {Ui} from "./ui.js"
 */

/**
 * @typedef {number | string} Label a class, or a target in regression
 * @typedef {[number, number]} Pair
 * @typedef {{x: Pair, y: Pair}} Range
 * @typedef {number | string | null} Cell a number, a category, or nothing
 * @typedef {{X: Cell[][], y: Label[], test: boolean[], spare?: Cell[][], weight?: number[]}} Points
 *   Each list has an entry for each point. `spare` holds the cells of the unticked columns.
 *   Without `weight`, every point weighs 1.
 * @typedef {{inputs: number[], row: number}} Slice the inputs that vary; the row gives the others
 * @typedef {{name: string, size?: number, noise?: number, seed?: number, test_share?: number}} Source
 *   The request to /api/generate that the points began as.
 *
 * @typedef {object} Settings the fields of /api/train
 * @property {"classification" | "regression" | "one_class"} task
 * @property {"sgd" | "exact"} solver
 * @property {"rbf" | "linear" | "poly" | "sigmoid" | "laplacian"} kernel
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
 * @property {number | null} nu
 *
 * @typedef {"report" | "inspector" | "compare" | "lift" | "tune" | "judge"} Tab
 *
 * @typedef {object} View
 * @property {Range} range the box kept in sight; equal scales may show more along one axis
 * @property {boolean} equal whether the axes share units, and so a scale
 * @property {Tab} tab
 * @property {[Label, Label] | null} pair the classes of the machine on show, in sorted order, or
 *   null for the vote's regions
 * @property {boolean} live whether every change retrains
 * @property {"decision" | "squares"} lift the height of points in the lift tab
 * @property {boolean} exact whether the compare tab lays the exact boundary over the plane
 * @property {"map" | "C" | "gamma" | "epsilon"} search what the tune tab shows
 * @property {boolean} projector whether the page is in its large, bare view
 * @property {string[]} controls those that the projector view shows
 * @property {string[]} hidden the layers of the plot that are switched off
 * @property {Slice | null} slice what is drawn of a wide table, or null for the exact view
 *
 * @typedef {object} Doc everything that links, undo and lessons hold
 * @property {Points} points
 * @property {Label[]} classes those on offer, in colour order; one outlives its last point
 * @property {string[]} columns the inputs' names
 * @property {{name: string, place: number}[]} spare the unticked columns, and where each stands
 * @property {string} target
 * @property {Source | null} source
 * @property {Settings} settings
 * @property {View} view
 * @property {{id: string, step: string} | null} lesson
 *
 * @typedef {{id: string, name: string | null}} Piece a piece of the user's own work
 * @typedef {{doc: Doc, piece: Piece | null, arrival: number}} Memory
 * @typedef {{past: Memory[], future: Memory[]}} History
 *
 * @typedef {object} Work where the document came from
 * @property {Piece | null} piece null unless the user drew, edited or imported the points
 * @property {number} arrival changes when the document is replaced, and not when it is edited
 * @property {(Memory & {history: History}) | null} beforeLesson
 *
 * @typedef {{doc: Doc, work: Work, run: Run, ui: Ui, history: History}} State
 */

export const defaultSettings = /** @type {Settings} */ (defaultsOf(boot.settings));

/**
 * Exactly the settings that the page has, from a source that may have more or fewer.
 * @param {object} given
 * @returns {Settings}
 */
export function pageSettings(given) {
  const known = Object.entries(given).filter(([name]) => name in defaultSettings);
  return { ...defaultSettings, ...Object.fromEntries(known) };
}

/** @type {Doc} */
export const blankDoc = {
  points: { X: [], y: [], test: [] },
  classes: [-1, 1],
  columns: ["x₁", "x₂"],
  spare: [],
  target: "class",
  source: null,
  settings: defaultSettings,
  view: {
    range: UNIT_RANGE,
    equal: true,
    tab: "report",
    pair: null,
    live: true,
    lift: "decision",
    exact: true,
    search: "map",
    projector: false,
    controls: ["legend", "train", "timeline", "working", "pair", "kernel", "nu", "C", "gamma"],
    hidden: [],
    slice: null,
  },
  lesson: null,
};

/** @returns {State} */
export function initialState() {
  return {
    doc: blankDoc,
    work: { piece: null, arrival: 0, beforeLesson: null },
    run: initialRun,
    ui: initialUi,
    history: { past: [], future: [] },
  };
}
