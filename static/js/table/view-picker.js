/** Above the plot of a wide table, in place of the drawing tools: the exact view, or a slice. */

import { control, segmented } from "../controls/inputs.js";
import { dropDown, redraw } from "../import/fields.js";
import { setView } from "../state/actions.js";
import { kindsOf } from "../state/cells.js";
import { store } from "../state/store.js";
import { sliceOf } from "../state/table.js";
import { isWide, taskOf } from "../state/tasks.js";
import { el } from "../ui/dom.js";

/** @import {Doc, Slice} from "../state/state.js" */

const AXES = ["Across", "Up"];

/** @param {Doc} doc */
const numericOf = ({ points }) => kindsOf(points.X).numeric;

/** Through the selected row, or else the first that has a place on the axes. */
function firstSlice() {
  const { doc, ui } = store.get();
  const inputs = numericOf(doc).slice(0, taskOf(doc).plottedInputs);
  const whole = doc.points.X.findIndex((row) => inputs.every((at) => row[at] !== null));
  return { inputs, row: ui.selected ?? Math.max(0, whole) };
}

/**
 * Choosing the other axis's column swaps the two.
 * @param {Doc} doc
 * @param {number[]} inputs
 */
function axisLists(doc, inputs) {
  /** @type {[number, string][]} */
  const options = numericOf(doc).map((at) => [at, doc.columns[at]]);
  return inputs.map((input, axis) =>
    dropDown(AXES[axis], options, input, (at) => {
      const { row } = store.get().doc.view.slice ?? firstSlice();
      const swapped = inputs.map((other) => (other === at ? input : other)).with(axis, at);
      setView({ slice: { inputs: swapped, row } });
    }),
  );
}

export function viewPicker() {
  const options = [
    { value: false, content: ["All inputs"] },
    { value: true, content: ["Slice"] },
  ];
  const kind = segmented("View", options, (sliced) =>
    setView({ slice: sliced ? firstSlice() : null }),
  );
  const axes = el("div", { class: "slice-axes" });
  const attributes = { class: "view-picker", ...control("slice", "A table’s view") };
  const element = el("div", attributes, kind.element, axes);
  store.watch(
    ({ doc }) => [isWide(doc), doc.columns, sliceOf(doc)?.inputs],
    (_, { doc }) => {
      const slice = sliceOf(doc);
      document.body.toggleAttribute("data-wide", isWide(doc));
      element.hidden = !isWide(doc) || numericOf(doc).length < taskOf(doc).plottedInputs;
      kind.show(slice !== null);
      redraw(axes, () => (slice ? axisLists(doc, slice.inputs) : []));
    },
  );
  store.watch(
    ({ ui }) => ui.selected,
    (row, { doc }) => {
      const slice = sliceOf(doc);
      if (slice && row !== null) setView({ slice: { ...slice, row } });
    },
  );
  return element;
}
