/** The `ui` part of the state: what the hand is doing, which no link or undo step holds. */

/** @import {Label, Pair} from "./state.js" */

/**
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
 */

/** @type {Ui} */
export const initialUi = {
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
};
