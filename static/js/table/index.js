/** Under Data, for a table of the user's own: which columns are inputs, and new rows to predict. */

import { control } from "../controls/inputs.js";
import { chooseInputs } from "../state/actions.js";
import { store } from "../state/store.js";
import { inputsOf, isTable } from "../state/table.js";
import { el, setText } from "../ui/dom.js";
import { fold } from "../ui/fold.js";
import { formatCount } from "../ui/format.js";
import { openNewRows } from "./new-row.js";
import { noteOn, tickList } from "./ticks.js";

function inputsFold() {
  const hint = el("p", { class: "hint", role: "status" });
  const ticks = tickList((used) => {
    // A model needs an input, so with none ticked the last one stays until the next tick.
    if (used.includes(true)) chooseInputs(used);
    else draw(false);
  });
  const element = fold(
    "inputs",
    "Inputs",
    el("div", { ...control("inputs", "Inputs") }, ticks.element, hint),
  );

  function draw(anyTicked = true) {
    const { doc } = store.get();
    const all = doc.columns.length + doc.spare.length;
    const count = `${formatCount(doc.columns.length)} of ${formatCount(all, "column")}`;
    setText(element.children[0], `Inputs: ${count}`);
    element.hidden = !isTable(doc) || all < 2;
    if (element.hidden || !element.open) return;
    setText(hint, anyTicked ? "" : "Tick a column to train on. Until then the last model stays.");
    const items = inputsOf(doc).map(({ name, used, values }) => ({
      name,
      used: used && anyTicked,
      note: noteOn(values),
    }));
    ticks.show(items);
  }
  element.addEventListener("toggle", () => draw());
  store.watch(
    ({ doc }) => [isTable(doc), doc.columns, doc.points.y.length],
    () => draw(),
  );
  return element;
}

export function tableControls() {
  const attributes = { class: "button", onclick: openNewRows, ...control("new_rows", "New rows") };
  const newRows = el("button", attributes, "Predict new rows");
  store.watch(
    ({ doc }) => !isTable(doc),
    (hidden) => Object.assign(newRows, { hidden }),
  );
  return [inputsFold(), newRows];
}
