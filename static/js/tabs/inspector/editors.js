/** The boxes in which the chosen row's coordinates and label are edited. */

import { editPoint } from "../../state/actions.js";
import { boot } from "../../state/boot.js";
import { store } from "../../state/store.js";
import { taskOf } from "../../state/tasks.js";
import { el } from "../../ui/dom.js";
import { formatLabel } from "../../ui/format.js";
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
    const options = doc.classes.map((label) =>
      el("option", { selected: label === column.value(index) }, formatLabel(label, doc.classes)),
    );
    const onchange = () => editPoint(index, { y: doc.classes[menu.selectedIndex] });
    const menu = el("select", { "aria-label": name, onchange }, options);
    return menu;
  }
  if (column.key === "y") return numberBox(column, index, name, (y) => editPoint(index, { y }));
  const axis = ["x0", "x1"].indexOf(column.key);
  if (axis < 0) return null;
  return numberBox(column, index, name, (value) =>
    editPoint(index, { x: store.get().doc.points.X[index].with(axis, value) }),
  );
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
  const text = column.text(index);
  return /[,×]/.test(text) ? String(column.value(index)) : text;
}
