/** One state of a piece of work, as the browser stores it and the list shows it. */

import { boot } from "../state/boot.js";
import { randomId } from "../state/history.js";
import { sketched } from "../state/points.js";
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
  const inputs = columns.length > 2 ? `${columns.length} inputs` : columns.join(", ");
  return target === taskOf(doc).names.target ? "Drawing" : `${target} by ${inputs}`;
}

/** @param {Doc} doc */
function sketchOf(doc) {
  const { points, classes } = doc;
  const { plottedInputs, hasClasses } = taskOf(doc);
  return sketched(points, plottedInputs, SKETCHED_POINTS).map(({ row, across, down }) => [
    Math.round(100 * across),
    Math.round(100 * down),
    hasClasses ? classes.indexOf(points.y[row]) : 0,
  ]);
}
