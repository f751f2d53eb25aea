/** One state of a piece of work, as the browser stores it and the list shows it. */

import { boot } from "../state/boot.js";
import { randomId } from "../state/history.js";
import { fitRange, positionOf } from "../state/points.js";
import { taskOf } from "../state/tasks.js";

/**
 * @import {Doc, Piece} from "../state/state.js"
 *
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} piece the id that every state of this work shares
 * @property {string[]} replaces the keys of older states that are still to be removed
 * @property {number} time
 * @property {string} text the stored document
 * @property {string} name
 * @property {number} size how many points
 * @property {boolean} inLesson
 * @property {number[][]} sketch for some points: across and down from 0 to 100, and the colour
 */

const SKETCHED_POINTS = 120;

/**
 * @param {Doc} doc
 * @param {string} text the same document as it is stored
 * @param {Piece} piece
 * @returns {Entry}
 */
export function entryOf(doc, text, piece) {
  return {
    key: randomId(),
    piece: piece.id,
    replaces: [],
    time: Date.now(),
    text,
    name: piece.name ?? nameOf(doc),
    size: doc.points.y.length,
    inLesson: doc.lesson !== null,
    sketch: sketchOf(doc),
  };
}

/** @param {Doc} doc */
function nameOf(doc) {
  const { lesson, source, columns, target } = doc;
  if (lesson) return `${lesson.id} / ${lesson.step}`;
  const set = boot.datasets.sets.find(({ name }) => name === source?.name);
  if (set) return `${set.title}, edited`;
  return target === taskOf(doc).names.target ? "Drawing" : `${target} by ${columns.join(", ")}`;
}

/** @param {Doc} doc */
function sketchOf({ points, classes, settings }) {
  const { x, y } = fitRange(points);
  const stride = Math.ceil(points.y.length / SKETCHED_POINTS);
  /** @type {(value: number, from: number, to: number) => number} */
  const percent = (value, from, to) => Math.round((100 * (value - from)) / (to - from));
  return [...points.y.keys()]
    .filter((row) => row % stride === 0)
    .map((row) => {
      const [across, up] = positionOf(points, row);
      const colour = taskOf({ settings }).hasClasses ? classes.indexOf(points.y[row]) : 0;
      return [percent(across, x[0], x[1]), percent(up, y[1], y[0]), colour];
    });
}
