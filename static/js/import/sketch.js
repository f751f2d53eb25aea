/** A small picture of the points that the chosen columns give. */

import { fitRange, labelsFor, positionOf } from "../state/points.js";
import { TASKS } from "../state/tasks.js";
import { svg } from "../ui/dom.js";
import { CLASS_COLOURS } from "../ui/plotting.js";

const WIDTH = 240;
const HEIGHT = 160;
const MOST_DOTS = 600;

/**
 * @param {import("./plotted.js").Plotted} plotted
 * @param {import("./table.js").TaskName} task
 */
export function sketch({ X, y }, task) {
  const points = { X, y, test: [] };
  const range = fitRange(points);
  const labels = TASKS[task].hasClasses ? labelsFor(points) : [];
  /** @type {(value: number, ends: [number, number]) => number} */
  const share = (value, [low, high]) => (value - low) / (high - low);
  const stride = Math.ceil(X.length / MOST_DOTS);
  const dots = [...X.keys()]
    .filter((index) => index % stride === 0)
    .map((index) => {
      const [across, up] = positionOf(points, index);
      return svg("circle", {
        cx: share(across, range.x) * WIDTH,
        cy: (1 - share(up, range.y)) * HEIGHT,
        r: X.length < 50 ? 3.5 : 2.2,
        fill: `var(--class-${Math.max(0, labels.indexOf(y[index])) % CLASS_COLOURS})`,
      });
    });
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, dots);
}
