/** The latest update on the plane: the point that SGD visited and its push, or SMO's pair. */

import { positionOf } from "../state/points.js";
import { currentSnapshot } from "../state/run.js";
import { taskOf } from "../state/tasks.js";
import { classColour, token, translucent } from "../ui/plotting.js";
import { arrowTrace } from "./linear-traces.js";
import { outline } from "./mark-traces.js";
import { markerTrace } from "./point-traces.js";

/**
 * @import {Machine} from "../training/answer.js"
 * @import {State} from "../state/state.js"
 * @import {Trained} from "../state/run.js"
 */

/**
 * @param {State} state
 * @param {Trained} trained
 * @param {Machine} machine
 * @param {number} size the points' diameter
 * @returns {object[]}
 */
export function updateTraces(state, trained, machine, size) {
  const { update } = machine;
  const { points, trainRows } = trained;
  if (!update) return [];
  const line = { color: token("ghost"), width: 3 };
  const ring = outline(size * 2.6, line);
  if (update.kind === "smo") {
    const pair = update.rows.map((row) => trainRows[row]);
    const rings = markerTrace("moved", points, pair, ring, "Latest update");
    const textfont = { color: line.color, size: size * 1.4, weight: 700, shadow: "auto" };
    const names = { text: ["α₁", "α₂"], textposition: ["top left", "bottom right"], textfont };
    return [{ ...rings, ...names, mode: "lines+markers+text", line: { ...line, width: 2 } }];
  }

  const index = trainRows[update.row];
  const visited = markerTrace("visited", points, [index], ring, "Latest update");
  if (update.lift === 0) return [visited];
  if (taskOf(trained).plottedInputs === 1) {
    // The curve is already lifted, so the arrow ends on it.
    const [x] = positionOf(points, index);
    const f = machine.decision[machine.rows.indexOf(update.row)];
    const from = f - update.lift * (currentSnapshot(state)?.target_scale ?? 1);
    return [arrowTrace("push", [x, from], [x, f], line, size), visited];
  }
  // A splash in the colour of the side that f was pushed towards, larger for a larger push.
  const side = machine.classes?.[update.lift > 0 ? 1 : 0] ?? 0;
  const colour = classColour(trained.classes[side]);
  const splash = {
    size: size * (3 + 9 * Math.sqrt(Math.min(1, Math.abs(update.lift)))),
    color: translucent(colour, 0.3),
    line: { color: colour, width: 1.5 },
  };
  return [markerTrace("push", points, [index], splash), visited];
}
