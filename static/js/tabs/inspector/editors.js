/** The boxes in which the chosen row's coordinates and label are edited. */

import { editPoint } from "../../state/actions.js";
import { boot } from "../../state/boot.js";
import { kindsOf } from "../../state/cells.js";
import { store } from "../../state/store.js";
import { taskOf } from "../../state/tasks.js";
import { el } from "../../ui/dom.js";
import { formatCell, formatLabel } from "../../ui/format.js";
import { readNumber } from "../../ui/read-number.js";
import { toast } from "../../ui/toast.js";

/** @import {Column} from "./columns.js" */

/**
 * @param {Column} column
 * @param {number} index
 * @returns {HTMLInputElement | HTMLSelectElement | null} null for what the model computes
 */
export function editorFor(column, index) {
  const { doc } = store.get();
  const name = `${column.title} of point ${index + 1}`;
  if (column.key === "y" && taskOf(doc).hasClasses) {
    /** @param {import("../../state/state.js").Label} label */
    const format = (label) => formatLabel(label, doc.classes);
    return listBox(doc.classes, column.value(index), name, format, (y) => editPoint(index, { y }));
  }
  if (column.key === "y") return numberBox(column, index, name, (y) => editPoint(index, { y }));
  if (!/^x\d+$/.test(column.key)) return null;
  const axis = Number(column.key.slice(1));
  /** @param {import("../../state/state.js").Cell} value */
  const apply = (value) =>
    editPoint(index, { x: store.get().doc.points.X[index].with(axis, value) });
  const { X } = doc.points;
  if (!kindsOf(X).categorical.includes(axis)) return numberBox(column, index, name, apply);
  return listBox(
    [...new Set(X.map((row) => row[axis]))],
    column.value(index),
    name,
    formatCell,
    apply,
  );
}

/**
 * @template Value
 * @param {Value[]} values
 * @param {unknown} chosen
 * @param {string} name
 * @param {(value: Value) => string} format
 * @param {(value: Value) => void} apply
 */
function listBox(values, chosen, name, format, apply) {
  const options = values.map((value) =>
    el("option", { selected: value === chosen }, format(value)),
  );
  const onchange = () => apply(values[menu.selectedIndex]);
  const menu = el("select", { "aria-label": name, onchange }, options);
  return menu;
}

/**
 * @param {Column} column
 * @param {number} index
 * @param {string} name
 * @param {(value: number) => void} apply
 */
function numberBox(column, index, name, apply) {
  const onchange = () => {
    if (box.value === box.defaultValue) return;
    const value = readNumber(box.value);
    if (Math.abs(value) <= boot.limits.magnitude) {
      box.defaultValue = box.value;
      apply(value);
    } else {
      toast(`${name} must be a number, such as −0.25. It is unchanged.`, { error: true });
      box.value = box.defaultValue;
    }
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    if (key === "Escape") box.value = box.defaultValue;
  };
  const attributes = { "aria-label": name, value: editableText(column, index) };
  const box = el("input", { ...attributes, onchange, onkeydown });
  return box;
}

/**
 * The value as the cell shows it, unless that is in a notation that is awkward to edit.
 * @param {Column} column
 * @param {number} index
 */
function editableText(column, index) {
  const text = column.value(index) === null ? "" : column.text(index);
  return /[,×]/.test(text) ? String(column.value(index)) : text;
}
