/** The loss curve, with every training point where it lies on it. */

import { pointMarker } from "../../plane/point-traces.js";
import { offerFigure } from "../../share/figures.js";
import { pointsOfMachine } from "../../state/run.js";
import { taskOf } from "../../state/tasks.js";
import { el, setText } from "../../ui/dom.js";
import { themedAxis, themedLayout, token } from "../../ui/plotting.js";
import { watchTab } from "../../ui/schedule.js";
import { chart, modelParts, section, selectClicked, shownModel } from "../parts.js";
import { machineRows } from "./columns.js";

/** @import {Shown} from "../parts.js" */

// The points lie along one line, so thousands can be drawn as one for each pixel of it.
const PIXELS_ACROSS = 600;

const CAPTIONS = {
  classification: "Slack is the hinge loss: 0 beyond the margin, then a straight line.",
  regression: "Slack is the ε-insensitive loss: 0 in the tube, then the distance from it.",
  one_class: "Slack is a hinge loss: 0 inside the region, then a straight line.",
};

export function lossCurve() {
  const description = "Each training point's slack, on the loss curve";
  const { element: figure, draw } = chart("loss", description, { plotly_click: selectClicked });
  offerFigure({ name: "loss", title: "Loss", element: figure });
  const caption = el("p", { class: "hint" });
  const element = section("Loss", caption, figure);
  watchTab(
    "inspector",
    (state) => [...modelParts(state), state.ui.selected],
    (_, state) => {
      const shown = shownModel(state);
      element.hidden = !shown;
      if (!shown) return;
      const { symbols } = taskOf(shown.trained);
      setText(caption, CAPTIONS[shown.trained.settings.task]);
      const curve = curveOf(shown);
      const chosen = machineRows(state)[state.ui.selected ?? -1];
      draw(
        [curve, markers(state, shown, curve.x), ring(shown, chosen)],
        themedLayout({
          hovermode: "closest",
          xaxis: themedAxis(symbols.margin, {
            zeroline: true,
            zerolinecolor: token("line"),
          }),
          yaxis: themedAxis("ξ"),
        }),
      );
    },
  );
  return element;
}

/**
 * Straight pieces that meet where the loss begins: at y·f = 1, at f = 0, or at the walls of the tube.
 * @param {Shown} shown
 */
function curveOf({ machine, snapshot }) {
  const { tube, target_scale } = snapshot;
  const low = Math.min(...machine.margin);
  const high = Math.max(...machine.margin);
  const line = { mode: "lines", line: { color: token("muted"), width: 1.5 }, hoverinfo: "skip" };
  if (tube === null && !machine.classes) {
    const end = 1.1 * Math.max(-low, high) || 1;
    return { ...line, meta: "curve", x: [-end, 0, end], y: [end, 0, 0] };
  }
  if (tube === null) {
    const left = Math.min(low, 0) - 0.25;
    return { ...line, meta: "curve", x: [left, 1, Math.max(high, 2)], y: [1 - left, 0, 0] };
  }
  const end = 1.1 * Math.max(-low, high, 2 * tube);
  const top = (end - tube) / target_scale;
  return { ...line, meta: "curve", x: [-end, -tube, tube, end], y: [top, 0, 0, top] };
}

/**
 * @param {import("../../state/state.js").State} state
 * @param {Shown} shown
 * @param {number[]} across the curve's corners, from left to right
 */
function markers(state, { machine, trained }, across) {
  const indices = pointsOfMachine(trained, machine);
  const pixel = (across[across.length - 1] - across[0]) / PIXELS_ACROSS;
  const crowded = indices.length > PIXELS_ACROSS;
  const places = machine.margin.map((margin, row) => (crowded ? Math.round(margin / pixel) : row));
  const rows = [...new Map(places.map((place, row) => [place, row])).values()];
  const styles = rows.map((row) => pointMarker(state, trained.points.y[indices[row]], false));
  return {
    meta: "points",
    mode: "markers",
    x: rows.map((row) => machine.margin[row]),
    y: rows.map((row) => machine.slack[row]),
    customdata: rows.map((row) => indices[row] + 1),
    hovertemplate: "Point %{customdata}<br>ξ = %{y:.3g}<extra></extra>",
    marker: {
      size: 8,
      symbol: styles.map(({ symbol }) => symbol),
      color: styles.map(({ color }) => color),
      line: { width: 1.2, color: rows.map((row) => token(machine.case[row] ? "gold" : "surface")) },
    },
  };
}

/**
 * @param {Shown} shown
 * @param {number | undefined} row
 */
function ring({ machine }, row) {
  const rows = row === undefined ? [] : [row];
  return {
    meta: "chosen",
    mode: "markers",
    x: rows.map((at) => machine.margin[at]),
    y: rows.map((at) => machine.slack[at]),
    hoverinfo: "skip",
    marker: { symbol: "circle-open", size: 17, color: token("ink"), line: { width: 2 } },
  };
}
