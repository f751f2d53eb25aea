/** The class of new points: a button for each while they fit, and a list when they do not. */

import { control, segmented } from "../controls/inputs.js";
import { chooseBrush } from "../state/actions.js";
import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { el } from "../ui/dom.js";
import { formatLabel } from "../ui/format.js";
import { pointMarker } from "./point-traces.js";
import { swatch } from "./swatch.js";

/** @import {Label, State} from "../state/state.js" */

const TITLE = "Class of new points";
const MOST_BUTTONS = 5;

/** @type {(state: State, label: Label) => Element} */
const swatchOf = (state, label) => swatch({ marker: pointMarker(state, label, false) });

/** @param {State} state */
function buttons(state) {
  const labels = state.doc.classes;
  const options = labels.map((value) => {
    const name = formatLabel(value, labels);
    return {
      value,
      content: [swatchOf(state, value), el("span", {}, name)],
      attributes: { "aria-label": `Class ${name}`, title: `Draw class ${name}` },
    };
  });
  return segmented(TITLE, options, chooseBrush);
}

/** @param {State} state */
function list(state) {
  const labels = state.doc.classes;
  const onchange = () => chooseBrush(labels[select.selectedIndex]);
  const options = labels.map((label) => el("option", {}, formatLabel(label, labels)));
  const select = el("select", { "aria-label": TITLE, onchange }, options);
  const sample = el("span");
  return {
    element: el("div", { class: "brush-list" }, sample, select),
    show(/** @type {Label} */ brush) {
      select.selectedIndex = labels.indexOf(brush);
      sample.replaceChildren(swatchOf(state, brush));
    },
  };
}

export function brushes() {
  const element = el("div", { class: "brushes", ...control("classes", TITLE) });
  /** @type {import("../controls/inputs.js").Input<Label>[]} */
  let inputs = [];
  const showBrush = () => {
    for (const input of inputs) input.show(store.get().ui.brush);
  };
  store.watch(
    ({ doc, ui }) => [doc.classes, ui.dark, taskOf(doc)],
    (_, state) => {
      const count = state.doc.classes.length;
      // Where there are both, the style sheet shows the one that suits the toolbar's width.
      inputs = [count <= MOST_BUTTONS ? buttons(state) : [], count > 2 ? list(state) : []].flat();
      element.replaceChildren(...inputs.map((input) => input.element));
      element.hidden = !taskOf(state.doc).hasClasses;
      showBrush();
    },
  );
  store.watch(({ ui }) => ui.brush, showBrush);
  return element;
}
