/** The table's first rows with the chosen columns marked, and a sketch of the points. */

import { fitRange, labelsFor, positionOf } from "../state/points.js";
import { el, svg } from "../ui/dom.js";
import { inputsOf } from "./table.js";

/** @import {Choice, Selection, Table} from "./table.js" */

const PREVIEW_ROWS = 6;
const SKETCH = { width: 200, height: 170, points: 600 };

/**
 * @param {Table} table
 * @param {Choice} choice
 */
export function previewTable({ columns }, choice) {
  const inputs = inputsOf(choice);
  /** @param {number} index */
  const roleOf = (index) =>
    index === choice.target ? "target" : inputs.includes(index) && "input";
  /** @param {number} index */
  const classes = (index) =>
    [columns[index].type === "number" && "number", roleOf(index) && "chosen"]
      .filter(Boolean)
      .join(" ");
  const heads = columns.map(({ name, type }, index) =>
    el("th", { class: classes(index), title: name }, name, el("small", {}, roleOf(index) || type)),
  );
  const rows = columns[0].values.slice(0, PREVIEW_ROWS).map((_, row) =>
    el(
      "tr",
      {},
      columns.map(({ values }, index) =>
        el("td", { class: classes(index) }, values[row] ?? el("i", { class: "hint" }, "missing")),
      ),
    ),
  );
  return el(
    "div",
    { class: "import-rows", tabindex: 0, role: "region", "aria-label": "The first rows" },
    el("table", { class: "table" }, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows)),
  );
}

/**
 * @param {Selection} selection
 * @param {Choice} choice
 */
export function sketch({ X, y }, { task }) {
  const points = { X, y, test: [] };
  const range = fitRange(points);
  const labels = task === "regression" ? [] : labelsFor(points);
  /** @type {(value: number, ends: [number, number]) => number} */
  const share = (value, [low, high]) => (value - low) / (high - low);
  const stride = Math.ceil(X.length / SKETCH.points);
  const dots = [...X.keys()]
    .filter((index) => index % stride === 0)
    .map((index) => {
      const [across, up] = positionOf(points, index);
      return svg("circle", {
        cx: share(across, range.x) * SKETCH.width,
        cy: (1 - share(up, range.y)) * SKETCH.height,
        r: 2.2,
        fill: `var(--class-${Math.max(0, labels.indexOf(y[index]))})`,
      });
    });
  const viewBox = `0 0 ${SKETCH.width} ${SKETCH.height}`;
  return svg("svg", { class: "import-sketch", viewBox, "aria-hidden": "true" }, dots);
}
