/** A small picture of the points that the chosen columns give. */

import { labelsFor, sketched } from "../state/points.js";
import { TASKS } from "../state/tasks.js";
import { svg } from "../ui/dom.js";
import { CLASS_COLOURS } from "../ui/plotting.js";

const WIDTH = 240;
const HEIGHT = 160;
const MOST_DOTS = 600;

/**
 * @param {import("../state/state.js").Points} points
 * @param {import("./table.js").TaskName} task
 */
export function sketch(points, task) {
  const { hasClasses, plottedInputs } = TASKS[task];
  const labels = hasClasses ? labelsFor(points) : [];
  const dots = sketched(points, plottedInputs, MOST_DOTS).map(({ row, across, down }) =>
    svg("circle", {
      cx: across * WIDTH,
      cy: down * HEIGHT,
      r: points.y.length < 50 ? 3.5 : 2.2,
      fill: `var(--class-${Math.max(0, labels.indexOf(points.y[row])) % CLASS_COLOURS})`,
    }),
  );
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, dots);
}
